import type { FightProgress } from '../lab/internal.js';
import { paintErrors } from './output.js';

const WIDTH = 24;
const REDRAW_MS = 100;
const PIPED_LINE_MS = 3000;
const CLEAR_LINE = '\r\u001b[2K';

/**
 * A progress line on standard error, which a terminal redraws. Print warnings through it, so that they do not land in that
 * line.
 */
export class ProgressBar {
  private readonly isShown = process.stderr.isTTY === true && process.env.TERM !== 'dumb';
  private drawnAt = 0;
  private nextLineAt = 0;

  /** If standard error is no terminal, nothing is shown, unless `whenPiped` asks for a plain line every few seconds. */
  constructor(private readonly options: { readonly whenPiped?: boolean } = {}) {}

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
    if (!this.isShown && this.options.whenPiped && performance.now() >= this.nextLineAt) {
      this.nextLineAt = performance.now() + PIPED_LINE_MS;
      process.stderr.write(`${text}\n`);
    }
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
