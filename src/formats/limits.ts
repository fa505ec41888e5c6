// Limits that stop a damaged or hostile file from using up memory or time.

import { refuse } from '../core/index.js';

const MEGABYTE = 1 << 20;

/** Each limit is far above what a real map needs, and is checked before the work that it bounds. */
export const LIMITS = {
  fileBytes: 128 * MEGABYTE,
  nesting: 128,
  /** The most elements in an XML file. JSON's lists and objects are cheaper, so four times as many are allowed. */
  elements: 2_000_000,
  /** The longest chain of files in which each refers to the next. */
  chain: 16,
} as const;

/** Limits on the totals for one map, together with the files that it refers to. */
const TOTAL_LIMITS = {
  files: 10_000,
  'bytes of files': 512 * MEGABYTE,
  'unpacked tiles': 100_000_000,
  /** A tile is counted once for each layer that uses it. */
  'different tiles': 1_000_000,
  objects: 200_000,
  /** These are counted each time that they are inherited from a group, a tile or a template. */
  'properties and points': 5_000_000,
  /** These are the steps of cutting slopes and polygons along the grid, and of joining the pieces. */
  'pieces of shapes': 2_000_000,
};

/** Counts what the reading of one map uses, and refuses the map once it passes a limit. */
export class Budget {
  private readonly left = { ...TOTAL_LIMITS };

  spend(what: keyof typeof TOTAL_LIMITS, amount: number, place: string): void {
    this.left[what] -= amount;
    if (this.left[what] < 0) refuse('level', place, `it is over the limit of ${TOTAL_LIMITS[what]} ${what} in all.`);
  }
}

export function checkFileSize(size: number, file: string): void {
  if (size > LIMITS.fileBytes) refuse('level', file, `it is over the limit of ${LIMITS.fileBytes / MEGABYTE} MB.`);
}
