// Connects to Redis without ever printing its password, and lets runs and workers on one Redis discover each other.
import { randomUUID } from 'node:crypto';
import { createRequire } from 'node:module';
import { isIP } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import type { QueueBaseOptions } from 'bullmq';
import type { Redis } from 'ioredis';
import { isRecord, refuse } from '../../core/index.js';
import type { Batch } from '../../lab/internal.js';
import type { Fingerprint } from './fingerprint.js';
import { CONNECT_SECONDS, connectionProblem, type Refusal, refusalIn } from './redis-errors.js';

/** All that a job holds. */
export interface JobData {
  readonly hash: string;
  readonly batch: Batch;
}

/** An open connection. The client and its duplicates reconnect after a break, until the connection is closed. */
export interface RedisConnection {
  readonly bullmq: typeof import('bullmq');
  readonly client: Redis;
  /** The URL without its password. */
  readonly address: string;
  readonly queueName: string;
  /** The options that every BullMQ object on this connection needs. */
  readonly queueOptions: QueueBaseOptions;
  /** Runs `cleanUp` and then disconnects. It waits only a few seconds for `cleanUp`, because Redis may be gone. */
  close(cleanUp: () => Promise<unknown>): Promise<void>;
}

const CONNECT_MS = CONNECT_SECONDS * 1000;
const RETRY_MS = 250;
const CLEAN_UP_MS = 3000;

/** The oldest versions of the optional packages that the queue works with. */
const OLDEST_VERSIONS = { bullmq: '5.0', ioredis: '5.0' } as const;

/**
 * Connects to Redis, and makes sure that the queue can be written there. In a cluster, the whole queue is kept on one
 * node, and this connects to that node.
 */
export async function connect(url: string, { hash }: Fingerprint): Promise<RedisConnection> {
  const address = addressOf(url);
  const [bullmq, Client] = await importQueuePackages();
  const { protocol, hostname } = new URL(url);
  const usesTls = protocol === 'rediss:';
  let isOpen = false;
  let client = new Client(url, {
    lazyConnect: true,
    connectTimeout: CONNECT_MS,
    disconnectTimeout: RETRY_MS,
    // The ready check uses INFO, which a user may be denied. `tryWriting` takes its place.
    enableReadyCheck: false,
    // BullMQ needs commands to wait until a lost connection is back.
    maxRetriesPerRequest: null,
    retryStrategy: () => (isOpen ? RETRY_MS : null),
    // Node sends no server name unless it is told to, and hosted services route by that name. An IP address is no name.
    ...(usesTls && { tls: isIP(hostname.replace(/^\[|]$/g, '')) ? {} : { servername: hostname } }),
  });
  // Each version of each scene has a queue of its own, so that a worker never holds a job that it cannot play.
  let queueName = `foekit-${hash}`;
  // The first error says what is wrong. The promise may only say that the connection is closed.
  let firstError: Error | undefined;
  const open = async (): Promise<void> => {
    client.on('error', (error) => {
      firstError ??= error;
    });
    await client.connect();
  };
  const prepare = async (): Promise<{ skipVersionCheck: boolean }> => {
    await open();
    await tryWriting(client, queueName).catch(async (error: Error) => {
      if (!error.message.startsWith('CROSSSLOT')) throw error;
      // A cluster keeps keys together if their names have the same part in braces.
      queueName = `foekit-{${hash}}`;
      await tryWriting(client, queueName).catch(async (redirection: Error) => {
        const [, host, port] = /^MOVED \d+ (.*):(\d+)$/.exec(redirection.message) ?? [];
        if (!port) throw redirection;
        client.disconnect();
        client = client.duplicate({ host: host || client.options.host, port: Number(port) });
        await open();
        await tryWriting(client, queueName);
      });
    });
    await client.publish(presenceChannel(client), '');
    // BullMQ reads the server's version with INFO, and works without it if it is told not to ask.
    return { skipVersionCheck: (await client.info('server').catch(ignore)) === undefined };
  };
  const prepared = await withTimeout(
    CONNECT_MS,
    prepare().catch((error: Error) => {
      firstError ??= error;
    }),
  );
  if (!prepared || firstError) {
    const problem = connectionProblem(firstError, usesTls);
    client.disconnect();
    refuse('argument', address, problem);
  }
  isOpen = true;
  // BullMQ gives up for good on a lazy duplicate whose first attempt fails. One that connects by itself keeps trying.
  client.options.lazyConnect = false;
  return {
    bullmq,
    client,
    address,
    queueName,
    queueOptions: { connection: client, ...prepared },
    async close(cleanUp) {
      await withTimeout(CLEAN_UP_MS, cleanUp());
      isOpen = false;
      client.disconnect();
    },
  };
}

