import type { FightProgress } from '../lab/internal.js';
import { paintErrors } from './output.js';

const WIDTH = 24;
const REDRAW_MS = 100;
/** A command that ends sooner than this prints no progress into a pipe. */
const FIRST_PIPED_LINE_MS = 1000;
const PIPED_LINE_MS = 5000;
const CLEAR_LINE = '\r\u001b[2K';

/**
 * A progress line on standard error, which a terminal redraws. Print warnings through it, so that they do not land in that
 * line.
 */
export class ProgressBar {
  private readonly isShown = process.stderr.isTTY === true && process.env.TERM !== 'dumb';
  private drawnAt = 0;
  private text = '';
  private nextLineAt = performance.now() + FIRST_PIPED_LINE_MS;
  private timer: NodeJS.Timeout | undefined;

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
    if (!this.isShown && this.options.whenPiped) {
      this.text = text;
      // The timer covers a long step on another thread. Work on this thread may never let it run.
      this.timer ??= setInterval(() => this.writeLineIfDue(), FIRST_PIPED_LINE_MS).unref();
      this.writeLineIfDue();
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
    clearInterval(this.timer);
    this.timer = undefined;
  }

  private writeLineIfDue(): void {
    if (performance.now() < this.nextLineAt) return;
    this.nextLineAt = performance.now() + PIPED_LINE_MS;
    process.stderr.write(`${this.text}\n`);
  }
}
