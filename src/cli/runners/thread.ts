// What each worker thread of a `ThreadRunner` runs.
import { workerData } from 'piscina';
import type { GameSpec } from '../../game/internal.js';
import {
  type AbandonedFight,
  type Batch,
  type DodgeJob,
  type DodgeJobResult,
  playBatch,
  runDodgeJob,
  type Tally,
} from '../../lab/internal.js';
import type { Level } from '../../level/index.js';
import { findUserCodeLocation } from '../errors.js';
import { importFile, loadScene } from '../load-scene.js';
import { redirectConsoleToStderr } from '../output.js';
import { signalAt } from '../time-limit.js';
import { SLOT, setLimit } from './heartbeat.js';
import { loadSeconds } from './watchdog.js';

export interface ThreadData {
  readonly nameOrFile: string;
  readonly code: string | undefined;
  readonly level: Level | undefined;
  /** The seconds that one tick may take. */
  readonly watchdog: number;
}

export type ThreadTask = BatchTask | DodgeTask;

interface DodgeTask {
  readonly job: DodgeJob;
  readonly counters: Float64Array;
  readonly deadline: bigint | undefined;
}

interface BatchTask {
  readonly batch: Batch;
  readonly counters: Float64Array;
  readonly abandoned: AbandonedFight | undefined;
}

/** A thread returns the fights that it has played after this long, so that progress shows and Ctrl-C loses little. */
const SLICE_MS = 250;

const { nameOrFile, code, level, watchdog } = workerData as ThreadData;
let scene: GameSpec | undefined;

process.setSourceMapsEnabled(true);
Error.stackTraceLimit = 50;
redirectConsoleToStderr();

export async function run(task: ThreadTask): Promise<Tally | DodgeJobResult> {
  setLimit(task.counters, loadSeconds(watchdog));
  scene ??= code
    ? ((await importFile(nameOrFile, code)).module.default as GameSpec)
    : (await loadScene(nameOrFile)).scene;
  return 'job' in task ? judge(scene, task) : play(scene, task);
}

function judge(game: GameSpec, { job, counters, deadline }: DodgeTask): Promise<DodgeJobResult> {
  const watched = game.withHeartbeat(() => {
    counters[SLOT.limit] = watchdog;
    counters[SLOT.beats]++;
  });
  return runDodgeJob(watched, job, { signal: signalAt(deadline) });
}

async function play(game: GameSpec, { batch, counters, abandoned }: BatchTask): Promise<Tally> {
  const started = performance.now();
  const onTick = (tick: number): void => {
    counters[SLOT.tick] = tick;
    counters[SLOT.beats]++;
  };
  const tally = await playBatch(
    game.withHeartbeat((_, tick) => onTick(tick)),
    batch,
    {
      level,
      abandoned,
      onFight(seed) {
        counters[SLOT.seed] = seed;
        onTick(0);
        counters[SLOT.limit] = watchdog;
        counters[SLOT.fights]++;
      },
      // The batch must go on as far as an abandoned fight, or that fight would be scheduled again and would hang again.
      shouldStop: () => !abandoned && performance.now() - started > SLICE_MS,
      locate: findUserCodeLocation,
    },
  );
  return { ...tally, ms: performance.now() - started };
}
