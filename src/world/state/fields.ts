// The table of an actor's fields. A row gives a field its type, its first value, and its form in a save, and so also
// its part in the hash and in a search's state key. Snapshots are written out by hand for speed, in
// storage/snapshot.ts, and a test checks them against the table.
import {
  getOwn,
  inSave,
  loadTime,
  mapValues,
  type NumberLimits,
  refuseUnknown,
  type Stored,
  saveTime,
  TIME_SCALE_LIMITS,
} from '../../core/index.js';
import { POSITION_RANGE } from '../../game/internal.js';
import type { ClipBox, Point } from '../../level/index.js';
import { FACINGS, GRAVITY_SCALE_LIMITS, ID_LIMITS, PLACEMENT_LIMITS, SPEED_LIMITS } from '../constants.js';
import type { TunedKind } from '../definitions/kind.js';

/** One row of a table. A value that is a list or an object is replaced and never changed, so snapshots can share it. */
export interface Field<Value, Owner = unknown> {
  readonly initial: Value;
  /** The field's key in a save, if that is not the field's name. */
  readonly savedAs?: string;
  /** A save leaves the field out when it would hold this. It is part of the stored format, so it can never change. */
  readonly omitted?: unknown;
  /** Whether the field has no effect on play, so that a search can ignore it. */
  readonly isCosmetic?: boolean;
  /** Without this, the value is saved as it is. If this returns undefined, the field is left out. */
  save?(value: Value, owner: Owner): unknown;
  /** Checks what a save holds. The rows above this one have been loaded into `owner` already. */
  load(data: unknown, place: string, owner: Owner): Value;
}

export type FieldTable<Values> = { readonly [Name in keyof Values]: Field<Values[Name], never> };
export type ValuesOf<Table> = {
  -readonly [Name in keyof Table]: Table[Name] extends Field<infer Value, never> ? Value : never;
};
export type AnyTable = Readonly<Record<string, Field<unknown, never>>>;

export const EMPTY: readonly never[] = Object.freeze([]);

export function numberField(initial: number, limits: NumberLimits, savedAs?: string): Field<number> {
  return { initial, savedAs, omitted: initial, load: (data, place) => inSave.number(data, place, limits) };
}

export function flagField(initial: boolean): Field<boolean> {
  return { initial, omitted: initial, save: Boolean, load: (data, place) => inSave.flag(data, place) };
}

/** A time in flicks, which is saved in seconds. */
export const timer: Field<number> = {
  initial: 0,
  omitted: 0,
  save: saveTime,
  load: (data, place) => loadTime(data, place),
};

export function listField<Item, Owner = unknown>(
  load: (data: unknown, place: string, owner: Owner) => Item,
  save: (item: Item, owner: Owner) => unknown = (item) => item,
  maxLength?: number,
): Field<readonly Item[], Owner> {
  return {
    // This is not `EMPTY`, because V8 does not inline `find`, `some` and the like on a frozen list.
    initial: [],
    omitted: EMPTY,
    save: (items, owner) => items.map((item) => save(item, owner)),
    load: (data, place, owner) => inSave.list(data, place, maxLength).map((item) => load(item, place, owner)),
  };
}

/** A hitbox that can hurt. */
export interface OpenHitbox {
  readonly name: string;
  readonly attack: string;
  /** The ids of the actors that it has hit since it was opened. */
  readonly victims: readonly number[];
  /** If a clip opened it: its box, from its owner's middle, and the brain's time in flicks when that clip began. */
  readonly fromClip?: ClipBox & { readonly since: number };
  /** Only a hitbox that is not a plain upright box has this. */
  readonly turning?: Turning;
}

/** How a hitbox has turned since it was opened. Times are on the clock of its owner's extras. */
export interface Turning {
  readonly since: number;
  /** The direction that it keeps, if it does not turn with its owner. */
  readonly kept: Point | null;
  /** The time at which hits were last found, and the direction in which it pointed then. */
  readonly lastClock: number;
  readonly lastDirection: Point | null;
}

