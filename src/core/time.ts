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
