import { toFlicks } from '../../core/index.js';
import type { Runtime } from '../behaviour.js';
import { NEVER, NONE, UNRESOLVED } from '../cells.js';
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

/** Asks the functions that a restore could not. They count from the state's entry, and a cue that is past is spent. */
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
  // Counting from when it was due, and not from this tick, keeps a rhythm from drifting.
  // Beats that were missed before this tick began are not made up.
  if (next) schedule(runtime, source, next, Math.max(due, runtime.now - runtime.tickFlicks));
}

/** Or up to the one that finishes the state. */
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

/** Fires the cues of these states that have come due, in time order. */
export function fireDueCues(runtime: Runtime, states: readonly State[]): void {
  const { cells } = runtime;
  let finishedAt = NONE;
  for (let cue = nextDueCue(runtime, states, finishedAt); cue; cue = nextDueCue(runtime, states, finishedAt)) {
    const due = cells[cue.cell];
    fireCue(runtime, cue);
    if (isFinishing(cue.source, cells)) finishedAt = due;
  }
}

/** A state that a cue has finished has no later ones, just as if the tick had ended there. */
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

/** Whether a timer that is sure to end `state` ran out before `time`. */
function endsBefore(state: State, time: number, cells: readonly number[]): boolean {
  for (let outer: State | undefined = state; outer; outer = outer.parent)
    for (const timer of outer.timerRoutes)
      if (cells[timer.timer.cell] < time && isSureToEnd(timer, state, cells)) return true;
  return false;
}

/** Whether a call of `finish` or `fail` is sure to end `state` with this step. */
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
