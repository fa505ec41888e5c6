// What `playtest` and `tune` do around the fights: open a runner, show progress, handle Ctrl-C, and report failures.
import {
  type Batch,
  counted,
  distinctFailures,
  type FailedFight,
  type FightOptions,
  type PlaytestSettings,
  type Runner,
  rerunCommand,
  type Tally,
} from '../../lab/internal.js';
import { reportError } from '../errors.js';
import { loadScene } from '../load-scene.js';
import { startOptions } from '../options.js';
import { paintErrors, redirectConsoleToStderr } from '../output.js';
import { ProgressBar } from '../progress-bar.js';
import { fingerprintOf } from '../runners/fingerprint.js';
import { QueueRunner } from '../runners/queue.js';
import { connect } from '../runners/redis.js';
import type { OpenRunner, SceneWithLevel } from '../runners/runner.js';
import type { ThreadRunner } from '../runners/threads.js';
import type { FightFlags, ThreadFlags } from './flags.js';
import { Forecast } from './forecast.js';

/** The result of some work, and the signal or error that cut the work short, if any did. */
interface WorkResult<Result> {
  readonly result: Result;
  readonly stoppedBy?: { readonly signal: keyof typeof SIGNAL_EXIT_CODES } | { readonly error: unknown };
}

/** What a shell reports for a process that the signal has killed. */
const SIGNAL_EXIT_CODES = { SIGINT: 130, SIGTERM: 143 } as const;
const REPEATED_SIGNAL_MS = 500;
/** The user is warned if a run has more than this many seconds to go, once it has been timed for a few seconds. */
const LONG_RUN_SECONDS = 180;
const FORECAST_EVERY_MS = 4000;

export async function loadSceneWithLevel(source: string, flags: ThreadFlags): Promise<SceneWithLevel> {
  if (flags.json) redirectConsoleToStderr();
  const loaded = await loadScene(source);
  return { ...loaded, level: (await startOptions(loaded.scene, flags)).level };
}

/**
 * Calls `interrupt` on the first Ctrl-C or SIGTERM. A second one ends the process as usual. Returns a function that
 * stops listening.
 */
export function onInterrupt(interrupt: (signal: keyof typeof SIGNAL_EXIT_CODES) => void): () => void {
  const signals = Object.keys(SIGNAL_EXIT_CODES);
  const stopListening = (): void => {
    for (const signal of signals) process.off(signal, listener);
  };
  const listener = (signal: keyof typeof SIGNAL_EXIT_CODES): void => {
    // Under npx, one Ctrl-C comes twice: from the terminal, and passed on by npm.
    setTimeout(stopListening, REPEATED_SIGNAL_MS).unref();
    interrupt(signal);
  };
  for (const signal of signals) process.on(signal, listener);
  return stopListening;
}

/**
 * Gives `work` a runner and a progress bar. The fights that are finished are kept after Ctrl-C, and after the runner
 * fails.
 */
export async function withRunner<Result>(
  loaded: SceneWithLevel,
  flags: FightFlags,
  shape: { readonly bots: number; readonly isRepeated: boolean },
  work: (runner: Runner, options: FightOptions) => Promise<Result>,
): Promise<WorkResult<Result>> {
  const bar = new ProgressBar();
  const runner = await openRunner(loaded, flags, bar);
  const stop = new AbortController();
  const stopListening = onInterrupt((signal) => stop.abort({ signal }));
  let hasPlayed = false;
  const forecast = new Forecast(shape.bots, runner.threads);
  // A queue is for long runs, and has warnings of its own.
  const stopWatching = flags.redis === undefined ? warnIfLong(forecast, bar, shape.isRepeated) : undefined;
  const play = async (batch: Batch): Promise<Tally> => {
    forecast.sent(batch);
    try {
      const tally = await runner.play(batch);
      forecast.played(batch, tally);
      return tally;
    } catch (error) {
      if (hasPlayed) stop.abort({ error });
      throw error;
    }
  };
  try {
    const { seed, set, spawn, fights, seconds } = flags;
    const result = await work(
      { capacity: runner.capacity, play },
      {
        ...{ seed, set, spawn, fights, seconds, level: loaded.level },
        signal: stop.signal,
        onProgress(progress) {
          if (progress.done === 0) forecast.begin(progress.total);
          else hasPlayed = true;
          bar.show(progress, progress.done > 0 ? `${forecast} left` : undefined);
        },
      },
    );
    return { result, stoppedBy: stop.signal.reason };
  } finally {
    stopWatching?.();
    bar.clear();
    await runner.close();
    if (!stop.signal.aborted) stopListening();
  }
}

/**
 * Warns once if the run will be long. It uses a timer, because one fight can take minutes. Returns a function that
 * stops the timer.
 */
function warnIfLong(forecast: Forecast, bar: ProgressBar, isRepeated: boolean): () => void {
  const timer = setInterval(() => {
    if (forecast.secondsLeft < LONG_RUN_SECONDS) return;
    clearInterval(timer);
    bar.warn(
      `this will take ${forecast}${isRepeated ? ' for each value that is tried' : ' more'}. For less, give fewer --fights, ` +
        'fewer --seconds, or a simpler --bot. Ctrl-C prints what is finished.',
    );
  }, FORECAST_EVERY_MS);
  return () => clearInterval(timer);
}

/** Says why the work is not complete, and sets the exit status. */
export function reportStop({ stoppedBy }: WorkResult<unknown>): void {
  if (stoppedBy && 'error' in stoppedBy) process.exitCode = reportError(stoppedBy.error);
  else if (stoppedBy) process.exitCode = SIGNAL_EXIT_CODES[stoppedBy.signal];
}

/** Piscina is imported only here, so that other commands do not wait for it to load. */
export async function openThreads(loaded: SceneWithLevel, flags: ThreadFlags): Promise<ThreadRunner> {
  const threads = await import('../runners/threads.js');
  return new threads.ThreadRunner(loaded, flags);
}

async function openRunner(loaded: SceneWithLevel, flags: FightFlags, bar: ProgressBar): Promise<OpenRunner> {
  if (flags.redis === undefined) return openThreads(loaded, flags);
  const fingerprint = await fingerprintOf(loaded);
  return new QueueRunner(await connect(flags.redis, fingerprint), fingerprint, {
    wait: flags.wait,
    warn: (text) => bar.warn(text),
  });
}

const MAX_FAILURES_SHOWN = 5;

/**
 * Prints each distinct failure once, with its seeds. `failed` counts all the failed fights, including those that are
 * not listed.
 */
export function reportFailures(
  source: string,
  settings: Pick<PlaytestSettings, 'spawn' | 'level' | 'seconds'>,
  failures: readonly FailedFight[],
  failed: number,
): void {
  const shown = distinctFailures(failures).slice(0, MAX_FAILURES_SHOWN);
  const lines = shown.flatMap(({ first, otherSeeds }) => [
    `${paintErrors.red('error:')} seed ${first.seed}, ${first.bot} bot, tick ${first.tick}: ${first.message}`,
    ...(first.place ? [`  at ${first.place}`] : []),
    ...(otherSeeds.length > 0 ? [`  also with seed ${otherSeeds.join(', ')}`] : []),
    `  to see it: ${rerunCommand(source, settings, first)}`,
  ]);
  if (failed > 0) lines.push(`${counted(failed, 'fight')} failed. The figures are of the others.`);
  for (const line of lines) process.stderr.write(`${line}\n`);
}
