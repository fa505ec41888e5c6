// Reads a level from a file of any supported format. The file's name can carry options, as in `world.ldtk#Cave`.

import { inArgument, refuse, unknownName } from '../core/index.js';
import { type Level, parseLevel } from '../level/index.js';
import { normalizeName } from '../level/internal.js';
import { assemble, type MapFacts } from './assemble.js';
import { type LevelOptions, NAME_RULES, TileClassifier } from './conventions.js';
import { draftCsvGrid, isCsvGrid } from './csv-grid.js';
import { detectFormat, type LevelFormat, NOT_LEVELS } from './detect.js';
import type { Draft } from './draft.js';
import { sortObjects } from './draft-objects.js';
import { baseName, MapFiles, type ReadFile } from './files.js';
import { type LevelEntry, ldtkLevels } from './ldtk/project.js';
import { announceLevel } from './level-listener.js';
import type { Budget } from './limits.js';
import { parseMovingAiMap } from './moving-ai.js';
import { withPlacements } from './placements.js';
import { croppedToRoom, type Room, roomsIn } from './rooms.js';
import { draftTiledMap } from './tiled/map.js';

/**
 * A level that was read from a file. It is plain data, except for its `tiles`. Passing its `name` to `readLevel` reads
 * the same level again.
 */
export interface MapLevel extends Level, MapFacts {
  /** The format that the file turned out to hold. */
  readonly format: LevelFormat;
  /** The level's name in an LDtk project, or else the name of its file. */
  readonly title: string;
  /** For each level of the LDtk project, the name that chooses it after `#`. For other formats the list is empty. */
  readonly choices: readonly string[];
}

/**
 * Reads a Tiled map, a level of an LDtk project, a Moving AI map or a text level, whichever the file holds.
 * `world.ldtk#Cave` chooses a level by name, and `world.ldtk#2` chooses the second. The default is the first.
 *
 * @example
 * ```ts
 * import { readLevel } from 'foekit/formats';
 *
 * // In Node, `read` can be `readFile` from `node:fs/promises`.
 * const files: Record<string, string> = { 'cave.txt': '@..P\n####' };
 * const level = await readLevel('cave.txt', (path) => files[path]);
 * console.log(level.format, level.width, level.height); // text 4 2
 * ```
 */
export async function readLevel(file: string, read: ReadFile, options: LevelOptions = {}): Promise<MapLevel> {
  return (await readChosenLevels(file, read, options, false))[0];
}

/** Like `readLevel`, but by default it reads every level. The file is parsed once, and its levels share one budget. */
export function readLevels(file: string, read: ReadFile, options: LevelOptions = {}): Promise<MapLevel[]> {
  return readChosenLevels(file, read, options, true);
}

async function readChosenLevels(
  name: string,
  read: ReadFile,
  options: LevelOptions,
  wantsAll: boolean,
): Promise<MapLevel[]> {
  const address = addressFor(name, options);
  const { file, level } = address;
  const files = new MapFiles(inArgument.callback(read, 'readLevel › read'));
  const source = await files.open(file);
  const { format, data } = detectFormat(source.text, file);
  const title = baseName(file).replace(/(?<=.)\.\w+$/, '');
  if (format !== 'ldtk' && format !== 'tiled' && format !== 'text' && format !== 'moving-ai')
    return refuse('level', file, NOT_LEVELS[format]);
  if (format !== 'ldtk' && level !== undefined) {
    const problem = `it holds one level, so leave out "#${level}", which chooses among those of an LDtk project.`;
    refuse('level', file, problem);
  }
  const isCsv = format === 'text' && isCsvGrid(source.text, file);
  if ((format === 'text' && !isCsv) || format === 'moving-ai') {
    if (NAME_RULES.some((rule) => address[rule]))
      refuse('level', file, 'its letters say what is solid. Only Tiled and LDtk files take a rule for that.');
    const plain = (format === 'text' ? parseLevel : parseMovingAiMap)(source.text, file);
    const facts = {
      tileSize: { width: 1, height: 1 },
      origin: { x: 0, y: 0 },
      layers: [],
      objects: plain.spawns.length,
    };
    return [
      { ...narrowed({ ...plain, ...facts, name: writeAddress(address) }, address, []), format, title, choices: [] },
    ];
  }

  const draftMap = async (): Promise<Draft> =>
    isCsv ? draftCsvGrid(source.text, file) : draftTiledMap(data, source, files);
  const all = format === 'ldtk' ? ldtkLevels(data, source, files) : [{ title, draft: draftMap }];
  const choices = format === 'ldtk' ? namesOf(all) : [];
  // A room or a place belongs to one level.
  const byDefault = wantsAll && address.room === undefined && !address.place ? all.keys() : [0];
  const indexes = level === undefined ? byDefault : [indexOf(level, all, choices, file)];
  const classifier = new TileClassifier({ ...address, tile: options.tile });
  const levels: MapLevel[] = [];
  for (const i of indexes) {
    const named = writeAddress({ ...address, level: all.length > 1 ? choices[i] : undefined });
    const draft = await all[i].draft();
    const rooms = address.room === undefined ? [] : roomsIn(draft);
    const assembled = narrowed(levelFrom(draft, named, classifier, files.budget), address, rooms);
    levels.push({ ...assembled, format, title: all[i].title, choices });
    announceLevel({ level: levels[levels.length - 1], file, index: i, read });
  }
  return levels;
}

