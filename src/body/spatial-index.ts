import { inArgument } from '../core/index.js';
import type { Point } from '../level/index.js';
import { Grid } from './grid.js';

/** Finds things by where they were when it was made. */
export interface SpatialIndex<T> {
  /** Those no farther than `range`, nearest first, and among equals in the order given. */
  within(point: Point, range: number): T[];
  /** The first of those that `accepts` takes. It is asked of none that is farther. */
  nearest(point: Point, range: number, accepts?: (item: T) => boolean): T | undefined;
}

/** `nearest` looks this many cells out, then this many, and then all the way. */
const RINGS = [1, 4, Infinity];

/** An index that can be filled again, with no new buffers. */
export class GridIndex<T extends Point> implements SpatialIndex<T> {
  private readonly grid: Grid;
  private items: readonly T[] = [];

  constructor(private readonly cellSize: number) {
    this.grid = new Grid(cellSize);
  }

  fill(items: readonly T[]): this {
    this.items = items;
    this.grid.fill(items);
    return this;
  }

  within(point: Point, range: number): T[] {
    return this.withinWhere(point, range, () => true);
  }

  /** As `within`, less those that `keeps` does not. That must not search. */
  withinWhere<From extends Point>(from: From, range: number, keeps: (item: T, from: From) => boolean): T[] {
    const { grid, items } = this;
    const count = grid.within(from.x, from.y, Math.min(range, Number.MAX_SAFE_INTEGER));
    const { found } = grid;
    let kept = 0;
    for (let i = 0; i < count; i++) if (keeps(items[found[i]], from)) found[kept++] = found[i];
    // A list that is pushed to would reserve room for many more.
    const near = new Array<T>(kept);
    for (let i = 0; i < kept; i++) near[i] = items[found[i]];
    return near;
  }

  nearest(point: Point, range: number, accepts: (item: T) => boolean = () => true): T | undefined {
    // In a crowd the answer is close by, so the search widens only as it must.
    let asked = 0;
    for (const cells of RINGS) {
      const near = this.within(point, Math.min(cells * this.cellSize, range));
      for (; asked < near.length; asked++) if (accepts(near[asked])) return near[asked];
      if (cells * this.cellSize >= range) break;
    }
    return undefined;
  }
}

/** Sorts things into square cells, so that a query looks only at the cells that it touches. */
export function spatialIndex<T extends Point>(items: readonly T[], cellSize = 2): SpatialIndex<T> {
  return new GridIndex<T>(inArgument.number(cellSize, 'spatialIndex › cellSize', { min: 0.001 })).fill([...items]);
}