/**
 * Writes a key of the queue and deletes it again, from a script as BullMQ does. It names two keys, so that a cluster
 * refuses it just as it would refuse BullMQ's scripts.
 */
function tryWriting(client: Redis, queueName: string): Promise<unknown> {
  const script = "redis.call('SET', KEYS[1], 1, 'PX', 1000) return redis.call('DEL', KEYS[1], KEYS[2])";
  return client.eval(script, 2, `bull:${queueName}:probe1`, `bull:${queueName}:probe2`);
}

/** Redis counts as not answering once this many checks in a row have found the same write still unanswered. */
const UNANSWERED_CHECKS = 2;

/** Finds out whether Redis still takes writes. An open connection does not show that, as the server may be paused. */
export class HealthCheck {
  /** How many checks have found the latest write unanswered. It is undefined once that write has its answer. */
  private unansweredChecks: number | undefined;
  private refusal: Refusal | undefined;

  constructor(private readonly redis: RedisConnection) {
    // This hears why a reconnection is refused, as when the password has been changed.
    redis.client.on('error', (error) => {
      this.refusal = refusalIn(error);
    });
  }

  /** Call this once a second. It says what is wrong with Redis, if anything is. */
  check(): Refusal | undefined {
    const { client, queueName } = this.redis;
    if (client.status !== 'ready') {
      const isRefused = this.refusal?.kind === 'setup';
      return {
        kind: 'temporary',
        reason: `the connection to Redis is lost${isRefused ? `: ${this.refusal?.reason}` : '.'}`,
      };
    }
    if (this.unansweredChecks === undefined) {
      this.unansweredChecks = 0;
      tryWriting(client, queueName)
        .then(() => undefined, refusalIn)
        .then((refusal) => {
          this.refusal = refusal;
          this.unansweredChecks = undefined;
        });
    } else if (++this.unansweredChecks >= UNANSWERED_CHECKS) {
      return { kind: 'temporary', reason: 'Redis does not answer. It may be paused, overloaded or cut off.' };
    }
    return this.refusal;
  }
}

/** Returns undefined if the work fails, or takes longer than `ms`. */
function withTimeout<T>(ms: number, work: Promise<T>): Promise<T | undefined> {
  const done = new AbortController();
  return Promise.race([work, sleep(ms, undefined, { signal: done.signal })])
    .catch(() => undefined)
    .finally(() => done.abort());
}

/**
 * A handler for errors that the program recovers from by itself, such as those of a connection that is reconnecting.
 */
export function ignore(): void {}

function addressOf(url: string): string {
  const parsed = /^rediss?:\/\//.test(url) && URL.canParse(url) ? new URL(url) : undefined;
  const isPlain = parsed?.hostname && /^\/?\d*$/.test(parsed.pathname) && !parsed.hash && !parsed.search.includes('@');
  if (isPlain && decodes(url)) return `${parsed.protocol}//${parsed.host}${parsed.pathname}`;
  // The URL is not repeated in the message, because any part of it may be a password.
  return refuse(
    'argument',
    '--redis',
    'give a URL such as redis://127.0.0.1:6379 or rediss://user:password@host:6380/0, with any odd character in the password percent-encoded.',
  );
}

