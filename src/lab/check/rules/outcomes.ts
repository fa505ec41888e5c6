// Works out from a description how a part can end, and how soon. The static rules build on these answers.
import type { NodeDescription, TransitionDescription } from '../../../brain/index.js';
import {
  areConcurrent,
  contains,
  destinations,
  type EdgeInfo,
  type PartInfo,
  withAncestors,
  withDescendants,
} from '../../parts.js';

/** The ways in which a part can end by itself. False means that it certainly cannot end that way. */
export interface Outcomes {
  readonly done: boolean;
  readonly failed: boolean;
}

const EITHER: Outcomes = { done: true, failed: true };
const NEITHER: Outcomes = { done: false, failed: false };

/**
 * Any hook may call `finish` or `fail`. With `byHooks` false, this gives only the ends that the definition itself
 * declares.
 */
export function outcomesOf(part: PartInfo, byHooks = true): Outcomes {
  const { node, selector } = part;
  if (selector) return NEITHER;
  const inner = part.children.map((each) => outcomesOf(each, byHooks));
  const lap = byHooks && runsCode(part) ? EITHER : node ? lapOutcomes(node, inner) : stateOutcomes(part, inner);
  return node ? applyDecorators(node, lap) : lap;
}

function stateOutcomes({ body }: PartInfo, inner: readonly Outcomes[]): Outcomes {
  if (body.run) return inner[0];
  if (body.parallel) return inner.every(({ done, failed }) => done || failed) ? allOf(inner) : NEITHER;
  const finals = body.states.map(({ final }) => final);
  return { done: finals.includes(true), failed: finals.includes('failed') };
}

function lapOutcomes(node: NodeDescription, inner: readonly Outcomes[]): Outcomes {
  const { children, wait, timeout } = node;
  const { done, failed } = { done: inner.some((each) => each.done), failed: inner.some((each) => each.failed) };
  switch (node.kind) {
    case 'condition':
      return EITHER;
    case 'action': {
      const isCutShort = (wait?.min ?? 0) >= (timeout?.max ?? Infinity);
      return { done: done || node.instant || node.until !== null || (wait !== null && !isCutShort), failed };
    }
    case 'sequence':
      return allOf(upTo(inner, (each) => !each.done));
    case 'selector':
      return swapped(allOf(upTo(inner, (each) => !each.failed).map(swapped)));
    case 'parallel':
      return allOf(inner);
    case 'race':
      return { done, failed };
    case 'pick':
      return { done, failed: failed || children.some(({ chance }) => chance?.odds === null) };
    case 'utility':
      return { done, failed: failed || children.every((option) => scoreRange(option).min === 0) };
  }
}

function applyDecorators(node: NodeDescription, lap: Outcomes): Outcomes {
  const endless = node.again?.times === null ? node.again.rule : undefined;
  const laps = {
    done: lap.done && endless !== 'loop' && endless !== 'repeat',
    failed: (lap.failed && endless !== 'loop' && endless !== 'retry') || node.timeout !== null,
  };
  const { done, failed } = node.invert ? swapped(laps) : laps;
  return { done, failed: failed || node.if !== null || node.while !== null || node.cooldown !== null };
}

function allOf(each: readonly Outcomes[]): Outcomes {
  return { done: each.every(({ done }) => done), failed: each.some(({ failed }) => failed) };
}

function swapped({ done, failed }: Outcomes): Outcomes {
  return { done: failed, failed: done };
}

function upTo(list: readonly Outcomes[], isLast: (each: Outcomes) => boolean): readonly Outcomes[] {
  return list.slice(0, list.findIndex(isLast) + 1 || list.length);
}

/** The bounds of an option's score, without inertia. */
export function scoreRange({ score }: NodeDescription): { min: number; max: number } {
  const heights = (score?.factors ?? []).map(({ curve }) => (typeof curve === 'string' ? [0, 1] : curve));
  const product = (factors: readonly number[]): number =>
    factors.includes(0) ? 0 : factors.reduce((a, b) => a * b, 1);
  return {
    min: product([score?.weight.min ?? 0, ...heights.map((each) => Math.min(...each))]),
    max: product([score?.weight.max ?? Infinity, ...heights.map((each) => Math.max(...each))]),
  };
}

/** Whether taking an edge to `target` is sure to end `part`, which is active inside the edge's source. */
export function endsPart({ route }: EdgeInfo, target: PartInfo, part: PartInfo): boolean {
  // A guard route is skipped if its target is already active, whereas a timer or an event enters the target again.
  if (contains(target, part)) return route.trigger !== 'guard';
  return !contains(part, target) && !areConcurrent(target, part);
}

/** Whether a route that is triggered ends `part` at once, whichever of its branches is taken. */
export function isSureToEnd(from: PartInfo, route: TransitionDescription, part: PartInfo): boolean {
  const edges = from.edges.filter((edge) => edge.route === route);
  if (route.since || edges.length === 0 || (!route.force && canBeBlocked(from))) return false;
  // A timer that leads to a state inside its own source fires only once, so it does not end later visits to `part`.
  const isSpentBy = (target: PartInfo): boolean =>
    route.trigger === 'timer' && target !== from && contains(from, target);
  return edges.every((edge) =>
    destinations(edge).every((target) => endsPart(edge, target, part) && !isSpentBy(target)),
  );
}

/**
 * Whether a committed state can block the routes of `source`. It blocks those of its ancestors, and of the regions
 * beside it.
 */
function canBeBlocked(source: PartInfo): boolean {
  const everyPart = withDescendants(withAncestors(source).at(-1) as PartInfo);
  return everyPart.some(
    (part) => part.body.committed && part !== source && (contains(source, part) || areConcurrent(source, part)),
  );
}

/** The most seconds for which a part can stay active, judging by its own timers and those of its ancestors. */
export function maxActiveSeconds(part: PartInfo): number {
  const limits = withAncestors(part).flatMap((outer) =>
    outer.node
      ? nodeTimeLimits(outer)
      : outer.body.transitions
          .filter((route) => route.trigger === 'timer' && route.if === null)
          .filter((route) => route.branches.some((branch) => branch.if === null) && isSureToEnd(outer, route, part))
          .map(({ seconds }) => seconds?.max ?? Infinity),
  );
  // The margin keeps a sum with a rounding error from seeming shorter than a time that it equals.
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

/** Whether any of a part's own code runs while it is active. Such code could call `finish`. */
export function runsCode({ body: { hooks, cues, transitions } }: PartInfo): boolean {
  return hooks.length + cues.length > 0 || transitions.some(({ acts, trigger }) => acts && !isCompletion(trigger));
}
