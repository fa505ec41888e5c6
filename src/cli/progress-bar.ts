import type { FightProgress } from '../lab/internal.js';
import { paintErrors } from './output.js';

const WIDTH = 24;
const REDRAW_MS = 100;
const CLEAR_LINE = '\r\u001b[2K';

/**
 * A progress line on standard error, which is shown only on a terminal. Print warnings through it, so that they do not
 * land in that line.
 */
export class ProgressBar {
  private readonly isShown = process.stderr.isTTY === true && process.env.TERM !== 'dumb';
  private drawnAt = 0;

  show({ done, failed, total }: FightProgress, left: string | undefined): void {
    const filled = Math.floor((done / total) * WIDTH);
    const words = [
      `${done.toLocaleString('en')} of ${total.toLocaleString('en')} fights`,
      ...(failed > 0 ? [`${failed} failed`] : []),
      ...(left ? [left] : []),
    ];
    this.say(`${'█'.repeat(filled)}${'░'.repeat(WIDTH - filled)} ${words.join(', ')}`);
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
