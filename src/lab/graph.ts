// Draws brains as a Mermaid state diagram.
import type { Description, GoalDescription, NodeDescription, Settings } from '../brain/index.js';
import { programOf } from '../brain/internal.js';
import { inArgument, isRecord, refuse, unknownName } from '../core/index.js';
import { type GameSpec, isGame, type OwnGame, playVerified } from '../game/internal.js';
import type { Scene } from '../world/index.js';
import {
  branchText,
  cueText,
  factorText,
  nodeClauses,
  nodeKindText,
  pickRulesText,
  rounded,
  secondsText,
  shareText,
  spanText,
  triggerText,
  whileText,
} from './labels.js';
import {
  addKindOf,
  contains,
  declaredKinds,
  type EdgeInfo,
  hasConditionalOdds,
  initialChildren,
  type KindInfo,
  type PartInfo,
  toPartInfo,
  withDescendants,
} from './parts.js';

/** The options of `graph`. */
export interface GraphOptions {
  /** Values for tunables, by the names that the scene or the brain gives them. */
  readonly set?: Settings;
  /** Which of a scene's kinds to draw. The default is every kind that has a brain, except the hero. */
  readonly kinds?: readonly string[];
}

/** Starts a game of your own, and draws the brains that its first actors have. */
export function graph(source: OwnGame, options?: GraphOptions): Promise<string>;
/** Draws a scene's brains, or one brain's definition, as the text of one Mermaid state diagram. */
export function graph(source: Scene | { describe(): Description }, options?: GraphOptions): string;
export function graph(source: unknown, options: GraphOptions = {}): string | Promise<string> {
  if (!isGame(source)) return diagramOf([rootOfBrain(source, options)]);
  inArgument.record(options, 'graph', ['set', 'kinds']);
  if (source.catalog) return diagramOf(rootsOf(source, declaredKinds(source, options.set), options));
  return playVerified(source, { set: options.set }, (game) => {
    const kindInfos: KindInfo[] = [];
    for (const actor of game.actors) addKindOf(kindInfos, game, actor);
    return diagramOf(rootsOf(source, kindInfos, options));
  });
}

function diagramOf(roots: readonly PartInfo[]): string {
  const ids = new Map(roots.flatMap(withDescendants).map((part, i) => [part, `s${i}`]));
  const writer = new DiagramWriter(ids);
  const lines = roots.flatMap((root) => [...writer.declarations(root), ...withDescendants(root).flatMap(writer.edges)]);
  return ['stateDiagram-v2', ...indented(lines), ''].join('\n');
}

function rootOfBrain(source: unknown, options: GraphOptions): PartInfo {
  if (!isRecord(source) || typeof source.spawn !== 'function' || typeof source.describe !== 'function')
    return inArgument.wrong(source, 'graph', "a scene, or a brain's definition");
  inArgument.record(options, 'graph', ['set']);
  const { root, name } = programOf(source, 'graph')
    .tuned(options.set ?? {})
    .describe();
  return toPartInfo(root, name);
}

function rootsOf(source: GameSpec, kindInfos: readonly KindInfo[], options: GraphOptions): PartInfo[] {
  const names = kindInfos.map(({ name }) => name);
  const enemies = kindInfos.filter(({ isHero }) => !isHero).map(({ name }) => name);
  const wanted = inArgument.list(options.kinds ?? (enemies.length > 0 ? enemies : names), 'graph › kinds');
  if (wanted.length === 0) refuse('argument', source.name, 'there is no brain to draw. Give a kind a "brain".');
  const roots = new Map<unknown, PartInfo>(kindInfos.map(({ name, root }) => [name, root]));
  return [...new Set(wanted)].map(
    (kind) => roots.get(kind) ?? refuse('argument', source.name, unknownName('kind with a brain', kind, names)),
  );
}

/**
 * Writes the boxes and edges of a diagram. Their ids are generated, so that Mermaid never reads a user's name as
 * syntax.
 */
class DiagramWriter {
  constructor(private readonly ids: ReadonlyMap<PartInfo, string>) {}

  declarations(part: PartInfo): string[] {
    if (!part.node || part.name !== null) return this.box(part);
    // A tree is drawn as a box that holds its nodes, with the root at the left.
    const nodes = nodesOf(part).flatMap((node) => this.box(node));
    return [
      `state "${mermaidLabel([part.parent ? 'tree' : part.where])}" as ${this.idOf(part)}_tree {`,
      ...indented(['direction LR', ...nodes]),
      '}',
    ];
  }

  private box(part: PartInfo): string[] {
    const id = this.idOf(part);
    const { children, edges, body, node } = part;
    if (children.length === 0 || node?.children.length) return [`state "${mermaidLabel(captionOf(part))}" as ${id}`];
    const starts = body.initial === null ? [] : initialChildren(part).map((first) => `[*] --> ${this.idOf(first)}`);
    const finals = children.filter((each) => each.body.final).map((final) => `${this.idOf(final)} --> [*]`);
    const anywhere = edges.some(leadsInward) ? [`state "any state" as ${id}_any`] : [];
    const content = [...children.flatMap((each) => this.declarations(each)), ...anywhere, ...starts, ...finals];
    // Goals have no edges, so Mermaid lays them out across the direction of flow. This direction stacks them.
    if (part.selector) content.unshift('direction LR');
    // The title of a box has room for one line.
    return [`state "${mermaidLabel([captionOf(part).join(', ')])}" as ${id} {`, ...indented(content), '}'];
  }

