// Nothing here makes a closure, as a function that can make one allocates each time that it is called.
import type { Runtime } from '../behaviour.js';
import type { AnyGuard } from '../guard.js';
import { fireDueCues } from './cues.js';
import type { Lineup } from './lineup.js';
import { offerTo, offerToOtherRegions, takeForced, takeOrdinary } from './offers.js';
import { type Chart, NEVER, NONE, type State, type Transition, UNWOUND } from './state.js';
import { attempt, attemptMet } from './transition.js';
import { fireCuesUpTo, windLate } from './visit.js';

/** One tick of a machine. A state entered during it takes no further part in it. */
export function tick(runtime: Runtime, chart: Chart): void {
  const { cells, now } = runtime;
  const { root, lineups } = chart;
  const enteredAt = cells[root.enteredCell];
  if (enteredAt === NONE || (runtime.step > 0 && enteredAt === now)) return;
  const lineup = lineups.of(cells);
  for (const cell of lineup.deadlineCells) if (cells[cell] === UNWOUND) windLate(runtime, lineup.states);
  if (lineup.holders) timeHolds(runtime, lineup.holders);
  afterHolds(runtime, chart, lineup);
}

/** The same, for a tick in which time passes, nothing is due and nothing is complete. Nearly all are like that. */
export function calmTick(runtime: Runtime, chart: Chart, lineup: Lineup): void {
  if (lineup.holders !== undefined && !staysCalm(runtime, chart, lineup, lineup.holders)) return;
  for (let question = lineup.questions; question !== undefined; question = question.next) {
    if (question.test !== undefined && !runtime.ask(question as AnyGuard, question.source)) continue;
    if (hasTaken(runtime, chart, lineup, question.route)) return;
  }
  for (let chore = lineup.chores; chore !== undefined; chore = chore.next) {
    if (chore.update !== undefined) runtime.call(chore.update, chore.state, 'update');
    if (chore.run !== undefined) chore.run.tick(runtime);
  }
}

/** Times the guards that must hold. If one of them calls `finish`, the rest of the tick goes as any other. */
function staysCalm(runtime: Runtime, chart: Chart, lineup: Lineup, holders: readonly State[]): boolean {
  timeHolds(runtime, holders);
  if (!runtime.completed) return true;
  afterHolds(runtime, chart, lineup);
  return false;
}

/** If a route of a calm tick is taken, the rest of the tick goes as any other. */
function hasTaken(runtime: Runtime, chart: Chart, lineup: Lineup, route: Transition): boolean {
  const { force, source, timed } = route;
  const entered = (timed ? attempt(runtime, route) : attemptMet(runtime, route))?.entered;
  if (!entered) return false;
  if (force) {
    if (lineup.hasRegions) offerToOtherRegions(runtime, lineup.forcers, source, entered, takeForced);
    afterForced(runtime, chart, chart.root.isComplete(runtime.cells));
  } else {
    if (lineup.hasRegions) offerToOtherRegions(runtime, lineup.deciders, source, entered, takeOrdinary);
    afterRoutes(runtime, chart);
  }
  return true;
}

function afterHolds(runtime: Runtime, chart: Chart, lineup: Lineup): void {
  const { cells } = runtime;
  const { root } = chart;
  const isDone =
    root.isComplete(cells) || (offerTo(runtime, lineup, lineup.forcers, takeForced) && root.isComplete(cells));
  afterForced(runtime, chart, isDone);
}

function afterForced(runtime: Runtime, chart: Chart, isDone: boolean): void {
  const { cells } = runtime;
  const { root, lineups } = chart;
  const lineup = lineups.of(cells);
  const isOver = isDone && !root.run;
  if (runtime.step > 0) {
    if (isOver) playOut(runtime, lineup);
    else {
      fireDueCues(runtime, lineup.cued);
      offerTo(runtime, lineup, lineup.deciders, takeOrdinary);
    }
  }
  if (!isOver) afterRoutes(runtime, chart);
}

function afterRoutes(runtime: Runtime, { root, lineups }: Chart): void {
  const { cells, now } = runtime;
  const moves = runtime.step > 0;
  const lineup = lineups.of(cells);
  for (let chore = lineup.chores; chore; chore = chore.next) {
    const { state, update, run } = chore;
    if (moves && cells[state.enteredCell] === now) continue;
    if (moves && update) runtime.call(update, state, 'update');
    run?.tick(runtime);
  }
  if (root.isComplete(cells)) return;
  for (const state of lineup.deciders) if (state.finishedCell !== NONE && state.isComplete(cells)) return;
  let calmUntil = NEVER;
  for (const cell of lineup.deadlineCells) calmUntil = Math.min(calmUntil, cells[cell]);
  cells[root.calmCell] = calmUntil;
}

/** Once a machine is done, only its final states go on, as a death may take a while. */
function playOut(runtime: Runtime, { states }: Lineup): void {
  const { cells, now } = runtime;
  for (const state of states) {
    if (!state.final) continue;
    fireCuesUpTo(runtime, state, now);
    if (state.update && cells[state.enteredCell] < now) runtime.call(state.update, state, 'update');
  }
}

function timeHolds(runtime: Runtime, holders: readonly State[]): void {
  const { cells, step } = runtime;
  for (const state of holders)
    for (const { guard, timed } of state.holds)
      cells[timed.cell] = guard && runtime.ask(guard, state) ? cells[timed.cell] + step : 0;
}
