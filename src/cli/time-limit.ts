// The --time-limit option, which stops a long search and lets its command print what was finished.
import { Option } from 'commander';
import { DAY_SECONDS, secondsIn } from './options.js';

export function timeLimitOption(): Option {
  const description = 'stop after this many real seconds, and print what was finished';
  return new Option('--time-limit <s>', description).argParser(secondsIn(0.1, DAY_SECONDS));
}

/** A signal that is aborted once the command has run for this long. Loading the scene counts as part of that time. */
export function timeLimitSignal(seconds: number | undefined): AbortSignal | undefined {
  if (seconds === undefined) return undefined;
  const left = Math.ceil((seconds - process.uptime()) * 1000);
  return left > 0 ? AbortSignal.timeout(left) : AbortSignal.abort();
}
