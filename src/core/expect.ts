import { deferredType, type ErrorKind, type FoekitError, foekitError, refuse, show, unknownName } from './errors.js';
import { isRecord, type RawConfig } from './plain.js';

/** The limits that a number must keep to. */
export interface NumberLimits {
  /** The smallest value allowed. By default there is no minimum. */
  readonly min?: number;
  /** The largest value allowed. By default there is no maximum. */
  readonly max?: number;
  /** Whether only whole numbers are allowed. Default false. */
  readonly integer?: boolean;
}

/** The functions that return before their work is done, by their `Symbol.toStringTag`, with what makes them so. */
const DEFERRED_FUNCTIONS: Readonly<Record<string, readonly [what: string, keyword: string]>> = {
  AsyncFunction: ['an async function', '"async"'],
  GeneratorFunction: ['a generator function', '"*"'],
  AsyncGeneratorFunction: ['an async generator function', '"async" and the "*"'],
};

/**
 * Checks values that come from users or files. A check returns the value with its proper type, or throws an error of
 * this `kind` that names `place`.
 */
export class Expect {
  constructor(readonly kind: ErrorKind) {}

  number(value: unknown, place: string, { min = -Infinity, max = Infinity, integer }: NumberLimits = {}): number {
    const isNumber = typeof value === 'number' && (integer ? Number.isSafeInteger(value) : Number.isFinite(value));
    if (isNumber && value >= min && value <= max) return value;
    return this.wrong(value, place, `a ${integer ? 'whole ' : ''}number${rangeOf(min, max)}`);
  }

  text(value: unknown, place: string): string {
    return typeof value === 'string' ? value : this.wrong(value, place, 'text');
  }

  flag(value: unknown, place: string): boolean {
    return typeof value === 'boolean' ? value : this.wrong(value, place, 'true or false');
  }

  /** Checks for a name that is safe as part of a dotted path, and as a key in a save. */
  name(value: unknown, place: string): string {
    const isName = typeof value === 'string' && /^[^.$=][^.=]*$/.test(value) && value !== '__proto__';
    return isName ? value : this.wrong(value, place, 'a name without ".", "=" or a leading "$"');
  }

  oneOf<T>(value: unknown, place: string, options: readonly T[]): T {
    return options.includes(value as T) ? (value as T) : this.wrong(value, place, options.map(show).join(' or '));
  }

  /** Checks for one of `names`. The error calls the value a `what`, such as "state", and suggests the nearest names. */
  known(value: unknown, place: string, what: string, names: readonly string[]): string {
    if (!names.includes(value as string)) refuse(this.kind, place, unknownName(what, value, names));
    return value as string;
  }

  /** Checks for a function that has done its work by the time it returns, so not an async or a generator function. */
  function<T>(value: T, place: string): T {
    const tag = (this.callback(value, place) as { [Symbol.toStringTag]?: string })[Symbol.toStringTag];
    if (tag === undefined || !Object.hasOwn(DEFERRED_FUNCTIONS, tag)) return value;
    const [what, keyword] = DEFERRED_FUNCTIONS[tag];
    const problem = `this is ${what}, but foekit calls it and cannot wait for it to finish.`;
    return refuse(this.kind, place, `${problem} Remove the ${keyword}, and do all of its work before it returns.`);
  }

  /** Checks for a function of any sort. Use it for a listener whose result is ignored, or when the result is awaited. */
  callback<T>(value: T, place: string): T {
    return typeof value === 'function' ? value : this.wrong(value, place, 'a function');
  }

  list(value: unknown, place: string, maxLength = Infinity): readonly unknown[] {
    if (!Array.isArray(value)) return this.wrong(value, place, 'a list');
    return value.length <= maxLength
      ? value
      : refuse(this.kind, place, `${value.length} items is over the limit of ${maxLength}.`);
  }

  /** Checks for an object. If `keys` is given, any other key is an error. */
  record(value: unknown, place: string, keys?: readonly string[]): RawConfig {
    if (!isRecord(value)) return this.wrong(value, place, 'an object');
    const what = this.kind === 'save' ? 'field' : 'option';
    if (keys) for (const key of Object.keys(value)) this.known(key, place, what, keys);
    return value;
  }

  /** Throws an error that says what was wanted and what was given. */
  wrong(value: unknown, place: string, wanted: string): never {
    const found = value === undefined ? 'it is missing' : `got ${show(value)}`;
    return refuse(this.kind, place, `expected ${wanted}, but ${found}.`);
  }
}

/**
 * Returns the result of a user's function, but throws if it is a promise or a generator. Either would otherwise count as
 * true. A plain function can return one, as an async function does once it is compiled for an old browser.
 */
export function immediateResult<T>(result: T, place: string): T {
  if (typeof result === 'object' && deferredType(result) !== undefined) throw deferredResultError(result, place);
  return result;
}

export function deferredResultError(result: unknown, place: string): FoekitError {
  const problem = `it returned ${show(result)}, but its answer is needed at once. Return the answer itself.`;
  return foekitError('hook', place, problem);
}

function rangeOf(min: number, max: number): string {
  if (min > -Infinity) return max < Infinity ? ` from ${min} to ${max}` : ` of ${min} or more`;
  return max < Infinity ? ` of ${max} or less` : '';
}

export const inDefinition = new Expect('definition');
export const inArgument = new Expect('argument');
export const inSave = new Expect('save');
