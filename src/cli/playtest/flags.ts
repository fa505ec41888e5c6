// The flags that `playtest`, `tune` and `worker` share.
import { type Command, InvalidArgumentError } from 'commander';
import { PLAYTEST_DEFAULTS, PLAYTEST_LIMITS, type TunableRange } from '../../lab/internal.js';
import { DAY_SECONDS, type SceneFlags, sceneCommand, secondsIn, watchdogOption, wholeUpTo } from '../options.js';

export interface ThreadFlags extends SceneFlags {
  readonly workers?: number;
  readonly watchdog: number;
  readonly redis?: string;
  readonly json?: boolean;
}

export interface FightFlags extends ThreadFlags {
  readonly fights: number;
  readonly seconds: number;
  readonly wait: number;
}

/** One `--vary` flag: a tunable with a range, or with a list of values that are still text. */
export type VaryFlag = TunableRange | { readonly name: string; readonly values: readonly string[] };

const MAX_THREADS = 256;
const DEFAULT_WAIT = 60;

/** Adds a command that takes a scene and plays it on threads. */
export function threadCommand(program: Command, name: string, description: string): Command {
  return sceneCommand(program, name, description)
    .option('--workers <n>', 'how many threads (default: one for each core)', wholeUpTo(MAX_THREADS))
    .addOption(watchdogOption())
    .option('--json', 'print the result as JSON');
}

/** Adds a command that plays many fights, on threads or through Redis. */
export function fightCommand(program: Command, name: string, description: string, fightsAreFor: string): Command {
  const { fights, seconds } = PLAYTEST_DEFAULTS;
  const [timeLimit, waitLimit] = [secondsIn(0.1, PLAYTEST_LIMITS.seconds), secondsIn(1, DAY_SECONDS)];
  return threadCommand(program, name, description)
    .option('--fights <n>', `how many for ${fightsAreFor}`, wholeUpTo(PLAYTEST_LIMITS.fights), fights)
    .option('--seconds <s>', 'the game time after which a fight is a timeout', timeLimit, seconds)
    .option('--redis <url>', 'hand the fights to "foekit worker" processes')
    .option('--wait <s>', 'with --redis, give up after this long with no worker', waitLimit, DEFAULT_WAIT);
}

/** Reads `LO..HI`. */
export function parseRange(text: string): [low: number, high: number] | undefined {
  const ends = text.split('..').map((end) => (end.trim() === '' ? Number.NaN : Number(end)));
  return ends.length === 2 && ends.every(Number.isFinite) && !text.includes('...') ? [ends[0], ends[1]] : undefined;
}

/** Reads `name=LO..HI`, `name=LO..HI:STEP` or `name=A,B,C`. A value that is itself a list goes in square brackets. */
export function collectVaried(text: string, earlier: readonly VaryFlag[] = []): VaryFlag[] {
  const [, name, given] = /^\s*([^=]+?)\s*=\s*(.+)$/.exec(text) ?? [];
  const wrong = new InvalidArgumentError('Give name=LO..HI, name=LO..HI:STEP or name=A,B,C.');
  if (!name) throw wrong;
  if (earlier.some((each) => each.name === name)) throw new InvalidArgumentError(`${name} is varied already.`);
  if (!given.includes('..'))
    return [...earlier, { name, values: given.split(/,(?![^[]*\])/).map((value) => value.trim()) }];
  const [range, step, ...rest] = given.split(':');
  const ends = parseRange(range);
  if (!ends || rest.length > 0 || (step !== undefined && !(Number(step) > 0))) throw wrong;
  return [...earlier, { name, low: ends[0], high: ends[1], step: step === undefined ? undefined : Number(step) }];
}
