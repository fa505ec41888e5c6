// Works out what format a file holds, and which of several files is the map.

import { inArgument, isRecord, refuse } from '../core/index.js';
import { baseName, type FileContent, fileText, type ReadFile } from './files.js';
import { isMovingAiMap } from './moving-ai.js';
import { isAtlas, isSheetData } from './sheets/schema.js';
import { parseJsonFile, parseXmlFile, syntaxOf } from './syntax.js';
import { fromXml } from './tiled/xml.js';

/** The formats that hold levels. */
export type LevelFormat = 'tiled' | 'ldtk' | 'moving-ai' | 'text';

/** For each format that holds no level, a message that says what the file is and what to give instead. */
export const NOT_LEVELS = {
  tileset: 'it is a Tiled tileset, not a map. Give the map that uses it.',
  template: 'it is a Tiled template, not a map. Give the map that uses it.',
  world: 'it is a Tiled world, not a map. Give one of its maps.',
  'ldtk-level': 'it is one level of an LDtk project. Give the .ldtk file, with # and the name of the level after it.',
  aseprite: 'it is an Aseprite animation, not a level.',
  atlas: 'it is a TexturePacker atlas, not a level.',
  binary: 'it is not a text file. Give a Tiled map, an LDtk project, a text level, or the JSON that Aseprite exports.',
  unknown: 'it is not a Tiled map, an LDtk project or an Aseprite export.',
} as const;

interface DetectedFile {
  readonly format: LevelFormat | keyof typeof NOT_LEVELS;
  /** The parsed contents of an XML or JSON file. It is empty for other files. */
  readonly data: Readonly<Record<string, unknown>>;
}

/** Detects a file's format from its contents. The file's name counts only if the start of the contents is damaged. */
export function detectFormat(text: string, file: string): DetectedFile {
  if (text.slice(0, 1024).includes('\0')) return { format: 'binary', data: {} };
  const syntax = syntaxOf(text, file);
  if (!syntax) return { format: isMovingAiMap(text) ? 'moving-ai' : 'text', data: {} };
  const data = syntax === 'xml' ? fromXml(parseXmlFile(text, file)) : parseJsonFile(text, file);
  return isRecord(data) ? { format: formatOf(data), data } : { format: 'unknown', data: {} };
}

function formatOf(data: Readonly<Record<string, unknown>>): DetectedFile['format'] {
  const type = typeof data.type === 'string' ? data.type.toLowerCase() : undefined;
  if (type === 'tileset' || type === 'template' || type === 'world') return type;
  if (type === 'map' || ('tilewidth' in data && 'layers' in data)) return 'tiled';
  if ('defs' in data || 'jsonVersion' in data) return 'ldtk';
  if ('layerInstances' in data) return 'ldtk-level';
  if (isSheetData(data)) return isAtlas(data) ? 'atlas' : 'aseprite';
  return 'tilewidth' in data ? 'tileset' : 'unknown';
}

/** An editor's map wins over a text file, which may be only a licence that came with the map. */
const FORMAT_PRIORITY = [['tiled', 'ldtk'], ['moving-ai'], ['text']];

/**
 * Finds the map among files that have names but no folders, such as files that are dropped on a page. The `read` that
 * it returns matches the last part of a path, in any letter case. Pass both on: `readLevel(map, read)`.
 */
export function findMap(files: Readonly<Record<string, FileContent>>): {
  readonly map: string;
  readonly read: ReadFile;
} {
  const names = Object.keys(inArgument.record(files, 'findMap › files'));
  if (names.length === 0) refuse('argument', 'findMap', 'there are no files.');
  const keyOf = (path: string): string => baseName(path).normalize().toLowerCase();
  const read: ReadFile = (path) => {
    const matches = names.filter((name) => keyOf(name) === keyOf(path));
    const name = matches.find((each) => each === path) ?? matches.find((each) => each === baseName(path)) ?? matches[0];
    return name === undefined ? undefined : files[name];
  };

  const formats = names.map((name) => detectFormat(fileText(files[name], name), name).format);
  const hasEditorFiles = formats.some((format) => format in NOT_LEVELS && format !== 'binary');
  const maps = FORMAT_PRIORITY.slice(0, hasEditorFiles ? -1 : undefined)
    .map((rank) => names.filter((_, i) => rank.includes(formats[i])))
    .find(({ length }) => length > 0);
  if (!maps) {
    const at = formats.findIndex((format) => format in NOT_LEVELS && (format !== 'binary' || !hasEditorFiles));
    return refuse('level', names[at], NOT_LEVELS[formats[at] as keyof typeof NOT_LEVELS]);
  }
  if (maps.length > 1)
    refuse('level', maps.join(', '), 'each of these is a map. Give one, with the files that it uses.');
  return { map: maps[0], read };
}
