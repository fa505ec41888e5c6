import { type ErrorKind, refuse, show, unknownName } from './errors.js';
import { isRecord } from './plain.js';

export interface NumberLimits {
  readonly min?: number;
  readonly max?: number;
  readonly integer?: boolean;
}

/** Checks on values from outside. Each returns the value with its type, or throws an error that names `place`. */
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

  /** A name that can stand in a dotted path and be a key in a save. */
  name(value: unknown, place: string): string {
    const isName = typeof value === 'string' && /^[^.$=][^.=]*$/.test(value) && value !== '__proto__';
    return isName ? value : this.wrong(value, place, 'a name without ".", "=" or a leading "$"');
  }

  oneOf<T>(value: unknown, place: string, options: readonly T[]): T {
    return options.includes(value as T) ? (value as T) : this.wrong(value, place, options.map(show).join(' or '));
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

  /** With `keys`, a misspelt key is refused too. */
  record(value: unknown, place: string, keys?: readonly string[]): Readonly<Record<string, unknown>> {
    if (!isRecord(value)) return this.wrong(value, place, 'an object');
    const unknown = keys && Object.keys(value).find((key) => !keys.includes(key));
    if (!keys || unknown === undefined) return value;
    return refuse(this.kind, place, unknownName(this.kind === 'save' ? 'field' : 'option', unknown, keys));
  }

  wrong(value: unknown, place: string, wanted: string): never {
    return refuse(
      this.kind,
      place,
      `expected ${wanted}, but ${value === undefined ? 'it is missing' : `got ${show(value)}`}.`,
    );
  }
}

function rangeOf(min: number, max: number): string {
  if (min > -Infinity) return max < Infinity ? ` from ${min} to ${max}` : ` of ${min} or more`;
  return max < Infinity ? ` of ${max} or less` : '';
}

export const inDefinition = new Expect('definition');
export const inArgument = new Expect('argument');
export const inSave = new Expect('save');
