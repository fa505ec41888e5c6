/** The slots of a pulse. */
export const SLOT = { beats: 0, seed: 1, tick: 2 } as const;

/** Memory in which a thread shows how far it is, even while it is too busy to send a message. */
export function createHeartbeatCounters(): Float64Array {
  return new Float64Array(new SharedArrayBuffer(Object.keys(SLOT).length * Float64Array.BYTES_PER_ELEMENT));
}

/** The name of the global function that the main thread is made to call when it has stalled. */
export const STALL_HANDLER = 'foekitStalled';
