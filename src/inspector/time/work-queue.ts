import { type Coroutine, runCoroutine } from '../../game/internal.js';

/**
 * Runs tasks one after another. Nearly every task finishes at once, and then its error is thrown to the caller. A task
 * that has to wait, as for a game to restart, delays the tasks after it, and the errors of all those tasks go to
 * `onError`.
 */
export class WorkQueue {
  private readonly waiting: Coroutine<void>[] = [];
  private pending: Promise<void> | undefined;

  constructor(private readonly onError: (error: unknown) => void) {}

  get isBusy(): boolean {
    return this.pending !== undefined;
  }

  /** The task that was added last, unless it has begun. */
  get latest(): Coroutine<void> | undefined {
    return this.waiting.at(-1);
  }

  add(work: Coroutine<void>): void {
    if (this.pending) this.waiting.push(work);
    else {
      const first = runCoroutine(work);
      if (first) this.pending = this.drain(first);
    }
  }

  /** Resolves once there is no work left. */
  async settled(): Promise<void> {
    while (this.pending) await this.pending;
  }

  private async drain(first: Promise<void>): Promise<void> {
    try {
      await first.catch(this.onError);
      for (let work = this.waiting.shift(); work; work = this.waiting.shift()) {
        try {
          await runCoroutine(work);
        } catch (error) {
          this.onError(error);
        }
      }
    } finally {
      this.pending = undefined;
    }
  }
}
