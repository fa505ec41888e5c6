import { inDefinition, listOf, mapValues, refuse, toFlicks, toSeconds } from '../core/index.js';

/** A box on one frame, in tiles. x and y are of its middle: how far ahead of its actor's position, and how far below. */
export interface ClipBox {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

/** An animation's timing. foekit keeps the time, and the engine shows the frame. */
export interface Clip {
  /** The length of one pass. */
  readonly seconds: number;
  readonly loop: boolean;
  /** When each frame starts. */
  readonly frames: readonly number[];
  /** In time order. A clip that does not loop ends with `clipEnd`. */
  readonly events: readonly { readonly name: string; readonly seconds: number }[];
  /** Which picture of its sprite sheet each frame shows. */
  readonly pictures?: readonly number[];
  /** Each hitbox's place on each frame, or null where it is closed. */
  readonly hitboxes?: Readonly<Record<string, readonly (ClipBox | null)[]>>;
}

/** What `clip` makes a clip from. */
export interface ClipConfig extends Pick<Clip, 'pictures' | 'hitboxes'> {
  /** How long each frame lasts, or a number of equal frames. */
  readonly frames: readonly number[] | number;
  /** The whole length. Equal frames need it; others are stretched to it. */
  readonly seconds?: number;
  readonly loop?: boolean;
  /** The frame or frames, counted from 0, at whose start each event is sent. */
  readonly events?: Readonly<Record<string, number | readonly number[]>>;
}

export const MAX_CLIP_FRAMES = 10_000;
const LENGTHS = { min: 0.001, max: 1e6 } as const;

/** Makes a clip: `clip({ frames: 8, seconds: 1.2, events: { blow: 3 } })`. */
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
    ends.push(ends[i] + (isList ? inDefinition.number(config.frames[i], `clip › frame ${i}`, LENGTHS) : 1));
  const whole = inDefinition.number(config.seconds ?? (isList ? ends[count] : undefined), 'clip › seconds', LENGTHS);
  const starts = ends.map((end) => toSeconds(toFlicks((end / ends[count]) * whole)));

  const events = Object.entries(inDefinition.record(config.events ?? {}, 'clip › events'))
    .flatMap(([name, frames]) =>
      listOf(frames).map((frame) => ({
        name,
        seconds:
          starts[
            inDefinition.number(frame, `clip › the frame of "${name}"`, { min: 0, max: count - 1, integer: true })
          ],
      })),
    )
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
  const figure = (key: string, min?: number): number => inDefinition.number(box[key], `${place} › ${key}`, { min });
  return Object.freeze({ x: figure('x'), y: figure('y'), width: figure('width', 0), height: figure('height', 0) });
}

/** The frame to show, a number of seconds in. A clip that does not loop holds its last. */
export function frameAt({ frames, loop, seconds }: Clip, time: number): number {
  const flicks = loop ? toFlicks(time) % toFlicks(seconds) : toFlicks(time);
  return Math.max(
    0,
    frames.findLastIndex((start) => toFlicks(start) <= flicks),
  );
}
