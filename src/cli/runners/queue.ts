// Both ends of the BullMQ queue: `QueueRunner` hands batches out, and `serveQueue` plays them in `foekit worker`.
import type { Queue, QueueEvents, Worker } from 'bullmq';
import { foekitError } from '../../core/index.js';
import type { Batch, Tally } from '../../lab/internal.js';
import { differenceOf, type Fingerprint } from './fingerprint.js';
import { ignore, type JobData, Presence, queueName, type RedisConnection } from './redis.js';
import type { OpenRunner } from './runner.js';

interface QueueOptions {
  /** How many seconds to wait while there is no worker, or no Redis, before giving up. */
  readonly wait: number;
  readonly warn: (text: string) => void;
}

interface Pending {
  readonly batch: Batch;
  readonly resolve: (tally: Tally) => void;
  readonly reject: (error: unknown) => void;
  /** In seconds. */
  age: number;
}

const JOBS_IN_FLIGHT = 512;
/** BullMQ writes four events for each job. */
const EVENTS_KEPT = JOBS_IN_FLIGHT * 8;
const WARN_AFTER_SECONDS = 2;
const REENQUEUE_SECONDS = 10;
const STALL_CHECK_MS = 1000;
/** A job fails after this many workers have died while playing it, as the job is probably what kills them. */
const MAX_STALLS = 10;

/** Hands batches to `foekit worker` processes. A batch may be played twice, but it is counted only once. */
export class QueueRunner implements OpenRunner {
  readonly capacity = JOBS_IN_FLIGHT;
  private readonly queue: Queue<JobData, Tally>;
  private readonly events: QueueEvents;
  /** A BullMQ worker that takes no jobs, and only puts the jobs of dead workers back in the queue. */
  private readonly stallChecker: Worker;
  private readonly presence: Presence;
  private readonly timer = setInterval(() => this.eachSecond(), 1000);
  private readonly pending = new Map<string, Pending>();
  private jobs = 0;
  private secondsWithoutWorker = 0;

  constructor(
    private readonly redis: RedisConnection,
    private readonly fingerprint: Fingerprint,
    private readonly options: QueueOptions,
  ) {
    const { bullmq, client: connection } = redis;
    const name = queueName(fingerprint);
    this.presence = new Presence(redis, 'run', fingerprint);
    this.queue = new bullmq.Queue(name, {
      connection,
      defaultJobOptions: { removeOnComplete: true, removeOnFail: true },
      streams: { events: { maxLen: EVENTS_KEPT } },
    });
    // Events are read from the start of the stream, or a job that finished before this had connected would be missed.
    this.events = new bullmq.QueueEvents(name, { connection, lastEventId: '0-0' });
    this.stallChecker = new bullmq.Worker(name, null, {
      connection,
      stalledInterval: STALL_CHECK_MS,
      maxStalledCount: MAX_STALLS,
    });
    this.stallChecker.on('error', ignore).startStalledCheckTimer().catch(ignore);
    this.queue.on('error', ignore);
    this.events.on('error', ignore);
    this.events.on('completed', ({ jobId, returnvalue }) => this.take(jobId)?.resolve(returnvalue as unknown as Tally));
    this.events.on('failed', ({ jobId, failedReason }) =>
      this.take(jobId)?.reject(foekitError('hook', redis.address, `a worker could not play a job: ${failedReason}`)),
    );
    // A run that was killed while it was cleaning up leaves the queue paused.
    this.queue.resume().catch(ignore);
  }

  play(batch: Batch): Promise<Tally> {
    const id = `${this.presence.id}-${this.jobs++}`;
    return new Promise((resolve, reject) => {
      this.pending.set(id, { batch, resolve, reject, age: 0 });
      this.enqueue(id, batch);
    });
  }

  async close(): Promise<void> {
    const { redis, queue, events, stallChecker, presence, fingerprint } = this;
    const isShared = presence.peers('run').some(({ hash }) => hash === fingerprint.hash);
    clearInterval(this.timer);
    presence.close();
    await redis.close(async () => {
      if (redis.client.status !== 'ready') return;
      await Promise.all([events.close(), stallChecker.close(true)]);
      if (isShared) await Promise.all([...this.pending.keys()].map((id) => queue.remove(id)));
      else await queue.obliterate({ force: true });
    });
    // Without Redis these promises may never settle, but the calls do stop their timers.
    for (const closing of [events.close(), stallChecker.close(true), queue.close()]) closing.catch(ignore);
  }

