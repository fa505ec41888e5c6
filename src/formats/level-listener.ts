// Lets the playground learn of each map that is read, so that it can draw the map's art. The art is thus never a part of
// a level, and cannot reach a world, a save or a hash. Where nothing listens, as in the lab, no art is read at all.

import type { Level } from '../level/index.js';
import type { MapFacts } from './assemble.js';
import type { ReadFile } from './files.js';

/** A level that was read from a Tiled map or an LDtk project, and the way to read its files again. */
export interface LevelSource {
  readonly level: Level & MapFacts;
  readonly file: string;
  /** Which of the file's levels it is, from 0. */
  readonly index: number;
  readonly read: ReadFile;
}

const listeners = new Set<(source: LevelSource) => void>();

/** Calls `listener` for each map that is read from now on. Returns a function that stops this. */
export function onLevelRead(listener: (source: LevelSource) => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export function announceLevel(source: LevelSource): void {
  for (const listener of listeners) listener(source);
}
