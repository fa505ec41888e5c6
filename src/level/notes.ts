// Notes tell the user which parts of a map or sprite sheet foekit could not use.

import { show } from '../core/index.js';

/** Something in another tool's file that foekit left out, or replaced with something simpler. */
export interface Note {
  /** The sort of thing that the note is about. */
  readonly about: 'level' | 'layer' | 'shape' | 'terrain' | 'object' | 'property' | 'frame' | 'tag' | 'slice';
  /** That thing's name in the file. It is empty for a note about the whole level. */
  readonly name: string;
  /** How many tiles or objects the note applies to. */
  readonly count: number;
  /** The whole note as a sentence to show to a person. */
  readonly message: string;
}

/** Collects notes, and merges repeats of a note into one with a count. */
export class NoteList {
  private readonly found = new Map<string, { about: Note['about']; name: string; count: number; remark: string }>();

  add(about: Note['about'], name: string, remark: string, count = 1): void {
    const key = `${about} ${remark} ${name}`;
    this.found.set(key, { about, name, remark, count: count + (this.found.get(key)?.count ?? 0) });
  }

  list(): Note[] {
    return [...this.found.values()].map(({ about, name, count, remark }) => {
      const subject = [about, name && show(name), count > 1 && `(${count})`].filter(Boolean).join(' ');
      return { about, name, count, message: `${subject}: ${remark}` };
    });
  }
}

/** Puts a name in the form in which names are compared, so that `One Way`, `one_way` and `oneWay` are equal. */
export function normalizeName(name: string): string {
  return name.toLowerCase().replace(/[\s_-]/g, '');
}
