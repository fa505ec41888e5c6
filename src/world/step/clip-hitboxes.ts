import type { RunningBrain } from '../../brain/internal.js';
import { getOwn, toFlicks } from '../../core/index.js';
import { type Clip, type ClipBox, frameAt } from '../../level/index.js';
import { EMPTY, type Strike } from '../actors/actor-state.js';
import type { LiveActor } from '../actors/live-actor.js';
import type { KindSpec } from '../kinds/kind-spec.js';

/** Brings an actor's hitboxes up to its clips, after `flicks` of the world's time. */
export function followClips(actor: LiveActor, flicks: number): void {
  const { brain, spec } = actor;
  if (!brain || spec.drawnBoxes.size === 0) return;
  const isStill = actor.staggered || !actor.thinking;
  const toFeet = actor.world.isTopDown ? 0 : actor.height / 2;
  const strikes = withDrawnBoxes(actor.strikes, brain, spec, isStill ? 0 : Math.round(flicks * actor.pace), toFeet);
  if (strikes.length > 0 || actor.strikes.length > 0) actor.strikes = strikes;
}

/**
 * Opens, moves and closes the hitboxes that a brain's clips draw. `flicks` is what it has advanced by since they were
 * last followed: a box whose frames came and went within that is open for this tick. `toFeet` is how far its body's
 * position is below its middle.
 */
export function withDrawnBoxes(
  before: readonly Strike[],
  brain: RunningBrain,
  spec: KindSpec,
  flicks: number,
  toFeet: number,
): Strike[] {
  const step = Math.round(flicks * brain.timeScale);
  const strikes = before.filter(({ box, drawn }) => !drawn && !spec.drawnBoxes.has(box));
  for (const { name, time } of brain.clips) {
    const clip = getOwn(spec.clips, name);
    if (!clip?.hitboxes) continue;
    const since = brain.now - toFlicks(time);
    for (const [box, shapes] of Object.entries(clip.hitboxes)) {
      const shape = latestShape(clip, shapes, time, step);
      if (!shape || strikes.some((strike) => strike.box === box)) continue;
      // A state that is entered again opens its boxes afresh.
      const open = before.find((strike) => strike.box === box && strike.drawn?.since === since);
      const drawn = { ...shape, y: shape.y + toFeet, since };
      strikes.push({ box, attack: open?.attack ?? brain.attack ?? box, victims: open?.victims ?? EMPTY, drawn });
    }
  }
  return strikes;
}

/** The box of the frame that shows, or else of the last that began within `step` flicks. */
function latestShape(clip: Clip, shapes: readonly (ClipBox | null)[], time: number, step: number): ClipBox | null {
  const [now, length] = [toFlicks(time), toFlicks(clip.seconds)];
  const frame = frameAt(clip, time);
  if (shapes[frame] && (clip.loop || now < length)) return shapes[frame];
  let lapStart = clip.loop ? now - (now % length) : 0;
  for (let back = 0, i = frame; back < shapes.length; back++, i--) {
    if (i < 0) [i, lapStart] = [shapes.length - 1, lapStart - length];
    if (lapStart < 0 || lapStart + toFlicks(clip.frames[i]) <= now - step) break;
    if (shapes[i]) return shapes[i];
  }
  return null;
}
