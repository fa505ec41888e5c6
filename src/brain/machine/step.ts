// What a machine does with a tick, an event or a completion.
//
// A tick has five stages: timing the guards with `for`, forced routes, cues, other routes, and updates. Each
// `tickFrom…` function runs the tick from one stage to its end, so that `fastTick` can join in part way.
//
// The tick's functions make no closures, because V8 allocates on every call of a function that can make one.

import { toSeconds } from '../../core/index.js';
import { NEVER, NONE, UNRESOLVED } from '../cells.js';
import type { CompiledGuard } from '../guard.js';
import type { Runtime } from '../runtime.js';
import type { ActiveStates } from './active-states.js';
import type { CompiledMachine } from './compile.js';
import type { CompiledRoute, State } from './state.js';
import { fireCuesUpTo, fireDueCues, resolveDeadlines } from './timers.js';
import {
  continuePhase,
  runPhase,
  takeCompletion,
  takeFirst,
  takeForced,
  takeUnforced,
  tryRoute,
  tryTriggeredRoute,
} from './transition.js';

/** Runs every stage of a tick. A state that is entered during the tick takes no further part in it. */
export function fullTick(runtime: Runtime, machine: CompiledMachine): void {
  const { cells, now } = runtime;
  const { root, activeStates } = machine;
  const enteredAt = cells[root.enteredCell];
  if (enteredAt === NONE || (runtime.tickFlicks > 0 && enteredAt === now)) return;
  const active = activeStates.get(cells);
  for (const cell of active.deadlineCells) if (cells[cell] === UNRESOLVED) resolveDeadlines(runtime, active.states);
  if (active.withHolds) updateHolds(runtime, active.withHolds);
  tickFromForced(runtime, machine, active);
}

/** The usual tick, in which time passes, no timer or cue is due, and nothing is complete. */
export function fastTick(runtime: Runtime, machine: CompiledMachine, active: ActiveStates): void {
  if (active.withHolds !== undefined && !staysFastAfterHolds(runtime, machine, active)) return;
  for (let check = active.firstCheck; check !== undefined; check = check.next) {
    if (check.test !== undefined && !runtime.checkGuard(check as CompiledGuard, check.source)) continue;
    if (takeInFastTick(runtime, machine, active, check.route)) return;
  }
  for (let entry = active.firstUpdate; entry !== undefined; entry = entry.next) {
    if (entry.update !== undefined) runtime.callHook(entry.update, entry.state, 'update');
    if (entry.run !== undefined) entry.run.tick(runtime);
  }
}

/** Times the guards with `for`. If one of them calls `finish`, this runs the rest of a full tick, and returns false. */
function staysFastAfterHolds(runtime: Runtime, machine: CompiledMachine, active: ActiveStates): boolean {
  updateHolds(runtime, active.withHolds as State[]);
  if (!runtime.hasCompletion) return true;
  tickFromForced(runtime, machine, active);
  return false;
}

/** Tries a route for `fastTick`. If the route is taken, this runs the rest of a full tick, and returns true. */
function takeInFastTick(
  runtime: Runtime,
  machine: CompiledMachine,
  active: ActiveStates,
  route: CompiledRoute,
): boolean {
  const { force, source, timer } = route;
  const entered = (timer ? tryRoute(runtime, route) : tryTriggeredRoute(runtime, route))?.entered;
  if (!entered) return false;
  if (force) {
    if (active.hasRegions) continuePhase(runtime, active.withForced, source, entered, takeForced);
    tickFromCues(runtime, machine, machine.root.isComplete(runtime.cells));
  } else {
    if (active.hasRegions) continuePhase(runtime, active.withRoutes, source, entered, takeUnforced);
    tickFromUpdates(runtime, machine);
  }
  return true;
}

