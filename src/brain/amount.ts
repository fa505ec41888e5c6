import {
  type ErrorKind,
  Expect,
  inDefinition,
  type NumberLimits,
  refuse,
  type Tunables,
  unknownName,
} from '../core/index.js';
import type { Runtime, Scope } from './behaviour.js';
import type { Span } from './description.js';
import { type Between, type Either, type Sum, type Tuned, valueAt } from './figures.js';
import { toGuard } from './guard.js';

/** A duration or a weight, compiled. */
export interface Amount {
  /** Saves name timers by it, so its wording is part of their format. */
  readonly label: string;
  read(runtime: Runtime, scope: Scope): number;
  /** Its least and greatest values, or nothing if a function decides. Throws if the tuning makes it impossible. */
  range(tuning: object, blame: ErrorKind): Range | undefined;
}

export interface Range {
  readonly min: number;
  readonly max: number;
}

export interface AmountSite {
  readonly place: string;
  readonly tunables: Tunables;
  /** Whether it is read once and kept, and so may be drawn at random. */
  readonly drawn: boolean;
  /** In place of those of a duration. */
  readonly limits?: NumberLimits;
}

type Formula = Tuned<unknown> | Sum<never> | Between<never> | Either<never, unknown>;

/** Keeps every deadline a whole number of flicks that a double can hold. */
const LIMITS = { min: 0, max: 1e6 } as const;

export function compileAmount(source: unknown, site: AmountSite): Amount {
  if (typeof source === 'function') return computed(source as (context: never) => unknown, site);
  if (typeof source === 'number' || Array.isArray(source)) {
    const value: number | number[] = Array.isArray(source) ? [...source] : source;
    return stated(String(value), () => value, site.place, site);
  }
  const formula = (source ?? {}) as Formula;
  if (formula.$is === 'tuned') return tuned(formula.path, site);
  if (formula.$is === 'sum') return total(formula.parts.map((part) => compileAmount(part, { ...site, drawn: false })));
  if (site.drawn && formula.$is === 'between') return evenly(formula, site);
  if (formula.$is === 'either') return conditional(formula, site);
  return inDefinition.wrong(source, site.place, 'a number, a tuned value, a sum or a function');
}

export function spanOf(amount: Amount, tuning: object, blame: ErrorKind): Span {
  return { label: amount.label, min: null, max: null, ...amount.range(tuning, blame) };
}

/** Describes figures that may be left out. */
export function optionalSpans(tuning: object, blame: ErrorKind): (amount: Amount | undefined) => Span | null {
  return (amount) => (amount ? spanOf(amount, tuning, blame) : null);
}

function stated(label: string, lookUp: (tuning: object) => unknown, place: string, site: AmountSite): Amount {
  // Tuning is frozen, and most brains of a kind share theirs.
  let [lookedUpIn, value]: [object?, unknown?] = [];
  return {
    label,
    read(runtime) {
      const { tuning } = runtime;
      if (tuning !== lookedUpIn) [lookedUpIn, value] = [tuning, lookUp(tuning)];
      return typeof value === 'number' ? value : runtime.random.pick(value as number[]);
    },
    range(tuning, blame) {
      const value = lookUp(tuning);
      const options = site.drawn && Array.isArray(value) && value.length > 0 ? value : [value];
      const numbers = options.map((option) => new Expect(blame).number(option, place, site.limits ?? LIMITS));
      return { min: numbers.reduce((a, b) => Math.min(a, b)), max: numbers.reduce((a, b) => Math.max(a, b)) };
    },
  };
}

function tuned(path: readonly string[], site: AmountSite): Amount {
  const name = path.join('.');
  if (!site.tunables.has(name)) refuse('definition', site.place, unknownName('tunable', name, site.tunables.keys()));
  return stated(name, (tuning) => valueAt(tuning, path), `${site.place} (${name})`, site);
}

function computed(compute: (context: never) => unknown, { limits = LIMITS }: AmountSite): Amount {
  const checked = (context: never): number => inDefinition.number(compute(context), 'its result', limits);
  return {
    label: 'unknown',
    read: (runtime, scope) => runtime.call(checked, scope, 'a duration or weight') ?? limits.min ?? 0,
    range: () => undefined,
  };
}

function rangeOver(parts: readonly Amount[], join: (a: Range, b: Range) => Range): Amount['range'] {
  return (tuning, blame) => parts.map((part) => part.range(tuning, blame)).reduce((a, b) => a && b && join(a, b));
}

function widest(a: Range, b: Range): Range {
  return { min: Math.min(a.min, b.min), max: Math.max(a.max, b.max) };
}

function total(parts: readonly Amount[]): Amount {
  if (parts.length === 0) inDefinition.wrong(parts, 'sum', 'at least one part');
  return {
    label: parts.map(({ label }) => label).join(' + '),
    read: (runtime, scope) => parts.reduce((sum, part) => sum + part.read(runtime, scope), 0),
    range: rangeOver(parts, (a, b) => ({ min: a.min + b.min, max: a.max + b.max })),
  };
}

function evenly({ parts }: Between<never>, site: AmountSite): Amount {
  const [from, to] = parts.map((part) => compileAmount(part, { ...site, drawn: false }));
  return {
    label: `${from.label} to ${to.label}`,
    read: (runtime, scope) => runtime.random.between(from.read(runtime, scope), to.read(runtime, scope)),
    range: rangeOver([from, to], widest),
  };
}

function conditional({ guard, parts }: Either<never, unknown>, site: AmountSite): Amount {
  const question = toGuard(guard, site.place);
  const [yes, no] = parts.map((part) => compileAmount(part, site));
  return {
    label: `${yes.label} if ${question.label}, else ${no.label}`,
    read: (runtime, scope) => (runtime.ask(question, scope) ? yes : no).read(runtime, scope),
    range: rangeOver([yes, no], widest),
  };
}
