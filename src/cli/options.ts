// The flags that several commands share, and the functions that parse their values.
import { type Command, InvalidArgumentError, Option } from 'commander';
import { refuse, unknownName } from '../core/index.js';
import type { MapLevel } from '../formats/index.js';
import { BUILT_IN_BOTS, type GameSpec } from '../game/internal.js';
import type { Level } from '../level/index.js';
import type { StartOptions } from '../world/index.js';
import { asPlayed } from '../world/internal.js';
import {
  givenRules,
  LEVEL_FILE_HELP,
  levelChoiceHint,
  loadLevel,
  printLevelNotes,
  type RuleFlags,
  withRuleOptions,
} from './level-file.js';
import { isScene } from './load-scene.js';

type Pairs = Readonly<Record<string, string>>;

export interface SceneFlags extends RuleFlags {
  readonly seed?: number;
  readonly level?: string;
  readonly spawn?: Pairs;
  readonly set?: Pairs;
}

/** Adds a command whose argument is a scene or a game, with the options that say how the scene starts. */
export function sceneCommand(program: Command, name: string, description: string): Command {
  const command = program.command(name).description(description);
  return withSceneOptions(command.argument('<scene>', 'a built-in name, or your file'));
}

/** Adds the options that every command with a scene takes. */
export function withSceneOptions(command: Command): Command {
  const seed = numberWhere('a whole number', Number.isSafeInteger);
  command
    .option('--seed <n>', 'the seed of every random choice (default: 1)', seed)
    .option('--level <file>', `in place of the scene's own: ${LEVEL_FILE_HELP}`);
  return withRuleOptions(command)
    .option(
      '--spawn <type=kind>',
      "which kind a level's letters, or objects of that type, name or layer, become (repeatable)",
      collectPair,
    )
    .option('--set <name=value>', 'change a tunable, such as hero.health=20 (repeatable)', collectPair);
}

export async function loadLevelFlag(flags: SceneFlags): Promise<MapLevel | undefined> {
  if (flags.level !== undefined) return loadLevel(flags.level, flags);
  if (flags.solid || flags.oneWay)
    refuse('argument', '--solid and --one-way', 'they are rules for a map. Give it with --level.');
  if (flags.ladder || flags.hazard || flags.empty)
    refuse('argument', '--ladder, --hazard and --empty', 'they are rules for a map. Give it with --level.');
  if (flags.room !== undefined || flags.place)
    refuse('argument', '--room and --place', 'they change a map. Give it with --level.');
  return undefined;
}

/**
 * Turns the flags into the options that start a scene. It reads the level, and prints a note on what the scene will
 * leave out of it.
 */
export async function startOptions(scene: GameSpec, flags: SceneFlags): Promise<StartOptions> {
  const { seed, spawn, set } = flags;
  if (!isScene(scene)) {
    refuseLevel(scene, flags);
    return { seed, set };
  }
  const level = await loadLevelFlag(flags);
  const given = level ?? scene.givenLevel;
  if (given?.notes || spawn) {
    let played: Level | undefined = given;
    try {
      played = asPlayed(scene, given, { seed, spawn, set });
    } finally {
      // The notes are printed even if the level cannot be played, because what was left out is often the reason.
      const hints = level ? levelChoiceHint(flags.level as string, level) : [];
      if (played) printLevelNotes(played.name, played.notes ?? [], ...hints);
    }
  }
  return { seed, spawn, set, level };
}

/**
 * Handles `--spawn` in a command that spawns no actors. An unknown kind is still an error, and otherwise a note says
 * that the flag does nothing.
 */
export function ignoreSpawnFlag(scene: GameSpec, flags: SceneFlags, reason: string): void {
  const { spawn } = flags;
  if (!isScene(scene)) refuseLevel(scene, flags);
  if (!spawn || !isScene(scene)) return;
  const { kindsByName, physics } = scene;
  const kinds = [...kindsByName.keys(), ...(physics?.spawnables({}) ?? []).map(({ kind }) => kind)];
  for (const kind of Object.values(spawn))
    if (!kinds.includes(kind)) refuse('argument', '--spawn', unknownName('kind', kind, kinds));
  process.stderr.write(`note: --spawn does nothing here, as ${reason}.\n`);
}

function refuseLevel({ name }: GameSpec, flags: SceneFlags): void {
  const { level, spawn } = flags;
  const [flag] = Object.entries({ level, spawn, ...givenRules(flags) }).find(([, value]) => value !== undefined) ?? [];
  const advice = 'Declare a tunable that chooses the level, and give it with --set.';
  if (flag)
    refuse(
      'argument',
      `--${flag === 'oneWay' ? 'one-way' : flag}`,
      `${name} is a game of your own, which loads its own levels. ${advice}`,
    );
}

/** The list of bots in the help text of `--bot`. */
export const BOT_NAMES_HELP = `${BUILT_IN_BOTS.join(', ')}, or one that the scene declares; a+b gives each hero his own`;

/**
 * Makes a parser for a flag whose value is a number that passes a test. `wanted` describes such numbers in the error.
 */
export function numberWhere(wanted: string, holds: (value: number) => boolean): (text: string) => number {
  return (text) => {
    if (text.trim() === '' || !holds(Number(text))) throw new InvalidArgumentError(`Give ${wanted}.`);
    return Number(text);
  };
}

/** Parses a flag that can be repeated, and that also takes several names separated by commas. */
export function collectNames(text: string, names: readonly string[] = []): string[] {
  return [...names, ...text.split(',').map((name) => name.trim())];
}

function collectPair(text: string, pairs: Pairs = {}): Pairs {
  const at = text.indexOf('=');
  if (at < 1) throw new InvalidArgumentError('Give a name, then "=", then a value.');
  return { ...pairs, [text.slice(0, at).trim()]: text.slice(at + 1).trim() };
}

export const DAY_SECONDS = 86_400;

const DEFAULT_WATCHDOG = 5;

export function watchdogOption(): Option {
  return new Option('--watchdog <s>', 'give up when one tick takes this long, or loading takes five times as long')
    .argParser(secondsIn(0.1, DAY_SECONDS))
    .default(DEFAULT_WATCHDOG);
}

export function wholeUpTo(max: number): (text: string) => number {
  const isValid = (value: number): boolean => Number.isInteger(value) && value >= 1 && value <= max;
  return numberWhere(`a whole number from 1 to ${max}`, isValid);
}

export const anyNumber = numberWhere('a number', Number.isFinite);

export function secondsIn(min: number, max: number): (text: string) => number {
  return numberWhere(`a number from ${min} to ${max}`, (value) => value >= min && value <= max);
}
