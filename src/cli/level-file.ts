// Loads a level from the disk, with the flags that say how to read a map.
import { existsSync, readdirSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { Command } from 'commander';
import { type LevelOptions, type MapLevel, type ReadFile, readLevel } from '../formats/index.js';
import { checkFileSize, decodeText, NAME_RULES, parseAddress } from '../formats/internal.js';
import type { Note } from '../level/index.js';
import { readBytes, withFileErrors } from './files.js';
import { printable } from './output.js';

export type RuleFlags = Omit<LevelOptions, 'tile'>;

const MAX_PATH_LENGTH = 4096;

export const LEVEL_FILE_HELP =
  'a Tiled map, an LDtk project (FILE#NAME chooses a level), a text level or a Moving AI map';

export function withRuleOptions(command: Command): Command {
  const add = (name: string, names: readonly string[] = []): string[] => [...names, name];
  return command
    .option('--solid <name>', "the map's layer, property, tile class or value that is solid (repeatable)", add)
    .option('--one-way <name>', 'likewise, for one-way platforms (repeatable)', add)
    .option('--ladder <name>', 'likewise, for ladders, or "none" (repeatable)', add)
    .option('--hazard <name>', 'likewise, for tiles that hurt, or "none" (repeatable)', add)
    .option('--empty <name>', 'likewise, for what is plain open ground, to turn a guess off (repeatable)', add)
    .option('--room <name>', "keep one part of the map: a rectangle object's name, or COLUMN,ROW,WIDTH,HEIGHT")
    .option(
      '--place <actor>',
      'add "enemy", "hero" or a kind at a free place, or at a tile as in hero=3,12 (repeatable)',
      add,
    );
}

export function loadLevel(file: string, flags: RuleFlags): Promise<MapLevel> {
  return readLevel(file, diskReader(), givenRules(flags));
}

/** Returns those of a command's flags that say how to read a map, and that the user gave. */
export function givenRules(flags: RuleFlags): RuleFlags {
  const keys = [...NAME_RULES, 'room', 'place'] as const;
  return Object.fromEntries(keys.flatMap((key) => (flags[key] === undefined ? [] : [[key, flags[key]]])));
}

/** Reads a level, and returns the text of each file that this took, by the path that was asked for. */
export async function filesOfLevel(address: string): Promise<Map<string, string>> {
  const texts = new Map<string, string>();
  const fromDisk = diskReader();
  await readLevel(address, async (path) => {
    const content = texts.get(path) ?? (await fromDisk(path));
    if (content !== undefined) texts.set(path, typeof content === 'string' ? content : decodeText(content));
    return texts.get(path);
  });
  return texts;
}

/** The file's part of a level's address, without any `#name`. */
export function levelFileOf(level: string | undefined): string | undefined {
  return level && parseAddress(level).file;
}

/**
 * Makes a function that reads a map's files. The first file is the one that the user gave, which may be a pipe. Later
 * files are named by the map, and must be ordinary files.
 */
export function diskReader(): ReadFile {
  let isFirst = true;
  return (path) => {
    const isGiven = isFirst;
    isFirst = false;
    const file = isGiven ? path : findIgnoringCase(path);
    if (file === undefined) return undefined;
    const stats = withFileErrors(file, () => statSync(file));
    checkFileSize(stats.size, file);
    return isGiven || stats.isFile() ? readBytes(file) : undefined;
  };
}

/** A map that was made on Windows or a Mac may spell its paths in another case than the disk has. */
export function findIgnoringCase(path: string): string | undefined {
  if (existsSync(path)) return path;
  const folder = dirname(path) === path || path.length > MAX_PATH_LENGTH ? undefined : findIgnoringCase(dirname(path));
  if (folder === undefined || !statSync(folder).isDirectory()) return undefined;
  const keyOf = (name: string): string => name.normalize().toLowerCase();
  const name = withFileErrors(folder, () => readdirSync(folder))
    .sort()
    .find((each) => keyOf(each) === keyOf(basename(path)));
  return name && join(folder, name);
}

/** Says on standard error what was left out of a level. */
export function printLevelNotes(level: string, notes: readonly Note[], ...hints: string[]): void {
  if (notes.length + hints.length === 0) return;
  const lines = [`note: ${level}`, ...[...notes.map(({ message }) => message), ...hints].map((line) => `  ${line}`)];
  process.stderr.write(`${printable(lines.join('\n'))}\n`);
}

/** A hint for a user who gave a project of several levels without choosing one. */
export function levelChoiceHint(given: string, { choices }: MapLevel): string[] {
  const { file, level } = parseAddress(given);
  return choices.length > 1 && level === undefined
    ? [`This is the first of ${choices.length} levels. Choose another as ${file}#${choices[1]}.`]
    : [];
}
