import { type Command, InvalidArgumentError } from 'commander';
import { parseLevel } from '../level/index.js';
import type { StartOptions } from '../world/index.js';
import { readText } from './files.js';

type Pairs = Readonly<Record<string, string>>;

export interface SceneFlags {
  readonly seed?: number;
  readonly level?: string;
  readonly spawn?: Pairs;
  readonly set?: Pairs;
}

/** Adds the options that every command with a scene takes. */
export function withSceneOptions(command: Command): Command {
  return command
    .option(
      '--seed <n>',
      'the seed of every random choice (default: 1)',
      numberWhere('a whole number', Number.isSafeInteger),
    )
    .option('--level <file>', "a text level, in place of the scene's own")
    .option('--spawn <type=kind>', "which kind a level's spawns of that type become (repeatable)", addPair)
    .option('--set <name=value>', 'change a tunable, such as hero.health=20 (repeatable)', addPair);
}

export function startOptions({ seed, level, spawn, set }: SceneFlags): StartOptions {
  return { seed, spawn, set, level: level === undefined ? undefined : parseLevel(readText(level), level) };
}

export function numberWhere(wanted: string, holds: (value: number) => boolean): (text: string) => number {
  return (text) => {
    if (text.trim() === '' || !holds(Number(text))) throw new InvalidArgumentError(`Give ${wanted}.`);
    return Number(text);
  };
}

function addPair(text: string, pairs: Pairs = {}): Pairs {
  const at = text.indexOf('=');
  if (at < 1) throw new InvalidArgumentError('Give a name, then "=", then a value.');
  return { ...pairs, [text.slice(0, at).trim()]: text.slice(at + 1).trim() };
}
