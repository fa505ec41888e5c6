// Tunables are the named values that a designer can change. This file declares them, and checks and applies overrides.
import { isFoekitError, refuse, unknownName } from './errors.js';
import { Expect, inDefinition, type NumberLimits } from './expect.js';
import { isRecord, mapValues } from './plain.js';

/** What a tunable can hold. */
export type TunableValue = number | boolean | string | readonly number[];

/** One value that a designer can change, with its limits. */
export interface Tunable extends NumberLimits {
  /** The dotted path, such as `calm.idle.jump`. */
  readonly name: string;
  /** The default, or the current value where a running brain or game describes itself. */
  readonly value: TunableValue;
  /** For text: the only values allowed. */
  readonly oneOf?: readonly string[];
  /** For text: a regular expression that the value must match. */
  readonly pattern?: string;
}

/** A default value with limits, made by `tunable`. */
export interface Limited<Value> extends NumberLimits {
  /** The value that is used unless it is overridden. */
  readonly $default: Value;
  /** For text: the only values allowed. */
  readonly oneOf?: readonly string[];
  /** For text: a regular expression that the value must match. */
  readonly pattern?: string;
}

/** Tunables and their defaults, in nested groups. */
export interface TuningSpec {
  /** A default, a default with limits, or a group of further tunables. */
  readonly [name: string]: TunableValue | Limited<TunableValue> | TuningSpec;
}

/** Tuning as hooks see it. The `& {}` makes editors and declaration files show the fields instead of this name. */
export type TuningOf<Spec> = { readonly [K in keyof Spec]: ValueOf<Spec[K]> } & {};

/** The type that hooks see for one entry of a `TuningSpec`. */
type ValueOf<T> =
  T extends Limited<infer Value>
    ? Value
    : T extends number
      ? number
      : T extends boolean
        ? boolean
        : T extends string
          ? string
          : T extends readonly number[]
            ? readonly number[]
            : TuningOf<T>;

/** New values for some of the tunables, in the same groups as the tuning. */
export type Changes<Tuning> = {
  readonly [K in keyof Tuning]?: Tuning[K] extends TunableValue ? Tuning[K] : Changes<Tuning[K]>;
};

/**
 * New values for tunables, by dotted name or in groups. Text is parsed as the tunable's type, as in `"5"`, `"true"` or
 * `"0,0.25"`.
 */
export interface Settings {
  /** A tunable's new value, or a group of them. Undefined changes nothing. */
  readonly [name: string]: TunableValue | Settings | undefined;
}

/** Settings that have been checked, by dotted name. */
export type Overrides = Readonly<Record<string, TunableValue>>;

export type Tunables = ReadonlyMap<string, Tunable>;

/** Gives a number limits, which every override must keep to. */
export function tunable(value: number, limits: NumberLimits): Limited<number>;
/** Declares text that must be one of some options. */
export function tunable<const Option extends string>(
  value: NoInfer<Option>,
  limits: { readonly oneOf: readonly Option[] },
): Limited<Option>;
/** Declares text that must match a regular expression. */
export function tunable(value: string, limits: { readonly pattern: string }): Limited<string>;
export function tunable(value: TunableValue, limits: object): Limited<TunableValue> {
  return { ...limits, $default: value };
}

const inTuning = new Expect('tuning');
const MAX_GROUP_DEPTH = 16;

/** Checks a `TuningSpec`, and flattens it into tunables by dotted name. */
export function declareTunables(spec: unknown, owner: string): Map<string, Tunable> {
  const tunables = new Map<string, Tunable>();
  const declare = (group: unknown, path: readonly string[]): void => {
    if (path.length > MAX_GROUP_DEPTH)
      refuse('definition', `${owner} › tuning`, `nested more than ${MAX_GROUP_DEPTH} deep.`);
    for (const [key, entry] of Object.entries(inDefinition.record(group, `${owner} › tuning`))) {
      const here = [...path, inDefinition.name(key, `${owner} › tuning`)];
      if (isRecord(entry) && !('$default' in entry)) {
        declare(entry, here);
        continue;
      }
      const name = here.join('.');
      const place = `${owner} › ${name}`;
      const { $default, ...limits } = isRecord(entry)
        ? inDefinition.record(entry, place, ['$default', 'min', 'max', 'integer', 'oneOf', 'pattern'])
        : { $default: entry };
      const declared = { ...limits, name, value: $default as TunableValue };
      tunables.set(name, Object.freeze({ ...declared, value: checkValue(declared, $default, place, inDefinition) }));
    }
  };
  declare(spec, []);
  return tunables;
}

