import { inArgument } from './expect.js';

/** Time is counted in flicks, because a tick at 20, 30, 60, 120 or 144 Hz is a whole number of them. */
export const FLICKS_PER_SECOND = 705_600_000;

/** The longest single step, in seconds. */
export const MAX_STEP_SECONDS = 3600;

export const TIME_SCALE_LIMITS = { min: 0, max: 1000 } as const;

export function toFlicks(seconds: number): number {
  return Math.round(seconds * FLICKS_PER_SECOND);
}

export function toSeconds(flicks: number): number {
  return flicks / FLICKS_PER_SECOND;
}

/** Turns frames of any length into steps of one length. */
export interface Clock {
  /** The length of one step, in seconds. */
  readonly step: number;
  /** How far the present lies between the last step and the next, from 0 to 1. Draw with it. */
  readonly blend: number;
  /** Adds a frame's time, and returns how many steps are now due. */
  advance(seconds: number): number;
}

/** What `fixedClock` takes. */
export interface ClockOptions {
  /** Steps a second. Default 60. */
  readonly rate?: number;
  /** A longer frame counts as this many seconds, so that a stall does not fast-forward. Default 0.25. */
  readonly longestFrame?: number;
}

/** Makes a fixed-step clock, for hosts whose frame time varies. */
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
