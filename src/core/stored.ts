// What brain saves, world saves and replays have in common. docs/formats.md describes the formats.
import { isFoekitError, refuse, show } from './errors.js';
import { inSave } from './expect.js';
import { parseJson, scanJson } from './json.js';
import { toFlicks, toSeconds } from './time.js';

/** An object from a file, whose fields have yet to be checked. */
export type Stored = Readonly<Record<string, unknown>>;

const MAX_MB = 256;
/** The most that a save or a replay may hold. `parts` counts its lists and objects. */
const STORED_LIMITS = { bytes: MAX_MB * 1024 * 1024, nesting: 256, parts: 16_000_000 } as const;
/** The room that a writer leaves below the limits, for a line break and for a few fields of the user's own. */
const SPARE = { bytes: 4096, parts: 64 } as const;
const TOO_LARGE = `it is over the limit of ${MAX_MB} MB.`;
const MAX_STORED_SECONDS = 1e12;

/** Parses the text of a save or a replay. */
export function parseStored(text: string, place: string): unknown {
  if (text.length > STORED_LIMITS.bytes) refuse('save', place, TOO_LARGE);
  return parseJson(text.replace(/^\ufeff/, ''), 'save', place, STORED_LIMITS);
}

/** Adds up the size of a file that is being written, so that no file is written that is too large to open. */
export class StoredSize {
  private bytes: number = SPARE.bytes;
  private parts: number = SPARE.parts;

  constructor(private readonly place: string) {}

  /** Returns the JSON of a further piece of the file. If the piece does not fit, this throws and counts nothing. */
  add(data: unknown): string {
    const fail = (problem: string): never => refuse('save', this.place, problem);
    let text: string;
    try {
      text = JSON.stringify(data);
    } catch (error) {
      // The text would be longer than the longest string that the engine can make.
      if (error instanceof RangeError) fail(TOO_LARGE);
      throw error;
    }
    const bytes = this.bytes + new TextEncoder().encode(text).length;
    if (bytes > STORED_LIMITS.bytes) fail(TOO_LARGE);
    this.parts = scanJson(text, STORED_LIMITS, fail, this.parts).parts;
    this.bytes = bytes;
    return text;
  }
}

/** Returns the JSON of a whole save or replay. It throws if that text would be too large to open again. */
export function storedText(data: unknown, place: string): string {
  return new StoredSize(place).add(data);
}

/** For this long, the details of a replay's checkpoints may take up so many bytes for each second of play. */
const FULL_DETAIL = { seconds: 900, bytesPerSecond: 20_000 } as const;

/**
 * How many whole seconds of a replay should have only hashes, after a checkpoint with details of this size. Details grow
 * rarer as the replay goes on, so that 24 hours of them come to at most 100 MB.
 */
export function secondsBetweenDetails(bytes: number, secondsPlayed: number): number {
  return Math.floor((bytes / FULL_DETAIL.bytesPerSecond) * Math.max(secondsPlayed / FULL_DETAIL.seconds, 1));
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
