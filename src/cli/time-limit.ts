// The --time-limit option, which stops a long search and lets its command print what was finished.
import { Option } from 'commander';
import { DAY_SECONDS, secondsIn } from './options.js';

export function timeLimitOption(): Option {
  const description = 'stop after this many real seconds, and print what was finished';
  return new Option('--time-limit <s>', description).argParser(secondsIn(0.1, DAY_SECONDS));
}

/**
 * The moment at which the command will have run for this long, on the clock that all of its threads share. Loading the
 * scene counts as part of that time.
 */
export function deadlineAfter(seconds: number | undefined): bigint | undefined {
  return seconds === undefined
    ? undefined
    : process.hrtime.bigint() + BigInt(Math.ceil((seconds - process.uptime()) * 1e9));
}

/** A signal that reads the clock, so that even a search that never lets a timer run sees the deadline pass. */
export function signalAt(deadline: bigint | undefined): AbortSignal | undefined {
  if (deadline === undefined) return undefined;
  return Object.defineProperty(new AbortController().signal, 'aborted', {
    get: () => process.hrtime.bigint() >= deadline,
  });
}

export function timeLimitSignal(seconds: number | undefined): AbortSignal | undefined {
  return signalAt(deadlineAfter(seconds));
}
