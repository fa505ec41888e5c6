import { writeSync } from 'node:fs';
import { Worker } from 'node:worker_threads';
import type { Scene, World } from '../../world/index.js';
import { EXIT, placeInUserCode } from '../failure.js';
import { newPulse, PULSE, STALLED } from './pulse.js';

/** Runs work on this thread, with a scene whose ticks are watched. One that does not end within `seconds` ends the process. */
export async function withSentry<T>(scene: Scene, seconds: number, work: (watched: Scene) => Promise<T>): Promise<T> {
  const pulse = newPulse();
  const stalled = (): void => {
    const place = placeInUserCode(new Error());
    const problem = `a tick did not end within ${seconds} s. End its loop or, if it is only slow, raise --watchdog.`;
    writeSync(
      process.stderr.fd,
      `error: seed ${pulse[PULSE.seed]}, tick ${pulse[PULSE.tick]}: ${problem}\n${place ? `  at ${place}\n` : ''}`,
    );
    process.exit(EXIT.found);
  };
  Object.assign(globalThis, { [STALLED]: stalled });
  const beat = (seed: number, tick: number): void => {
    pulse[PULSE.beats]++;
    pulse[PULSE.seed] = seed;
    pulse[PULSE.tick] = tick;
  };
  const start: Scene['start'] = async (options) => {
    beat(options?.seed ?? 1, 0);
    const world = await scene.start(options);
    const step = world.step.bind(world);
    const watchedStep: World['step'] = (input, edits) => {
      beat(world.seed, world.tick);
      return step(input, edits);
    };
    return Object.assign(world, { step: watchedStep });
  };

  const sentry = new Worker(new URL('./sentry-thread.js', import.meta.url), { workerData: { pulse, seconds } });
  try {
    return await work({ ...scene, start });
  } finally {
    await sentry.terminate();
  }
}
