import { randomUUID } from 'node:crypto';
import type { Redis } from 'ioredis';
import { isRecord } from '../../core/index.js';
import type { Fingerprint } from './fingerprint.js';
import { ignore, type RedisConnection } from './redis.js';

/** A worker, or a command that has jobs for workers. */
export interface Peer extends Fingerprint {
  readonly id: string;
  readonly role: 'run' | 'worker';
}

const ANNOUNCE_MS = 1000;
const FORGET_MS = 3 * ANNOUNCE_MS;

/** Tells the others on this Redis what we play, and hears what they do. It stores nothing, so a crash leaves nothing. */
export class Presence {
  readonly id = randomUUID();
  private readonly lastSeen = new Map<string, { peer: Peer; at: number }>();
  private readonly listener: Redis;
  private readonly timer: NodeJS.Timeout;

  constructor({ client }: RedisConnection, role: Peer['role'], fingerprint: Fingerprint, onNewPeer?: (peer: Peer) => void) {
    // Channels are shared by all of a server's databases, and queues are not.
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
