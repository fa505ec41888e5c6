import type { FightProgress } from '../../lab/internal.js';
import { paintErrors } from './words.js';

const WIDTH = 24;
const REDRAW_MS = 100;
const CLEAR_LINE = '\r\u001b[2K';

/** One line on standard error, and only on a terminal. Warnings go through it, so that they do not land in that line. */
export class ProgressBar {
  private readonly isShown = process.stderr.isTTY === true && process.env.TERM !== 'dumb';
  private startedAt = performance.now();
  private drawnAt = 0;

  show({ done: played, failed, total }: FightProgress): void {
    const now = performance.now();
    const filled = Math.floor((played / total) * WIDTH);
    const secondsLeft = (((now - this.startedAt) / played) * (total - played)) / 1000;
    const words = [
      `${played.toLocaleString('en')} of ${total.toLocaleString('en')} fights`,
      ...(failed > 0 ? [`${failed} failed`] : []),
      `${roughly(secondsLeft)} left`,
    ];
    this.say(`${'█'.repeat(filled)}${'░'.repeat(WIDTH - filled)} ${words.join(', ')}`);
    if (played === total) this.startedAt = now;
  }

  say(text: string): void {
    if (!this.isShown || performance.now() - this.drawnAt < REDRAW_MS) return;
    this.drawnAt = performance.now();
    // A line that wraps could not be cleared.
    process.stderr.write(CLEAR_LINE + text.slice(0, (process.stderr.columns || 80) - 1));
  }

  warn(text: string): void {
    this.clear();
    process.stderr.write(`${paintErrors.yellow('warning:')} ${text}\n`);
  }

  clear(): void {
    if (this.isShown) process.stderr.write(CLEAR_LINE);
  }
}

function roughly(seconds: number): string {
  if (seconds < 100) return `${Math.ceil(seconds)} s`;
  return seconds < 6000 ? `${Math.round(seconds / 60)} min` : `${Math.round(seconds / 3600)} h`;
}
