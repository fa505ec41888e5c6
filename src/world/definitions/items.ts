// Checks of the plain data that items, statuses and hits are made of. Each returns a frozen copy.
import { type Expect, frozenPlain, type NumberLimits } from '../../core/index.js';
import type { Item, Load, Status } from '../types.js';
import { HIT_STOP } from './shapes.js';

export const AMOUNT_LIMITS = { min: 0, max: 1e6 } as const;
export const SPEED_FACTOR_LIMITS = { min: 0, max: 100 } as const;

/** The fields that a record may have. Only its `names` are required. */
interface AllowedFields {
  readonly names?: readonly string[];
  readonly numbers: Readonly<Record<string, NumberLimits>>;
  readonly others?: readonly string[];
}

export const checkedItem = checkerOf<Item>({
  names: ['name', 'slot'],
  numbers: { armour: AMOUNT_LIMITS, durability: AMOUNT_LIMITS, wear: AMOUNT_LIMITS },
  others: ['inflicts', 'traits'],
});

export const checkedStatus = checkerOf<Status>({
  names: ['name'],
  numbers: { seconds: AMOUNT_LIMITS, damage: AMOUNT_LIMITS, speed: SPEED_FACTOR_LIMITS },
});

export const checkedLoad = checkerOf<Load>({
  numbers: {
    damage: { min: 0, max: 1e12 },
    force: { min: -1000, max: 1000 },
    poise: { min: 0, max: 1e12 },
    hitStop: HIT_STOP,
  },
  others: ['inflicts', 'tags'],
});

function checkerOf<T>({ names = [], numbers, others = [] }: AllowedFields) {
  const keys = [...names, ...Object.keys(numbers), ...others];
  return (value: unknown, expect: Expect, place: string): T => {
    const record = expect.record(frozenPlain(value, expect.kind, place), place, keys);
    for (const key of names) expect.name(record[key], `${place}.${key}`);
    for (const [key, limits] of Object.entries(numbers))
      if (key in record) expect.number(record[key], `${place}.${key}`, limits);
    if ('inflicts' in record)
      for (const status of expect.list(record.inflicts, `${place}.inflicts`))
        checkedStatus(status, expect, `${place}.inflicts`);
    if ('tags' in record)
      for (const tag of expect.list(record.tags, `${place}.tags`)) expect.text(tag, `${place}.tags`);
    if ('traits' in record) expect.record(record.traits, `${place}.traits`);
    return record as T;
  };
}
