import { type Expect, frozenPlain, type NumberLimits } from '../core/index.js';
import type { Point } from '../level/index.js';

/** Something to hold or wear. It is plain data, and is replaced, never changed. */
export interface Item {
  readonly name: string;
  /** Where it is held or worn. Slots have any names. */
  readonly slot: string;
  /** Each point worn takes 4% off a hit, up to 80%. */
  readonly armour?: number;
  /** It breaks when its `wear` reaches this. Without it, it never wears. */
  readonly durability?: number;
  readonly wear?: number;
  /** For ammunition: what it does to its victim. */
  readonly inflicts?: readonly Status[];
  /** Whatever else a game needs to know of it. */
  readonly traits?: Readonly<Record<string, number | string | boolean>>;
}

/** An item on the ground. */
export interface Drop extends Point {
  readonly item: Item;
}

/** A condition that an actor is in. With only a name, it is a flag that views show. */
export interface Status {
  readonly name: string;
  /** Without it, it lasts until it is cured. */
  readonly seconds?: number;
  /** Taken after each whole second. Armour and invulnerability are no help. */
  readonly damage?: number;
  /** Multiplies the actor's own speed. */
  readonly speed?: number;
}

/** What a hit or a shot carries, beyond its kind's own figures. */
export interface Load {
  readonly damage?: number;
  /** Multiplies the victim's `knockback`. */
  readonly force?: number;
  readonly inflicts?: readonly Status[];
}

/** The time of day and the weather. */
export interface Sky {
  /** From 0 up to 24. */
  readonly hour: number;
  /** Seconds for a whole day and night. At 0 the hour holds still. */
  readonly dayLength: number;
  readonly raining: boolean;
}

const AMOUNT = { min: 0, max: 1e6 } as const;

function checked<T>(
  value: unknown,
  expect: Expect,
  place: string,
  texts: string[],
  numbers: Record<string, NumberLimits>,
  others: string[] = [],
): T {
  const record = expect.record(frozenPlain(value, expect.kind, place), place, [
    ...texts,
    ...Object.keys(numbers),
    ...others,
  ]);
  for (const key of texts) expect.name(record[key], `${place}.${key}`);
  for (const [key, limits] of Object.entries(numbers))
    if (key in record) expect.number(record[key], `${place}.${key}`, limits);
  if ('inflicts' in record)
    for (const status of expect.list(record.inflicts, `${place}.inflicts`))
      checkedStatus(status, expect, `${place}.inflicts`);
  if ('traits' in record) expect.record(record.traits, `${place}.traits`);
  return record as T;
}

export function checkedItem(value: unknown, expect: Expect, place: string): Item {
  return checked(value, expect, place, ['name', 'slot'], { armour: AMOUNT, durability: AMOUNT, wear: AMOUNT }, [
    'inflicts',
    'traits',
  ]);
}

export function checkedStatus(value: unknown, expect: Expect, place: string): Status {
  return checked(value, expect, place, ['name'], { seconds: AMOUNT, damage: AMOUNT, speed: { min: 0, max: 100 } });
}

export function checkedLoad(value: unknown, expect: Expect, place: string): Load {
  return checked(value, expect, place, [], { damage: { min: 0, max: 1e12 }, force: { min: -1000, max: 1000 } }, [
    'inflicts',
  ]);
}

export function checkedSky(value: unknown, expect: Expect, place: string): Sky {
  const sky = expect.record(value, place, ['hour', 'dayLength', 'raining']);
  return Object.freeze({
    hour: expect.number(sky.hour, `${place}.hour`, { min: 0, max: 24 }),
    dayLength: expect.number(sky.dayLength, `${place}.dayLength`, AMOUNT),
    raining: expect.flag(sky.raining, `${place}.raining`),
  });
}
