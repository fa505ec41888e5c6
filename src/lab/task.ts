// What the lab's long-running functions share: progress reports, and stopping early.
import { inArgument } from '../core/index.js';

/** How far a long-running call has come. It counts fights, or runs for `check`, or attacks for `dodge`. */
export interface Progress {
  /** How many are finished. */
  readonly done: number;
  /** How many there are in all. */
  readonly total: number;
}

/** The options that every long-running function of the lab takes. */
export interface TaskOptions<P extends Progress = Progress> {
  /** Stops the work early. The result then holds what was finished, and says that it is not complete. */
  readonly signal?: AbortSignal;
  /** Is called each time that some of the work is finished. */
  readonly onProgress?: (progress: P) => void;
}

export const TASK_OPTIONS = ['signal', 'onProgress'];

export function checkTaskOptions<P extends Progress>({ signal, onProgress }: TaskOptions<P>, place: string): void {
  if (onProgress !== undefined) inArgument.callback(onProgress, `${place} › onProgress`);
  if (signal !== undefined && typeof signal?.aborted !== 'boolean')
    inArgument.wrong(signal, `${place} › signal`, "an AbortController's signal");
}

/**
 * Returns whether the signal has been aborted. It first lets timers and events run, because work that only awaits its
 * own promises would never notice an abort.
 */
export async function yieldAndCheckAbort(signal: AbortSignal | undefined): Promise<boolean> {
  // biome-ignore lint/style/noRestrictedGlobals: it reads no time, and only lets the host have a turn.
  if (signal && !signal.aborted) await new Promise((resolve) => setTimeout(resolve));
  return signal?.aborted ?? false;
}

/** The options that say how a fight starts. */
export const START_OPTIONS = ['seed', 'set', 'level', 'spawn'];
