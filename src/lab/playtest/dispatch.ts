import { inArgument } from '../../core/index.js';
import type { Batch, Runner } from './batch.js';
import type { BatchSchedule } from './schedule.js';
import type { Tally } from './tally.js';

/** Keeps a runner full until the schedule is played, `take` returns false, or the signal is given. */
export function dispatch(
  schedule: BatchSchedule,
  runner: Runner,
  signal: AbortSignal | undefined,
  take: (batch: Batch, tally: Tally) => boolean,
): Promise<void> {
  let inFlight = 0;
  let isOver = false;
  return new Promise((resolve, reject) => {
    const end = (): void => {
      isOver = true;
      signal?.removeEventListener('abort', end);
      resolve();
    };
    const play = async (batch: Batch): Promise<void> => {
      const tally = await runner.play(batch);
      inFlight--;
      if (isOver) return;
      const played = inArgument.number(tally?.played, 'runner › played', { min: 1, max: batch.fights });
      schedule.finishBatch(batch, played);
      if (take(batch, tally)) fill();
      else end();
    };
    const fill = (): void => {
      while (!isOver && inFlight < runner.capacity) {
        const batch = schedule.next();
        if (!batch) break;
        inFlight++;
        play(batch).catch((error) => {
          reject(error);
          end();
        });
      }
      if (inFlight === 0) end();
    };
    signal?.addEventListener('abort', end);
    if (signal?.aborted) end();
    else fill();
  });
}
