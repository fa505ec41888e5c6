import { refuse } from '../core/index.js';

const MEGABYTE = 1 << 20;

/** Each is far above what a real map needs, and is checked before the work that it bounds. */
export const LIMITS = {
  fileBytes: 128 * MEGABYTE,
  nesting: 128,
  /** Elements of XML. JSON's lists and objects are cheaper, and may be four times as many. */
  elements: 2_000_000,
  /** Files that lead from one to the next. */
  chain: 16,
} as const;

/** What one map may use in all, with the files that it refers to. */
const SHARED = {
  files: 10_000,
  'bytes of files': 512 * MEGABYTE,
  'unpacked tiles': 100_000_000,
  /** Counted once in each layer that has them. */
  'different tiles': 1_000_000,
  objects: 200_000,
  /** Counted each time that one is handed down from a group, a tile or a template. */
  'properties and points': 5_000_000,
};

/** Counts what the reading of one map uses. */
export class Budget {
  private readonly left = { ...SHARED };

  spend(what: keyof typeof SHARED, amount: number, place: string): void {
    this.left[what] -= amount;
    if (this.left[what] < 0) refuse('level', place, `it is over the limit of ${SHARED[what]} ${what} in all.`);
  }
}

export function checkFileSize(size: number, file: string): void {
  if (size > LIMITS.fileBytes) refuse('level', file, `it is over the limit of ${LIMITS.fileBytes / MEGABYTE} MB.`);
}
