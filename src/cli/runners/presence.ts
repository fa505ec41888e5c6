import { randomUUID } from 'node:crypto';
import type { Redis } from 'ioredis';
import { isRecord } from '../../core/index.js';
import type { Fingerprint } from './fingerprint.js';
import { ignore, type Link } from './redis.js';

/** A worker, or a command that has jobs for workers. */
export interface Peer extends Fingerprint {
  readonly id: string;
  readonly role: 'run' | 'worker';
}

const BEAT_MS = 1000;
const FORGET_MS = 3 * BEAT_MS;

/** Tells the others on this Redis what we play, and hears what they do. It stores nothing, so a crash leaves nothing. */
export class Presence {
  readonly id = randomUUID();
  private readonly heard = new Map<string, { peer: Peer; at: number }>();
  private readonly listener: Redis;
  private readonly timer: NodeJS.Timeout;

  constructor({ client }: Link, role: Peer['role'], fingerprint: Fingerprint, onNewcomer?: (peer: Peer) => void) {
    // Channels are shared by all of a server's databases, and queues are not.
    const channel = `foekit:${client.options.db ?? 0}:presence`;
    const self = JSON.stringify({ ...fingerprint, id: this.id, role });
    const announce = (): void => {
      if (client.status === 'ready') client.publish(channel, self).catch(ignore);
    };
    this.listener = client.duplicate().on('error', ignore);
    this.listener.on('message', (_, text) => {
      const peer = peerIn(text);
      if (!peer || peer.id === this.id) return;
      const isNew = !this.heard.has(peer.id);
      this.heard.set(peer.id, { peer, at: performance.now() });
      if (!isNew) return;
      if (peer.role === 'run') announce();
      onNewcomer?.(peer);
    });
    this.listener.subscribe(channel).then(announce, ignore);
    this.timer = setInterval(() => {
      announce();
      for (const [id, { at }] of this.heard) if (performance.now() - at > FORGET_MS) this.heard.delete(id);
    }, BEAT_MS);
  }

  peers(role: Peer['role']): Peer[] {
    return [...this.heard.values()].map(({ peer }) => peer).filter((peer) => peer.role === role);
  }

  close(): void {
    clearInterval(this.timer);
    this.listener.disconnect();
  }
}

function peerIn(text: string): Peer | undefined {
  try {
    const data = JSON.parse(text);
    return isRecord(data) && typeof data.id === 'string' ? (data as unknown as Peer) : undefined;
  } catch {
    return undefined;
  }
}