  /** It is safe to add a job twice, because BullMQ ignores a job whose id it still has. */
  private enqueue(jobId: string, batch: Batch): void {
    this.queue.add('fights', { hash: this.fingerprint.hash, batch }, { jobId }).catch((error) => {
      this.take(jobId)?.reject(foekitError('argument', this.redis.address, `Redis refused a job: ${error.message}`));
    });
  }

  private take(id: string): Pending | undefined {
    const pending = this.pending.get(id);
    this.pending.delete(id);
    if (pending) this.secondsWithoutWorker = 0;
    return pending;
  }

  private eachSecond(): void {
    const { redis, presence, fingerprint, options } = this;
    const isConnected = redis.client.status === 'ready';
    // Jobs are added again now and then, because a job or its result is lost if Redis restarts or another run deletes
    // the queue.
    for (const [id, pending] of this.pending)
      if (isConnected && ++pending.age % REENQUEUE_SECONDS === 0) this.enqueue(id, pending.batch);

    const hasWorker = presence.peers('worker').some(({ hash }) => hash === fingerprint.hash);
    this.secondsWithoutWorker = hasWorker && isConnected ? 0 : this.secondsWithoutWorker + 1;
    const trouble = isConnected ? this.explainMissingWorkers() : 'the connection to Redis is lost.';
    if (this.secondsWithoutWorker >= options.wait) {
      const error = foekitError('argument', redis.address, `${trouble} Gave up after ${options.wait} s; see --wait.`);
      for (const { reject } of this.pending.values()) reject(error);
    } else if (this.secondsWithoutWorker === WARN_AFTER_SECONDS) {
      options.warn(`${redis.address}: ${trouble} Waiting up to ${options.wait} s.`);
    }
  }

  private explainMissingWorkers(): string {
    const differences = new Set(this.presence.peers('worker').map((peer) => differenceOf(peer, this.fingerprint)));
    const refusals = [...differences].map((difference) => ` A worker refuses them, as it has ${difference}.`).join('');
    return `no worker is taking jobs.${refusals} Start one with the same scene: foekit worker <scene> --redis <url>.`;
  }
}

interface ServeOptions {
  readonly warn: (text: string) => void;
  readonly onPlayed: (fights: number) => void;
}

/**
 * A dead worker's jobs go to other workers after this long. Fights run on other threads, so a live worker renews its
 * locks in time however slow they are.
 */
const LOCK_MS = 4000;
const WORKER_RETRY_MS = 1000;

/**
 * Plays a scene's jobs on a runner. Returns a function that stops it, after finishing the current jobs if they are
 * quick.
 */
export async function serveQueue(
  redis: RedisConnection,
  fingerprint: Fingerprint,
  runner: OpenRunner,
  { warn, onPlayed }: ServeOptions,
): Promise<() => Promise<void>> {
  const { bullmq, client, address } = redis;
  const play = async ({ data }: { data: JobData }): Promise<Tally> => {
    if (data.hash !== fingerprint.hash) throw new Error('it is for another scene.');
    const tally = await runner.play(data.batch);
    onPlayed(tally.played);
    return tally;
  };
  const worker = new bullmq.Worker<JobData, Tally>(queueName(fingerprint), play, {
    connection: client,
    concurrency: runner.capacity,
    lockDuration: LOCK_MS,
    // The `QueueRunner` checks for stalled jobs. The check writes keys, and an idle worker should leave none in Redis.
    skipStalledCheck: true,
    runRetryDelay: WORKER_RETRY_MS,
  });
  // These errors are breaks in the connection, and jobs that their run has since withdrawn.
  worker.on('error', ignore);
  worker.on('failed', (_, error) => warn(`a job failed: ${error.message}`));
  let isConnected = true;
  client.on('reconnecting', () => {
    if (isConnected) warn(`${address}: the connection to Redis is lost. Trying again until it is back.`);
    isConnected = false;
  });
  client.on('ready', () => {
    isConnected = true;
  });

  const presence = new Presence(redis, 'worker', fingerprint, (peer) => {
    if (peer.role === 'run' && peer.hash !== fingerprint.hash)
      warn(`refusing the jobs of a run that has ${differenceOf(peer, fingerprint)}. They stay for other workers.`);
  });
  await worker.waitUntilReady();
  return async () => {
    presence.close();
    await redis.close(() => worker.close(!isConnected));
  };
}
