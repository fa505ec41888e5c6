import { availableParallelism } from 'node:os';
import { type Command, InvalidArgumentError } from 'commander';
import type { StoredReplay } from '../../game/internal.js';
import { type DodgeResult, dodgeReport } from '../../lab/index.js';
import {
  type DodgeCase,
  type DodgeProgress,
  type DodgeRunner,
  describeDodgeCoverage,
  describePass,
  dodgeOn,
  runDodgeJob,
  seconds,
  tableFailures,
} from '../../lab/internal.js';
import { type Column, columns } from '../columns.js';
import { EXIT } from '../errors.js';
import { levelFileOf } from '../level-file.js';
import { type LoadedScene, loadScene } from '../load-scene.js';
import { anyNumber, collectNames, startOptions } from '../options.js';
import { paint, print, printable, redirectConsoleToStderr } from '../output.js';
import { checkReportFile, writeFile } from '../output-file.js';
import { type ThreadFlags, threadCommand } from '../playtest/flags.js';
import { ProgressBar } from '../progress-bar.js';
import { withWatchdog } from '../runners/watchdog.js';
import { deadlineAfter, signalAt, timeLimitOption } from '../time-limit.js';
import { WitnessFolder } from '../witness-folder.js';

interface DodgeFlags extends ThreadFlags {
  readonly attack?: readonly string[];
  readonly reaction?: number;
  readonly minWindow?: number;
  readonly distances?: readonly number[];
  readonly without?: readonly string[];
  readonly isolated?: boolean;
  readonly budget?: number;
  readonly timeLimit?: number;
  readonly witnesses?: string;
  readonly report?: string;
}

/** The file that each replay was written to. */
type WitnessFiles = ReadonlyMap<unknown, string>;

export function addDodge(program: Command): void {
  threadCommand(program, 'dodge', 'find out whether the hero can escape each attack, alone and in the real fight')
    .option('--isolated', 'judge only single attacks, and not the real fight')
    .option('--attack <name>', 'judge only this attack, by itself (repeatable; default: all)', collectNames)
    .option('--reaction <s>', 'seconds before the hero may act (default: 0.25)', anyNumber)
    .option('--min-window <s>', 'the narrowest timing window that an escape may have (default: 0.05)', anyNumber)
    .option('--distances <a,b,…>', 'how far apart the two begin (default: 2,4,8,16)', parseDistances)
    .option('--without <control>', 'a control that the hero may not use (repeatable)', collectNames)
    .option('--budget <ticks>', 'how long one search may take (default: 1000000)', anyNumber)
    .addOption(timeLimitOption())
    .option('--witnesses <folder>', 'write a replay of each escape and each failure')
    .option('--report <file>', 'write an HTML report')
    .action(run);
}

async function run(source: string, flags: DodgeFlags): Promise<void> {
  const { reaction, minWindow, distances, without, isolated, budget, witnesses, report, json } = flags;
  if (json) redirectConsoleToStderr();
  const loaded = await loadScene(source);
  const folder = witnesses === undefined ? undefined : new WitnessFolder(witnesses, loaded.file);
  checkReportFile(report, [loaded.file, levelFileOf(flags.level)]);

  const start = await startOptions(loaded.scene, flags);
  const deadline = deadlineAfter(flags.timeLimit);
  const bar = new ProgressBar({ whenPiped: true });
  bar.say('single attacks: watching the enemies');
  const runner = await openRunner(loaded, flags, deadline);
  const result = await dodgeOn(
    loaded.scene,
    {
      ...start,
      ...{ attacks: flags.attack, reaction, minWindow, distances, without, isolated, budget },
      signal: signalAt(deadline),
      onProgress: (progress) => bar.say(describeProgress(progress)),
    },
    runner,
  ).finally(() => {
    bar.clear();
    return runner.close();
  });

  const files = folder ? writeWitnesses(result, folder) : new Map<unknown, string>();
  const fileOf = (witness: unknown): string | null => files.get(witness) ?? null;
  if (report !== undefined)
    writeFile(
      report,
      dodgeReport(result, { source, witnessFile: (_, { witness }) => fileOf(witness), failureFile: fileOf }),
    );
  print(json ? JSON.stringify(withFiles(result, fileOf)) : await describeDodge(result, files));
  if (!result.ok) process.exitCode = EXIT.found;
}

/** Runs the jobs on worker threads, or on this thread if there is to be only one. */
async function openRunner(
  loaded: LoadedScene,
  { workers = availableParallelism(), watchdog }: DodgeFlags,
  deadline: bigint | undefined,
): Promise<DodgeRunner & { close(): Promise<void> }> {
  let turn: Promise<unknown> = Promise.resolve();
  const runHere: DodgeRunner['run'] = (job, hooks) => {
    const run = () => withWatchdog(watchdog, (beat) => runDodgeJob(loaded.scene.withHeartbeat(beat), job, hooks));
    const result = turn.then(run);
    turn = result;
    return result;
  };
  if (workers === 1) return { capacity: 1, run: runHere, close: async () => {} };
  const { ThreadRunner } = await import('../runners/threads.js');
  const threads = new ThreadRunner({ ...loaded, level: undefined }, { workers, watchdog });
  let isClosed = false;
  return {
    capacity: workers,
    // A job that throws or hangs on a thread is run again here, where the place in the user's code can be named.
    run(job, hooks) {
      if (job.type === 'table' && job.attack !== undefined)
        hooks.onCase?.({ kind: job.kind as string, attack: job.attack, distance: job.options.distances[0] });
      return threads
        .runDodgeJob(job, deadline)
        .catch((error) => (isClosed ? Promise.reject(error) : runHere(job, hooks)));
    },
    close: () => {
      isClosed = true;
      return threads.close();
    },
  };
}

