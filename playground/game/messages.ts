import { sourceLineOf } from './user-code.js';

const NOTICE_MS = 6000;

/** An error or a warning. It stays on the page until it is dismissed or out of date. */
export interface ProblemReport {
  readonly severity: 'error' | 'warning';
  readonly title: string;
  readonly lines: readonly string[];
}

/** The messages that are shown over the game. */
export class Messages {
  report: ProblemReport | undefined;
  private latestNotice: { readonly text: string; readonly until: number } | undefined;

  /** A short message about the last change, save or load. It disappears after a few seconds. */
  get notice(): string | undefined {
    return this.latestNotice && performance.now() < this.latestNotice.until ? this.latestNotice.text : undefined;
  }

  showNotice(text: string | undefined): void {
    this.latestNotice = text === undefined ? undefined : { text, until: performance.now() + NOTICE_MS };
  }

  showWarning(title: string, lines: readonly string[]): void {
    this.report = { severity: 'warning', title, lines };
  }

  showError(title: string, error: unknown): void {
    this.latestNotice = undefined;
    this.report = { severity: 'error', title, lines: errorLines(error) };
  }
}

export function errorLines(error: unknown): string[] {
  const place = sourceLineOf(error);
  return [error instanceof Error ? error.message : String(error), ...(place ? [`at ${place}`] : [])];
}
