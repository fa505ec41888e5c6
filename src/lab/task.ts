import { inArgument } from '../core/index.js';

/** How far a long call has come: in fights, in runs for `check`, and in attacks for `dodge`. */
export interface Progress {
  readonly done: number;
  readonly total: number;
}

/** What every long call takes. */
export interface TaskOptions<P extends Progress = Progress> {
  /** Stops it early. The result then holds what was finished, and says that it is not complete. */
  readonly signal?: AbortSignal;
  /** Called as the work goes on. */
  readonly onProgress?: (progress: P) => void;
}

export const TASK_OPTIONS = ['signal', 'onProgress'];

export function checkTaskOptions<P extends Progress>({ signal, onProgress }: TaskOptions<P>, place: string): void {
  if (onProgress !== undefined) inArgument.function(onProgress, `${place} › onProgress`);
  if (signal !== undefined && typeof signal?.aborted !== 'boolean')
    inArgument.wrong(signal, `${place} › signal`, "an AbortController's signal");
}

/** Lets timers and events run first: work that only awaits itself would never hear of an abort. */
export async function yieldAndCheckAbort(signal: AbortSignal | undefined): Promise<boolean> {
  // biome-ignore lint/style/noRestrictedGlobals: it reads no time, and only lets the host have a turn.
  if (signal && !signal.aborted) await new Promise((resolve) => setTimeout(resolve));
  return signal?.aborted ?? false;
}

/** The options that say how a fight starts. */
export const START_OPTIONS = ['seed', 'set', 'level', 'spawn'];
