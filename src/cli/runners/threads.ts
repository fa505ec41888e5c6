import { availableParallelism } from 'node:os';
import { Piscina } from 'piscina';
import type { Abandoned, Batch, Tally } from '../../lab/internal.js';
import { reportError } from '../failure.js';
import { newPulse, PULSE } from './pulse.js';
import type { OpenRunner, Subject } from './runner.js';
import type { Task, ThreadData } from './thread.js';
import { stallMessage, watch } from './watchdog.js';

export interface ThreadOptions {
  /** How many threads. */
  readonly workers?: number;
  /** The seconds that one tick may take. */
  readonly watchdog: number;
}

/** One to play and one that waits, so that no thread stands idle between batches. */
const BATCHES_A_THREAD = 2;

/** Plays on worker threads. A thread that is stuck in a tick is replaced, and only that fight is lost. */
export class ThreadRunner implements OpenRunner {
  readonly threads: number;
  readonly capacity: number;
  private readonly patience: number;
  private readonly pool: Piscina<Task, Tally>;
  private isClosed = false;

  constructor({ scene, file, code, level }: Subject, { workers, watchdog }: ThreadOptions) {
    this.threads = workers ?? availableParallelism();
    this.capacity = this.threads * BATCHES_A_THREAD;
    this.patience = watchdog;
    this.pool = new Piscina({
      filename: new URL('./thread-start.cjs', import.meta.url).href,
      minThreads: this.threads,
      maxThreads: this.threads,
      // A thread that waits in Atomics does not pass on what its scene has logged.
      atomics: 'disabled',
      workerData: { nameOrFile: file ?? scene.name, code, level } satisfies ThreadData,
    });
    this.pool.on('error', reportError);
  }

  async play(batch: Batch, abandoned?: Abandoned): Promise<Tally> {
    const task = { batch, pulse: newPulse(), abandoned };
    const { pulse } = task;
    const lostFight = (message: string): Abandoned => ({
      seed: pulse[PULSE.seed],
      tick: pulse[PULSE.tick],
      message,
      place: null,
    });
    const leash = new AbortController();
    // The thread is not asked where it is: the inspector, on a thread that is being ended, can hang or crash Node.
    const stopWatching = watch(pulse, this.patience, () => leash.abort(lostFight(stallMessage(this.patience))));
    try {
      return await this.pool.run(task, { signal: leash.signal }).finally(stopWatching);
    } catch (error) {
      if (this.isClosed || pulse[PULSE.beats] === 0) throw error;
      // The fights before that one went with the thread, so they are played again.
      return this.play(batch, leash.signal.reason ?? lostFight(`it ended its thread: ${(error as Error).message}`));
    }
  }

  close(): Promise<void> {
    this.isClosed = true;
    return this.pool.destroy();
  }
}
