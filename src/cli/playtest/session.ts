import type { Batch, FightOptions, Runner, Tally } from '../../lab/internal.js';
import { reportError } from '../failure.js';
import { loadScene } from '../load-scene.js';
import { startOptions } from '../options.js';
import { keepOutputForJson } from '../output.js';
import { fingerprintOf } from '../runners/fingerprint.js';
import { QueueRunner } from '../runners/queue.js';
import { connect } from '../runners/redis.js';
import type { OpenRunner, Subject } from '../runners/runner.js';
import type { ThreadRunner } from '../runners/threads.js';
import type { FightFlags, ThreadFlags } from './flags.js';
import { ProgressBar } from './progress-bar.js';

/** What came of some work, and what cut it short, if anything did. */
export interface Ending<Result> {
  readonly result: Result;
  readonly cutBy?: { readonly signal: keyof typeof STATUS_AFTER } | { readonly error: unknown };
}

/** What a shell reports for a process that the signal has killed. */
const STATUS_AFTER = { SIGINT: 130, SIGTERM: 143 } as const;
const ECHO_MS = 500;

export async function loadSubject(source: string, flags: ThreadFlags): Promise<Subject> {
  if (flags.json) keepOutputForJson();
  const loaded = await loadScene(source);
  return { ...loaded, level: (await startOptions(loaded.scene, flags)).level };
}

/** Calls back on the first Ctrl-C or SIGTERM. A second ends the process as usual. Returns the way to stop listening. */
export function onInterrupt(interrupt: (signal: keyof typeof STATUS_AFTER) => void): () => void {
  const signals = Object.keys(STATUS_AFTER);
  const stopListening = (): void => {
    for (const signal of signals) process.off(signal, listener);
  };
  const listener = (signal: keyof typeof STATUS_AFTER): void => {
    // Under npx, one Ctrl-C comes twice: from the terminal, and passed on by npm.
    setTimeout(stopListening, ECHO_MS).unref();
    interrupt(signal);
  };
  for (const signal of signals) process.on(signal, listener);
  return stopListening;
}

/** Gives `work` a runner and a progress bar. Neither Ctrl-C nor a runner's failure loses what is finished. */
export async function withRunner<Result>(
  subject: Subject,
  flags: FightFlags,
  work: (runner: Runner, options: FightOptions) => Promise<Result>,
): Promise<Ending<Result>> {
  const bar = new ProgressBar();
  const runner = await openRunner(subject, flags, bar);
  const stop = new AbortController();
  const stopListening = onInterrupt((signal) => stop.abort({ signal }));
  let hasPlayed = false;
  const play = (batch: Batch): Promise<Tally> =>
    runner.play(batch).catch((error) => {
      if (hasPlayed) stop.abort({ error });
      throw error;
    });
  try {
    const { seed, set, spawn, fights, seconds } = flags;
    const result = await work(
      { capacity: runner.capacity, play },
      {
        ...{ seed, set, spawn, fights, seconds, level: subject.level },
        signal: stop.signal,
        onProgress(progress) {
          hasPlayed = true;
          bar.show(progress);
        },
      },
    );
    return { result, cutBy: stop.signal.reason };
  } finally {
    bar.clear();
    await runner.close();
    if (!stop.signal.aborted) stopListening();
  }
}

/** Says why the work is not complete, and sets the exit status. */
export function reportStop({ cutBy }: Ending<unknown>): void {
  if (cutBy && 'error' in cutBy) process.exitCode = reportError(cutBy.error);
  else if (cutBy) process.exitCode = STATUS_AFTER[cutBy.signal];
}

/** Piscina is imported only here, so that other commands do not wait for it to load. */
export async function openThreads(subject: Subject, flags: ThreadFlags): Promise<ThreadRunner> {
  const threads = await import('../runners/threads.js');
  return new threads.ThreadRunner(subject, flags);
}

async function openRunner(subject: Subject, flags: FightFlags, bar: ProgressBar): Promise<OpenRunner> {
  if (flags.redis === undefined) return openThreads(subject, flags);
  const fingerprint = await fingerprintOf(subject);
  return new QueueRunner(await connect(flags.redis), fingerprint, { wait: flags.wait, warn: (text) => bar.warn(text) });
}
