import type { Tally } from '../../lab/internal.js';
import { differenceOf, type Fingerprint } from './fingerprint.js';
import { Presence } from './presence.js';
import { ignore, type JobData, type RedisConnection, queueName } from './redis.js';
import type { OpenRunner } from './runner.js';

export interface ServeOptions {
  readonly warn: (text: string) => void;
  readonly onPlayed: (fights: number) => void;
}

/** Fights are on other threads, so a lock is renewed in time however slow they are. A dead worker's jobs move on after this. */
const LOCK_MS = 4000;
const WORKER_RETRY_MS = 1000;

/** Plays a scene's jobs on a runner. Returns the way to stop, which first finishes the jobs in hand if they are quick. */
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
    // The run does that. Looking writes keys, and an idle worker should leave none.
    skipStalledCheck: true,
    runRetryDelay: WORKER_RETRY_MS,
  });
  // These are breaks in the connection, and jobs that their run has since withdrawn.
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