function levelFrom(draft: Draft, name: string, classifier: TileClassifier, budget: Budget): Level & MapFacts {
  const { draft: sorted, platforms, platformObjects, liftedTiles } = sortObjects(draft, name, classifier, budget);
  const level = assemble(sorted, name, classifier, budget);
  return {
    ...level,
    // These count what the file holds, whatever has become of it.
    objects: draft.objects.length,
    layers: level.layers.map((layer, i) => ({ ...layer, filled: layer.filled + liftedTiles[i] })),
    ...(platforms.length > 0 && { platforms, platformObjects }),
  };
}

/** Cuts a level to the room that its address asks for, and adds the actors that it asks for. */
function narrowed(level: Level & MapFacts, { room, place }: LevelAddress, rooms: readonly Room[]): Level & MapFacts {
  const cropped = room === undefined ? level : croppedToRoom(level, room, rooms);
  return place?.length ? withPlacements(cropped, place) : cropped;
}

/** The options that are lists, and that can be repeated after `#`. */
const LIST_OPTIONS = [...NAME_RULES, 'place'] as const;

function addressFor(name: string, options: LevelOptions): LevelAddress {
  const address = parseAddress(inArgument.text(name, 'readLevel › file'));
  inArgument.record(options, 'readLevel', [...LIST_OPTIONS, 'tile', 'room']);
  if (options.tile !== undefined) inArgument.function(options.tile, 'readLevel › tile');
  const lists = LIST_OPTIONS.filter((key) => options[key]).map((key) => {
    const place = `readLevel › ${key}`;
    return [key, inArgument.list(options[key], place).map((each) => inArgument.text(each, place))];
  });
  const room = options.room === undefined ? address.room : inArgument.text(options.room, 'readLevel › room');
  return { ...address, ...Object.fromEntries(lists), room };
}

/** Gives each level a name to be chosen by. Two worlds in a project can each have a level with the same title. */
function namesOf(all: readonly LevelEntry[]): string[] {
  const uses = new Map<string, number>();
  for (const { title } of all) uses.set(title, (uses.get(title) ?? 0) + 1);
  return all.map(({ title, world }, i) =>
    uses.get(title) === 1 ? title : world ? `${world}/${title}` : String(i + 1),
  );
}

function indexOf(wanted: string, all: readonly LevelEntry[], names: readonly string[], file: string): number {
  if (names.includes(wanted)) return names.indexOf(wanted);
  const matches = [...all.keys()].filter((i) =>
    [all[i].title, `${all[i].world}/${all[i].title}`, String(i + 1)].some(
      (name) => normalizeName(name) === normalizeName(wanted),
    ),
  );
  if (matches.length === 1) return matches[0];
  const problem = `several levels have that name. Choose ${matches.map((i) => `#${names[i]}`).join(' or ')}.`;
  return refuse('level', file, matches.length > 1 ? problem : unknownName('level', wanted, names));
}

/** The parts of a name such as `world.ldtk#Cave#solid=walls`, which holds all that is needed to read a level again. */
interface LevelAddress extends Omit<LevelOptions, 'tile'> {
  readonly file: string;
  readonly level?: string;
}

export function parseAddress(text: string): LevelAddress {
  const at = /\.(tmx|tmj|json|ldtk|txt|map)$/i.test(text) ? -1 : text.search(/(?<=\.[a-z]{1,8})#/i);
  if (at < 0) return { file: text };
  const parts = text.slice(at + 1).split('#');
  const isFor = (key: string, part: string): boolean => part.toLowerCase().startsWith(`${key.toLowerCase()}=`);
  const valuesOf = (key: string): string[] | undefined => {
    const values = parts
      .filter((part) => isFor(key, part))
      .map((part) => part.slice(key.length + 1).replaceAll('%23', '#'));
    return values.length > 0 ? values : undefined;
  };
  return {
    file: text.slice(0, at),
    level: parts.find((part) => ![...LIST_OPTIONS, 'room'].some((key) => isFor(key, part))),
    ...Object.fromEntries(LIST_OPTIONS.map((key) => [key, valuesOf(key)])),
    room: valuesOf('room')?.at(-1),
  };
}

function writeAddress(address: LevelAddress): string {
  const { file, level, room, place = [] } = address;
  const rules = NAME_RULES.flatMap((rule) => (address[rule] ?? []).map((name) => `${rule.toLowerCase()}=${name}`));
  if (room !== undefined) rules.push(`room=${room}`);
  rules.push(...place.map((actor) => `place=${actor}`));
  return [file, ...(level === undefined ? [] : [level]), ...rules.map((rule) => rule.replaceAll('#', '%23'))].join('#');
}
