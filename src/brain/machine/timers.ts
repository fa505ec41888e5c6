// Schedules timers and cues, and fires the cues that are due.

import { toFlicks } from '../../core/index.js';
import { NEVER, NONE, UNRESOLVED } from '../cells.js';
import type { Runtime } from '../runtime.js';
import {
  blockerOf,
  type CompiledCue,
  type CompiledRoute,
  type Deadline,
  isRepeat,
  type State,
  stateToExit,
} from './state.js';

export function schedule(runtime: Runtime, state: State, { cell, seconds }: Deadline, from: number): void {
  runtime.cells[cell] = from + toFlicks(seconds.read(runtime, state));
}

/**
 * Draws the length of a wait again, if it was drawn at random and is still running. It began when its state was entered.
 * None of the user's code runs.
 */
export function redrawWait(runtime: Runtime, state: State, { cell, seconds }: Deadline): void {
  const { cells, now, tuning, random } = runtime;
  const [from, due] = [cells[state.enteredCell], cells[cell]];
  if (!seconds.drawnFrom || due <= now || due >= UNRESOLVED) return;
  const ranges = seconds.drawnFrom(tuning, (due - from) / toFlicks(1)).filter(({ max }) => from + toFlicks(max) > now);
  if (ranges.length === 0) return;
  const { min, max } = random.pick(ranges);
  cells[cell] = Math.round(random.between(Math.max(from + toFlicks(min), now + 1), from + toFlicks(max)));
}

/**
 * Schedules the timers and cues that a restore left UNRESOLVED. They count from the state's entry, and a cue whose time
 * has already passed is skipped.
 */
export function resolveDeadlines(runtime: Runtime, states: readonly State[]): void {
  const { cells, now, tickFlicks } = runtime;
  for (const state of states) {
    const enteredAt = cells[state.enteredCell];
    for (const { timer } of state.timerRoutes)
      if (cells[timer.cell] === UNRESOLVED) schedule(runtime, state, timer, enteredAt);
    for (const cue of state.cues) {
      if (cells[cue.cell] !== UNRESOLVED) continue;
      schedule(runtime, state, cue, isRepeat(cue) ? now - tickFlicks : enteredAt);
      if (cells[cue.cell] > now - tickFlicks) continue;
      cells[cue.cell] = NEVER;
      if (cue.next) cells[cue.next.cell] = UNRESOLVED;
    }
  }
}

export function fireCue(runtime: Runtime, { cell, next, source, action }: CompiledCue): void {
  const due = runtime.cells[cell];
  runtime.cells[cell] = NEVER;
  runtime.callHook(action, source, 'a cue');
  // The repeat counts from when the cue was due, and not from this tick, so that the rhythm does not drift. Repeats
  // that were missed before this tick began are skipped.
  if (next) schedule(runtime, source, next, Math.max(due, runtime.now - runtime.tickFlicks));
}

/** Fires a state's cues that are due by `time`, in order. If a cue finishes the state, later cues do not fire. */
export function fireCuesUpTo(runtime: Runtime, state: State, time: number): void {
  const { cells } = runtime;
  const wasFinished = state.isFinished(cells);
  let until = time;
  for (let cue = firstDueBy(until, state.cues, cells); cue; cue = firstDueBy(until, state.cues, cells)) {
    const due = cells[cue.cell];
    fireCue(runtime, cue);
    if (!wasFinished && state.isFinished(cells)) until = due;
  }
}

function firstDueBy(time: number, cues: readonly CompiledCue[], cells: readonly number[]): CompiledCue | undefined {
  let first: CompiledCue | undefined;
  for (const cue of cues) if (cells[cue.cell] <= time && (!first || cells[cue.cell] < cells[first.cell])) first = cue;
  return first;
}

/** Fires the due cues of all these states, in time order. */
export function fireDueCues(runtime: Runtime, states: readonly State[]): void {
  const { cells } = runtime;
  let finishedAt = NONE;
  for (let cue = nextDueCue(runtime, states, finishedAt); cue; cue = nextDueCue(runtime, states, finishedAt)) {
    const due = cells[cue.cell];
    fireCue(runtime, cue);
    if (isFinishing(cue.source, cells)) finishedAt = due;
  }
}

/**
 * The earliest cue that should fire. Cues after the end of their state are skipped, as if the tick had stopped there.
 * `finishedAt` is the due time of a cue that has finished its state in this tick, or NONE.
 */
function nextDueCue({ cells, now }: Runtime, states: readonly State[], finishedAt: number): CompiledCue | undefined {
  let first: CompiledCue | undefined;
  for (const state of states) {
    for (const cue of state.cues) {
      const due = cells[cue.cell];
      if (due > now || (first && due >= cells[first.cell]) || endsBefore(state, due, cells)) continue;
      if (finishedAt === NONE || due === finishedAt || !isFinishing(state, cells)) first = cue;
    }
  }
  return first;
}

/** Whether a timer that is certain to end `state` ran out before `time`. */
function endsBefore(state: State, time: number, cells: readonly number[]): boolean {
  for (let outer: State | undefined = state; outer; outer = outer.parent)
    for (const route of outer.timerRoutes)
      if (cells[route.timer.cell] < time && isSureToEnd(route, state, cells)) return true;
  return false;
}

/** Whether a call of `finish` or `fail` is certain to end `state` in this step. */
function isFinishing(state: State, cells: readonly number[]): boolean {
  for (let outer: State | undefined = state; outer; outer = outer.parent) {
    if (!outer.isFinished(cells)) continue;
    if (!outer.parent) return true;
    const routes = outer.failedRoutes.length > 0 && outer.hasFailed(cells) ? outer.failedRoutes : outer.doneRoutes;
    for (const route of routes) if (isSureToEnd(route, state, cells)) return true;
  }
  return false;
}

function isSureToEnd(route: CompiledRoute, state: State, cells: readonly number[]): boolean {
  const { guard, since, branches } = route;
  if (guard || since || branches.every((branch) => branch.guard)) return false;
  const exited = branches.flatMap(({ targets }) => targets.map((target) => stateToExit(target, cells)));
  return exited.every((each) => each.contains(state) && !blockerOf(route, each, cells));
}
