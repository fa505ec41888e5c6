import { isRecord } from '../core/index.js';
import { isMovingAiMap } from './moving-ai.js';
import { jsonIn, syntaxOf, xmlIn } from './syntax.js';
import { fromXml } from './tiled/xml.js';

/** The formats that hold levels. */
export type LevelFormat = 'tiled' | 'ldtk' | 'moving-ai' | 'text';

/** What a file that holds no level is instead, and what to do about it. */
export const NOT_LEVELS = {
  tileset: 'it is a Tiled tileset, not a map. Give the map that uses it.',
  template: 'it is a Tiled template, not a map. Give the map that uses it.',
  world: 'it is a Tiled world, not a map. Give one of its maps.',
  'ldtk-level': 'it is one level of an LDtk project. Give the .ldtk file, with # and the name of the level after it.',
  aseprite: 'it is an Aseprite animation, not a level.',
  binary: 'it is not a text file. Give a Tiled map, an LDtk project, a text level, or the JSON that Aseprite exports.',
  unknown: 'it is not a Tiled map, an LDtk project or an Aseprite export.',
} as const;

export interface Recognised {
  readonly format: LevelFormat | keyof typeof NOT_LEVELS;
  /** What XML or JSON holds. */
  readonly data: Readonly<Record<string, unknown>>;
}

/** Tells a file's format by what it holds. Its name counts only where that is damaged from the start. */
export function detectFormat(text: string, file: string): Recognised {
  if (text.slice(0, 1024).includes('\0')) return { format: 'binary', data: {} };
  const syntax = syntaxOf(text, file);
  if (!syntax) return { format: isMovingAiMap(text) ? 'moving-ai' : 'text', data: {} };
  const data = syntax === 'xml' ? fromXml(xmlIn(text, file)) : jsonIn(text, file);
  return isRecord(data) ? { format: formatOf(data), data } : { format: 'unknown', data: {} };
}

function formatOf(data: Readonly<Record<string, unknown>>): Recognised['format'] {
  const type = typeof data.type === 'string' ? data.type.toLowerCase() : undefined;
  if (type === 'tileset' || type === 'template' || type === 'world') return type;
  if (type === 'map' || ('tilewidth' in data && 'layers' in data)) return 'tiled';
  if ('defs' in data || 'jsonVersion' in data) return 'ldtk';
  if ('layerInstances' in data) return 'ldtk-level';
  if ('frames' in data) return 'aseprite';
  return 'tilewidth' in data ? 'tileset' : 'unknown';
}
