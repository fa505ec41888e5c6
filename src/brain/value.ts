// The numbers in a definition: durations, weights and counts. A user writes each as a literal, a tunable, a formula or
// a function, and `compileValue` turns any of these into a `CompiledValue`.
import {
  type ErrorKind,
  Expect,
  immediateResult,
  inDefinition,
  type NumberLimits,
  refuse,
  type Tunables,
  type TunableValue,
  unknownName,
} from '../core/index.js';
import type { Span } from './description.js';
import { type CompiledGuard, compileGuard, type Guard } from './guard.js';
import type { Runtime, Scope } from './runtime.js';

/** The key that carries a type for the type checker. It does not exist at run time. */
declare const phantom: unique symbol;

/** A reference to a tunable, such as `tuned.windUp`. Each brain looks the value up in its own tuning. */
export interface Tuned<Value> {
  /** Tells a reference from other values. */
  readonly $is: 'tuned';
  /** The names of the tunable's groups, followed by its own name. */
  readonly path: readonly string[];
  /** Only for the type checker: the type of the tunable's value. */
  readonly [phantom]?: Value;
}

/** Carries a group's keys, so that a table of weights with a misspelt state does not compile. */
export interface Keyed<Key> {
  /** Only for the type checker: the keys of the group. */
  readonly [phantom]?: Key;
}

/** The type of a kit's `tuned`: the tuning's groups, with a reference in place of each value. */
export type TunedTree<Tuning> = {
  readonly [K in keyof Tuning]: Tuning[K] extends TunableValue ? Tuned<Tuning[K]> : TunedTree<Tuning[K]>;
} & Keyed<keyof Tuning>;

/** The result of a kit's `sum`. */
export interface Sum<C> {
  /** Tells a sum from other values. */
  readonly $is: 'sum';
  /** The values to add. */
  readonly parts: readonly Figure<C>[];
}

/** The result of a kit's `between`. */
export interface Between<C> {
  /** Tells a random range from other values. */
  readonly $is: 'between';
  /** The shortest and the longest duration. */
  readonly parts: readonly [Figure<C>, Figure<C>];
}

/** The result of a kit's `either`. */
export interface Either<C, Part> {
  /** Tells a choice of two values from other values. */
  readonly $is: 'either';
  /** Checked whenever the value is read. */
  readonly guard: Guard<C>;
  /** The value to use if the guard holds, and the value to use otherwise. */
  readonly parts: readonly [Part, Part];
}

/** A number in a definition: a literal, a tunable, a formula or a function. Descriptions show a function as unknown. */
export type Figure<C> = number | Tuned<number> | Sum<C> | Either<C, Figure<C>> | ((context: C) => number);

/** A number of seconds, which is worked out when its timer starts. From a list, one item is drawn at random. */
export type Duration<C> =
  Figure<C> | readonly number[] | Tuned<readonly number[]> | Between<C> | Either<C, Duration<C>>;

export function sum<C>(...parts: readonly Figure<C>[]): Sum<C> {
  return { $is: 'sum', parts };
}

export function between<C>(shortest: Figure<C>, longest: Figure<C>): Between<C> {
  return { $is: 'between', parts: [shortest, longest] };
}

export function either<C, Part>(guard: Guard<C>, ifTrue: Part, ifFalse: Part): Either<C, Part> {
  return { $is: 'either', guard, parts: [ifTrue, ifFalse] };
}

/** Works out the number that a `Figure` stands for. Use it in your own hooks and guards that take such options. */
export function readFigure<C extends { readonly tuning: unknown }>(figure: Figure<C>, context: C): number {
  if (typeof figure === 'number') return figure;
  if (typeof figure === 'function') return immediateResult(figure(context), 'a value');
  if (figure.$is === 'either')
    return readFigure(figure.parts[immediateResult(figure.guard(context), 'either') ? 0 : 1], context);
  if (figure.$is === 'sum') return figure.parts.reduce<number>((total, part) => total + readFigure(part, context), 0);
  return valueAt(context.tuning, figure.path) as number;
}

