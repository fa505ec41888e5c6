/** The slots of a pulse. */
export const SLOT = { beats: 0, seed: 1, tick: 2 } as const;

/** Memory in which a thread shows how far it is, even while it is too busy to send a message. */
export function createHeartbeatCounters(): Float64Array {
  return new Float64Array(new SharedArrayBuffer(Object.keys(SLOT).length * Float64Array.BYTES_PER_ELEMENT));
}

/** The name of the global function that the main thread is made to call when it has stalled. */
export const STALL_HANDLER = 'foekitStalled';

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
