import type { ErrorKind } from '../../core/index.js';
import { optionalSpans } from '../amount.js';
import type { NodeDescription } from '../description.js';
import type { Node } from './node.js';

/** Describes a node and those inside it. */
export function describeNode(node: Node, tuning: object, blame: ErrorKind): NodeDescription {
  const span = optionalSpans(tuning, blame);
  const { each, ...ofFlow } = node.flow?.describe?.(tuning, blame) ?? {};
  const body = node.body.describe(tuning, blame);
  return {
    type: 'node',
    name: node.state.name,
    kind: node.kind,
    reactive: node.reactive,
    if: node.starts?.label ?? null,
    while: node.continues?.label ?? null,
    cooldown: span(node.cooldown?.seconds),
    invert: node.inverts,
    timeout: span(node.timeout?.seconds),
    again: node.laps ? { rule: node.laps.rule, times: span(node.laps.times) } : null,
    condition: node.condition?.label ?? null,
    instant: node.instant,
    wait: span(node.wait?.seconds),
    until: node.until?.label ?? null,
    conditional: false,
    chance: null,
    rethink: null,
    inertia: null,
    score: null,
    ...ofFlow,
    body: node.kind === 'action' && !node.instant ? body : { ...body, clip: null },
    children: node.children.map((child, i) => ({ ...describeNode(child, tuning, blame), ...each?.[i] })),
  };
}
