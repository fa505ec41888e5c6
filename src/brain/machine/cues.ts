import type { Runtime } from '../behaviour.js';
import type { Cue, State } from './state.js';
import { endedBy, holderOf } from './transition.js';
import { fire } from './visit.js';

/** Fires the cues of these states that have come due, in time order. */
export function fireDueCues(runtime: Runtime, cued: readonly State[]): void {
  for (let cue = dueCue(runtime, cued); cue; cue = dueCue(runtime, cued)) fire(runtime, cue);
}

function dueCue({ cells, now }: Runtime, cued: readonly State[]): Cue | undefined {
  let first: Cue | undefined;
  for (const state of cued) {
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
