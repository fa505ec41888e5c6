import { own, toFlicks } from '../../core/index.js';
import type { Runtime } from '../behaviour.js';
import type { ClipTiming, ClipTimings } from '../brain.js';
import { NONE, type State } from './state.js';

/** Sends what the clips have reached. Each state counts the events of its visit, so none comes twice or outlives it. */
export function sendClipEvents(runtime: Runtime, root: State, clips: ClipTimings): void {
  const { cells } = runtime;
  for (const state of root.activeWithin(cells)) {
    const clip = state.clipEventsCell === NONE ? undefined : own(clips, state.clip as string);
    if (!clip || clip.events.length === 0 || !state.isActive(cells)) continue;
    let sent = cells[state.clipEventsCell];
    // Entering the state again resets its count, which ends this loop.
    while (state.isActive(cells) && cells[state.clipEventsCell] === sent) {
      if (timeOfEvent(clip, sent) > runtime.now - cells[state.enteredCell]) break;
      const { name } = clip.events[sent % clip.events.length];
      cells[state.clipEventsCell] = ++sent;
      runtime.receive(name);
    }
  }
}

function timeOfEvent({ events, loop, seconds }: ClipTiming, count: number): number {
  const lap = Math.floor(count / events.length);
  if (lap > 0 && !(loop && toFlicks(seconds) > 0)) return Infinity;
  return lap * toFlicks(seconds) + toFlicks(events[count % events.length].seconds);
}
