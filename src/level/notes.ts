import { show } from '../core/index.js';

/** Something in another tool's file that foekit left out, or took for something simpler. */
export interface Note {
  readonly about: 'level' | 'layer' | 'shape' | 'terrain' | 'object' | 'property' | 'frame' | 'tag' | 'slice';
  readonly name: string;
  /** How many tiles or objects it is true of. */
  readonly count: number;
  /** All of it, for people. */
  readonly message: string;
}

/** Gathers notes, so that each is given once, with a count. */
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

/** A name as it is compared: `One Way`, `one_way` and `oneWay` are the same. */
export function normalizeName(name: string): string {
  return name.toLowerCase().replace(/[\s_-]/g, '');
}
