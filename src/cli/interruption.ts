// Lets a long loop notice Ctrl-C, so that a command can keep its work before it ends.
import { constants } from 'node:os';
import { setImmediate } from 'node:timers/promises';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
const POLL_NANOSECONDS = 50_000_000n;

/** While one of these is listening, the signals that ask a process to stop no longer end it. */
export class Interruption {
  signal: NodeJS.Signals | undefined;
  private nextPoll = 0n;

  listen(): void {
    for (const signal of SIGNALS) process.on(signal, this.onSignal);
  }

  stopListening(): void {
    for (const signal of SIGNALS) process.off(signal, this.onSignal);
  }

  /**
   * Node delivers a signal only when its event loop turns. So every now and then this returns a promise, which the loop
   * must await. It reads `hrtime`, because the other clocks may be those of a simulated game.
   */
  poll(): Promise<void> | undefined {
    const now = process.hrtime.bigint();
    if (now < this.nextPoll) return undefined;
    this.nextPoll = now + POLL_NANOSECONDS;
    return setImmediate();
  }

  /** The status by which shells tell that a signal has ended a command, such as 130 for Ctrl-C. */
  get exitStatus(): number | undefined {
    return this.signal && 128 + constants.signals[this.signal];
  }

  private readonly onSignal = (signal: NodeJS.Signals): void => {
    this.signal = signal;
  };
}
