// What a diagram says on its boxes and edges.
import type { GoalDescription, NodeDescription } from '../../brain/index.js';
import type { PartInfo } from '../check/parts.js';
import { cueText, rounded, secondsText, shareText, spanText, triggerText, whileText } from '../check/wording.js';
import { factorText, hasConditionalOdds, nodeClauses, nodeKindText, pickRulesText } from '../nodes.js';
import { mermaidLabel } from './text.js';

export function captionOf({ name, where, parent, body, goal, selector, node }: PartInfo): string[] {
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
export function childEdgeLabel(parent: NodeDescription, { chance, score }: NodeDescription, index: number): string {
  if (chance) return ` : ${mermaidLabel([chanceText(chance, hasConditionalOdds(parent))])}`;
  if (score) return ` : ${mermaidLabel([`weight ${spanText(score.weight)}`])}`;
  return parent.kind === 'sequence' || parent.kind === 'selector' ? ` : ${index + 1}` : '';
}

export function chanceText(chance: NonNullable<NodeDescription['chance']>, isConditional: boolean): string {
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
