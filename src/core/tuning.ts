import { refuse, unknownName } from './errors.js';
import { Expect, inDefinition, type NumberLimits } from './expect.js';
import { isRecord, mapValues } from './plain.js';

/** What a tunable can hold. */
export type TunableValue = number | boolean | string | readonly number[];

/** One figure that a designer can turn. */
export interface Tunable extends NumberLimits {
  /** Its dotted path, such as `calm.idle.jump`. */
  readonly name: string;
  readonly value: TunableValue;
  readonly oneOf?: readonly string[];
  /** A regular expression that text must match. */
  readonly pattern?: string;
}

/** A default with limits, made by `tunable`. */
export interface Limited<Value> extends NumberLimits {
  readonly $default: Value;
  readonly oneOf?: readonly string[];
  readonly pattern?: string;
}

/** Defaults, in groups of any depth. */
export interface TuningSpec {
  readonly [name: string]: TunableValue | Limited<TunableValue> | TuningSpec;
}

/** Tuning as hooks see it. The `& {}` has editors and declaration files spell it out, in place of this name. */
export type TuningOf<Spec> = { readonly [K in keyof Spec]: ValueOf<Spec[K]> } & {};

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

/** New values for some of a tuning tree. */
export type Changes<Tuning> = {
  readonly [K in keyof Tuning]?: Tuning[K] extends TunableValue ? Tuning[K] : Changes<Tuning[K]>;
};

/** New values by dotted name or in groups. Text is read as the tunable's type: `"5"`, `"true"`, `"0,0.25"`. */
export interface Settings {
  readonly [name: string]: TunableValue | Settings | undefined;
}

/** Checked values by dotted name. */
export type Overrides = Readonly<Record<string, TunableValue>>;

export type Tunables = ReadonlyMap<string, Tunable>;

/** Gives a tunable limits, which every override must keep to. */
export function tunable(value: number, limits: NumberLimits): Limited<number>;
/** Text that must be one of some options. */
export function tunable<const Option extends string>(
  value: NoInfer<Option>,
  limits: { readonly oneOf: readonly Option[] },
): Limited<Option>;
/** Text that must match a regular expression. */
export function tunable(value: string, limits: { readonly pattern: string }): Limited<string>;
export function tunable(value: TunableValue, limits: object): Limited<TunableValue> {
  return { ...limits, $default: value };
}

const inTuning = new Expect('tuning');
const MAX_GROUP_DEPTH = 16;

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

/** Of these values, the ones that the tunables still take. */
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

/** The overrides that are for one of `tunables`, once `prefix` is taken off their names. */
export function overridesFor(tunables: Tunables, overrides: Overrides, prefix = ''): Overrides {
  const entries = Object.entries(overrides).filter(
    ([name]) => name.startsWith(prefix) && tunables.has(name.slice(prefix.length)),
  );
  return Object.fromEntries(entries.map(([name, value]) => [name.slice(prefix.length), value]));
}

export function currentValue(tunable: Tunable, overrides: Overrides): TunableValue {
  return Object.hasOwn(overrides, tunable.name) ? overrides[tunable.name] : tunable.value;
}

/** A frozen tree of the tunables' shape, with `leaf` at each one. */
export function mapTunables(tunables: Tunables, leaf: (tunable: Tunable) => unknown): object {
  const build = (members: readonly Tunable[], depth: number): object => {
    const groups: Record<string, Tunable[]> = Object.create(null);
    for (const member of members) {
      const key = member.name.split('.')[depth];
      groups[key] = [...(groups[key] ?? []), member];
    }
    const isLeaf = (member: Tunable): boolean => member.name.split('.').length === depth + 1;
    return Object.freeze(mapValues(groups, (group) => (isLeaf(group[0]) ? leaf(group[0]) : build(group, depth + 1))));
  };
  return build([...tunables.values()], 0);
}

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

/** Text that is not of the tunable's type comes back as it was, so that the error quotes it. */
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
