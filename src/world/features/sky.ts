// The time of day and the weather.
import { type Expect, inSave, toSeconds } from '../../core/index.js';
import { AMOUNT_LIMITS } from '../definitions/items.js';
import type { Field, ValuesOf } from '../state/fields.js';
import { changeSurroundings, type WorldState } from '../state/state.js';
import type { Sky } from '../types.js';

const DAWN = 6;
const DUSK = 18;

const sky: Field<Sky> = {
  initial: Object.freeze({ hour: 0, dayLength: 0, raining: false }),
  load: (data, place) => checkedSky(data, inSave, place),
};

export const SKY_FIELDS = { sky };

declare module '../state/state.js' {
  interface SurroundingFields extends ValuesOf<typeof SKY_FIELDS> {}
}

export function isDay({ hour }: Sky): boolean {
  return hour >= DAWN && hour < DUSK;
}

export function stepSky(world: WorldState, flicks: number): void {
  const { hour, dayLength, raining } = world.surroundings.sky;
  if (dayLength === 0) return;
  const later = (hour + (24 * toSeconds(flicks)) / Math.max(dayLength, 0.001)) % 24;
  changeSurroundings(world, { sky: Object.freeze({ hour: later, dayLength, raining }) });
}

export function checkedSky(value: unknown, expect: Expect, place: string): Sky {
  const { hour, dayLength, raining } = expect.record(value, place, ['hour', 'dayLength', 'raining']);
  return Object.freeze({
    hour: expect.number(hour, `${place}.hour`, { min: 0, max: 24 }),
    dayLength: expect.number(dayLength, `${place}.dayLength`, AMOUNT_LIMITS),
    raining: expect.flag(raining, `${place}.raining`),
  });
}
