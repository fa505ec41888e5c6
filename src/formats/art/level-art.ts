// Reads the art of a level that has already been read, from the same files.

import { detectFormat } from '../detect.js';
import { MapFiles } from '../files.js';
import type { LevelSource } from '../level-listener.js';
import { readLdtkArt } from './ldtk.js';
import { readTiledArt } from './tiled.js';
import type { LevelArt } from './types.js';

export async function readLevelArt({ file, index, read }: LevelSource): Promise<LevelArt> {
  const files = new MapFiles(read);
  const source = await files.open(file);
  const { format, data } = detectFormat(source.text, file);
  return format === 'ldtk' ? readLdtkArt(data, index, source, files) : readTiledArt(data, source, files);
}