function describeProgress({ done, total, playthroughs, kind, attack }: DodgeProgress): string {
  if (attack === '') return `the real fight: ${playthroughs.done} of ${playthroughs.total} playthroughs done`;
  return `single attacks: ${done} of ${total} done, judging ${printable(`${kind} › ${attack}`)}`;
}

function parseDistances(text: string): number[] {
  const distances = text.split(',').map((each) => (each.trim() === '' ? Number.NaN : Number(each)));
  if (distances.some(Number.isNaN)) throw new InvalidArgumentError('Give numbers with commas between, such as 2,4,8.');
  return [...new Set(distances)];
}

function writeWitnesses({ attacks, realFight }: DodgeResult, folder: WitnessFolder): WitnessFiles {
  const files = new Map<unknown, string>();
  const write = (replay: StoredReplay | null, names: string[], labels: (string | number)[]): void => {
    if (replay) files.set(replay, folder.write(replay, names, labels));
  };
  for (const { kind, name, hero, cases } of attacks) {
    for (const { witness, failureWitness, distance, cornered } of cases) {
      const labels = [...(hero === undefined ? [] : [`hero${hero}`]), distance, cornered ? 'cornered' : 'open'];
      write(witness, [kind, name], labels);
      write(failureWitness, [kind, name], [...labels, 'failure']);
    }
  }
  for (const [i, { witness, type }] of realFight?.failures.entries() ?? []) write(witness, [], ['fight', i + 1, type]);
  return files;
}

/** The result with the name of a file, or null, in place of each replay. */
function withFiles(result: DodgeResult, fileOf: (witness: unknown) => string | null): DodgeResult<string | null> {
  const { attacks, realFight } = result;
  return {
    ...result,
    attacks: attacks.map((attack) => ({
      ...attack,
      cases: attack.cases.map((each) => ({
        ...each,
        witness: fileOf(each.witness),
        failureWitness: fileOf(each.failureWitness),
      })),
    })),
    realFight: realFight && {
      ...realFight,
      failures: realFight.failures.map((failure) => ({ ...failure, witness: fileOf(failure.witness) })),
    },
  };
}

function cellOf(found: DodgeCase | undefined): string {
  if (!found) return paint.dim('–');
  const { verdict, latestReaction, widestWindow, narrow, rough } = found;
  const mark = rough ? '~' : '';
  if (verdict === 'safe') return paint.dim(verdict);
  if (verdict === 'escape')
    return (narrow ? paint.red : paint.green)(
      `${mark}${seconds(latestReaction as number)} [${widestWindow?.toFixed(2)}]`,
    );
  const needed = latestReaction === null ? '' : ` (${latestReaction.toFixed(2)})`;
  return (verdict === 'unknown' ? paint.yellow : paint.red)(mark + verdict + needed);
}

function legendOf(attacks: DodgeResult['attacks'], distances: number, isOwnGame: boolean): string[] {
  return [
    attacks.some(({ cases }) => cases.length < 2 * distances) &&
      `– not tried: ${isOwnGame ? 'the attack was not seen there' : 'the level has no room, or that distance was added for another attack'}`,
    attacks.some(({ cases }) => cases.some(({ rough }) => rough)) &&
      '~ from the random search, as the exact one had no answer',
  ].filter((line) => line !== false);
}

/** Formats a dodge analysis for the terminal: the table, the warnings, the failures, and last what was covered. */
async function describeDodge(result: DodgeResult, files: WitnessFiles): Promise<string> {
  const { scene, settings, attacks, realFight, notes, ok, complete } = result;
  const { distances, controls } = settings;
  const isOwnGame = settings.ticksPerSecond !== undefined;
  const heads: Column[] = [['attack'], ['hero'], ...distances.map((distance): Column => [`at ${distance}`, true])];
  const rows = attacks.flatMap(({ kind, name, hero, cases }) =>
    [false, true].map((cornered) => [
      cornered ? '' : `${kind} › ${name}`,
      `${hero === undefined ? '' : `${hero}, `}${cornered ? 'cornered' : 'open'}`,
      ...distances.map((distance) =>
        cellOf(cases.find((each) => each.distance === distance && each.cornered === cornered)),
      ),
    ]),
  );
  const failures = [
    ...tableFailures(result),
    ...(realFight?.failures ?? []).map(({ message, advice, witness }) =>
      [`the real fight. ${message}`, advice, ...(files.has(witness) ? [`Replay: ${files.get(witness)}`] : [])].join(
        '\n  ',
      ),
    ),
  ];
  const verdict = ok
    ? `${paint.green('passed:')} ${describePass(result)}`
    : complete
      ? `${paint.red('not passed:')} ${files.size === 0 ? 'add --witnesses DIR for a replay of each failure.' : 'the replays are in the --witnesses folder.'}`
      : `${paint.yellow('unfinished:')} the --time-limit ended the run, so it has not passed.`;
  return [
    `${paint.bold(scene)}: the latest reaction that escapes [and the widest window], with ${controls.join(', ') || 'no controls'}`,
    ...(rows.length > 0
      ? [[await columns(heads, rows), ...legendOf(attacks, distances.length, isOwnGame).map(paint.dim)].join('\n')]
      : []),
    [
      ...notes.map(({ where, message }) => `${paint.yellow('warning:')} ${where}: ${message}`),
      ...failures.map((failure) => `${paint.red('failed:')} ${failure}`),
      `${verdict} ${describeDodgeCoverage(result)}`,
    ].join('\n'),
  ].join('\n\n');
}