export function valueAt(tuning: unknown, path: readonly string[]): unknown {
  let value = tuning;
  for (const key of path) value = (value as Record<string, unknown>)[key];
  return value;
}

/** A duration, weight or count, ready for a running brain to read. */
export interface CompiledValue {
  /** The value as written. Saves name timers by their labels, so this wording is part of the save format. */
  readonly label: string;
  read(runtime: Runtime, scope: Scope): number;
  /** The least and greatest result, or undefined if a function decides. Throws if the tuning is out of limits. */
  range(tuning: object, errorKind: ErrorKind): ValueRange | undefined;
  /**
   * The equally likely ranges from which `result` was drawn at random. Each item of a list is a range of its own. It is
   * empty if this value cannot have drawn `result`.
   */
  drawnFrom?(tuning: object, result: number): readonly ValueRange[];
}

interface ValueRange {
  readonly min: number;
  readonly max: number;
}

export interface ValueOptions {
  /** Whether a list or `between` is allowed. Set it only for a value that is read once and then kept. */
  readonly allowRandom?: boolean;
  /** The limits of the result. The default is the limits of a duration. */
  readonly limits?: NumberLimits;
}

type Formula = Tuned<unknown> | Sum<never> | Between<never> | Either<never, unknown>;

/** These limits keep every deadline a whole number of flicks that a double can hold. */
const DEFAULT_LIMITS = { min: 0, max: 1e6 } as const;

export function compileValue(
  source: unknown,
  place: string,
  tunables: Tunables,
  options: ValueOptions = {},
): CompiledValue {
  if (typeof source === 'function')
    return functionValue(inDefinition.function(source, place) as (context: never) => unknown, options);
  if (typeof source === 'number' || Array.isArray(source)) {
    const value: number | number[] = Array.isArray(source) ? [...source] : source;
    return fixedValue(String(value), () => value, place, options);
  }
  const formula = (source ?? {}) as Formula;
  const compileParts = (parts: readonly unknown[], allowRandom = false): CompiledValue[] =>
    parts.map((part) => compileValue(part, place, tunables, { ...options, allowRandom }));
  if (formula.$is === 'tuned') {
    const { path } = formula;
    const name = tunableName(path, place, tunables);
    return fixedValue(name, (tuning) => valueAt(tuning, path), `${place} (${name})`, options);
  }
  if (formula.$is === 'sum') return sumValue(compileParts(formula.parts));
  if (formula.$is === 'between' && options.allowRandom) return betweenValue(compileParts(formula.parts));
  if (formula.$is === 'either')
    return eitherValue(compileGuard(formula.guard, place), compileParts(formula.parts, options.allowRandom));
  return inDefinition.wrong(source, place, 'a number, a tuned value, a sum or a function');
}

/** The dotted name of a `tuned` reference. Throws if the brain has no such tunable. */
export function tunableName(path: readonly string[], place: string, tunables: Tunables): string {
  const name = path.join('.');
  return tunables.has(name) ? name : refuse('definition', place, unknownName('tunable', name, tunables.keys()));
}

/** A literal or a tunable. If it is a list, each read draws one item. */
function fixedValue(
  label: string,
  lookUp: (tuning: object) => unknown,
  place: string,
  options: ValueOptions,
): CompiledValue {
  // Tuning is frozen and most brains of a kind share one object, so the last lookup is cached.
  let [cachedTuning, value]: [object?, unknown?] = [];
  return {
    label,
    read(runtime) {
      const { tuning } = runtime;
      if (tuning !== cachedTuning) [cachedTuning, value] = [tuning, lookUp(tuning)];
      return typeof value === 'number' ? value : runtime.random.pick(value as number[]);
    },
    drawnFrom(tuning, result) {
      const items = lookUp(tuning);
      return Array.isArray(items)
        ? ifAnyHolds(
            items.map((item) => ({ min: item, max: item })),
            result,
          )
        : [];
    },
    range(tuning, errorKind) {
      const value = lookUp(tuning);
      const choices = options.allowRandom && Array.isArray(value) && value.length > 0 ? value : [value];
      const numbers = choices.map((choice) =>
        new Expect(errorKind).number(choice, place, options.limits ?? DEFAULT_LIMITS),
      );
      return { min: numbers.reduce((a, b) => Math.min(a, b)), max: numbers.reduce((a, b) => Math.max(a, b)) };
    },
  };
}

