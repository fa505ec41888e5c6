import type { TransitionDescription } from '../../../brain/index.js';
import {
  areConcurrent,
  contains,
  destinations,
  type EdgeInfo,
  type PartInfo,
  withAncestors,
  withDescendants,
} from '../parts.js';

/** Whether going to `target` by this way is sure to end a part that is active in its source. */
export function endsPart({ route }: EdgeInfo, target: PartInfo, part: PartInfo): boolean {
  // A guard whose target is active is skipped, while a timer or an event enters it again.
  if (contains(target, part)) return route.trigger !== 'guard';
  return !contains(part, target) && !areConcurrent(target, part);
}

/** Whether a route, once it is set off, ends a part whichever way it goes, and with nothing to wait for. */
export function isSureToEnd(from: PartInfo, route: TransitionDescription, part: PartInfo): boolean {
  const edges = from.edges.filter((edge) => edge.route === route);
  if (route.since || edges.length === 0 || (!route.force && canBeBlocked(from))) return false;
  // A timer that leads inward is spent, and does not end the visits that come after.
  const isSpentBy = (target: PartInfo): boolean =>
    route.trigger === 'timer' && target !== from && contains(from, target);
  return edges.every((edge) => destinations(edge).every((target) => endsPart(edge, target, part) && !isSpentBy(target)));
}

/** A committed state holds the routes of those around it, and of the regions beside it. */
function canBeBlocked(source: PartInfo): boolean {
  const everyPart = withDescendants(withAncestors(source).at(-1) as PartInfo);
  return everyPart.some(
    (part) => part.body.committed && part !== source && (contains(source, part) || areConcurrent(source, part)),
  );
}

/** The most seconds that a visit can last, by its own timers and those around it. */
export function maxActiveSeconds(part: PartInfo): number {
  const limits = withAncestors(part).flatMap((outer) =>
    outer.node
      ? nodeTimeLimits(outer)
      : outer.body.transitions
          .filter((route) => route.trigger === 'timer' && route.if === null)
          .filter((route) => route.branches.some((branch) => branch.if === null) && isSureToEnd(outer, route, part))
          .map(({ seconds }) => seconds?.max ?? Infinity),
  );
  // Sums of fractions are a hair off, and must not seem shorter than a time that they equal.
  return Math.min(...limits) + 1e-9;
}

/** A node's own timers wait for whatever is committed inside it. */
function nodeTimeLimits(part: PartInfo): number[] {
  if (withDescendants(part).some((each) => each !== part && each.body.committed)) return [];
  return [part.node?.wait?.max ?? Infinity, part.node?.timeout?.max ?? Infinity];
}

export function isCompletion(trigger: TransitionDescription['trigger']): boolean {
  return trigger === 'done' || trigger === 'failed';
}

/** Whether any code of its own runs while it is active, which could call `finish`. */
export function runsCode({ body: { hooks, cues, transitions } }: PartInfo): boolean {
  return hooks.length + cues.length > 0 || transitions.some(({ acts, trigger }) => acts && !isCompletion(trigger));
}
