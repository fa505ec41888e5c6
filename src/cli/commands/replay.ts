import type { Command } from 'commander';
import { table } from '../columns.js';
import { EXIT, withFileInErrors } from '../errors.js';
import { readJson } from '../files.js';
import { loadScene, sceneOfReplay } from '../load-scene.js';
import { watchdogOption } from '../options.js';
import { describeEnd, paint, print, redirectConsoleToStderr } from '../output.js';
import { withWatchdog } from '../runners/watchdog.js';

interface ReplayFlags {
  readonly scene?: string;
  readonly watchdog: number;
  readonly json?: boolean;
}

export function addReplay(program: Command): void {
  program
    .command('replay')
    .description('play a recording and check its hashes')
    .argument('<file>', 'from "run --record", or from the playground')
    .option('--scene <scene>', "the scene's file, if it is not where the recording says")
    .addOption(watchdogOption())
    .option('--json', 'print the result as JSON')
    .action(replay);
}

async function replay(file: string, flags: ReplayFlags): Promise<void> {
  if (flags.json) redirectConsoleToStderr();
  const data = readJson(file);
  const { scene } = flags.scene === undefined ? await sceneOfReplay(data, file) : await loadScene(flags.scene);
  const result = await withFileInErrors(file, () =>
    withWatchdog(flags.watchdog, (heartbeat) => scene.withHeartbeat(heartbeat).playReplay(data)),
  );
  const { ok, ticks, hash, outcome, hitsTaken, divergence } = result;
  if (!ok) process.exitCode = EXIT.found;
  if (flags.json) {
    print(JSON.stringify({ ...result, outcome: outcome ?? 'timeout', divergence: divergence ?? null }));
    return;
  }
  const verdict = divergence
    ? `${paint.red(`differs at tick ${divergence.tick}`)}: ${divergence.reason}`
    : paint.green('every hash agrees');
  print(
    await table([
      ['replay', verdict],
      ['outcome', describeEnd(outcome, ticks, scene.ticksPerSecond)],
      ['hits taken', String(hitsTaken)],
      ['hash', hash],
    ]),
  );
}
