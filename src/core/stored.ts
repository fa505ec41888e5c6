// What brain saves, world saves and replays have in common. docs/formats.md describes the formats.
import { isFoekitError, refuse, show } from './errors.js';
import { inSave } from './expect.js';
import { type JsonLimits, parseJson } from './json.js';
import { toFlicks, toSeconds } from './time.js';

/** An object from a file, whose fields have yet to be checked. */
export type Stored = Readonly<Record<string, unknown>>;

const MAX_MB = 256;
const TEXT_LIMITS: JsonLimits = { nesting: 256, parts: 16_000_000 };
const MAX_STORED_SECONDS = 1e12;

/** Parses the text of a save or a replay. */
export function parseStored(text: string, place: string): unknown {
  if (text.length > MAX_MB * 1024 * 1024) refuse('save', place, `it is over the limit of ${MAX_MB} MB.`);
  return parseJson(text.replace(/^\ufeff/, ''), 'save', place, TEXT_LIMITS);
}

/** Opens a save or a replay, as text or already parsed. Checks its format, and that its version is not too new. */
export function openStored(data: unknown, format: string, version: number, place: string): Stored {
  const stored = inSave.record(typeof data === 'string' ? parseStored(data, place) : data, place);
  if (stored.format !== format) {
    const found = typeof stored.format === 'string' ? `is a ${show(stored.format)} file` : 'has no "format"';
    refuse('save', place, `expected a "${format}" file, but this one ${found}.`);
  }
  if (inSave.number(stored.version, `${place} › version`, { min: 1, integer: true }) > version) {
    const versions = `this file is version ${stored.version}, and this foekit reads up to ${version}`;
    refuse('save', place, `${versions}. Update foekit.`);
  }
  return stored;
}

/** Converts flicks to stored seconds. A time beyond the limit is clamped, so that the save still opens. */
export function saveTime(flicks: number): number {
  return Math.max(Math.min(toSeconds(flicks), MAX_STORED_SECONDS), -MAX_STORED_SECONDS);
}

/** Converts stored seconds to flicks. The time may be negative only if `signed` is true. */
export function loadTime(seconds: unknown, place: string, signed = false): number {
  return toFlicks(inSave.number(seconds, place, { min: signed ? -MAX_STORED_SECONDS : 0, max: MAX_STORED_SECONDS }));
}

/** A copy without the fields that are undefined. */
export function definedFields(fields: Stored): Stored {
  const kept: Record<string, unknown> = {};
  for (const key in fields) if (fields[key] !== undefined) kept[key] = fields[key];
  return kept;
}

export function unlessEmpty<T extends object>(value: T): T | undefined {
  return Object.keys(value).length > 0 ? value : undefined;
}

/** Runs `work`, which reads a file. If it finds a bad tunable, level or argument, the error's kind becomes `save`. */
export function blamingSave<T>(work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw isFoekitError(error) && error.kind !== 'hook' ? Object.assign(error, { kind: 'save' }) : error;
  }
}
