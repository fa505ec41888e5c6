// Guards the main thread against an endless loop in the user's code.
import { closeSync, writeSync } from 'node:fs';
import { Worker } from 'node:worker_threads';
import type { Heartbeat } from '../../game/internal.js';
import { EXIT, findUserCodeLocation } from '../errors.js';
import { createHeartbeatCounters, SLOT, STALL_HANDLER, stallMessage } from './heartbeat.js';

/**
 * Runs `work` on this thread. If it goes `seconds` without a heartbeat, the process prints where in the user's code it
 * was stuck, and exits.
 */
export async function withWatchdog<T>(seconds: number, work: (heartbeat: Heartbeat) => T | Promise<T>): Promise<T> {
  const counters = createHeartbeatCounters();
  const onStall = (): void => {
    const place = findUserCodeLocation(new Error());
    const problem = `seed ${counters[SLOT.seed]}, tick ${counters[SLOT.tick]}: ${stallMessage(seconds)}`;
    writeSync(process.stderr.fd, `error: ${problem}\n${place ? `  at ${place}\n` : ''}`);
    // Node would add a line about waiting for the debugger.
    closeSync(process.stderr.fd);
    process.exit(EXIT.found);
  };
  Object.assign(globalThis, { [STALL_HANDLER]: onStall });
  const thread = process.features.inspector
    ? new Worker(new URL('./watchdog-thread.js', import.meta.url), { workerData: { counters, seconds } })
    : undefined;
  try {
    return await work((seed, tick) => {
      counters[SLOT.beats]++;
      counters[SLOT.seed] = seed;
      counters[SLOT.tick] = tick;
    });
  } finally {
    await thread?.terminate();
  }
}
