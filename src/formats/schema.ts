// The parts that the formats' schemas share. XML has only text, and JSON that was edited by hand often has too.
import * as v from 'valibot';
import { Expect, isRecord, show } from '../core/index.js';

export const inLevel = new Expect('level');

const FURTHEST = 1e9;

export function number(min = -FURTHEST, max = FURTHEST, integer = false): v.GenericSchema<unknown, number> {
  const wanted = `a ${integer ? 'whole ' : ''}number from ${min} to ${max}`;
  const holds = (value: unknown): boolean =>
    typeof value === 'number' && value >= min && value <= max && (!integer || Number.isInteger(value));
  return v.pipe(v.unknown(), v.transform(numberFromText), v.custom<number>(holds, wanted));
}

export function whole(min = -FURTHEST, max = FURTHEST): v.GenericSchema<unknown, number> {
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

/** A list of tiles, which is too long to check here. */
export const longList = v.custom<readonly unknown[]>(Array.isArray, 'a list');

export function isTrue(value: unknown): boolean {
  return /^\s*(true|yes|1)\s*$/i.test(String(typeof value === 'object' ? '' : value));
}

export function isFalse(value: unknown): boolean {
  return /^\s*(false|no|0)\s*$/i.test(String(typeof value === 'object' ? '' : value));
}

/** Data as a schema has it, or an error that says where in the file it is wrong. */
export function parsed<Schema extends v.GenericSchema>(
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
  return inLevel.wrong(input, [file, ...steps].join(' › '), wanted);
}
