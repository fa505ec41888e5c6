import { mix, streamFor } from '../../core/index.js';
import type { GameBot, GameSpec, LiveGame } from '../../game/internal.js';
import { scaledTicks } from '../ticks.js';

const HOLD_TICKS = { min: 6, spread: 18 } as const;
const HELD_ONE_TIME_IN = 3;

/**
 * Holds each control at random, for a few ticks at a time. Its input follows from the seed and the tick alone,
 * so a fight that is saved and resumed goes on as if it had not been.
 */
export function randomBot(game: LiveGame & { readonly scene?: GameSpec }): GameBot<LiveGame> {
  // A program may give this bot only a seed and a scene, in place of a whole world.
  const { seed, scene, definition = scene as GameSpec } = game;
  const schedules = definition.controls.map((control) => {
    const key = streamFor(seed, 'bot', control);
    return { control, key, hold: scaledTicks({ definition }, HOLD_TICKS.min + ((key >>> 0) % HOLD_TICKS.spread)) };
  });
  return ({ tick }) => {
    const input: Record<string, boolean> = {};
    for (const { control, key, hold } of schedules) {
      if ((mix(key ^ mix(Math.floor(tick / hold))) >>> 0) % HELD_ONE_TIME_IN === 0) input[control] = true;
    }
    return input;
  };
}
