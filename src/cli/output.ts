// Prints to the terminal, in colour where that is supported.
import { Console } from 'node:console';
import { fstatSync, writeFileSync } from 'node:fs';
import colors from 'picocolors';
import type { Outcome } from '../game/index.js';

export const paint = colors.createColors(colors.isColorSupported && process.stdout.isTTY === true);
export const paintErrors = colors.createColors(colors.isColorSupported && process.stderr.isTTY === true);

/** Sends what a user's scene logs to standard error, so that standard output holds only the JSON. */
export function redirectConsoleToStderr(): void {
  globalThis.console = new Console(process.stderr) as typeof console;
}

export function print(text: string): void {
  process.stdout.write(`${text}\n`);
}

/**
 * Calls `onFailure` the first time that standard output cannot be written. A pipe that its reader has closed, as `head`
 * does, is not a failure.
 */
export function watchStandardOutput(onFailure: (error: NodeJS.ErrnoException) => void): void {
  let hasFailed = false;
  process.stdout.on('error', (error: NodeJS.ErrnoException) => {
    if (hasFailed || error.code === 'EPIPE') return;
    hasFailed = true;
    onFailure(error);
  });
  // If standard error cannot be written, there is nowhere to say so.
  process.stderr.on('error', () => {});
  if (!fstatSync(process.stdout.fd).isFile()) return;
  // Node's stream for a file ignores a write that was cut short, as on a nearly full disk. `writeFileSync` does not.
  process.stdout._write = (chunk, _, done) => {
    try {
      writeFileSync(process.stdout.fd, chunk);
    } catch (error) {
      return done(error as Error);
    }
    done();
  };
}

/** Replaces the control characters in text from a user's file, so that the terminal does not obey them. */
export function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]/gu, '\ufffd');
}

/** Says on standard error what could not be done in a game of the user's own. */
export function printNotes(notes: readonly string[] = []): void {
  for (const note of notes) process.stderr.write(`${paintErrors.yellow('note:')} ${printable(note)}\n`);
}

/** Words a tool's warnings, one to a line. The result is undefined if there are none. */
export function describeWarnings(warnings: readonly string[]): string | undefined {
  return warnings.map((warning) => `${paint.yellow('warning:')} ${printable(warning)}`).join('\n') || undefined;
}

export function describeEnd(outcome: Outcome | undefined, ticks: number, ticksPerSecond: number): string {
  const word = { won: paint.green('won'), lost: paint.red('lost'), timeout: paint.yellow('timeout') }[
    outcome ?? ('timeout' as const)
  ];
  return `${word} after ${(ticks / ticksPerSecond).toFixed(2)} s (${ticks} ticks)`;
}
