import { type ErrorKind, refuse, show, unknownName } from './errors.js';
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
  known(value: unknown, place: string, what: string, names: readonly string[]): void {
    if (!names.includes(value as string)) refuse(this.kind, place, unknownName(what, value, names));
  }

  function<T>(value: T, place: string): T {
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

function rangeOf(min: number, max: number): string {
  if (min > -Infinity) return max < Infinity ? ` from ${min} to ${max}` : ` of ${min} or more`;
  return max < Infinity ? ` of ${max} or less` : '';
}

export const inDefinition = new Expect('definition');
export const inArgument = new Expect('argument');
export const inSave = new Expect('save');
