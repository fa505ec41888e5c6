import { foekitError, toFlicks, toSeconds } from '../../core/index.js';
import type { Runtime } from '../behaviour.js';
import { NEVER } from '../cells.js';
import { drawIndex, totalWeight } from '../pick.js';
import type { Cause } from '../trace.js';
import { destinationOf, enterState, exitState, redirectsToward, traceRedirects } from './enter-exit.js';
import { blockerOf, type CompiledBranch, type CompiledRoute, Finished, type State, stateToExit } from './state.js';

/** What came of a route that leads somewhere. */
export interface RouteResult {
  /** The outermost state that was entered. */
  readonly entered: State | undefined;
  /** The committed state that it has to wait for. */
  readonly blockedBy: State | undefined;
}

/** Takes the first of these routes that can be taken. */
export function takeFirst(
  runtime: Runtime,
  routes: readonly CompiledRoute[],
  payload?: unknown,
): RouteResult | undefined {
  let held: RouteResult | undefined;
  for (let i = 0; i < routes.length; i++) {
    const outcome = tryRoute(runtime, routes[i], payload);
    if (outcome === undefined) continue;
    if (outcome.entered) return outcome;
    held ??= outcome;
  }
  return held;
}

export function tryRoute(runtime: Runtime, route: CompiledRoute, payload?: unknown): RouteResult | undefined {
  return isTriggered(runtime, route, payload) ? tryTriggeredRoute(runtime, route, payload) : undefined;
}

/** For a route whose guard is known to hold. */
export function tryTriggeredRoute(runtime: Runtime, route: CompiledRoute, payload?: unknown): RouteResult | undefined {
  const { since, source } = route;
  const isCooling =
    since &&
    runtime.now - runtime.cells[since.state.sinceCells[since.mark]] < toFlicks(since.seconds.read(runtime, source));
  return isCooling ? undefined : takeRoute(runtime, route, payload);
}

function isTriggered(runtime: Runtime, { source, trigger, guard, timer }: CompiledRoute, payload: unknown): boolean {
  if (!timer || trigger !== 'guard') return !guard || runtime.checkGuard(guard, source, payload);
  const heldFor = runtime.cells[timer.cell];
  return heldFor > 0 && heldFor >= toFlicks(timer.seconds.read(runtime, source));
}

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
    // How long it waits must not change what it picks.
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

function branchFor(
  runtime: Runtime,
  { branches, source }: CompiledRoute,
  payload: unknown,
): CompiledBranch | undefined {
  for (const branch of branches) if (!branch.guard || runtime.checkGuard(branch.guard, source, payload)) return branch;
  return undefined;
}

/** Without this, a guard that picks between two states would hop from one to the other on every tick. */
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
  { targets, weights = [], rules }: CompiledBranch,
  source: State,
): { target: State; odds: number } | undefined {
  const plain = weights.map((weight) => weight.read(runtime, source));
  if (totalWeight(plain) === 0) {
    runtime.deferError(foekitError('hook', source.place, 'every weight of a pick came out as 0. Keep one above 0.'));
    return undefined;
  }
  const values = rules?.applyTo(plain, runtime, source) ?? plain;
  const chosen = drawIndex(values, runtime.random);
  return { target: targets[chosen], odds: values[chosen] / totalWeight(values) };
}

/** A route to an inner state leaves its source active, and must not be taken again for the same cause. */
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
