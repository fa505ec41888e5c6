import { availableParallelism } from 'node:os';
import { Piscina } from 'piscina';
import { refuse } from '../../core/index.js';
import type { AbandonedFight, Batch, DodgeJob, DodgeJobResult, Tally } from '../../lab/internal.js';
import { reportError } from '../errors.js';
import { createHeartbeatCounters, isOpenToDebugger, SLOT, stallMessage, watchHeartbeat } from './heartbeat.js';
import type { OpenRunner, SceneWithLevel } from './runner.js';
import type { ThreadData, ThreadTask } from './thread.js';

export interface ThreadOptions {
  /** How many threads to start. The default is one for each core. */
  readonly workers?: number;
  /** The seconds that one tick may take. */
  readonly watchdog: number;
}

/** Each thread has one batch to play and one waiting, so that it is never idle between batches. */
const BATCHES_PER_THREAD = 2;

/** Plays on worker threads. A thread that is stuck in a tick is replaced, and only that fight is lost. */
export class ThreadRunner implements OpenRunner {
  readonly threads: number;
  readonly capacity: number;
  private readonly nameOrFile: string;
  private readonly pool: Piscina<ThreadTask, unknown>;
  private isClosed = false;

  constructor({ scene, file, code, level }: SceneWithLevel, { workers, watchdog }: ThreadOptions) {
    this.threads = workers ?? availableParallelism();
    this.capacity = this.threads * BATCHES_PER_THREAD;
    this.nameOrFile = file ?? scene.name;
    this.pool = new Piscina({
      filename: new URL('./thread-start.cjs', import.meta.url).href,
      minThreads: this.threads,
      maxThreads: this.threads,
      // A thread that waits in Atomics does not pass on what its scene has logged.
      atomics: 'disabled',
      workerData: { nameOrFile: this.nameOrFile, code, level, watchdog } satisfies ThreadData,
    });
    this.pool.on('error', reportError);
  }

  async play(batch: Batch, abandoned?: AbandonedFight): Promise<Tally> {
    const task = { batch, counters: createHeartbeatCounters(), abandoned };
    const { counters } = task;
    const lostFight = (message: string): AbandonedFight => ({
      seed: counters[SLOT.seed],
      tick: counters[SLOT.tick],
      message,
      place: null,
    });
    const abort = new AbortController();
    // The thread is not asked where it is stuck, because using the inspector on a thread that is being ended can hang
    // or crash Node.
    const stopWatching = watchHeartbeat(counters, () => {
      if (!isOpenToDebugger()) abort.abort(lostFight(stallMessage('a tick did not end', counters[SLOT.limit])));
    });
    try {
      return (await this.pool.run(task, { signal: abort.signal }).finally(stopWatching)) as Tally;
    } catch (error) {
      const hasBegun = counters[SLOT.fights] > 0;
      if (!hasBegun && abort.signal.aborted)
        refuse('hook', this.nameOrFile, stallMessage('it did not load on a worker thread', counters[SLOT.limit]));
      if (this.isClosed || !hasBegun) throw error;
      // The results of the batch's earlier fights were lost with the thread, so those fights are played again.
      return this.play(batch, abort.signal.reason ?? lostFight(`it ended its thread: ${(error as Error).message}`));
    }
  }

  /** Runs one job of `dodge`, which stops at the deadline. It fails if the job throws, or is stuck in a tick. */
  runDodgeJob(job: DodgeJob, deadline: bigint | undefined): Promise<DodgeJobResult> {
    const counters = createHeartbeatCounters();
    const abort = new AbortController();
    const stopWatching = watchHeartbeat(counters, () => {
      if (!isOpenToDebugger()) abort.abort();
    });
    const result = this.pool.run({ job, counters, deadline }, { signal: abort.signal });
    return result.finally(stopWatching) as Promise<DodgeJobResult>;
  }

  close(): Promise<void> {
    this.isClosed = true;
    return this.pool.destroy();
  }
}
