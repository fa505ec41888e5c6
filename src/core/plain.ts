// Types and helpers for plain data: objects, lists and the other things that JSON can hold.
import { type ErrorKind, refuse, show } from './errors.js';

/** Any value that JSON can hold. */
export type Plain = null | boolean | number | string | readonly Plain[] | { readonly [key: string]: Plain };

/** An object that a user wrote, whose fields have yet to be checked. */
export type RawConfig = Readonly<Record<string, unknown>>;

/** A type that is read-only at every depth. */
export type Frozen<T> = T extends object ? { readonly [K in keyof T]: Frozen<T[K]> } : T;

const MAX_DEPTH = 32;

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Makes a deeply frozen copy of a value. Throws if JSON would not preserve the value. */
export function frozenPlain(value: unknown, kind: ErrorKind, place: string, depth = 0): Plain {
  if (value === null || typeof value === 'string' || typeof value === 'boolean') return value;
  if (typeof value === 'number' && Number.isFinite(value)) return value;
  if (depth > MAX_DEPTH) refuse(kind, place, `nested more than ${MAX_DEPTH} deep, or holds itself.`);
  if (Array.isArray(value))
    return Object.freeze(Array.from(value, (item) => frozenPlain(item, kind, place, depth + 1)));
  if (isRecord(value) && Object.getPrototypeOf(Object.getPrototypeOf(value) ?? value) === null) {
    const entries = Object.entries(value).filter(([, item]) => item !== undefined);
    return Object.freeze(
      Object.fromEntries(entries.map(([key, item]) => [key, frozenPlain(item, kind, place, depth + 1)])),
    );
  }
  const found = isRecord(value) ? 'an instance of a class' : show(value);
  const advice = 'Use finite numbers, text, true, false, null, lists and plain objects.';
  return refuse(kind, place, `${found} cannot be saved. ${advice}`);
}

/** Reads a key without looking at the prototype. Use it for keys that come from a file or a user. */
export function getOwn<T>(record: Readonly<Record<string, T>>, key: string): T | undefined {
  return Object.hasOwn(record, key) ? record[key] : undefined;
}

/**
 * Like a spread, for objects that are read on every tick. In V8, a spread that is then extended or sealed gets a new
 * hidden class each time, and the result of this function does not.
 */
export function merged<A extends object, B extends object>(first: A, second?: B): A & B {
  return Object.assign({}, first, second);
}

export function mapValues<T, U>(
  record: Readonly<Record<string, T>>,
  map: (value: T, key: string) => U,
): Record<string, U> {
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [key, map(value, key)]));
}

/** Turns an option that takes one item or a list into a list. */
export function listOf<T>(value: T | readonly T[] | undefined): readonly T[] {
  if (value === undefined) return [];
  return Array.isArray(value) ? value : [value as T];
}
