import type { LiveGame } from '../game/internal.js';

/** The lab's own times are written in ticks at this rate. */
const DEFAULT_TICK_RATE = 60;

/** The ticks that a game takes for what would be `ticks` at 60 a second. It is at least 1. */
export function scaledTicks({ definition }: Pick<LiveGame, 'definition'>, ticks: number): number {
  return Math.max(Math.round((ticks * definition.ticksPerSecond) / DEFAULT_TICK_RATE), 1);
}

/** The tick rate that a result was measured at. A scene's result leaves it out. */
export function tickRateOf({ ticksPerSecond = DEFAULT_TICK_RATE }: { readonly ticksPerSecond?: number }): number {
  return ticksPerSecond;
}
