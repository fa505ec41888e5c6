// Finds the noises that carry as far as a listener, so that a crowd need not test every noise against every listener.

import type { Point } from '../level/index.js';
import { GridIndex } from './spatial-index.js';

type Carrying = Point & { readonly carries: number };
/** Where a noise is, both in the level and in its list. */
type Entry = Point & { readonly index: number };

/** The noises that carry about equally far. One loud noise then does not widen the search for all the quiet ones. */
interface Group {
  readonly entries: Entry[];
  grid: GridIndex<Entry> | undefined;
  maxCarries: number;
}

class NoiseIndex {
  /** Each key is a power of two, and is at least as far as the noises of its group carry. */
  private readonly groups = new Map<number, Group>();
  private count = 0;

  constructor(private readonly noises: readonly Carrying[]) {}

  /** Returns the places in the list of the noises that may carry to a point, in no particular order. */
  near(point: Point): number[] {
    while (this.count < this.noises.length) this.add(this.count++);
    const found: number[] = [];
    for (const [cellSize, group] of this.groups) {
      group.grid ??= new GridIndex<Entry>(cellSize).fill(group.entries);
      for (const { index } of group.grid.around(point, group.maxCarries)) found.push(index);
    }
    return found;
  }

  private add(index: number): void {
    const { x, y, carries } = this.noises[index];
    let cellSize = 1;
    while (cellSize < carries) cellSize *= 2;
    const group = this.groups.get(cellSize) ?? { entries: [], grid: undefined, maxCarries: 0 };
    this.groups.set(cellSize, group);
    group.maxCarries = Math.max(group.maxCarries, carries);
    group.entries.push({ x, y, index });
    group.grid?.update(group.entries.length - 1);
  }
}

const indexesByList = new WeakMap<readonly Carrying[], NoiseIndex>();

/** Lets `hear` search a list by position. From then on the list may gain noises at its end, and must not change otherwise. */
export function indexNoises(noises: readonly Carrying[]): void {
  indexesByList.set(noises, new NoiseIndex(noises));
}

/** Returns the places in a list of the noises that may carry to a point, or undefined if the list has no index. */
export function noisesNear(noises: readonly Carrying[], point: Point): number[] | undefined {
  return indexesByList.get(noises)?.near(point);
}
