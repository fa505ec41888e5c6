import type { Description, GoalDescription, NodeDescription, StateDescription } from '../brain/index.js';
import { type BrainPart, flattenParts, type Program, partsOf, type Scope } from '../brain/internal.js';
import { activeParts, type PartInfo, toPartInfo, withAncestors, withDescendants } from '../lab/internal.js';

/** What a state means to the player. */
export type Tone = 'attack' | 'telegraph' | 'plain';

/** What the inspector works out from a definition, once. */
class Outline {
  readonly description: Description;
  readonly parts: readonly BrainPart[];
  /** By name. A name that two goals share is left out. */
  readonly goals = new Map<string, GoalDescription | undefined>();
  /** By path. A path that two trees share is left out, unless they have the same node there. */
  readonly nodes = new Map<string, NodeDescription | undefined>();
  private readonly ids: ReadonlyMap<Scope, string>;
  private readonly root: PartInfo;

  constructor(program: Program) {
    this.description = program.describe();
    this.parts = flattenParts(partsOf(program.behaviour));
    this.ids = new Map(this.parts.map(({ scope, id }) => [scope, id]));
    this.root = toPartInfo(this.description.root, '');
    for (const { goal, node, path } of withDescendants(this.root)) {
      if (goal) this.goals.set(goal.name, this.goals.has(goal.name) ? undefined : goal);
      if (!path) continue;
      const isShared = this.nodes.has(path) && JSON.stringify(this.nodes.get(path)) !== JSON.stringify(node);
      this.nodes.set(path, isShared ? undefined : node);
    }
  }

  idOf(scope: Scope): string {
    return this.ids.get(scope) as string;
  }

  /** A few words for what is active, the latest first. */
  captionOf(states: readonly string[]): { label: string; tone: Tone } {
    const active = activeParts(this.root, states).sort((a, b) => b.position - a.position);
    const telling = active.map(({ part }) => part).filter(isTelling);
    const tones = telling.map(toneAt);
    return {
      label: telling.map((part) => this.labelOf(part)).join(' + ') || (states[0] ?? ''),
      tone: (['attack', 'telegraph'] as const).find((tone) => tones.includes(tone)) ?? 'plain',
    };
  }

  /** A subtree's leaf is told from its namesakes by the node around it. */
  private labelOf({ name, node, parent }: PartInfo): string | null {
    const hasNamesake = node && this.parts.filter((other) => other.name === name).length > 1;
    return hasNamesake && parent?.name ? `${name} (${parent.name})` : name;
  }
}

/** Goals, leaves and the innermost states, but not a parallel state's regions, which are always there. */
function isTelling({ name, goal, node, body, children, parent }: PartInfo): boolean {
  if (name === null) return false;
  if (node) return node.children.length === 0;
  return goal !== undefined || toneOf(body) !== 'plain' || (children.length === 0 && !parent?.body.parallel);
}

/** A leaf speaks for the nodes around it. */
function toneAt(part: PartInfo): Tone {
  const speakers = part.node ? withAncestors(part).filter(({ node }) => node) : [part];
  return speakers.map(({ body }) => toneOf(body)).find((tone) => tone !== 'plain') ?? 'plain';
}

export function toneOf({ attack, telegraph }: StateDescription): Tone {
  return attack !== null ? 'attack' : telegraph !== null ? 'telegraph' : 'plain';
}

const outlines = new WeakMap<Program, Outline>();

export function outlineOf(program: Program): Outline {
  const outline = outlines.get(program) ?? new Outline(program);
  outlines.set(program, outline);
  return outline;
}
