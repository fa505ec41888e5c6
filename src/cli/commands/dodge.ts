import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { type Command, InvalidArgumentError } from 'commander';
import { type DodgeResult, dodge, dodgeReport } from '../../lab/index.js';
import type { DodgeCase } from '../../lab/internal.js';
import type { SceneSpec } from '../../world/internal.js';
import { describeDodge } from '../dodge-table.js';
import { EXIT } from '../failure.js';
import { withFileErrors, writeReplay, writeText } from '../files.js';
import { levelFileOf } from '../level-file.js';
import { loadScene } from '../load-scene.js';
import { collectNames, numberWhere, type SceneFlags, startOptions, withSceneOptions } from '../options.js';
import { redirectConsoleToStderr, print, printable } from '../output.js';
import { watchdogOption } from '../playtest/flags.js';
import { ProgressBar } from '../progress-bar.js';
import { checkReportFile } from '../report-file.js';
import { withWatchdog } from '../runners/sentry.js';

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
  const number = numberWhere('a number', Number.isFinite);
  const command = program.command('dodge').description('find out whether each attack can be escaped');
  withSceneOptions(command.argument('<scene>', 'a built-in name, or your file'))
    .option('--attack <name>', 'try only this attack (repeatable; default: all)', collectNames)
    .option('--reaction <s>', 'seconds before the hero may act (default: 0.25)', number)
    .option('--distances <a,b,…>', 'how far apart the two begin (default: 2,4,8,16)', parseDistances)
    .option('--without <control>', 'a control that the hero may not use (repeatable)', collectNames)
    .option('--budget <ticks>', 'how long one search may take (default: 1000000)', number)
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
  if (witnesses !== undefined) withFileErrors(witnesses, () => mkdirSync(witnesses, { recursive: true }));
  checkReportFile(report, [file, levelFileOf(flags.level)]);

  const start = await startOptions(scene, flags);
  const bar = new ProgressBar();
  const result = await withWatchdog(flags.watchdog, (heartbeat) =>
    // Only the format of the witnesses differs between a scene and a game.
    dodge(scene.withHeartbeat(heartbeat) as SceneSpec, {
      ...start,
      ...{ attacks: flags.attack, reaction, distances, without, budget },
      onProgress: ({ done, total, kind, attack, distance }) =>
        bar.say(`attack ${done + 1} of ${total}: ${printable(`${kind} › ${attack}`)} at ${distance}`),
    }),
  ).finally(() => bar.clear());

  const files = witnesses === undefined ? new Map<DodgeCase, string>() : writeWitnesses(result, witnesses, file);
  if (report !== undefined)
    writeText(report, dodgeReport(result, { source, witnessFile: (_, each) => files.get(each) ?? null }));
  const attacks = result.attacks.map((attack) => ({
    ...attack,
    cases: attack.cases.map((each) => ({ ...each, witness: files.get(each) ?? null })),
  }));
  print(json ? JSON.stringify({ ...result, attacks }) : describeDodge(result));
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
      // Names are the user's, and may hold what a file's name cannot, or differ only in case.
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
