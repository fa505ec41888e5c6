// The state of defences, warnings, poise, hit-stop, grabs, parts and threat. Few actors have any of it, so it is one
// record in an actor's extras. The record is replaced and never changed, so a snapshot holds only a reference to it.
import { inSave, isRecord, loadTime, mapValues, merged, type Stored, saveTime } from '../../core/index.js';
import { checkedPoint } from '../../game/internal.js';
import type { Point } from '../../level/index.js';
import { ID_LIMITS, MAX_HEROES } from '../constants.js';
import {
  type Field,
  flagField,
  initialValues,
  listField,
  loadDirection,
  loadFields,
  loadId,
  numberField,
  omittedValues,
  saveFields,
  timer,
  type ValuesOf,
} from './fields.js';

/** A hitbox that is being shown, but is not yet harmful. */
export interface Warning {
  readonly name: string;
  readonly since: number;
}

/** Where a hitbox has been put, and the direction in which it points. */
export interface Aim {
  readonly name: string;
  /** With null, it stays on its owner. */
  readonly at: Point | null;
  readonly direction: Point;
  /** Whether it was turned toward a point. If not, it has the direction that its owner had, and an upright box stays so. */
  readonly isTurned: boolean;
}

/** A hitbox or a body that hurts on every tick, and that leaves the actor alone for a moment. */
export interface Respite {
  readonly attacker: number;
  /** Null stands for the attacker's body. */
  readonly hitbox: string | null;
  readonly until: number;
}

export interface Grab {
  readonly victim: number;
  readonly hitbox: string;
  readonly attack: string;
  readonly until: number;
}

const ID_OR_NONE = { ...ID_LIMITS, min: 0 } as const;
const NO_PARTS: Readonly<Record<string, number>> = Object.freeze({});

const loadText = (data: unknown, place: string): string => inSave.text(data, place);
const orNull =
  <Value>(load: (data: unknown, place: string) => Value) =>
  (data: unknown, place: string): Value | null =>
    data === null ? null : load(data, place);

/** Returns a function that loads an object, given a function for each of its members. */
function recordLoader<Values>(
  loaders: {
    readonly [Key in keyof Values]: (data: unknown, place: string) => Values[Key];
  },
): (data: unknown, place: string) => Values {
  const all = loaders as Record<string, (data: unknown, place: string) => unknown>;
  return (data, place) => {
    const saved = inSave.record(data, place, Object.keys(all));
    return mapValues(all, (load, key) => load(saved[key], `${place}.${key}`)) as Values;
  };
}

const grab: Field<Grab | null> = {
  initial: null,
  omitted: null,
  save: (value) => value && { ...value, until: saveTime(value.until) },
  load: orNull(recordLoader<Grab>({ victim: loadId, hitbox: loadText, attack: loadText, until: loadTime })),
};
const partName: Field<string | null> = { initial: null, omitted: null, load: orNull(loadText) };
const parts: Field<Readonly<Record<string, number>>> = {
  initial: NO_PARTS,
  omitted: NO_PARTS,
  load: (data, place) => mapValues(inSave.record(data, place), (id, name) => loadId(id, `${place}.${name}`)),
};

/** Times are in flicks. Those that are called `since`, `until` or `…At` are on the clock of the actor's extras. */
export const COMBAT_FIELDS = {
  /** The names of the defences that its brain has raised. */
  defences: listField(loadText),
  respites: listField(
    recordLoader<Respite>({ attacker: loadId, hitbox: orNull(loadText), until: loadTime }),
    (each) => ({
      ...each,
      until: saveTime(each.until),
    }),
  ),
  warnings: listField(recordLoader<Warning>({ name: loadText, since: loadTime }), (each) => ({
    ...each,
    since: saveTime(each.since),
  })),
  aims: listField(
    recordLoader<Aim>({
      name: loadText,
      at: orNull((data, place) => checkedPoint(data, inSave, place)),
      direction: loadDirection,
      isTurned: (data, place) => inSave.flag(data, place),
    }),
  ),
  /** How much poise it had lost just after the last hit. What it has recovered since is worked out from the clock. */
  poiseLost: numberField(0, { min: 0 }),
  poiseLostAt: timer,
  hitStopFor: timer,
  /** The creature that it is holding. */
  grab,
  /** The id of the actor that is holding it, or 0. */
  heldBy: numberField(0, ID_OR_NONE),
  /** The ids of its parts, by name. */
  parts,
  /** If it is a part, its name among the parts of its owner. That owner is the `shooter` of its origin. */
  partName,
  detached: flagField(false),
  /** The id of the hero that it has chosen, or 0. */
  target: numberField(0, { min: 0, max: MAX_HEROES, integer: true }),
  /** The threat of each hero, in order. */
  threat: listField((data, place) => inSave.number(data, place, { min: 0 }), undefined, MAX_HEROES),
};

export type CombatState = Readonly<ValuesOf<typeof COMBAT_FIELDS>>;

export const NO_COMBAT: CombatState = initialValues<CombatState>(COMBAT_FIELDS);
const OMITTED = omittedValues(COMBAT_FIELDS);

function isOmitted(key: string, value: unknown): boolean {
  return value === OMITTED[key] || ((Array.isArray(value) || isRecord(value)) && Object.keys(value).length === 0);
}

/** Returns a state with some changes. A state in which every field has its first value becomes undefined. */
export function withCombatChanges(state: CombatState, changes: Partial<CombatState>): CombatState | undefined {
  const changed: CombatState & Stored = merged(state, changes);
  for (const key in changed) if (!isOmitted(key, changed[key])) return changed;
  return undefined;
}

/** The row of an actor's extras that holds all the fields above. */
export const combatField: Field<CombatState | undefined> = {
  initial: undefined,
  omitted: null,
  save(state) {
    if (!state) return null;
    const saved: Record<string, unknown> = {};
    saveFields<CombatState>(COMBAT_FIELDS, state, saved);
    return Object.fromEntries(Object.entries(saved).filter(([key, value]) => !isOmitted(key, value)));
  },
  load(data, place) {
    if (data === null) return undefined;
    const saved = { ...OMITTED, ...inSave.record(data, place, Object.keys(OMITTED)) };
    return withCombatChanges(NO_COMBAT, loadFields<CombatState>(COMBAT_FIELDS, { ...NO_COMBAT }, saved, place));
  },
};
