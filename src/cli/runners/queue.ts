// Both ends of the BullMQ queue: `QueueRunner` hands batches out, and `serveQueue` plays them in `foekit worker`.
import type { Queue, QueueEvents, Worker } from 'bullmq';
import { foekitError } from '../../core/index.js';
import type { Batch, Tally } from '../../lab/internal.js';
import { differenceOf, type Fingerprint } from './fingerprint.js';
import { HealthCheck, ignore, type JobData, Presence, type RedisConnection } from './redis.js';
import { connectionProblem, refusalIn } from './redis-errors.js';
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
  private readonly health: HealthCheck;
  private readonly timer = setInterval(() => this.eachSecond(), 1000);
  private readonly pending = new Map<string, Pending>();
  private jobs = 0;
  /** How long there has been no worker, or no working Redis. */
  private secondsInTrouble = 0;
  private lastWarning: string | undefined;
  /** Once the run has been given up, every batch fails with this error. */
  private failure: Error | undefined;

  constructor(
    private readonly redis: RedisConnection,
    private readonly fingerprint: Fingerprint,
    private readonly options: QueueOptions,
  ) {
    const { bullmq, queueName: name, queueOptions } = redis;
    const onError = (error: Error): void => this.giveUpIfRefused(error);
    this.health = new HealthCheck(redis);
    this.presence = new Presence(redis, 'run', fingerprint, onError);
    this.queue = new bullmq.Queue(name, {
      ...queueOptions,
      defaultJobOptions: { removeOnComplete: true, removeOnFail: true },
      streams: { events: { maxLen: EVENTS_KEPT } },
    });
    // Events are read from the start of the stream, or a job that finished before this had connected would be missed.
    this.events = new bullmq.QueueEvents(name, { ...queueOptions, lastEventId: '0-0' });
    this.stallChecker = new bullmq.Worker(name, null, {
      ...queueOptions,
      stalledInterval: STALL_CHECK_MS,
      maxStalledCount: MAX_STALLS,
    });
    this.stallChecker.on('error', onError).startStalledCheckTimer().catch(onError);
    this.queue.on('error', onError);
    this.events.on('error', onError);
    this.events.on('completed', ({ jobId, returnvalue }) => this.take(jobId)?.resolve(returnvalue as unknown as Tally));
    this.events.on('failed', ({ jobId, failedReason }) =>
      this.take(jobId)?.reject(foekitError('hook', redis.address, `a worker could not play a job: ${failedReason}`)),
    );
    // A run that was killed while it was cleaning up leaves the queue paused.
    this.queue.resume().catch(onError);
  }

  play(batch: Batch): Promise<Tally> {
    if (this.failure) return Promise.reject(this.failure);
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
      if (refusalIn(error)) this.giveUpIfRefused(error);
      else this.giveUp(`Redis refused a job: ${error.message}`);
    });
  }

  /** Any other error is a break in the connection, or a state that passes. `eachSecond` gives those a time limit. */
  private giveUpIfRefused(error: Error): void {
    const refusal = refusalIn(error);
    if (refusal && refusal.kind !== 'temporary') this.giveUp(refusal.reason);
  }

  private giveUp(reason: string): void {
    this.failure ??= foekitError('argument', this.redis.address, reason);
    for (const { reject } of this.pending.values()) reject(this.failure);
  }

  private take(id: string): Pending | undefined {
    const pending = this.pending.get(id);
    this.pending.delete(id);
    if (pending) this.secondsInTrouble = 0;
    return pending;
  }

  private eachSecond(): void {
    const { redis, presence, fingerprint, options } = this;
    const redisProblem = this.health.check()?.reason;
    // Jobs are added again now and then, because a job or its result is lost if Redis restarts or another run deletes
    // the queue.
    for (const [id, pending] of this.pending)
      if (!redisProblem && ++pending.age % REENQUEUE_SECONDS === 0) this.enqueue(id, pending.batch);

    const hasWorker = presence.peers('worker').some(({ hash }) => hash === fingerprint.hash);
    if (hasWorker && !redisProblem) {
      this.secondsInTrouble = 0;
      this.lastWarning = undefined;
      return;
    }
    const trouble = redisProblem ?? this.explainMissingWorkers();
    if (++this.secondsInTrouble >= options.wait) {
      this.giveUp(`${trouble} Gave up after ${options.wait} s; see --wait.`);
    } else if (this.secondsInTrouble >= WARN_AFTER_SECONDS && trouble !== this.lastWarning) {
      this.lastWarning = trouble;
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
  /** Called if Redis refuses something that the worker cannot do without. */
  readonly onFailure: (error: Error) => void;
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
export function serveQueue(
  redis: RedisConnection,
  fingerprint: Fingerprint,
  runner: OpenRunner,
  { warn, onPlayed, onFailure }: ServeOptions,
): () => Promise<void> {
  const { bullmq, client, address, queueName, queueOptions } = redis;
  const play = async ({ data }: { data: JobData }): Promise<Tally> => {
    if (data.hash !== fingerprint.hash) throw new Error('it is for another scene.');
    const tally = await runner.play(data.batch);
    onPlayed(tally.played);
    return tally;
  };
  const worker = new bullmq.Worker<JobData, Tally>(queueName, play, {
    ...queueOptions,
    concurrency: runner.capacity,
    lockDuration: LOCK_MS,
    // The `QueueRunner` checks for stalled jobs. The check writes keys, and an idle worker should leave none in Redis.
    skipStalledCheck: true,
    runRetryDelay: WORKER_RETRY_MS,
  });
  // An error that is not a refusal is a break in the connection, or a job that its run has since withdrawn.
  const onError = (error: Error): void => {
    const refusal = refusalIn(error);
    if (refusal?.kind === 'setup') onFailure(foekitError('argument', address, refusal.reason));
  };
  worker.on('error', onError);
  worker.on('failed', (_, error) => warn(`a job failed: ${error.message}`));
  const health = new HealthCheck(redis);
  let problem: string | undefined;
  const checkHealth = (): void => {
    const found = health.check();
    if (found?.kind === 'setup') onFailure(foekitError('argument', address, found.reason));
    else if (found && found.reason !== problem) warn(`${address}: ${found.reason} Trying again until it is back.`);
    problem = found?.reason;
  };
  const timer = setInterval(checkHealth, 1000);
  client.on('reconnecting', checkHealth);

  const presence = new Presence(redis, 'worker', fingerprint, onError, (peer) => {
    if (peer.role === 'run' && peer.hash !== fingerprint.hash)
      warn(`refusing the jobs of a run that has ${differenceOf(peer, fingerprint)}. They stay for other workers.`);
  });
  worker
    .waitUntilReady()
    .catch((error) => onFailure(foekitError('argument', address, connectionProblem(error, false))));
  return async () => {
    clearInterval(timer);
    presence.close();
    await redis.close(() => worker.close(problem !== undefined));
  };
}