  /** Edges are written outside all boxes, because Mermaid moves a state into any box that names it. */
  readonly edges = (part: PartInfo): string[] => {
    const { edges, node, children } = part;
    if (node) {
      const isConditional = node.kind === 'pick' && hasConditionalOdds(node);
      return node.children.map(
        (child, i) =>
          `${this.idOf(part)} --> ${this.idOf(children[i])}${childEdgeLabel(node, child, i, isConditional)}`,
      );
    }
    const labels = new Map<string, string[]>();
    for (const edge of edges) {
      for (const [i, { to }] of edge.targets.entries()) {
        const isInward = to !== edge.from && contains(edge.from, to);
        const arrow = `${this.idOf(edge.from)}${isInward ? '_any' : ''} --> ${this.idOf(to)}`;
        const chance = edge.targets.length > 1 && chanceText(edge.branch.targets[i], edge.branch.conditional);
        const label = [branchText(edge), edge.route.force && 'forced', chance].filter(Boolean).join(', ');
        if (!labels.has(arrow)) labels.set(arrow, []);
        labels.get(arrow)?.push(label);
      }
    }
    return [...labels].map(([arrow, lines]) => `${arrow} : ${mermaidLabel(lines)}`);
  };

  private idOf(part: PartInfo): string {
    return this.ids.get(part) as string;
  }
}

function leadsInward({ from, targets }: EdgeInfo): boolean {
  return targets.some(({ to }) => to !== from && contains(from, to));
}

/** The nodes of one tree, without those of any brain that its leaves run. */
function nodesOf(part: PartInfo): PartInfo[] {
  return [part, ...(part.node?.children.length ? part.children.flatMap(nodesOf) : [])];
}

function indented(lines: readonly string[]): string[] {
  return lines.map((line) => `  ${line}`);
}

/** The lines of text on a part's box. */
function captionOf({ name, where, parent, body, goal, selector, node }: PartInfo): string[] {
  const { attack, telegraph, committed, parallel, history, cues, transitions } = body;
  return [
    name ?? (!node && (parent ? !selector && 'machine' : where)),
    ...(node ? nodeCaption(node) : []),
    selector && `goals, rethought every ${secondsText(selector.rethink)}`,
    ...(goal ? goalCaption(goal) : []),
    parallel && !selector && !node && 'parallel',
    history && `${history} history`,
    committed && 'committed',
    telegraph !== null && `telegraph ${telegraph}`,
    attack !== null && `attack ${attack}`,
    ...cues.map(cueText),
    ...transitions.filter(({ branches }) => branches.length === 0).map(triggerText),
  ].filter((line) => typeof line === 'string');
}

function nodeCaption(node: NodeDescription): (string | false | null)[] {
  const { kind, instant, rethink, inertia, score } = node;
  return [
    (instant || (kind !== 'action' && kind !== 'condition')) && nodeKindText(node),
    rethink && `rethought every ${secondsText(rethink)}`,
    inertia && `inertia ${shareText(inertia)}`,
    ...nodeClauses(node).map(({ text }) => text),
    ...(score?.factors.map(factorText) ?? []),
  ];
}

/** The label of the edge to a child: its place in the order, its odds or its weight. Mermaid keeps no order itself. */
function childEdgeLabel(
  parent: NodeDescription,
  { chance, score }: NodeDescription,
  index: number,
  isConditional: boolean,
): string {
  if (chance) return ` : ${mermaidLabel([chanceText(chance, isConditional)])}`;
  if (score) return ` : ${mermaidLabel([`weight ${spanText(score.weight)}`])}`;
  return parent.kind === 'sequence' || parent.kind === 'selector' ? ` : ${index + 1}` : '';
}

function chanceText(chance: NonNullable<NodeDescription['chance']>, isConditional: boolean): string {
  return [oddsText(chance.odds) + (isConditional ? ' (conditional)' : ''), pickRulesText(chance)]
    .filter(Boolean)
    .join(', ');
}

function goalCaption(goal: GoalDescription): (string | false | null)[] {
  const { priority, holds, enabled, chance, every } = goal;
  return [
    `priority ${priority}`,
    holds.length > 0 && `holds ${holds.join(' and ')}`,
    enabled !== null && `enabled while ${enabled}`,
    goal.if !== null && `if ${goal.if}`,
    whileText(goal),
    chance && `chance ${shareText(chance)}`,
    every && `about every ${secondsText(every)}`,
  ];
}

function oddsText(fraction: number | null): string {
  return fraction === null ? '?%' : `${rounded(fraction * 100)}%`;
}

/**
 * Matches the characters that must be escaped. Mermaid reads a label as its own syntax, then as Markdown, then as HTML.
 */
const MARKUP = /[^\p{L}\p{N} ,.'%?()-]|(?<=%)%|^[ -]| $|(?<=^\d+)[.)]/gu;
/** Words that Mermaid acts on even in the middle of a label. */
const KEYWORDS = /d(?=irection)|s(?=tyle)|c(?=lassDef)|w(?=ww\.)/gi;

/** Escapes lines of any text, to make a label that Mermaid shows exactly as it is. */
function mermaidLabel(lines: readonly string[]): string {
  const toEntity = (mark: string): string => `#${mark.codePointAt(0)};`;
  const escaped = (line: string): string =>
    line
      .replace(/[\s\p{Cc}]+/gu, ' ')
      .replace(MARKUP, toEntity)
      .replace(KEYWORDS, toEntity);
  return lines.map(escaped).join('<br>');
}
