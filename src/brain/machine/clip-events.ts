import { own, toFlicks } from '../../core/index.js';
import type { Horizon, Runtime } from '../behaviour.js';
import type { ClipTiming, ClipTimings } from '../brain.js';
import { NONE, type State } from './state.js';

/** Sends what the clips have reached. Each state counts the events of its visit, so none comes twice or outlives it. */
export function sendClipEvents(runtime: Runtime, root: State, clips: ClipTimings, horizon: Horizon): void {
  const { cells } = runtime;
  for (const state of root.activeWithin(cells)) {
    if (state.clipEventsCell === NONE || !state.isActive(cells)) continue;
    const deadline = Math.min(horizon.deadline, earliestTimer(state, cells));
    state.run?.sendClipEvents(runtime, clips, { ...horizon, deadline });
    const clip = state.run ? undefined : own(clips, state.clip as string);
    if (!clip || clip.events.length === 0) continue;
    const until = deadline <= horizon.tickEnd ? Math.max(deadline - 1, runtime.now) : runtime.now;
    let sent = cells[state.clipEventsCell];
    // Entering the state again resets its count, which ends this loop.
    while (state.isActive(cells) && cells[state.clipEventsCell] === sent) {
      if (cells[state.enteredCell] + timeOfEvent(clip, sent) > until) break;
      const { name } = clip.events[sent % clip.events.length];
      cells[state.clipEventsCell] = ++sent;
      runtime.receive(name);
    }
  }
}

function earliestTimer({ timers, parent }: State, cells: readonly number[]): number {
  return timers.reduce(
    (earliest, { timed }) => Math.min(earliest, cells[timed.cell]),
    parent ? earliestTimer(parent, cells) : Infinity,
  );
}

function timeOfEvent({ events, loop, seconds }: ClipTiming, count: number): number {
  const lap = Math.floor(count / events.length);
  if (lap > 0 && !(loop && toFlicks(seconds) > 0)) return Infinity;
  return lap * toFlicks(seconds) + toFlicks(events[count % events.length].seconds);
}