function functionValue(compute: (context: never) => unknown, { limits = DEFAULT_LIMITS }: ValueOptions): CompiledValue {
  const checked = (context: never): number => inDefinition.number(compute(context), 'its result', limits);
  return {
    label: 'unknown',
    read: (runtime, scope) => runtime.callHook(checked, scope, 'a duration or weight') ?? limits.min ?? 0,
    range: () => undefined,
  };
}

function combinedRange(
  parts: readonly CompiledValue[],
  join: (a: ValueRange, b: ValueRange) => ValueRange,
): CompiledValue['range'] {
  return (tuning, errorKind) =>
    parts.map((part) => part.range(tuning, errorKind)).reduce((a, b) => a && b && join(a, b));
}

function widest(a: ValueRange, b: ValueRange): ValueRange {
  return { min: Math.min(a.min, b.min), max: Math.max(a.max, b.max) };
}

/** A duration is rounded when it is stored, so a stored result may be this far outside its range. */
const ROUNDING = 1e-6;

function ifAnyHolds(ranges: readonly ValueRange[], result: number): readonly ValueRange[] {
  return ranges.some(({ min, max }) => min - ROUNDING <= result && result <= max + ROUNDING) ? ranges : [];
}

function sumValue(parts: readonly CompiledValue[]): CompiledValue {
  if (parts.length === 0) inDefinition.wrong(parts, 'sum', 'at least one part');
  return {
    label: parts.map(({ label }) => label).join(' + '),
    read: (runtime, scope) => parts.reduce((sum, part) => sum + part.read(runtime, scope), 0),
    range: combinedRange(parts, (a, b) => ({ min: a.min + b.min, max: a.max + b.max })),
  };
}

function betweenValue([from, to]: readonly CompiledValue[]): CompiledValue {
  const range = combinedRange([from, to], widest);
  return {
    label: `${from.label} to ${to.label}`,
    read: (runtime, scope) => runtime.random.between(from.read(runtime, scope), to.read(runtime, scope)),
    range,
    drawnFrom: (tuning, result) => ifAnyHolds([range(tuning, 'definition') ?? []].flat(), result),
  };
}

function eitherValue(condition: CompiledGuard, [yes, no]: readonly CompiledValue[]): CompiledValue {
  return {
    label: `${yes.label} if ${condition.label}, else ${no.label}`,
    read: (runtime, scope) => (runtime.checkGuard(condition, scope) ? yes : no).read(runtime, scope),
    range: combinedRange([yes, no], widest),
    // The guard is the user's code, and its answer may have changed, so the result says which side was taken.
    drawnFrom: (tuning, result) =>
      [yes, no].map((side) => side.drawnFrom?.(tuning, result) ?? []).find((ranges) => ranges.length > 0) ?? [],
  };
}

/** Describes values under one tuning. A value that is out of its limits throws an error of `errorKind`. */
export class ValueDescriber {
  constructor(
    readonly tuning: object,
    readonly errorKind: ErrorKind,
  ) {}

  range(value: CompiledValue): ValueRange | undefined {
    return value.range(this.tuning, this.errorKind);
  }

  span(value: CompiledValue): Span {
    return { label: value.label, min: null, max: null, ...this.range(value) };
  }

  optionalSpan(value: CompiledValue | undefined): Span | null {
    return value ? this.span(value) : null;
  }
}
