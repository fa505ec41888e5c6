import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Command } from 'commander';
import { isRecord, refuse, show } from '../../core/index.js';
import { scenes } from '../../scenes/index.js';
import { playReplay, type Scene } from '../../world/index.js';
import { blamingFile, EXIT } from '../failure.js';
import { readJson } from '../files.js';
import { loadScene } from '../load-scene.js';
import { describeEnd, keepOutputForJson, paint, print, table } from '../output.js';

interface ReplayFlags {
  readonly scene?: string;
  readonly json?: boolean;
}

export function addReplay(program: Command): void {
  program
    .command('replay')
    .description('play a recording and check its hashes')
    .argument('<file>', 'from "run --record", or from the playground')
    .option('--scene <scene>', "the scene's file, if it is not where the recording says")
    .option('--json', 'print the result as JSON')
    .action(replay);
}

async function replay(file: string, flags: ReplayFlags): Promise<void> {
  if (flags.json) keepOutputForJson();
  const data = readJson(file);
  const scene = flags.scene === undefined ? await sceneOf(data, file) : (await loadScene(flags.scene)).scene;
  const result = await blamingFile(file, () => playReplay(scene, data));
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
    table([
      ['replay', verdict],
      ['outcome', describeEnd(outcome, ticks)],
      ['hits taken', String(hitsTaken)],
      ['hash', hash],
    ]),
  );
}

async function sceneOf(data: unknown, file: string): Promise<Scene> {
  if (!isRecord(data) || data.format !== 'foekit-replay') {
    const isSave = isRecord(data) && data.format === 'foekit-save';
    refuse(
      'save',
      file,
      isSave
        ? 'this is a save, not a replay. Open it with "foekit run <scene> --resume".'
        : 'this is not a foekit replay.',
    );
  }
  const { source, scene: name } = data;
  // A download from the playground is seldom next to its scene, so the working folder is tried too.
  const path = typeof source === 'string' ? [join(dirname(file), source), source].find(existsSync) : undefined;
  const scene = path
    ? (await loadScene(path)).scene
    : source === undefined && scenes.find((each) => each.name === name);
  return (
    scene || refuse('save', file, `its scene, ${show(source ?? name)}, was not found. Say where it is with --scene.`)
  );
}
