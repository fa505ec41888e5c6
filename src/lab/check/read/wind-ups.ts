// How the earlier nodes of a sequence warn of an attack.
import type { NodeDescription } from '../../../brain/index.js';
import { TICKS_PER_SECOND } from '../../../world/index.js';
import { type PartInfo, withAncestors, withDescendants } from '../parts.js';

/** A wind-up of one tick is none. Whether a longer one is long enough is for a search of the fight to say. */
export const ONE_TICK = 1 / TICKS_PER_SECOND + 1e-6;

/** The nodes that must have succeeded just before this one starts. */
export function earlierInSequence(part: PartInfo): PartInfo[] {
  const { parent } = part;
  return parent?.node?.kind === 'sequence' ? parent.children.slice(0, parent.children.indexOf(part)) : [];
}

/** Whether a node cannot succeed without one of these wind-ups having been on show. */
export function isSureToWarn(part: PartInfo, windUps: readonly PartInfo[]): boolean {
  const { node, children } = part;
  const isWindUp = (each: PartInfo): boolean => windUps.includes(each);
  if (node && withAncestors(part).some(isWindUp) && minRunSeconds(node) > ONE_TICK) return true;
  if (!node || node.children.length === 0) return withDescendants(part).slice(1).some(isWindUp);
  const warns = (child: PartInfo): boolean => isSureToWarn(child, windUps);
  return node.kind === 'sequence' || part.body.parallel ? children.some(warns) : children.every(warns);
}

/** The fewest seconds in which a node can succeed. What only code or a guard decides is taken to be long. */
export function minRunSeconds(node: NodeDescription): number {
  const { kind, wait, instant, again, invert, timeout } = node;
  if (invert && timeout) return timeout.min ?? Infinity;
  const inner = node.children.map(minRunSeconds);
  let lap = Math.min(wait?.min ?? Infinity, ...inner);
  if (instant || kind === 'condition') lap = 0;
  else if (kind === 'sequence') lap = inner.reduce((sum, seconds) => sum + seconds);
  else if (kind === 'parallel') lap = Math.max(...inner);
  // Each lap takes a tick at least.
  const more = again?.rule === 'repeat' ? (again.times?.min ?? Infinity) - 1 : 0;
  return more > 0 ? lap + more * Math.max(lap, 1 / TICKS_PER_SECOND) : lap;
}
