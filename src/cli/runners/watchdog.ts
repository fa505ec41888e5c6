import { PULSE } from './pulse.js';

const LOOK_EVERY_MS = 100;

/** Calls `bark` once, if a pulse that has begun then stands still for `seconds`. Returns the way to stop watching. */
export function watch(pulse: Float64Array, seconds: number, bark: () => void): () => void {
  let beats = 0;
  // Counting looks, and not reading the clock, forgives a machine that has been asleep.
  let stillLooks = 0;
  const timer = setInterval(() => {
    stillLooks = beats > 0 && pulse[PULSE.beats] === beats ? stillLooks + 1 : 0;
    beats = pulse[PULSE.beats];
    if (stillLooks * LOOK_EVERY_MS < seconds * 1000) return;
    clearInterval(timer);
    bark();
  }, LOOK_EVERY_MS);
  return () => clearInterval(timer);
}

export function stallMessage(seconds: number): string {
  return `a tick did not end within ${seconds} s. End its loop or, if it is only slow, raise --watchdog.`;
}
