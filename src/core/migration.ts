// The tools with which a save is fitted to a game that has changed since: the `renamed`, `version` and `migrate` options.
import { foekitError, hookError, refuse, show, unknownName } from './errors.js';
import { inDefinition, inSave } from './expect.js';
import { isRecord, listOf, type RawConfig } from './plain.js';
import type { Stored } from './stored.js';
import { type Overrides, type Tunables, validOverrides } from './tuning.js';

/** Maps old names to today's names. Null means that the thing has been removed. */
export type NameMap = ReadonlyMap<string, string | null>;

/** Is told of each part of a save that is left out. */
export type Warn = (message: string) => void;

/** Checks one table of a `renamed` option, such as `renamed.kinds`, against the names that exist today. */
export function checkRenames(
  source: unknown,
  place: string,
  what: string,
  names: readonly string[],
  { mayRemove = false } = {},
): NameMap {
  const entries = Object.entries(inDefinition.record(source ?? {}, place));
  for (const [old, now] of entries) {
    if (names.includes(old)) {
      const problem = `there is still a ${what} called ${show(old)}, so a save that names it could mean either.`;
      refuse('definition', place, `${problem} Give the new ${what} another name, or use "migrate".`);
    }
    if (now !== null || !mayRemove) inDefinition.known(now, `${place}.${old}`, what, names);
  }
  return new Map(entries as [string, string | null][]);
}

/** Checks `renamed.tunables`. An entry may rename a whole group, and the result then has each tunable of that group. */
export function checkTunableRenames(source: unknown, place: string, tunables: Tunables): NameMap {
  if (source === undefined) return new Map();
  const names = [...tunables.keys()];
  const withGroups = names.flatMap((name) => name.split('.').map((_, i, path) => path.slice(0, i + 1).join('.')));
  // A group's name may have gone to a single tunable, or the other way round, as in `{ speed: 'speed.walk' }`.
  const given = Object.entries(inDefinition.record(source, place));
  for (const [old, now] of given) {
    if (now === null) refuse('definition', `${place}.${old}`, 'a removed tunable needs no entry. Leave this one out.');
    const candidates = tunables.has(old) ? withGroups : withGroups.filter((name) => name !== old);
    checkRenames({ [old]: now }, place, 'tunable', candidates);
  }
  const renamed = new Map<string, string>();
  // Shorter names come first, so that an entry for one tunable overrules the entry for its group.
  for (const [old, now] of (given as [string, string][]).sort(([a], [b]) => a.length - b.length)) {
    for (const name of names.filter((each) => each === now || each.startsWith(`${now}.`))) {
      const former = old + name.slice(now.length);
      if (!tunables.has(former)) renamed.set(former, name);
    }
  }
  return renamed;
}

/** Checks `renamed.from`, which holds the former names of a scene or a brain. */
export function checkFormerNames(source: unknown, place: string): readonly string[] {
  return listOf(source).map((name) => inDefinition.text(name, place));
}

/** Throws for a name in a save that the game no longer has. */
export function refuseUnknown(what: string, name: string, known: Iterable<string>, place: string): never {
  const advice = 'The save names it. If it was renamed, say so in "renamed".';
  return refuse('save', place, `${unknownName(what, name, known)} ${advice}`);
}

/**
 * Gives a stored object's keys their present names. A key that already has its present name wins over one that is
 * renamed to it. A value that is not an object is returned as it is, so that the reader can report it.
 */
export function renameKeys(stored: unknown, rename: (key: string) => string | null | undefined): unknown {
  if (!isRecord(stored)) return stored;
  const entries = Object.entries(stored).flatMap(([key, value]) => {
    const now = rename(key);
    if (now === undefined || now === key) return [[key, value]];
    return now === null || Object.hasOwn(stored, now) ? [] : [[now, value]];
  });
  return Object.fromEntries(entries);
}

/**
 * Leaves out the saved overrides of tunables that are gone, and the values that a tunable no longer takes. A value
 * that no tunable could ever have held is damage. It is kept, so that the reader reports it.
 *
 * @param prefix What comes before each saved name in `tunables`, such as `orc.`.
 */
export function withoutStaleOverrides(stored: unknown, tunables: Tunables, warn?: Warn, prefix = ''): unknown {
  if (!isRecord(stored)) return stored;
  const isKept = ([key, value]: [string, unknown]): boolean => {
    const name = prefix + key;
    if (!isTunableValue(value)) return true;
    if (tunables.has(name) && name in validOverrides({ [name]: value } as Overrides, tunables)) return true;
    const reason = tunables.has(name) ? 'that value is no longer allowed' : 'there is no longer such a tunable';
    warn?.(`The save sets ${show(name)} to ${JSON.stringify(value)}, but ${reason}. The setting is left out.`);
    return false;
  };
  return Object.fromEntries(Object.entries(stored).filter(isKept));
}

function isTunableValue(value: unknown): boolean {
  if (Array.isArray(value)) return value.every(Number.isFinite);
  return typeof value === 'string' || typeof value === 'boolean' || Number.isFinite(value);
}

/** A game's own version, and its hook that brings older saves up to that version. */
export interface GameVersion {
  readonly version: number;
  readonly migrate: ((save: unknown, from: number) => unknown) | undefined;
}

const VERSION_LIMITS = { min: 1, integer: true } as const;

export function checkGameVersion(config: RawConfig, owner: string): GameVersion {
  const version = inDefinition.number(config.version ?? 1, `${owner} › version`, VERSION_LIMITS);
  if (config.migrate === undefined) return { version, migrate: undefined };
  if (config.version === undefined)
    refuse('definition', `${owner} › migrate`, 'it runs only for saves of an older "version". Give one, such as 2.');
  return { version, migrate: inDefinition.function(config.migrate as GameVersion['migrate'], `${owner} › migrate`) };
}

/** The field that holds the game's version in a file. It is left out for version 1. */
export function saveGameVersion({ version }: GameVersion): { gameVersion?: number } {
  return version === 1 ? {} : { gameVersion: version };
}

/**
 * Gives a copy of an older save to the game's `migrate`, and returns the result. It refuses a save of a newer game.
 *
 * @param checkShape Throws unless the save has the parts that the hook's type promises.
 */
export function runMigrate(
  save: Stored,
  { version, migrate }: GameVersion,
  owner: string,
  place: string,
  checkShape: (save: Stored) => void,
): Stored {
  const from = inSave.number(save.gameVersion ?? 1, `${place} › gameVersion`, VERSION_LIMITS);
  if (from > version)
    refuse(
      'save',
      place,
      `it was made by version ${from} of the game, and this is version ${version}. Update the game.`,
    );
  if (from === version || !migrate) return save;
  checkShape(save);
  const copy = structuredClone(save);
  let result: unknown;
  try {
    result = migrate(copy, from);
  } catch (error) {
    throw hookError(owner, 'migrate', error);
  }
  if (result === undefined) return copy;
  if (isRecord(result) && isRecord(result.state)) return result;
  const problem = 'it must change the save that it is given and return nothing, or return a whole save.';
  throw foekitError('hook', `${owner} › migrate`, `${problem} It cannot be async.`);
}
