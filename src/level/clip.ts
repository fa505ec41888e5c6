// Clips hold the timing, events and hitboxes of an animation, without its pictures.

import { inDefinition, listOf, mapValues, refuse, toFlicks, toSeconds } from '../core/index.js';
import type { Point } from './level.js';
import type { Note } from './notes.js';

/** A hitbox's rectangle on one frame, relative to the actor's position. */
export interface ClipBox {
  /** How many tiles ahead of the actor's position the box's centre is. */
  readonly x: number;
  /** How many tiles below the actor's position the box's centre is. A negative value is above. */
  readonly y: number;
  /** The box's whole width, in tiles. */
  readonly width: number;
  /** The box's whole height, in tiles. */
  readonly height: number;
}

/** An animation's timing. foekit keeps the time, and the engine shows the frame. */
export interface Clip {
  /** How many seconds the clip takes to play once. */
  readonly seconds: number;
  /** Whether the clip starts again when it reaches its end. */
  readonly loop: boolean;
  /** The time at which each frame starts, in seconds from the start of the clip. */
  readonly frames: readonly number[];
  /** The events that the clip sends, in time order. A clip that does not loop ends with the event `clipEnd`. */
  readonly events: readonly { readonly name: string; readonly seconds: number }[];
  /** For each frame, the index of the picture that it shows from the sprite sheet. */
  readonly pictures?: readonly number[];
  /** For each hitbox, its rectangle on each frame, or null on frames where it is closed. */
  readonly hitboxes?: Readonly<Record<string, readonly (ClipBox | null)[]>>;
  /** How the clip was read, if it came from a sprite sheet. This is not enumerable, so a copy of the clip lacks it. */
  readonly source?: ClipSource;
}

/** Where in a sprite sheet a clip came from, and the options with which the sheet was read. */
export interface ClipSource {
  /** The name that messages give the sheet. */
  readonly file: string;
  /** The tag or animation that the clip was made from. */
  readonly tag: string;
  /** How many of the sheet's pixels a tile is wide. */
  readonly tileSize: number;
  /** The pixel of a frame that lies on the actor's position, if that is not the middle of the bottom edge. */
  readonly anchor?: Point;
  /** The way that the sprite faces in its pictures. */
  readonly facing: -1 | 1;
  /** The sprite that was chosen, in a sheet of several. */
  readonly sprite?: string;
  /** The sprite's own number for the first frame in the file, if that was given. */
  readonly firstFrame?: number;
  /** The sheet's notes that say that its clips may not be what the artist meant. `check` reports them. */
  readonly warnings: readonly Note[];
}

/** What `clip` makes a clip from. */
export interface ClipConfig extends Pick<Clip, 'pictures' | 'hitboxes'> {
  /** A list of each frame's length in seconds, or a number of frames of equal length. */
  readonly frames: readonly number[] | number;
  /** The clip's whole length. It is required if `frames` is a number. A list of frames is stretched to fit it. */
  readonly seconds?: number;
  /** Whether the clip starts again when it reaches its end. Default false. */
  readonly loop?: boolean;
  /** For each event, the frame or frames at whose start it is sent. Frames are counted from 0. */
  readonly events?: Readonly<Record<string, number | readonly number[]>>;
}

export const MAX_CLIP_FRAMES = 10_000;
const SECONDS_RANGE = { min: 0.001, max: 1e6 } as const;

/**
 * Checks a clip's timing, and returns the frozen clip.
 *
 * @example
 * ```ts
 * import { clip, frameAt } from 'foekit/level';
 *
 * const attack = clip({ frames: 8, seconds: 1.2, events: { blow: 3 } });
 * console.log(attack.events.map(({ name }) => name)); // [ 'blow', 'clipEnd' ]
 * console.log(frameAt(attack, 0.5)); // 3
 * ```
 */
export function clip(config: ClipConfig): Clip {
  inDefinition.record(config, 'clip', ['frames', 'seconds', 'loop', 'events', 'pictures', 'hitboxes']);
  const loop = inDefinition.flag(config.loop ?? false, 'clip › loop');
  const isList = Array.isArray(config.frames);
  const count = inDefinition.number(isList ? config.frames.length : config.frames, 'clip › number of frames', {
    min: 1,
    max: MAX_CLIP_FRAMES,
    integer: true,
  });
  const ends = [0];
  for (let i = 0; i < count; i++)
    ends.push(ends[i] + (isList ? inDefinition.number(config.frames[i], `clip › frame ${i}`, SECONDS_RANGE) : 1));
  const seconds = inDefinition.number(
    config.seconds ?? (isList ? ends[count] : undefined),
    'clip › seconds',
    SECONDS_RANGE,
  );
  const starts = ends.map((end) => toSeconds(toFlicks((end / ends[count]) * seconds)));

  const startOf = (frame: unknown, event: string): number =>
    starts[inDefinition.number(frame, `clip › the frame of "${event}"`, { min: 0, max: count - 1, integer: true })];
  const events = Object.entries(inDefinition.record(config.events ?? {}, 'clip › events'))
    .flatMap(([name, frames]) => listOf(frames).map((frame) => ({ name, seconds: startOf(frame, name) })))
    .sort((a, b) => a.seconds - b.seconds);
  if (!loop) events.push({ name: 'clipEnd', seconds: starts[count] });
  const perFrame = <T>(given: unknown, place: string, check: (item: unknown, place: string) => T): readonly T[] => {
    const items = inDefinition.list(given, place);
    if (items.length !== count)
      refuse('definition', place, `expected one for each of ${count} frames, but got ${items.length}.`);
    return Object.freeze(items.map((item, i) => check(item, `${place} › frame ${i}`)));
  };
  const hitboxes = mapValues(inDefinition.record(config.hitboxes ?? {}, 'clip › hitboxes'), (boxes, name) =>
    perFrame(boxes, `clip › hitboxes.${name}`, checkedBox),
  );
  const picture = (item: unknown, place: string): number => inDefinition.number(item, place, { min: 0, integer: true });
  return Object.freeze({
    seconds: starts[count],
    loop,
    frames: Object.freeze(starts.slice(0, count)),
    events: Object.freeze(events.map((event) => Object.freeze(event))),
    ...(config.pictures && { pictures: perFrame(config.pictures, 'clip › pictures', picture) }),
    ...(Object.keys(hitboxes).length > 0 && { hitboxes: Object.freeze(hitboxes) }),
  });
}

function checkedBox(given: unknown, place: string): ClipBox | null {
  if (given === null) return null;
  const box = inDefinition.record(given, place, ['x', 'y', 'width', 'height']);
  const checked = (key: string, min?: number): number => inDefinition.number(box[key], `${place} › ${key}`, { min });
  return Object.freeze({ x: checked('x'), y: checked('y'), width: checked('width', 0), height: checked('height', 0) });
}

/** Returns the frame to show `time` seconds into a clip. A clip that does not loop stays on its last frame. */
export function frameAt({ frames, loop, seconds }: Clip, time: number): number {
  const flicks = loop ? toFlicks(time) % toFlicks(seconds) : toFlicks(time);
  const frame = frames.findLastIndex((start) => toFlicks(start) <= flicks);
  return Math.max(frame, 0);
}
