import type { Runtime } from '../behaviour.js';
import { type Cue, NONE, type State, type Transition } from './state.js';
import { endedBy, holderOf } from './transition.js';
import { fire } from './visit.js';

/** Fires the cues of these states that have come due, in time order. */
export function fireDueCues(runtime: Runtime, cued: readonly State[]): void {
  const { cells } = runtime;
  let finishedAt = NONE;
  for (let cue = dueCue(runtime, cued, finishedAt); cue; cue = dueCue(runtime, cued, finishedAt)) {
    const due = cells[cue.cell];
    fire(runtime, cue);
    if (isFinishing(cue.source, cells)) finishedAt = due;
  }
}

/** A state that a cue has finished has no later ones, just as if the tick had ended there. */
function dueCue({ cells, now }: Runtime, cued: readonly State[], finishedAt: number): Cue | undefined {
  let first: Cue | undefined;
  for (const state of cued) {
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
    for (const timer of outer.timers)
      if (cells[timer.timed.cell] < time && isSureToEnd(timer, state, cells)) return true;
  return false;
}

/** Whether a call of `finish` or `fail` is sure to end `state` with this step. */
function isFinishing(state: State, cells: readonly number[]): boolean {
  for (let outer: State | undefined = state; outer; outer = outer.parent) {
    if (!outer.isFinished(cells)) continue;
    if (!outer.parent) return true;
    const routes = outer.failures.length > 0 && outer.hasFailed(cells) ? outer.failures : outer.completions;
    for (const route of routes) if (isSureToEnd(route, state, cells)) return true;
  }
  return false;
}

function isSureToEnd(route: Transition, state: State, cells: readonly number[]): boolean {
  const { guard, since, branches } = route;
  if (guard || since || branches.every((branch) => branch.guard)) return false;
  const ended = branches.flatMap(({ targets }) => targets.map((target) => endedBy(target, cells)));
  return ended.every((each) => each.contains(state) && !holderOf(route, each, cells));
}
