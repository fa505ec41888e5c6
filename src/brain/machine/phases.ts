import { toSeconds } from '../../core/index.js';
import type { Runtime } from '../behaviour.js';
import { NONE } from '../cells.js';
import type { ActiveStates } from './active-states.js';
import type { CompiledMachine } from './compile.js';
import type { State, TimedRoute } from './state.js';
import { type RouteResult, takeFirst, tryRoute } from './transition.js';

type Phase = (runtime: Runtime, state: State) => RouteResult | undefined;

/** Gives each of these states its turn, until its region has made one transition. Returns whether any did. */
export function runPhase(
  runtime: Runtime,
  { hasRegions }: ActiveStates,
  states: readonly State[],
  phase: Phase,
): boolean {
  for (let i = 0; i < states.length; i++) {
    const entered = phase(runtime, states[i])?.entered;
    if (entered === undefined) continue;
    if (hasRegions) continuePhase(runtime, states, states[i], entered, phase);
    return true;
  }
  return false;
}

/** Goes on through a phase in which `source` has just brought in `first`. */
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

export function takeUnforced(runtime: Runtime, state: State): RouteResult | undefined {
  const { cells, now } = runtime;
  const { guardRoutes, timerRoutes } = state;
  if (cells[state.enteredCell] === now) return undefined;
  let outcome = guardRoutes.length > 0 ? takeFirst(runtime, guardRoutes) : undefined;
  if (outcome?.entered !== undefined) return outcome;
  // A fresh completion comes after the step's events. This is for one that had to wait.
  if (state.finishedCell !== NONE && !runtime.hasCompletion) outcome = takeCompletion(runtime, state);
  if (outcome?.entered !== undefined) return outcome;
  for (let i = 0; i < timerRoutes.length; i++) {
    if (cells[timerRoutes[i].timer.cell] > now) continue;
    return timerRoutes.length === 1
      ? tryRoute(runtime, timerRoutes[i])
      : takeFirst(runtime, dueInOrder(runtime, timerRoutes));
  }
  return undefined;
}

function dueInOrder({ cells, now }: Runtime, timers: readonly TimedRoute[]): TimedRoute[] {
  const dueAt = ({ timer }: TimedRoute): number => cells[timer.cell];
  return timers.filter((timer) => dueAt(timer) <= now).sort((a, b) => dueAt(a) - dueAt(b));
}

export function handleEvent(
  runtime: Runtime,
  { root, activeStates }: CompiledMachine,
  event: string,
  payload: unknown,
): void {
  const { cells } = runtime;
  if (cells[root.enteredCell] === NONE || root.isComplete(cells)) return;
  const active = activeStates.get(cells);
  let blockedBy: State | undefined;
  const isTaken = runPhase(runtime, active, active.withEvents, (_, state) => {
    const routes = state.eventRoutes.get(event);
    const outcome = routes && takeFirst(runtime, routes, payload);
    blockedBy ??= outcome?.blockedBy;
    if (!outcome?.entered) state.run?.handle(runtime, event, payload);
    return outcome;
  });
  if (blockedBy && !isTaken)
    runtime.listener?.({ event: 'drop', name: event, committed: blockedBy.name, time: toSeconds(runtime.now) });
}

export function handleCompletions(runtime: Runtime, { root, activeStates }: CompiledMachine): void {
  const { cells } = runtime;
  if (cells[root.enteredCell] === NONE) return;
  const active = activeStates.get(cells);
  cells[root.nextDueCell] = NONE;
  for (const { run } of active.states) run?.complete(runtime);
  if (!root.isComplete(cells)) runPhase(runtime, active, active.withRoutes, takeCompletion);
}
