import { inDefinition, listOf, toFlicks, toSeconds } from '../core/index.js';

/** An animation's timing. foekit keeps the time, and the engine shows the frame. */
export interface Clip {
  /** The length of one pass. */
  readonly seconds: number;
  readonly loop: boolean;
  /** When each frame starts. */
  readonly frames: readonly number[];
  /** In time order. A clip that does not loop ends with `clipEnd`. */
  readonly events: readonly { readonly name: string; readonly seconds: number }[];
}

export interface ClipConfig {
  /** How long each frame lasts, or a number of equal frames. */
  readonly frames: readonly number[] | number;
  /** The whole length. Equal frames need it; others are stretched to it. */
  readonly seconds?: number;
  readonly loop?: boolean;
  /** The frame or frames, counted from 0, at whose start each event is sent. */
  readonly events?: Readonly<Record<string, number | readonly number[]>>;
}

const MOST_FRAMES = 10_000;
const LENGTHS = { min: 0.001, max: 1e6 } as const;

/** Makes a clip: `clip({ frames: 8, seconds: 1.2, events: { blow: 3 } })`. */
export function clip(config: ClipConfig): Clip {
  inDefinition.record(config, 'clip', ['frames', 'seconds', 'loop', 'events']);
  const loop = inDefinition.flag(config.loop ?? false, 'clip › loop');
  const isList = Array.isArray(config.frames);
  const count = inDefinition.number(isList ? config.frames.length : config.frames, 'clip › number of frames', {
    min: 1,
    max: MOST_FRAMES,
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
  return Object.freeze({
    seconds: starts[count],
    loop,
    frames: Object.freeze(starts.slice(0, count)),
    events: Object.freeze(events.map((event) => Object.freeze(event))),
  });
}

/** The frame to show, a number of seconds in. A clip that does not loop holds its last. */
export function frameAt({ frames, loop, seconds }: Clip, time: number): number {
  const flicks = loop ? toFlicks(time) % toFlicks(seconds) : toFlicks(time);
  return Math.max(
    0,
    frames.findLastIndex((start) => toFlicks(start) <= flicks),
  );
}
