import { toSeconds } from '../../core/index.js';
import type { Runtime } from '../behaviour.js';
import { type Cue, NONE, type State, type TimedTransition, Work } from './state.js';
import { attempt, endedBy, holderOf, type Outcome, takeFirst } from './transition.js';
import { fire, fireCuesUpTo } from './visit.js';

type Offer = (runtime: Runtime, state: State) => Outcome | undefined;

/** One tick of a machine. A state entered during it takes no further part in it. */
export function tick(runtime: Runtime, root: State): void {
  const { cells, now } = runtime;
  const moves = runtime.step > 0;
  if (cells[root.enteredCell] === NONE || (moves && cells[root.enteredCell] === now)) return;

  // One walk finds which phases have work, since on most ticks few do.
  let work = 0;
  for (let state: State | undefined = root; state; state = state.next(cells)) {
    work |= state.work;
    if (state.work & Work.holds) timeHolds(runtime, state);
    if (state.work & Work.timers && isTimerDue(state, cells, now)) work |= Work.routes;
  }

  // A transition can only bring in states that take no part in this tick, so `work` stays true.
  const isOver =
    root.isComplete(cells) ||
    (work & Work.forced && offerToRegions(runtime, root, Work.forced, takeForced) && root.isComplete(cells));
  if (isOver && !root.run) {
    for (const state of root.activeWithin(cells)) if (moves && state.final) playOut(runtime, state);
    return;
  }
  if (moves && work & Work.cues)
    for (let cue = dueCue(runtime, root); cue; cue = dueCue(runtime, root)) fire(runtime, cue);
  if (moves && work & Work.routes) offerToRegions(runtime, root, Work.routes | Work.timers, takeOrdinary);
  if (!(work & (Work.update | Work.runs))) return;
  for (let state: State | undefined = root; state; state = state.nextWith(Work.update | Work.runs, cells)) {
    if (moves && cells[state.enteredCell] === now) continue;
    if (moves && state.update) runtime.call(state.update, state, 'update');
    state.run?.tick(runtime);
  }
}

/** Once a machine is done, only its final states go on, as a death may take a while. */
function playOut(runtime: Runtime, state: State): void {
  const { cells, now } = runtime;
  fireCuesUpTo(runtime, state, now);
  if (state.update && cells[state.enteredCell] < now) runtime.call(state.update, state, 'update');
}

export function handle(runtime: Runtime, root: State, event: string, payload: unknown): void {
  if (runtime.cells[root.enteredCell] === NONE || root.isComplete(runtime.cells)) return;
  let heldBy: State | undefined;
  let isTaken = false;
  offerToRegions(runtime, root, Work.events, (_, state) => {
    const routes = state.handlers.get(event);
    const outcome = routes && takeFirst(runtime, routes, payload);
    heldBy ??= outcome?.heldBy;
    isTaken ||= outcome?.entered !== undefined;
    if (!outcome?.entered) state.run?.handle(runtime, event, payload);
    return outcome;
  });
  if (heldBy && !isTaken)
    runtime.listener?.({ type: 'drop', event, committed: heldBy.name, time: toSeconds(runtime.now) });
}

export function complete(runtime: Runtime, root: State): void {
  if (runtime.cells[root.enteredCell] === NONE) return;
  for (const { run } of root.activeWithin(runtime.cells)) run?.complete(runtime);
  if (!root.isComplete(runtime.cells)) offerToRegions(runtime, root, Work.routes, takeCompletion);
}

/** Gives each active state its turn, outer ones first, until its region has made one transition. Returns whether any did. */
function offerToRegions(runtime: Runtime, root: State, work: number, offer: Offer): boolean {
  const { cells } = runtime;
  let entered: State[] | undefined;
  for (let state: State | undefined = root; state; state = state.nextWith(work, cells)) {
    if (!(state.work & work) || (entered && sharesRegion(state, entered))) continue;
    const top: State | undefined = offer(runtime, state)?.entered;
    if (!top) continue;
    entered = [...(entered ?? []), top];
    // If the source is gone, the walk goes on from what took its place.
    if (!state.contains(top)) state = top;
  }
  return entered !== undefined;
}

function sharesRegion(state: State, entered: readonly State[]): boolean {
  return entered.some((top) => top.contains(state) || state.contains(top));
}

function timeHolds(runtime: Runtime, state: State): void {
  const { cells, step } = runtime;
  for (const { guard, timed } of state.holds)
    cells[timed.cell] = guard && runtime.ask(guard, state) ? cells[timed.cell] + step : 0;
}

function takeForced(runtime: Runtime, state: State): Outcome | undefined {
  return takeFirst(runtime, state.forced);
}

function takeCompletion(runtime: Runtime, state: State): Outcome | undefined {
  const { completions, failures } = state;
  if (completions.length + failures.length === 0 || !state.isComplete(runtime.cells)) return undefined;
  return takeFirst(runtime, failures.length > 0 && state.hasFailed(runtime.cells) ? failures : completions);
}

function takeOrdinary(runtime: Runtime, state: State): Outcome | undefined {
  const { cells, now } = runtime;
  if (cells[state.enteredCell] === now) return undefined;
  let outcome = takeFirst(runtime, state.guarded);
  // A fresh completion comes after the step's events. This is for one that had to wait.
  if (!outcome?.entered && !runtime.completed) outcome = takeCompletion(runtime, state);
  if (outcome?.entered || !isTimerDue(state, cells, now)) return outcome;

  const dueAt = ({ timed }: TimedTransition): number => cells[timed.cell];
  for (const timer of state.timers.filter((each) => dueAt(each) <= now).sort((a, b) => dueAt(a) - dueAt(b))) {
    outcome = attempt(runtime, timer);
    if (outcome?.entered) break;
  }
  return outcome;
}

function isTimerDue({ timers }: State, cells: readonly number[], now: number): boolean {
  for (let i = 0; i < timers.length; i++) if (cells[timers[i].timed.cell] <= now) return true;
  return false;
}

function dueCue({ cells, now }: Runtime, root: State): Cue | undefined {
  let first: Cue | undefined;
  for (let state: State | undefined = root; state; state = state.nextWith(Work.cues, cells)) {
    for (const cue of state.cues) {
      const due = cells[cue.cell];
      if (due <= now && (!first || due < cells[first.cell]) && !endsBefore(state, due, cells)) first = cue;
    }
  }
  return first;
}

/** Whether a timer that is sure to end `state` ran out before `time`. */
function endsBefore(state: State, time: number, cells: readonly number[]): boolean {
  for (let outer: State | undefined = state; outer; outer = outer.parent) {
    for (const timer of outer.timers) {
      const { timed, guard, since, branches } = timer;
      if (cells[timed.cell] >= time || guard || since || branches.every((branch) => branch.guard)) continue;
      const ended = branches.flatMap(({ targets }) => targets.map((target) => endedBy(target, cells)));
      if (ended.every((each) => each.contains(state) && !holderOf(timer, each, cells))) return true;
    }
  }
  return false;
}