type HasKind = { readonly tunedKind: TunedKind };

/** A projectile may have flown on past the limits of where it could be put. */
const FLIGHT_LIMITS = { min: -1e15, max: 1e15 } as const;

const coordinate: Field<number, HasKind> = {
  initial: 0,
  load: (data, place, { tunedKind }) =>
    inSave.number(data, place, tunedKind.spec.isProjectile ? FLIGHT_LIMITS : PLACEMENT_LIMITS),
};
const health: Field<number, HasKind> = {
  initial: 0,
  savedAs: 'health',
  load: (data, place, { tunedKind }) => Math.min(inSave.number(data, place, { min: 0 }), tunedKind.stats.health),
};
const facing: Field<-1 | 1> = {
  initial: 1,
  savedAs: 'facing',
  omitted: 1,
  load: (data, place) => inSave.oneOf(data, place, FACINGS),
};
const lifetime: Field<number> = {
  initial: Infinity,
  omitted: null,
  save: (flicks) => (flicks === Infinity ? null : saveTime(flicks)),
  load: (data, place) => (data === null ? Infinity : loadTime(data, place)),
};
const openHitboxes = listField<OpenHitbox, HasKind>(
  (data, place, { tunedKind }) => loadHitbox(data, tunedKind.stats.hitboxes, place),
  saveHitbox,
);

/**
 * The fields that every actor has. Times are in flicks. A field such as `rawHealth` is behind a public setter, such as
 * `health`, which checks its value.
 */
export const ACTOR_FIELDS = {
  // `x` must not come first. V8 would give the records that are made from this table the same hidden class as a box, and
  // would then allocate memory for every number that is written to a box.
  rawHealth: health,
  x: coordinate,
  y: coordinate,
  vx: numberField(0, SPEED_LIMITS),
  vy: numberField(0, SPEED_LIMITS),
  /** Knockback is kept apart from the velocity, so that a brain cannot cancel it. */
  knockbackX: numberField(0, SPEED_LIMITS, 'pushX'),
  rawFacing: facing,
  onFloor: flagField(false),
  rawGravityScale: numberField(1, GRAVITY_SCALE_LIMITS, 'gravityScale'),
  rawTimeScale: numberField(1, TIME_SCALE_LIMITS, 'timeScale'),
  dodging: flagField(false),
  invulnerableFor: timer,
  staggeredFor: timer,
  /** When this reaches 0, the actor is removed at the end of the tick. */
  expiresIn: lifetime,
  openHitboxes: { ...openHitboxes, savedAs: 'strikes' },
  /** The sounds that are looping. */
  loops: { ...listField((data, place) => inSave.text(data, place)), isCosmetic: true },
  /** The ids of the actors that a piercing projectile has hit. */
  pierced: listField(loadId),
};

export const RIGHTWARD: Point = Object.freeze({ x: 1, y: 0 });

function directionField<Initial extends Point | undefined>(initial: Initial): Field<Point | Initial> {
  return {
    initial,
    omitted: null,
    save: (point) => (point?.x === initial?.x && point?.y === initial?.y ? null : point),
    load: (data, place) => (data === null ? initial : loadDirection(data, place)),
  };
}

export function loadDirection(data: unknown, place: string): Point {
  const saved = inSave.record(data, place);
  const [x, y] = ['x', 'y'].map((axis) => inSave.number(saved[axis], `${place}.${axis}`, { min: -2, max: 2 }));
  return Object.freeze({ x, y });
}

/** An actor's extras always save their clock, which is how a save tells that the actor has extras. */
const clock: Field<number> = { ...timer, omitted: null, load: (data, place) => loadTime(data ?? 0, place) };