function tickFromForced(runtime: Runtime, machine: CompiledMachine, active: ActiveStates): void {
  const { cells } = runtime;
  const { root } = machine;
  const isDone =
    root.isComplete(cells) || (runPhase(runtime, active, active.withForced, takeForced) && root.isComplete(cells));
  tickFromCues(runtime, machine, isDone);
}

function tickFromCues(runtime: Runtime, machine: CompiledMachine, isDone: boolean): void {
  const { cells } = runtime;
  const { root, activeStates } = machine;
  const active = activeStates.get(cells);
  const isOver = isDone && !root.run;
  if (runtime.tickFlicks > 0) {
    if (isOver) tickFinalStates(runtime, active);
    else {
      fireDueCues(runtime, active.withCues);
      runPhase(runtime, active, active.withRoutes, takeUnforced);
    }
  }
  if (!isOver) tickFromUpdates(runtime, machine);
}

/** Runs the updates, and then works out until when `fastTick` can be used. */
function tickFromUpdates(runtime: Runtime, { root, activeStates }: CompiledMachine): void {
  const { cells, now } = runtime;
  const timePasses = runtime.tickFlicks > 0;
  const active = activeStates.get(cells);
  for (let entry = active.firstUpdate; entry; entry = entry.next) {
    const { state, update, run } = entry;
    if (timePasses && cells[state.enteredCell] === now) continue;
    if (timePasses && update) runtime.callHook(update, state, 'update');
    run?.tick(runtime);
  }
  if (root.isComplete(cells)) return;
  for (const state of active.withRoutes) if (state.finishedCell !== NONE && state.isComplete(cells)) return;
  let nextDue = NEVER;
  for (const cell of active.deadlineCells) nextDue = Math.min(nextDue, cells[cell]);
  cells[root.nextDueCell] = nextDue;
}

/** Once a machine is done, only its final states keep running, because a death may take a while. */
function tickFinalStates(runtime: Runtime, { states }: ActiveStates): void {
  const { cells, now } = runtime;
  for (const state of states) {
    if (!state.final) continue;
    fireCuesUpTo(runtime, state, now);
    if (state.update && cells[state.enteredCell] < now) runtime.callHook(state.update, state, 'update');
  }
}

/** Adds this tick to the time that each guard with `for` has held, or resets that time if the guard is false. */
function updateHolds(runtime: Runtime, withHolds: readonly State[]): void {
  const { cells, tickFlicks } = runtime;
  for (const state of withHolds)
    for (const { guard, timer } of state.holdRoutes)
      cells[timer.cell] = guard && runtime.checkGuard(guard, state) ? cells[timer.cell] + tickFlicks : 0;
}

/** Offers an event to the active states, and traces a `drop` if a committed state blocked it. */
export function handleEvent(runtime: Runtime, machine: CompiledMachine, event: string, payload: unknown): void {
  const { cells } = runtime;
  const { root, activeStates } = machine;
  if (cells[root.enteredCell] === NONE || root.isComplete(cells)) return;
  const active = activeStates.get(cells);
  let blockedBy: State | undefined;
  const isTaken = runPhase(runtime, active, active.withEvents, (_, state) => {
    const routes = state.eventRoutes.get(event);
    const result = routes && takeFirst(runtime, routes, payload);
    blockedBy ??= result?.blockedBy;
    if (!result?.entered) state.run?.handle(runtime, event, payload);
    return result;
  });
  if (blockedBy && !isTaken)
    runtime.listener?.({ event: 'drop', name: event, committed: blockedBy.name, time: toSeconds(runtime.now) });
}

/** Takes the `done` or `failed` routes of the states that have completed. */
export function handleCompletions(runtime: Runtime, { root, activeStates }: CompiledMachine): void {
  const { cells } = runtime;
  if (cells[root.enteredCell] === NONE) return;
  const active = activeStates.get(cells);
  cells[root.nextDueCell] = NONE;
  for (const { run } of active.states) run?.complete(runtime);
  if (!root.isComplete(cells)) runPhase(runtime, active, active.withRoutes, takeCompletion);
}
