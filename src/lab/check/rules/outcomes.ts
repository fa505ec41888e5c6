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
import { indexBy, memoized, PartSet } from '../lookup.js';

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
  return byHooks ? possibleOutcomes(part) : declaredOutcomes(part);
}

const possibleOutcomes = memoized((part: PartInfo) => findOutcomes(part, true));
const declaredOutcomes = memoized((part: PartInfo) => findOutcomes(part, false));

function findOutcomes(part: PartInfo, byHooks: boolean): Outcomes {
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
  const targets = targetsOfSureRoutes(from).get(route);
  if (!targets || targets.hasInsideOrBeside(part)) return false;
  // A guard route is skipped if its target is already active, whereas a timer or an event enters the target again.
  return route.trigger !== 'guard' || !withAncestors(part).some((outer) => targets.has(outer));
}

/** The targets of each of a part's routes, without the routes that may do nothing when they are triggered. */
const targetsOfSureRoutes = memoized((from: PartInfo) => {
  // A committed state blocks the routes of its ancestors, and of the regions beside it.
  const canBeBlocked = committedPartsAround(from).hasInsideOrBeside(from);
  const byRoute = new Map<TransitionDescription, PartSet>();
  for (const [route, edges] of indexBy(from.edges, ({ route }) => [route])) {
    const targets = new PartSet(edges.flatMap(destinations));
    // A timer that leads to a state inside its own source fires only once, so it does not end later visits to a state.
    const firesOnce = route.trigger === 'timer' && targets.inside(from).length > 0;
    if (!route.since && !firesOnce && (route.force || !canBeBlocked)) byRoute.set(route, targets);
  }
  return byRoute;
});

/** All the committed parts of the brain that a part belongs to. */
export const committedPartsAround: (part: PartInfo) => PartSet = memoized((part) =>
  part.parent
    ? committedPartsAround(part.parent)
    : new PartSet(withDescendants(part).filter(({ body }) => body.committed)),
);

/** The most seconds for which a part can stay active, judging by its own timers and those of its ancestors. */
export const maxActiveSeconds = memoized((part: PartInfo): number => {
  let limit = Infinity;
  for (const outer of withAncestors(part)) {
    if (outer.node) limit = Math.min(limit, nodeTimeLimit(outer));
    for (const route of unguardedTimers(outer)) {
      const seconds = route.seconds?.max ?? Infinity;
      if (seconds < limit && isSureToEnd(outer, route, part)) limit = seconds;
    }
  }
  // The margin keeps a sum with a rounding error from seeming shorter than a time that it equals.
  return limit + 1e-9;
});

const unguardedTimers = memoized(({ body }: PartInfo) =>
  body.transitions.filter(
    (route) => route.trigger === 'timer' && route.if === null && route.branches.some((branch) => branch.if === null),
  ),
);

/** A node's own timers wait for whatever is committed inside it. */
function nodeTimeLimit(part: PartInfo): number {
  if (committedPartsAround(part).inside(part).length > 0) return Infinity;
  return Math.min(part.node?.wait?.max ?? Infinity, part.node?.timeout?.max ?? Infinity);
}

export function isCompletion(trigger: TransitionDescription['trigger']): boolean {
  return trigger === 'done' || trigger === 'failed';
}

/** Whether any of a part's own code runs while it is active. Such code could call `finish`. */
export const runsCode = memoized(
  ({ body: { hooks, cues, transitions } }: PartInfo): boolean =>
    hooks.length + cues.length > 0 || transitions.some(({ acts, trigger }) => acts && !isCompletion(trigger)),
);
