import { inArgument, refuse } from '../core/index.js';
import { baseName, type ReadFile } from './files.js';
import { detectFormat, NOT_LEVELS } from './recognise.js';
import { type FileContent, textOf } from './text.js';

/** An editor's map outranks text, which may be no more than a licence that came with it. */
const RANKS = [['tiled', 'ldtk'], ['moving-ai'], ['text']];

/**
 * Finds the map among files that come with no folders, as those dropped on a page do, by their names. Its `read`
 * matches a path's last part in any letter case: `readLevel(map, read)`.
 */
export function findMap(files: Readonly<Record<string, FileContent>>): {
  readonly map: string;
  readonly read: ReadFile;
} {
  const names = Object.keys(inArgument.record(files, 'findMap › files'));
  if (names.length === 0) refuse('argument', 'findMap', 'there are no files.');
  const keyOf = (path: string): string => baseName(path).normalize().toLowerCase();
  const read: ReadFile = (path) => {
    const alike = names.filter((name) => keyOf(name) === keyOf(path));
    const name = alike.find((each) => each === path) ?? alike.find((each) => each === baseName(path)) ?? alike[0];
    return name === undefined ? undefined : files[name];
  };

  const formats = names.map((name) => detectFormat(textOf(files[name], name), name).format);
  const isPart = formats.some((format) => format in NOT_LEVELS && format !== 'binary');
  const maps = RANKS.slice(0, isPart ? -1 : undefined)
    .map((rank) => names.filter((_, i) => rank.includes(formats[i])))
    .find(({ length }) => length > 0);
  if (!maps) {
    const at = formats.findIndex((format) => format in NOT_LEVELS && (format !== 'binary' || !isPart));
    return refuse('level', names[at], NOT_LEVELS[formats[at] as keyof typeof NOT_LEVELS]);
  }
  if (maps.length > 1)
    refuse('level', maps.join(', '), 'each of these is a map. Give one, with the files that it uses.');
  return { map: maps[0], read };
}
