// Prints to the terminal, in colour where that is supported.
import { Console } from 'node:console';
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

/** Replaces the control characters in text from a user's file, so that the terminal does not obey them. */
export function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]/gu, '\ufffd');
}

/** Says on standard error what could not be done in a game of the user's own. */
export function printNotes(notes: readonly string[] = []): void {
  for (const note of notes) process.stderr.write(`${paintErrors.yellow('note:')} ${printable(note)}\n`);
}

export function describeEnd(outcome: Outcome | undefined, ticks: number, ticksPerSecond: number): string {
  const word = { won: paint.green('won'), lost: paint.red('lost'), timeout: paint.yellow('timeout') }[
    outcome ?? ('timeout' as const)
  ];
  return `${word} after ${(ticks / ticksPerSecond).toFixed(2)} s (${ticks} ticks)`;
}
