// Takes routes. A step has phases, and in each phase the active states try one sort of route, outer states first.

import { foekitError, toFlicks, toSeconds, totalWeight } from '../../core/index.js';
import { NEVER, NONE } from '../cells.js';
import type { Runtime } from '../runtime.js';
import type { Cause } from '../trace.js';
import type { ActiveStates } from './active-states.js';
import { destinationOf, enterState, exitState, redirectsToward, traceRedirects } from './enter-exit.js';
import { isCoolingDown } from './since.js';
import {
  blockerOf,
  type CompiledBranch,
  type CompiledRoute,
  Finished,
  type State,
  stateToExit,
  type TimedRoute,
} from './state.js';

/** What happened to a route that was triggered: it either entered a state, or was blocked. */
interface RouteResult {
  /** The outermost state that was entered. */
  readonly entered: State | undefined;
  /** The committed state that the route has to wait for. */
  readonly blockedBy: State | undefined;
}

/** Takes the first of these routes that can be taken. */
export function takeFirst(
  runtime: Runtime,
  routes: readonly CompiledRoute[],
  payload?: unknown,
): RouteResult | undefined {
  let blocked: RouteResult | undefined;
  for (let i = 0; i < routes.length; i++) {
    const result = tryRoute(runtime, routes[i], payload);
    if (result === undefined) continue;
    if (result.entered) return result;
    blocked ??= result;
  }
  return blocked;
}

export function tryRoute(runtime: Runtime, route: CompiledRoute, payload?: unknown): RouteResult | undefined {
  return isTriggered(runtime, route, payload) ? tryTriggeredRoute(runtime, route, payload) : undefined;
}

/** Like `tryRoute`, for a route whose guard is already known to hold. */
export function tryTriggeredRoute(runtime: Runtime, route: CompiledRoute, payload?: unknown): RouteResult | undefined {
  const { since, source } = route;
  return since && isCoolingDown(runtime, since, source) ? undefined : takeRoute(runtime, route, payload);
}

function isTriggered(runtime: Runtime, { source, trigger, guard, timer }: CompiledRoute, payload: unknown): boolean {
  if (!timer || trigger !== 'guard') return !guard || runtime.checkGuard(guard, source, payload);
  const heldFor = runtime.cells[timer.cell];
  return heldFor > 0 && heldFor >= toFlicks(timer.seconds.read(runtime, source));
}

/** Chooses the target, and makes the transition unless it is blocked or would change nothing. */
function takeRoute(runtime: Runtime, route: CompiledRoute, payload: unknown): RouteResult | undefined {
  const { cells } = runtime;
  const { source, trigger, branches, action } = route;
  if (branches.length === 0) {
    if (action) runtime.callHook(action, source, `on.${route.event}`, payload);
    return undefined;
  }
  const branch = branchFor(runtime, route, payload);
  if (!branch) return undefined;
  if (trigger === 'guard' && isAlreadyThere(runtime, branch, source)) return undefined;

  const randomBefore = branch.weights && runtime.random.state;
  const drawn = branch.weights && drawTarget(runtime, branch, source);
  const wanted = branch.weights ? drawn?.target : branch.targets[0];
  if (!wanted || (trigger === 'guard' && wanted.isActive(cells))) return undefined;
  const exited = stateToExit(wanted, cells);
  const blockedBy = blockerOf(route, exited, cells);
  if (blockedBy) {
    // The draw is undone, so that the time spent waiting does not change what is picked.
    if (randomBefore !== undefined) runtime.random.state = randomBefore;
    return { entered: undefined, blockedBy };
  }

  const parent = exited.parent as State;
  const redirects = redirectsToward(runtime, parent, wanted);
  const target = destinationOf(redirects, wanted);
  if (trigger === 'guard' && target.isActive(cells)) return undefined;
  runtime.listener?.({
    event: 'transition',
    from: source.parent ? source.name : null,
    name: wanted.name,
    cause: causeOf(route, branch, drawn?.odds, cells),
    time: toSeconds(runtime.now),
  });
  traceRedirects(runtime, redirects);
  if (action) runtime.callHook(action, source, 'do', payload);
  resetTrigger(route, cells);
  branch.rules?.recordDraw(cells, branch.targets.indexOf(wanted));
  const entered = parent.childToward(target) as State;
  exitState(runtime, exited);
  enterState(runtime, entered, target);
  return entered.enteredResult;
}

function branchFor(runtime: Runtime, route: CompiledRoute, payload: unknown): CompiledBranch | undefined {
  const { branches, source } = route;
  for (const branch of branches) if (!branch.guard || runtime.checkGuard(branch.guard, source, payload)) return branch;
  return undefined;
}

/**
 * Whether a target is active already. Without this, a guard that picks between two states would switch on every tick.
 */
