import { getOwn, toFlicks } from '../../core/index.js';
import type { ClipWindow } from '../behaviour.js';
import type { ClipTiming, ClipTimings } from '../brain.js';
import { CLIPS_CELL, NONE } from '../cells.js';
import type { Runtime } from '../runtime.js';
import type { State } from './state.js';

/**
 * Sends the brain the animation events that the active states' clips have reached. Each state counts the events sent
 * during its visit, so that no event is sent twice, or after the state has been left.
 */
export function sendClipEvents(runtime: Runtime, root: State, clips: ClipTimings, clipWindow: ClipWindow): void {
  const { cells } = runtime;
  for (const state of root.activeWithin(cells)) {
    if (state.clipEventsCell === NONE || !state.isActive(cells)) continue;
    const deadline = Math.min(clipWindow.deadline, earliestTimer(state, cells));
    state.run?.sendClipEvents(runtime, clips, { ...clipWindow, deadline });
    if (state.run) continue;
    const clipName = state.currentClip(runtime);
    const clip = getOwn(clips, clipName);
    if (!clip || clip.events.length === 0) continue;
    const until = deadline <= clipWindow.tickEnd ? Math.max(deadline - 1, runtime.now) : runtime.now;
    const isOtherClip = clipName !== state.clip;
    let sent = sentCount(runtime, state, clip, isOtherClip);
    cells[state.clipEventsCell] = sent;
    if (state.otherClipCell !== NONE) cells[state.otherClipCell] = Number(isOtherClip);
    // An event may enter the state again. That resets the count, which ends this loop.
    while (state.isActive(cells) && cells[state.clipEventsCell] === sent) {
      if (cells[state.enteredCell] + timeOfEvent(clip, sent) > until) break;
      const { name } = clip.events[sent % clip.events.length];
      cells[state.clipEventsCell] = ++sent;
      runtime.receive(name);
    }
  }
}

/**
 * How many events have been sent in this visit. A count that does not fit the clip is worked out again, as when the clip
 * was edited after a save, or `clipWhen` has switched it. Otherwise events would be lost, or many would be sent at once.
 */
function sentCount({ cells, now }: Runtime, state: State, clip: ClipTiming, isOtherClip: boolean): number {
  const count = cells[state.clipEventsCell];
  const enteredAt = cells[state.enteredCell];
  const lastSentAt = Math.min(cells[CLIPS_CELL], now) - enteredAt;
  const hasSwitched = count > 0 && isOtherClip !== (cells[state.otherClipCell] === 1);
  const isAhead = clip.loop && count > 0 && timeOfEvent(clip, count - 1) > now - enteredAt;
  return hasSwitched || isAhead || timeOfEvent(clip, count) < lastSentAt ? countUpTo(clip, lastSentAt) : count;
}

function countUpTo({ events, loop, seconds }: ClipTiming, time: number): number {
  const length = toFlicks(seconds);
  const laps = loop && length > 0 ? Math.max(Math.floor(time / length), 0) : 0;
  return laps * events.length + events.filter((event) => toFlicks(event.seconds) <= time - laps * length).length;
}

function earliestTimer({ timerRoutes, parent }: State, cells: readonly number[]): number {
  return timerRoutes.reduce(
    (earliest, { timer }) => Math.min(earliest, cells[timer.cell]),
    parent ? earliestTimer(parent, cells) : Infinity,
  );
}

/** When the event after `count` others is due, in flicks from the start of the clip. */
function timeOfEvent({ events, loop, seconds }: ClipTiming, count: number): number {
  const lap = Math.floor(count / events.length);
  if (lap > 0 && !(loop && toFlicks(seconds) > 0)) return Infinity;
  return lap * toFlicks(seconds) + toFlicks(events[count % events.length].seconds);
}
