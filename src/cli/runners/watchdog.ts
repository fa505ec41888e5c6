import { SLOT } from './pulse.js';

const POLL_MS = 100;

/** Calls `bark` once, if a pulse that has begun then stands still for `seconds`. Returns the way to stop watching. */
export function watchHeartbeat(counters: Float64Array, seconds: number, onStall: () => void): () => void {
  let beats = 0;
  // Counting looks, and not reading the clock, forgives a machine that has been asleep.
  let stalledPolls = 0;
  const timer = setInterval(() => {
    stalledPolls = beats > 0 && counters[SLOT.beats] === beats ? stalledPolls + 1 : 0;
    beats = counters[SLOT.beats];
    if (stalledPolls * POLL_MS < seconds * 1000) return;
    clearInterval(timer);
    onStall();
  }, POLL_MS);
  return () => clearInterval(timer);
}

export function stallMessage(seconds: number): string {
  return `a tick did not end within ${seconds} s. End its loop or, if it is only slow, raise --watchdog.`;
}
