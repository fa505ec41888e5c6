import { join } from 'node:path';
import { type Command, InvalidArgumentError } from 'commander';
import { type DodgeResult, dodge, dodgeReport } from '../../lab/index.js';
import { type DodgeCase, isUnfair } from '../../lab/internal.js';
import type { SceneSpec } from '../../world/internal.js';
import { type Column, columns } from '../columns.js';
import { EXIT } from '../errors.js';
import { levelFileOf } from '../level-file.js';
import { loadScene } from '../load-scene.js';
import { anyNumber, collectNames, type SceneFlags, sceneCommand, startOptions, watchdogOption } from '../options.js';
import { paint, print, printable, redirectConsoleToStderr } from '../output.js';
import { checkReportFile, prepareOutputFolder, writeFile, writeReplay } from '../output-file.js';
import { ProgressBar } from '../progress-bar.js';
import { withWatchdog } from '../runners/watchdog.js';

interface DodgeFlags extends SceneFlags {
  readonly attack?: readonly string[];
  readonly reaction?: number;
  readonly distances?: readonly number[];
  readonly without?: readonly string[];
  readonly budget?: number;
  readonly watchdog: number;
  readonly witnesses?: string;
  readonly report?: string;
  readonly json?: boolean;
}

export function addDodge(program: Command): void {
  sceneCommand(program, 'dodge', 'find out whether each attack can be escaped')
    .option('--attack <name>', 'try only this attack (repeatable; default: all)', collectNames)
    .option('--reaction <s>', 'seconds before the hero may act (default: 0.25)', anyNumber)
    .option('--distances <a,b,…>', 'how far apart the two begin (default: 2,4,8,16)', parseDistances)
    .option('--without <control>', 'a control that the hero may not use (repeatable)', collectNames)
    .option('--budget <ticks>', 'how long one search may take (default: 1000000)', anyNumber)
    .option('--witnesses <folder>', 'write a replay of each escape')
    .option('--report <file>', 'write an HTML report')
    .addOption(watchdogOption())
    .option('--json', 'print the result as JSON')
    .action(run);
}

async function run(source: string, flags: DodgeFlags): Promise<void> {
  const { reaction, distances, without, budget, witnesses, report, json } = flags;
  if (json) redirectConsoleToStderr();
  const { scene, file } = await loadScene(source);
  if (witnesses !== undefined) prepareOutputFolder(witnesses);
  checkReportFile(report, [file, levelFileOf(flags.level)]);

  const start = await startOptions(scene, flags);
  const bar = new ProgressBar();
  const result = await withWatchdog(flags.watchdog, (heartbeat) =>
    // The cast is safe for a user's game too, because only the format of the witnesses differs.
    dodge(scene.withHeartbeat(heartbeat) as SceneSpec, {
      ...start,
      ...{ attacks: flags.attack, reaction, distances, without, budget },
      onProgress: ({ done, total, kind, attack, distance }) =>
        bar.say(`attack ${done + 1} of ${total}: ${printable(`${kind} › ${attack}`)} at ${distance}`),
    }),
  ).finally(() => bar.clear());

  const files = witnesses === undefined ? new Map<DodgeCase, string>() : writeWitnesses(result, witnesses, file);
  if (report !== undefined)
    writeFile(report, dodgeReport(result, { source, witnessFile: (_, each) => files.get(each) ?? null }));
  const attacks = result.attacks.map((attack) => ({
    ...attack,
    cases: attack.cases.map((each) => ({ ...each, witness: files.get(each) ?? null })),
  }));
  print(json ? JSON.stringify({ ...result, attacks }) : await describeDodge(result));
  if (!result.ok) process.exitCode = EXIT.found;
}

function parseDistances(text: string): number[] {
  const distances = text.split(',').map((each) => (each.trim() === '' ? Number.NaN : Number(each)));
  if (distances.some(Number.isNaN)) throw new InvalidArgumentError('Give numbers with commas between, such as 2,4,8.');
  return [...new Set(distances)];
}

