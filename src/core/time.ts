import { inArgument } from './expect.js';

/** Time is counted in whole flicks. A tick at 20, 30, 60, 120 or 144 Hz is a whole number of them, so none drifts. */
export const FLICKS_PER_SECOND = 705_600_000;

export const MAX_STEP_SECONDS = 3600;

export const TIME_SCALE_LIMITS = { min: 0, max: 1000 } as const;

export function toFlicks(seconds: number): number {
  return Math.round(seconds * FLICKS_PER_SECOND);
}

export function toSeconds(flicks: number): number {
  return flicks / FLICKS_PER_SECOND;
}

/** Turns frames of any length into steps of a fixed length. */
export interface Clock {
  /** The length of one step, in seconds. */
  readonly step: number;
  /** How far the current time is between the last step and the next, from 0 to 1. Use it to interpolate drawing. */
  readonly blend: number;
  /** Adds the time of one frame, and returns how many steps to run. */
  advance(seconds: number): number;
}

/** The options of `fixedClock`. */
export interface ClockOptions {
  /** Steps per second, from 1 to 10,000. Default 60. */
  readonly rate?: number;
  /** A longer frame counts as this many seconds, so that the game does not race ahead after a stall. Default 0.25. */
  readonly longestFrame?: number;
}

/**
 * Makes a fixed-step clock, for a game loop whose frame time varies.
 *
 * @example
 * ```ts
 * import { fixedClock } from 'foekit';
 *
 * const clock = fixedClock({ rate: 60 });
 * let x = 0;
 *
 * function onFrame(seconds: number): void {
 *   for (let steps = clock.advance(seconds); steps > 0; steps--) x += 5 * clock.step;
 * }
 *
 * onFrame(1 / 30); // runs two steps
 * ```
 */
export function fixedClock({ rate = 60, longestFrame = 0.25 }: ClockOptions = {}): Clock {
  const stepFlicks = Math.round(FLICKS_PER_SECOND / inArgument.number(rate, 'clock › rate', { min: 1, max: 10_000 }));
  inArgument.number(longestFrame, 'clock › longestFrame', { min: 0.001 });
  let pendingFlicks = 0;
  return {
    step: 1 / rate,
    get blend(): number {
      return pendingFlicks / stepFlicks;
    },
    advance(seconds: number): number {
      pendingFlicks += toFlicks(Math.min(inArgument.number(seconds, 'clock › frame time', { min: 0 }), longestFrame));
      const steps = Math.floor(pendingFlicks / stepFlicks);
      pendingFlicks -= steps * stepFlicks;
      return steps;
    },
  };
}
