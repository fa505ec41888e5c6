import { placeOf } from './source-place.js';

const NOTICE_MS = 6000;

/** Something that the user should read at leisure. It stays until it is dismissed or outdated. */
export interface Report {
  readonly tone: 'error' | 'warning';
  readonly title: string;
  readonly lines: readonly string[];
}

/** What the page has to say. */
export class Messages {
  report: Report | undefined;
  private passing: { readonly text: string; readonly until: number } | undefined;

  /** What came of the last change, save or load. */
  get notice(): string | undefined {
    return this.passing && performance.now() < this.passing.until ? this.passing.text : undefined;
  }

  tell(text: string | undefined): void {
    this.passing = text === undefined ? undefined : { text, until: performance.now() + NOTICE_MS };
  }

  warn(title: string, lines: readonly string[]): void {
    this.report = { tone: 'warning', title, lines };
  }

  blame(title: string, error: unknown): void {
    this.passing = undefined;
    this.report = { tone: 'error', title, lines: linesOf(error) };
  }
}

export function linesOf(error: unknown): string[] {
  const place = placeOf(error);
  return [error instanceof Error ? error.message : String(error), ...(place ? [`at ${place}`] : [])];
}