/** Checks `Settings` against the tunables, and flattens them. */
export function checkOverrides(tunables: Tunables, settings: unknown, owner: string): Overrides {
  const overrides: Record<string, TunableValue> = {};
  const collect = (group: unknown, prefix: string, depth: number): void => {
    for (const [key, value] of Object.entries(inTuning.record(group, `${owner} › set`))) {
      if (value === undefined) continue;
      const name = prefix + key;
      const known = tunables.get(name);
      if (known) overrides[name] = checkValue(known, fromText(known, value), `${owner} › ${name}`, inTuning);
      else if (isRecord(value) && depth <= MAX_GROUP_DEPTH) collect(value, `${name}.`, depth + 1);
      else {
        const members = [...tunables.keys()].filter((member) => member.startsWith(`${name}.`));
        refuse('tuning', owner, unknownName('tunable', name, members.length > 0 ? members : tunables.keys()));
      }
    }
  };
  collect(settings, '', 0);
  return Object.freeze(overrides);
}

/** Drops the overrides that these tunables do not accept, as after a reload that changed the tunables. */
export function validOverrides(overrides: Overrides, tunables: Tunables): Overrides {
  const isValid = ([name, value]: [string, unknown]): boolean => {
    try {
      return name in checkOverrides(tunables, { [name]: value }, name);
    } catch {
      return false;
    }
  };
  return Object.fromEntries(Object.entries(overrides).filter(isValid));
}

/** The overrides whose names are `prefix` followed by one of these tunables, with the prefix removed. */
export function overridesFor(tunables: Tunables, overrides: Overrides, prefix = ''): Overrides {
  const names = [...tunables.keys()].filter((name) => Object.hasOwn(overrides, prefix + name));
  return Object.fromEntries(names.map((name) => [name, overrides[prefix + name]]));
}

export function currentValue(tunable: Tunable, overrides: Overrides): TunableValue {
  return Object.hasOwn(overrides, tunable.name) ? overrides[tunable.name] : tunable.value;
}

/** Builds a frozen object with the tunables' groups, and the result of `leaf` in place of each tunable. */
export function mapTunables(tunables: Tunables, leaf: (tunable: Tunable) => unknown): object {
  const build = (members: readonly Tunable[], depth: number): object => {
    const groups: Record<string, Tunable[]> = Object.create(null);
    for (const member of members) {
      const key = member.name.split('.')[depth];
      groups[key] ??= [];
      groups[key].push(member);
    }
    const isLeaf = (member: Tunable): boolean => member.name.split('.').length === depth + 1;
    return Object.freeze(mapValues(groups, (group) => (isLeaf(group[0]) ? leaf(group[0]) : build(group, depth + 1))));
  };
  return build([...tunables.values()], 0);
}

/** The `tuning` object that hooks see. */
export function valuesOf(tunables: Tunables, overrides: Overrides): object {
  return mapTunables(tunables, (tunable) => currentValue(tunable, overrides));
}

function checkValue(tunable: Tunable, value: unknown, place: string, expect: Expect): TunableValue {
  if (tunable.oneOf) return expect.oneOf(value, place, tunable.oneOf);
  if (tunable.pattern && !new RegExp(tunable.pattern).test(expect.text(value, place))) {
    expect.wrong(value, place, `text such as "${tunable.value}"`);
  }
  if (typeof tunable.value === 'string') return expect.text(value, place);
  if (typeof tunable.value === 'boolean') return expect.flag(value, place);
  if (!Array.isArray(tunable.value)) return expect.number(value, place, tunable);
  return Object.freeze(expect.list(value, place).map((item) => expect.number(item, place, tunable)));
}

/**
 * Parses text as the tunable's type. Text that does not parse is returned unchanged, so that the error can quote it.
 */
function fromText(tunable: Tunable, value: unknown): unknown {
  if (typeof value !== 'string' || typeof tunable.value === 'string') return value;
  const text = value.trim().toLowerCase();
  if (typeof tunable.value === 'boolean') return text === 'true' || text === 'false' ? text === 'true' : value;
  const toNumber = (digits: string): unknown =>
    digits.trim() === '' || Number.isNaN(Number(digits)) ? digits : Number(digits);
  return Array.isArray(tunable.value)
    ? text
        .replace(/^\[|\]$/g, '')
        .split(',')
        .map(toNumber)
    : toNumber(value);
}

/**
 * Returns the overrides that another version of a definition takes. `check` throws a foekit error for values that are
 * valid by themselves but not in that version, such as one that makes a duration negative. For each value that is left
 * out, a sentence about `owner` is added to `losses`.
 */
export function carriedOverrides(
  overrides: Overrides,
  tunables: Tunables,
  check: (overrides: Overrides) => unknown,
  owner: string,
  losses: string[],
): Overrides {
  const isTaken = (values: Overrides): boolean => {
    try {
      check(values);
      return true;
    } catch (error) {
      if (isFoekitError(error)) return false;
      throw error;
    }
  };
  let kept = validOverrides(overrides, tunables);
  if (!isTaken(kept)) {
    const candidates = Object.entries(kept);
    kept = {};
    for (const [name, value] of candidates) if (isTaken({ ...kept, [name]: value })) kept = { ...kept, [name]: value };
  }
  for (const [name, value] of Object.entries(overrides)) {
    const reason = tunables.has(name) ? 'which no longer takes that value' : 'which is gone';
    if (!Object.hasOwn(kept, name)) losses.push(`${owner} lost the value ${value} of ${name}, ${reason}.`);
  }
  return kept;
}