/** The fields that only some actors need. The features add more rows, and features/tables.ts joins them. */
export const BASE_EXTRA_FIELDS = {
  /** How much of the actor's own time has passed since it got its extras. */
  clock,
  z: numberField(0, POSITION_RANGE),
  vz: numberField(0, SPEED_LIMITS),
  knockbackY: numberField(0, SPEED_LIMITS, 'pushY'),
  thinking: flagField(true),
  /** Whether a projectile has stuck in a wall. */
  stuck: flagField(false),
  /** Whether a creature holds on to a ladder. */
  climbing: flagField(false),
  heading: directionField(RIGHTWARD),
  /** Without a gaze of its own, an actor looks along its heading. */
  gaze: directionField(undefined),
};

export function initialValues<Values>(table: FieldTable<Values>): Values {
  return mapValues(table as AnyTable, ({ initial }) => initial) as Values;
}

/** By its key in a save, the value of each field that a save leaves out. A field that is always saved has undefined. */
export function omittedValues(table: AnyTable): Stored {
  return Object.fromEntries(Object.entries(table).map(([name, { savedAs = name, omitted }]) => [savedAs, omitted]));
}

/** Adds each field of a table to `saved`. */
export function saveFields<Values>(table: FieldTable<Values>, owner: Values, saved: Record<string, unknown>): void {
  for (const name in table) {
    const { savedAs = name, save } = table[name];
    const value = save ? save(owner[name], owner as never) : owner[name];
    if (value !== undefined) saved[savedAs] = value;
  }
}

/** Checks each field of a table in `saved`, and gives it to `owner`. Returns that owner. */
export function loadFields<Values>(table: FieldTable<Values>, owner: Values, saved: Stored, place: string): Values {
  for (const name in table) {
    const key = table[name].savedAs ?? name;
    owner[name] = table[name].load(saved[key], `${place}.${key}`, owner as never);
  }
  return owner;
}

export function loadId(data: unknown, place: string): number {
  return inSave.number(data, place, ID_LIMITS);
}

export function saveHitbox({ name, attack, victims, fromClip, turning }: OpenHitbox): object {
  const saved = { box: name, attack, victims: [...victims], ...(turning && { turning: saveTurning(turning) }) };
  if (!fromClip) return saved;
  const { x, y, width, height, since } = fromClip;
  return { ...saved, drawn: { x, y, width, height, since: saveTime(since) } };
}

export function loadHitbox(data: unknown, hitboxes: Stored, place: string): OpenHitbox {
  const saved = inSave.record(data, place);
  const name = inSave.text(saved.box, `${place}.box`);
  if (!getOwn(hitboxes, name)) refuseUnknown('hitbox', name, Object.keys(hitboxes), place);
  const attack = inSave.text(saved.attack, `${place}.attack`);
  const victims = inSave.list(saved.victims, `${place}.victims`).map((id) => loadId(id, `${place}.victims`));
  const hitbox: OpenHitbox =
    saved.turning === undefined
      ? { name, attack, victims }
      : { name, attack, victims, turning: loadTurning(saved.turning, `${place}.turning`) };
  if (saved.drawn === undefined) return hitbox;
  const box = inSave.record(saved.drawn, `${place}.drawn`);
  const [x, y, width, height] = ['x', 'y', 'width', 'height'].map((key) =>
    inSave.number(box[key], `${place}.drawn.${key}`, FLIGHT_LIMITS),
  );
  const since = loadTime(box.since, `${place}.drawn.since`, true);
  return { ...hitbox, fromClip: { x, y, width, height, since } };
}

function saveTurning(turning: Turning): object {
  return { ...turning, since: saveTime(turning.since), lastClock: saveTime(turning.lastClock) };
}

function loadTurning(data: unknown, place: string): Turning {
  const saved = inSave.record(data, place);
  const time = (key: string): number => loadTime(saved[key], `${place}.${key}`);
  const direction = (key: string): Point | null =>
    saved[key] === null ? null : loadDirection(saved[key], `${place}.${key}`);
  return {
    since: time('since'),
    kept: direction('kept'),
    lastClock: time('lastClock'),
    lastDirection: direction('lastDirection'),
  };
}
