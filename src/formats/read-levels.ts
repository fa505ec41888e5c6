import { inArgument, refuse, unknownName } from '../core/index.js';
import { type Level, parseLevel } from '../level/index.js';
import { normalizeName } from '../level/internal.js';
import { type Address, parseAddress, writeAddress } from './address.js';
import { assemble, type MapFacts } from './assemble.js';
import { Judge, type LevelOptions } from './conventions.js';
import { baseName, Files, type ReadFile } from './files.js';
import { type Choice, ldtkLevels } from './ldtk/project.js';
import { parseMovingAiMap } from './moving-ai.js';
import { detectFormat, type LevelFormat, NOT_LEVELS } from './recognise.js';
import { draftTiledMap } from './tiled/map.js';

/** A level from a file. It is plain data but for its `tiles`. Given to `readLevel`, its `name` reads it again. */
export interface MapLevel extends Level, MapFacts {
  /** What the file turned out to hold. */
  readonly format: LevelFormat;
  /** Its name in an LDtk project, or else its file's. */
  readonly title: string;
  /** What can be put after `#` to choose each level of its LDtk project. Other formats have none. */
  readonly choices: readonly string[];
}

/**
 * Reads a Tiled map, a level of an LDtk project, a Moving AI map or a text level, whichever the file holds.
 * `world.ldtk#Cave` chooses a level, and `world.ldtk#2` the second. The default is the first.
 */
export async function readLevel(file: string, read: ReadFile, options: LevelOptions = {}): Promise<MapLevel> {
  return (await readSome(file, read, options, false))[0];
}

/** As `readLevel`, but the default is every level of the file, which is parsed once and has one budget for them all. */
export function readLevels(file: string, read: ReadFile, options: LevelOptions = {}): Promise<MapLevel[]> {
  return readSome(file, read, options, true);
}

async function readSome(name: string, read: ReadFile, options: LevelOptions, wantsAll: boolean): Promise<MapLevel[]> {
  const address = addressFor(name, options);
  const { file, level } = address;
  const files = new Files(inArgument.function(read, 'readLevel › read'));
  const source = await files.open(file);
  const { format, data } = detectFormat(source.text, file);
  const title = baseName(file).replace(/(?<=.)\.\w+$/, '');
  if (format !== 'ldtk' && format !== 'tiled' && format !== 'text' && format !== 'moving-ai')
    return refuse('level', file, NOT_LEVELS[format]);
  if (format !== 'ldtk' && level !== undefined)
    refuse(
      'level',
      file,
      `it holds one level, so leave out "#${level}", which chooses among those of an LDtk project.`,
    );
  if (format === 'text' || format === 'moving-ai') {
    if (address.solid || address.oneWay)
      refuse('level', file, 'its letters say what is solid. Only Tiled and LDtk files take a rule for that.');
    const plain = (format === 'text' ? parseLevel : parseMovingAiMap)(source.text, file);
    const facts = {
      tileSize: { width: 1, height: 1 },
      origin: { x: 0, y: 0 },
      layers: [],
      objects: plain.spawns.length,
    };
    return [{ ...plain, ...facts, format, title, choices: [] }];
  }

  const all =
    format === 'ldtk' ? ldtkLevels(data, source, files) : [{ title, draft: () => draftTiledMap(data, source, files) }];
  const choices = format === 'ldtk' ? namesOf(all) : [];
  const indexes = level === undefined ? (wantsAll ? all.keys() : [0]) : [indexOf(level, all, choices, file)];
  const judge = new Judge({ ...address, tile: options.tile });
  const levels: MapLevel[] = [];
  for (const i of indexes) {
    const named = writeAddress({ ...address, level: all.length > 1 ? choices[i] : undefined });
    levels.push({
      ...assemble(await all[i].draft(), named, judge, files.budget),
      format,
      title: all[i].title,
      choices,
    });
  }
  return levels;
}

function addressFor(name: string, options: LevelOptions): Address {
  const address = parseAddress(inArgument.text(name, 'readLevel › file'));
  inArgument.record(options, 'readLevel', ['solid', 'oneWay', 'tile']);
  if (options.tile !== undefined) inArgument.function(options.tile, 'readLevel › tile');
  const [solid, oneWay] = (['solid', 'oneWay'] as const).map((key) => {
    const place = `readLevel › ${key}`;
    return options[key]
      ? inArgument.list(options[key], place).map((each) => inArgument.text(each, place))
      : address[key];
  });
  return { ...address, solid, oneWay };
}

/** Two worlds can each have a level of one name. */
function namesOf(all: readonly Choice[]): string[] {
  const uses = new Map<string, number>();
  for (const { title } of all) uses.set(title, (uses.get(title) ?? 0) + 1);
  return all.map(({ title, world }, i) =>
    uses.get(title) === 1 ? title : world ? `${world}/${title}` : String(i + 1),
  );
}

function indexOf(wanted: string, all: readonly Choice[], names: readonly string[], file: string): number {
  if (names.includes(wanted)) return names.indexOf(wanted);
  const alike = [...all.keys()].filter((i) =>
    [all[i].title, `${all[i].world}/${all[i].title}`, String(i + 1)].some(
      (name) => normalizeName(name) === normalizeName(wanted),
    ),
  );
  if (alike.length === 1) return alike[0];
  const problem = `several levels have that name. Choose ${alike.map((i) => `#${names[i]}`).join(' or ')}.`;
  return refuse('level', file, alike.length > 1 ? problem : unknownName('level', wanted, names));
}