function isAlreadyThere(runtime: Runtime, { targets, weights }: CompiledBranch, source: State): boolean {
  for (let i = 0; i < targets.length; i++) {
    const target = targets[i];
    if (target.isActive(runtime.cells) && !target.contains(source) && weights?.[i].read(runtime, source) !== 0)
      return true;
  }
  return false;
}

function drawTarget(
  runtime: Runtime,
  branch: CompiledBranch,
  source: State,
): { target: State; odds: number } | undefined {
  const { targets, weights = [], rules } = branch;
  const plain = weights.map((weight) => weight.read(runtime, source));
  if (totalWeight(plain) === 0) {
    runtime.deferError(foekitError('hook', source.place, 'every weight of a pick came out as 0. Keep one above 0.'));
    return undefined;
  }
  const values = rules?.applyTo(plain, runtime, source) ?? plain;
  const chosen = runtime.random.weighted(values);
  return { target: targets[chosen], odds: values[chosen] / totalWeight(values) };
}

/** A route to an inner state leaves its source active, so the timer or completion must not trigger the route again. */
function resetTrigger({ source, trigger, timer }: CompiledRoute, cells: number[]): void {
  if (timer) cells[timer.cell] = trigger === 'timer' ? NEVER : 0;
  if (trigger === 'done' || trigger === 'failed') cells[source.finishedCell] = Finished.no;
}

function causeOf(
  { source, trigger, event, guard, timer }: CompiledRoute,
  branch: CompiledBranch,
  odds: number | undefined,
  cells: readonly number[],
): Cause {
  return {
    trigger,
    guards: [guard, branch.guard].flatMap((each) => (each ? [each.label] : [])),
    ...(event !== undefined && { event }),
    ...(timer && trigger === 'timer' && { seconds: toSeconds(cells[timer.cell] - cells[source.enteredCell]) }),
    ...(odds !== undefined && { odds }),
  };
}

/** Tries one sort of route on one state. */
type Phase = (runtime: Runtime, state: State) => RouteResult | undefined;

/** Runs a phase on each state in turn, with at most one transition in each region. Returns whether any was taken. */
export function runPhase(runtime: Runtime, active: ActiveStates, states: readonly State[], phase: Phase): boolean {
  for (let i = 0; i < states.length; i++) {
    const entered = phase(runtime, states[i])?.entered;
    if (entered === undefined) continue;
    if (active.hasRegions) continuePhase(runtime, states, states[i], entered, phase);
    return true;
  }
  return false;
}

/** Runs the rest of a phase in the other parallel regions, after a route of `source` has entered `first`. */
export function continuePhase(
  runtime: Runtime,
  states: readonly State[],
  source: State,
  first: State,
  phase: Phase,
): void {
  const entered = [first];
  for (let i = states.indexOf(source) + 1; i < states.length; i++) {
    const top =
      states[i].isActive(runtime.cells) && !sharesRegion(states[i], entered) && phase(runtime, states[i])?.entered;
    if (top) entered.push(top);
  }
}

function sharesRegion(state: State, entered: readonly State[]): boolean {
  for (const top of entered) if (top.contains(state) || state.contains(top)) return true;
  return false;
}

export function takeForced(runtime: Runtime, state: State): RouteResult | undefined {
  return takeFirst(runtime, state.forcedRoutes);
}

export function takeCompletion(runtime: Runtime, state: State): RouteResult | undefined {
  const { doneRoutes, failedRoutes } = state;
  if (doneRoutes.length + failedRoutes.length === 0 || !state.isComplete(runtime.cells)) return undefined;
  return takeFirst(runtime, failedRoutes.length > 0 && state.hasFailed(runtime.cells) ? failedRoutes : doneRoutes);
}

/** Tries a state's guards, then its completion, and then its timers. */
export function takeUnforced(runtime: Runtime, state: State): RouteResult | undefined {
  const { cells, now } = runtime;
  const { guardRoutes, timerRoutes } = state;
  if (cells[state.enteredCell] === now) return undefined;
  let result = guardRoutes.length > 0 ? takeFirst(runtime, guardRoutes) : undefined;
  if (result?.entered !== undefined) return result;
  // A new completion is handled after the step's events. This retries an earlier one that had to wait.
  if (state.finishedCell !== NONE && !runtime.hasCompletion) result = takeCompletion(runtime, state);
  if (result?.entered !== undefined) return result;
  for (let i = 0; i < timerRoutes.length; i++) {
    if (cells[timerRoutes[i].timer.cell] > now) continue;
    return timerRoutes.length === 1
      ? tryRoute(runtime, timerRoutes[i])
      : takeFirst(runtime, dueInOrder(runtime, timerRoutes));
  }
  return undefined;
}

function dueInOrder({ cells, now }: Runtime, routes: readonly TimedRoute[]): TimedRoute[] {
  const dueAt = ({ timer }: TimedRoute): number => cells[timer.cell];
  return routes.filter((route) => dueAt(route) <= now).sort((a, b) => dueAt(a) - dueAt(b));
}
