import { findMap, type MapLevel, readLevel } from 'foekit/formats';
import type { Level } from 'foekit/level';
import type { StartOptions } from 'foekit/world';
import { bytesOf } from './files.js';

/** A level in place of the scene's own, and what its objects become. */
export interface Staging extends Pick<StartOptions, 'spawn'> {
  readonly level?: Level;
  /** Where the level is one of several in a dropped project. */
  readonly project?: {
    readonly choices: MapLevel['choices'];
    readonly choice: string;
    read(choice: string): Promise<Level>;
  };
}

export function optionsOf({ level, spawn }: Staging): Pick<StartOptions, 'level' | 'spawn'> {
  return { level, spawn };
}

/** Reads a map that was dropped together with the files that it uses. */
export async function readDropped(files: readonly File[]): Promise<Staging> {
  const contents = await Promise.all(files.map(async (file) => [file.name, await bytesOf(file)]));
  const { map, read } = findMap(Object.fromEntries(contents));
  const level = await readLevel(map, read);
  const { choices } = level;
  const project = { choices, choice: choices[0], read: (choice: string) => readLevel(`${map}#${choice}`, read) };
  return { level, project: choices.length > 1 ? project : undefined };
}