function writeWitnesses(
  { attacks }: DodgeResult,
  folder: string,
  sceneFile: string | undefined,
): Map<DodgeCase, string> {
  const files = new Map<DodgeCase, string>();
  const taken = new Set<string>();
  for (const { kind, name, cases } of attacks) {
    for (const each of cases) {
      if (!each.witness) continue;
      // The user's names may hold characters that a file's name cannot, or may differ only in case.
      const words = [kind, name].map((word) => word.replace(/[^\p{L}\p{N}]+/gu, '_').slice(0, 40));
      let stem = [...words, each.distance, each.cornered ? 'cornered' : 'open'].join('-');
      while (taken.has(stem.toLowerCase())) stem += '_';
      taken.add(stem.toLowerCase());
      files.set(each, join(folder, `${stem}.replay.json`));
      writeReplay(files.get(each) as string, each.witness, sceneFile);
    }
  }
  return files;
}

const EASIER_ADVICE = 'Give it a longer telegraph, or less reach or speed.';

function seconds(value: number): string {
  return `${value.toFixed(2)} s`;
}

function cellOf(found: DodgeCase | undefined): string {
  if (!found) return paint.dim('–');
  const { verdict, latestReaction, rough } = found;
  const mark = rough ? '~' : '';
  if (verdict === 'safe') return paint.dim(verdict);
  if (verdict === 'escape') return paint.green(mark + seconds(latestReaction as number));
  const needed = latestReaction === null ? '' : ` (${latestReaction.toFixed(2)})`;
  return (verdict === 'unknown' ? paint.yellow : paint.red)(mark + verdict + needed);
}

function legendOf(attacks: DodgeResult['attacks'], distances: number, isOwnGame: boolean): string[] {
  return [
    attacks.some(({ cases }) => cases.length < 2 * distances) &&
      `– not tried: ${isOwnGame ? 'the attack was not seen there' : 'the level has no room, or that distance was added for another attack'}`,
    attacks.some(({ cases }) => cases.some(({ rough }) => rough)) &&
      '~ searched in coarse steps, as the exact search ran out of its --budget',
  ].filter((line) => line !== false);
}

/** Formats a dodge analysis for the terminal: a table of verdicts, then the warnings, and then whether it passed. */
async function describeDodge({ scene, settings, attacks, notes, ok }: DodgeResult): Promise<string> {
  const { reaction, distances, controls } = settings;
  const isOwnGame = settings.ticksPerSecond !== undefined;
  const heads: Column[] = [['attack'], ['hero'], ...distances.map((distance): Column => [`at ${distance}`, true])];
  const rows = attacks.flatMap(({ kind, name, cases }) =>
    [false, true].map((cornered) => [
      cornered ? '' : `${kind} › ${name}`,
      cornered ? 'cornered' : 'open',
      ...distances.map((distance) =>
        cellOf(cases.find((each) => each.distance === distance && each.cornered === cornered)),
      ),
    ]),
  );
  const failures = attacks.flatMap(({ kind, name, cases }) => {
    const line = (fits: (each: DodgeCase) => boolean, problem: string, advice: string): string[] => {
      const at = new Set(cases.filter(fits).map(({ distance }) => distance));
      return at.size === 0
        ? []
        : [`${paint.red('failed:')} ${kind} › ${name} ${problem} at ${[...at].join(', ')}. ${advice}`];
    };
    return [
      ...line(isUnfair, 'cannot be escaped', EASIER_ADVICE),
      ...line(({ verdict, rough }) => verdict === 'unknown' && rough, 'most likely cannot be escaped', EASIER_ADVICE),
      ...line(
        ({ verdict, rough }) => verdict === 'unknown' && !rough,
        'has no escape that the search found',
        'Raise --budget to be sure.',
      ),
      ...(cases.length === 0
        ? [
            `${paint.red('failed:')} ${kind} › ${name} could not be tried.${isOwnGame ? '' : ' Give other --distances, or a roomier --level.'}`,
          ]
        : []),
    ];
  });
  if (!ok && attacks.length === 0) failures.push(`${paint.red('failed:')} no attack could be judged.`);
  const covered = isOwnGame ? 'every attack that was seen, in the situations that were tried,' : 'every attack';
  const verdict =
    ok && attacks.length > 0
      ? [`${paint.green('passed:')} ${covered} can be escaped after ${seconds(reaction)}.`]
      : failures;
  return [
    `${paint.bold(scene)}: the latest reaction that escapes, with ${controls.join(', ') || 'no controls'}`,
    ...(rows.length > 0
      ? [[await columns(heads, rows), ...legendOf(attacks, distances.length, isOwnGame).map(paint.dim)].join('\n')]
      : []),
    [...notes.map(({ where, message }) => `${paint.yellow('warning:')} ${where}: ${message}`), ...verdict].join('\n'),
  ].join('\n\n');
}