function decodes(text: string): boolean {
  try {
    decodeURIComponent(text);
    return true;
  } catch {
    return false;
  }
}

async function importQueuePackages(): Promise<[RedisConnection['bullmq'], typeof Redis]> {
  for (const [name, oldest] of Object.entries(OLDEST_VERSIONS)) {
    const version = installedVersion(name);
    if (version === undefined)
      refuse('argument', '--redis', 'it needs two more packages. Run: npm install bullmq ioredis');
    if (version !== 'unknown' && version.localeCompare(oldest, 'en', { numeric: true }) < 0) {
      const problem = `it needs ${name} ${oldest} or later, but ${version} is installed. Run: npm install ${name}@latest`;
      refuse('argument', '--redis', problem);
    }
  }
  const [bullmq, ioredis] = await Promise.all([import('bullmq'), import('ioredis')]);
  // Every version of ioredis has the class as its default export, though its types do not say so.
  return [bullmq, ioredis.default as unknown as typeof Redis];
}

function installedVersion(name: string): string | undefined {
  try {
    return createRequire(import.meta.url)(`${name}/package.json`).version;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'MODULE_NOT_FOUND') return undefined;
    // A package that does not export its package.json is newer than all those that are too old.
    return 'unknown';
  }
}

/** The name includes the database, because a server's databases share their channels but not their queues. */
function presenceChannel(client: Redis): string {
  return `foekit:${client.options.db ?? 0}:presence`;
}

/** A worker, or a command that has jobs for workers. */
interface Peer extends Fingerprint {
  readonly id: string;
  readonly role: 'run' | 'worker';
}

const ANNOUNCE_MS = 1000;
const FORGET_MS = 3 * ANNOUNCE_MS;

/**
 * Announces which scene this process plays, and listens for the other processes on this Redis. It stores no keys, so a
 * crash leaves nothing behind.
 */
export class Presence {
  readonly id = randomUUID();
  private readonly lastSeen = new Map<string, { peer: Peer; at: number }>();
  private readonly listener: Redis;
  private readonly timer: NodeJS.Timeout;

  constructor(
    { client }: RedisConnection,
    role: Peer['role'],
    fingerprint: Fingerprint,
    onError: (error: Error) => void,
    onNewPeer?: (peer: Peer) => void,
  ) {
    const channel = presenceChannel(client);
    const self = JSON.stringify({ ...fingerprint, id: this.id, role });
    const announce = (): void => {
      if (client.status === 'ready') client.publish(channel, self).catch(onError);
    };
    this.listener = client.duplicate().on('error', onError);
    this.listener.on('message', (_, text) => {
      const peer = parsePeer(text);
      if (!peer || peer.id === this.id) return;
      const isNew = !this.lastSeen.has(peer.id);
      this.lastSeen.set(peer.id, { peer, at: performance.now() });
      if (!isNew) return;
      if (peer.role === 'run') announce();
      onNewPeer?.(peer);
    });
    this.listener.subscribe(channel).then(announce, onError);
    this.timer = setInterval(() => {
      announce();
      for (const [id, { at }] of this.lastSeen) if (performance.now() - at > FORGET_MS) this.lastSeen.delete(id);
    }, ANNOUNCE_MS);
  }

  peers(role: Peer['role']): Peer[] {
    return [...this.lastSeen.values()].map(({ peer }) => peer).filter((peer) => peer.role === role);
  }

  close(): void {
    clearInterval(this.timer);
    this.listener.disconnect();
  }
}

function parsePeer(text: string): Peer | undefined {
  try {
    const data = JSON.parse(text);
    return isRecord(data) && typeof data.id === 'string' ? (data as unknown as Peer) : undefined;
  } catch {
    return undefined;
  }
}
