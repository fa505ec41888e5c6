// Collects what there is to say about a sheet.
import type { Note } from '../../level/index.js';
import { NoteList } from '../../level/internal.js';

/** All notes on a sheet, and among them the warnings, which say that a clip may not be what the artist meant. */
export class Remarks {
  readonly all = new NoteList();
  readonly warnings = new NoteList();

  note(about: Note['about'], name: string, remark: string): void {
    this.all.add(about, name, remark);
  }

  warn(about: Note['about'], name: string, remark: string): void {
    this.all.add(about, name, remark);
    this.warnings.add(about, name, remark);
  }
}

const MAX_LISTED = 6;

/** Joins the first few items with commas, and counts the rest. */
export function someOf(items: readonly (string | number)[]): string {
  const rest = items.length - MAX_LISTED;
  return items.slice(0, MAX_LISTED).join(', ') + (rest > 0 ? ` and ${rest} more` : '');
}
