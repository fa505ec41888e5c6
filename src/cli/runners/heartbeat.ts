// A thread that plays fights counts its ticks in shared memory, so that another thread can notice when it is stuck in
// an endless loop.

/** The index of each value in the heartbeat counters. */
export const SLOT = { beats: 0, seed: 1, tick: 2 } as const;

/** Makes shared memory in which a thread shows how far it has come, even while it is too busy to send a message. */
export function createHeartbeatCounters(): Float64Array {
  return new Float64Array(new SharedArrayBuffer(Object.keys(SLOT).length * Float64Array.BYTES_PER_ELEMENT));
}

/** The name of the global function that the main thread is made to call when it has stalled. */
export const STALL_HANDLER = 'foekitStalled';

const POLL_MS = 100;

/**
 * Calls `onStall` once, if a heartbeat that has begun then stops for `seconds`. Returns a function that stops watching.
 */
export function watchHeartbeat(counters: Float64Array, seconds: number, onStall: () => void): () => void {
  let beats = 0;
  // Polls are counted instead of reading the clock, so that a machine that has been asleep does not seem to have
  // stalled.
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
