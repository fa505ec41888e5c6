// The building blocks of each format's schema. Numbers are also accepted as text, because XML has only text, and JSON
// that was edited by hand often has quoted numbers.

import * as v from 'valibot';
import { Expect, isRecord, show } from '../core/index.js';

export const inFile = new Expect('level');

const MAX_MAGNITUDE = 1e9;

export function number(min = -MAX_MAGNITUDE, max = MAX_MAGNITUDE, isWhole = false): v.GenericSchema<unknown, number> {
  const wanted = `a ${isWhole ? 'whole ' : ''}number from ${min} to ${max}`;
  const holds = (value: unknown): boolean =>
    typeof value === 'number' && value >= min && value <= max && (!isWhole || Number.isInteger(value));
  return v.pipe(v.unknown(), v.transform(numberFromText), v.custom<number>(holds, wanted));
}

export function integer(min = -MAX_MAGNITUDE, max = MAX_MAGNITUDE): v.GenericSchema<unknown, number> {
  return number(min, max, true);
}

function numberFromText(value: unknown): unknown {
  return typeof value === 'string' && value.trim() !== '' && !Number.isNaN(Number(value)) ? Number(value) : value;
}

export const text = v.pipe(v.union([v.string(), v.number()], 'text'), v.transform(String));

/** Text that may be missing. */
export const label = v.nullish(text, '');

/** One of a format's own words, in any letter case. */
export function word<const Options extends readonly string[]>(
  options: Options,
): v.GenericSchema<unknown, Options[number]> {
  const wanted = options.filter(Boolean).map(show).join(' or ');
  return v.pipe(v.string(wanted), v.trim(), v.toLowerCase(), v.picklist(options, wanted));
}

/** A list that may be missing. */
export function list<Item extends v.GenericSchema>(item: Item): v.GenericSchema<unknown, v.InferOutput<Item>[]> {
  return v.nullish(v.array(item, 'a list'), []);
}

/** A list of tiles. Its items are checked later, because a schema would be too slow for so many. */
export const longList = v.custom<readonly unknown[]>(Array.isArray, 'a list');

export function isTrue(value: unknown): boolean {
  return /^\s*(true|yes|1)\s*$/i.test(String(typeof value === 'object' ? '' : value));
}

export function isFalse(value: unknown): boolean {
  return /^\s*(false|no|0)\s*$/i.test(String(typeof value === 'object' ? '' : value));
}

/** Returns data as its schema parses it, or throws an error that says where in the file the data is wrong. */
export function validate<Schema extends v.GenericSchema>(
  schema: Schema,
  data: unknown,
  file: string,
): v.InferOutput<Schema> {
  const { success, output, issues } = v.safeParse(schema, data, { abortEarly: true });
  if (success) return output;
  const [{ path = [], input, message, type }] = issues;
  const steps = path.map(({ key, value }) => {
    const name = isRecord(value) && typeof key === 'number' && (value.name || value.identifier || value.__identifier);
    return typeof name === 'string' ? show(name) : String(key);
  });
  const wanted = type === 'object' ? (input === undefined ? 'a value' : 'an object') : message;
  return inFile.wrong(input, [file, ...steps].join(' › '), wanted);
}
