// Connects to Redis without ever printing its password, and lets runs and workers on one Redis discover each other.
import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Redis } from 'ioredis';
import { isRecord, refuse } from '../../core/index.js';
import type { Batch } from '../../lab/internal.js';
import type { Fingerprint } from './fingerprint.js';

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
  /** Runs `cleanUp` and then disconnects. It waits only a few seconds for `cleanUp`, because Redis may be gone. */
  close(cleanUp: () => Promise<unknown>): Promise<void>;
}

const CONNECT_MS = 3000;
const RETRY_MS = 250;
const CLEAN_UP_MS = 3000;

const WRONG_PASSWORD = 'Redis refused the user or password. Give them as redis://user:password@host.';
const REASONS: Readonly<Record<string, string>> = {
  ECONNREFUSED: 'no Redis is listening there. Start redis-server, or check the host and port.',
  ENOTFOUND: 'there is no such host.',
  WRONGPASS: WRONG_PASSWORD,
  NOAUTH: WRONG_PASSWORD,
  ETIMEDOUT: `no Redis answered within ${CONNECT_MS / 1000} s. Check the host and port.`,
};

/** Each version of each scene has a queue of its own, so that a worker never holds a job that it cannot play. */
export function queueName({ hash }: Fingerprint): string {
  return `foekit-${hash}`;
}

export async function connect(url: string): Promise<RedisConnection> {
  const address = addressOf(url);
  const [bullmq, { Redis }] = await importQueuePackages();
  let isOpen = false;
  const client = new Redis(url, {
    lazyConnect: true,
    connectTimeout: CONNECT_MS,
    disconnectTimeout: RETRY_MS,
    // BullMQ needs commands to wait until a lost connection is back.
    maxRetriesPerRequest: null,
    retryStrategy: () => (isOpen ? RETRY_MS : null),
  });
  // The first error says what is wrong. The promise only says that the connection is closed.
  let firstError: Error | undefined;
  client.on('error', (error) => {
    firstError ??= error;
  });
  const connecting = client.connect().then(() => client.ping());
  if ((await withTimeout(CONNECT_MS, connecting)) === undefined || firstError) {
    client.disconnect();
    refuse('argument', address, reasonFor(firstError));
  }
  isOpen = true;
  return {
    bullmq,
    client,
    address,
    async close(cleanUp) {
      await withTimeout(CLEAN_UP_MS, cleanUp());
      isOpen = false;
      client.disconnect();
    },
  };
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

/** Explains a failure to connect. The server's own message is never passed on, because it can quote the password. */
function reasonFor(firstError: NodeJS.ErrnoException | undefined): string {
  if (!firstError) return REASONS.ETIMEDOUT;
  if (firstError.message.includes('DB index')) return 'Redis has no database of that number.';
  const code = firstError.code ?? /^[A-Z]+\b/.exec(firstError.message)?.[0];
  return (
    REASONS[code ?? ''] ?? `no Redis could be reached there (${code ?? firstError.name}). Check the host and port.`
  );
}

async function importQueuePackages(): Promise<[RedisConnection['bullmq'], { Redis: typeof Redis }]> {
  try {
    return await Promise.all([import('bullmq'), import('ioredis')]);
  } catch (error) {
    if (!(error as NodeJS.ErrnoException).code?.endsWith('MODULE_NOT_FOUND')) throw error;
    return refuse('argument', '--redis', 'it needs two more packages. Run: npm install bullmq ioredis');
  }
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
    onNewPeer?: (peer: Peer) => void,
  ) {
    // The channel's name includes the database, because a server's databases share their channels but not their queues.
    const channel = `foekit:${client.options.db ?? 0}:presence`;
    const self = JSON.stringify({ ...fingerprint, id: this.id, role });
    const announce = (): void => {
      if (client.status === 'ready') client.publish(channel, self).catch(ignore);
    };
    this.listener = client.duplicate().on('error', ignore);
    this.listener.on('message', (_, text) => {
      const peer = parsePeer(text);
      if (!peer || peer.id === this.id) return;
      const isNew = !this.lastSeen.has(peer.id);
      this.lastSeen.set(peer.id, { peer, at: performance.now() });
      if (!isNew) return;
      if (peer.role === 'run') announce();
      onNewPeer?.(peer);
    });
    this.listener.subscribe(channel).then(announce, ignore);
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
