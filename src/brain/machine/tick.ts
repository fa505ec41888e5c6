// Nothing here makes a closure, as a function that can make one allocates each time that it is called.
import type { Runtime } from '../behaviour.js';
import { NEVER, NONE, UNRESOLVED } from '../cells.js';
import type { CompiledGuard } from '../guard.js';
import type { ActiveStates } from './active-states.js';
import type { CompiledMachine } from './compile.js';
import { continuePhase, runPhase, takeForced, takeUnforced } from './phases.js';
import type { CompiledRoute, State } from './state.js';
import { fireCuesUpTo, fireDueCues, resolveDeadlines } from './timers.js';
import { tryRoute, tryTriggeredRoute } from './transition.js';

/** One tick of a machine. A state entered during it takes no further part in it. */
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

/** The same, for a tick in which time passes, nothing is due and nothing is complete. Nearly all are like that. */
export function fastTick(runtime: Runtime, machine: CompiledMachine, active: ActiveStates): void {
  if (active.withHolds !== undefined && !staysFastAfterHolds(runtime, machine, active, active.withHolds)) return;
  for (let check = active.firstCheck; check !== undefined; check = check.next) {
    if (check.test !== undefined && !runtime.checkGuard(check as CompiledGuard, check.source)) continue;
    if (takeAndEndTick(runtime, machine, active, check.route)) return;
  }
  for (let entry = active.firstUpdate; entry !== undefined; entry = entry.next) {
    if (entry.update !== undefined) runtime.callHook(entry.update, entry.state, 'update');
    if (entry.run !== undefined) entry.run.tick(runtime);
  }
}

/** Times the guards that must hold. If one of them calls `finish`, the rest of the tick goes as any other. */
function staysFastAfterHolds(
  runtime: Runtime,
  machine: CompiledMachine,
  active: ActiveStates,
  withHolds: readonly State[],
): boolean {
  updateHolds(runtime, withHolds);
  if (!runtime.hasCompletion) return true;
  tickFromForced(runtime, machine, active);
  return false;
}

/** If a route of a calm tick is taken, the rest of the tick goes as any other. */
function takeAndEndTick(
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

/** Once a machine is done, only its final states go on, as a death may take a while. */
function tickFinalStates(runtime: Runtime, { states }: ActiveStates): void {
  const { cells, now } = runtime;
  for (const state of states) {
    if (!state.final) continue;
    fireCuesUpTo(runtime, state, now);
    if (state.update && cells[state.enteredCell] < now) runtime.callHook(state.update, state, 'update');
  }
}

function updateHolds(runtime: Runtime, withHolds: readonly State[]): void {
  const { cells, tickFlicks } = runtime;
  for (const state of withHolds)
    for (const { guard, timer } of state.holdRoutes)
      cells[timer.cell] = guard && runtime.checkGuard(guard, state) ? cells[timer.cell] + tickFlicks : 0;
}
