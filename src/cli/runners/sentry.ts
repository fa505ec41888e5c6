import { closeSync, writeSync } from 'node:fs';
import { Worker } from 'node:worker_threads';
import type { Heartbeat } from '../../game/internal.js';
import { EXIT, placeInUserCode } from '../failure.js';
import { newPulse, PULSE, STALLED } from './pulse.js';
import { stallMessage } from './watchdog.js';

/** Runs work on this thread. If it goes `seconds` without a beat, the process ends, and says where in the user's code it was. */
export async function withSentry<T>(seconds: number, work: (beat: Heartbeat) => T | Promise<T>): Promise<T> {
  const pulse = newPulse();
  const stalled = (): void => {
    const place = placeInUserCode(new Error());
    const problem = `seed ${pulse[PULSE.seed]}, tick ${pulse[PULSE.tick]}: ${stallMessage(seconds)}`;
    writeSync(process.stderr.fd, `error: ${problem}\n${place ? `  at ${place}\n` : ''}`);
    // Node would add a line about waiting for the debugger.
    closeSync(process.stderr.fd);
    process.exit(EXIT.found);
  };
  Object.assign(globalThis, { [STALLED]: stalled });
  const sentry = process.features.inspector
    ? new Worker(new URL('./sentry-thread.js', import.meta.url), { workerData: { pulse, seconds } })
    : undefined;
  try {
    return await work((seed, tick) => {
      pulse[PULSE.beats]++;
      pulse[PULSE.seed] = seed;
      pulse[PULSE.tick] = tick;
    });
  } finally {
    await sentry?.terminate();
  }
}
