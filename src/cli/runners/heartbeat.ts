// A thread that runs the user's code counts its progress in shared memory, so that another thread can notice when it is
// stuck in an endless loop.

/**
 * The index of each value in the heartbeat counters. `limit` is how many seconds may pass without a beat. While it is 0,
 * the thread is not watched.
 */
export const SLOT = { beats: 0, limit: 1, seed: 2, tick: 3, fights: 4 } as const;

/** Makes shared memory in which a thread shows how far it has come, even while it is too busy to send a message. */
export function createHeartbeatCounters(): Float64Array {
  return new Float64Array(new SharedArrayBuffer(Object.keys(SLOT).length * Float64Array.BYTES_PER_ELEMENT));
}

/** Records a beat, and sets how many seconds may pass between beats from now on. */
export function setLimit(counters: Float64Array, seconds: number): void {
  counters[SLOT.beats]++;
  counters[SLOT.limit] = seconds;
}

/** The name of the global function that the main thread is made to call when it has stalled. */
export const STALL_HANDLER = 'foekitStalled';

export const POLL_MS = 100;

/** A thread that is paused at a breakpoint has no heartbeat either. Only the main thread can ask this. */
export function isOpenToDebugger(): boolean {
  return process.features.inspector && process.getBuiltinModule('node:inspector').url() !== undefined;
}

/** Calls `onStall` once, when the heartbeat has stopped for its limit. Returns a function that stops watching. */
export function watchHeartbeat(counters: Float64Array, onStall: (beats: number) => void): () => void {
  let beats = 0;
  // Polls are counted instead of reading the clock, so that a machine that has been asleep does not seem to have
  // stalled.
  let stalledPolls = 0;
  const timer = setInterval(() => {
    const limit = counters[SLOT.limit];
    stalledPolls = counters[SLOT.beats] === beats ? stalledPolls + 1 : 0;
    beats = counters[SLOT.beats];
    if (limit === 0 || stalledPolls * POLL_MS < limit * 1000) return;
    clearInterval(timer);
    onStall(beats);
  }, POLL_MS);
  return () => clearInterval(timer);
}

/** `problem` is what failed to happen in time, such as "a tick did not end". */
export function stallMessage(problem: string, seconds: number): string {
  return `${problem} within ${seconds} s. End its loop or, if it is only slow, raise --watchdog.`;
}
