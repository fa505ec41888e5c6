import { inArgument } from '../../core/index.js';
import type { Batch, Runner } from './batch.js';
import type { Schedule } from './schedule.js';
import type { Ledger } from './tally.js';

/** Keeps a runner full until the schedule is played, `take` returns false, or the signal is given. */
export function dispatch(
  schedule: Schedule,
  runner: Runner,
  signal: AbortSignal | undefined,
  take: (batch: Batch, ledger: Ledger) => boolean,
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
      const ledger = (await runner.play(batch)) as Ledger;
      inFlight--;
      if (isOver) return;
      const played = inArgument.number(ledger?.played, 'runner › played', { min: 1, max: batch.fights });
      schedule.settle(batch, played);
      if (take(batch, ledger)) fill();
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
