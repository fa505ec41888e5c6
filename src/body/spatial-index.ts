// Finds the things near a point quickly, by sorting them into square cells.

import { hypot, immediateResult, inArgument } from '../core/index.js';
import type { Point } from '../level/index.js';

/** Finds things by position. It uses the positions that they had when the index was made. */
export interface SpatialIndex<T> {
  /** Returns the items within `range` of a point, nearest first. Items at the same distance keep their given order. */
  within(point: Point, range: number): T[];
  /** Returns the nearest item within `range` for which `accepts` is true. `accepts` is not called for farther items. */
  nearest(point: Point, range: number, accepts?: (item: T) => boolean): T | undefined;
}

/** `nearest` first searches one cell around, and then this many times as far each time, until it finds an item. */
const SEARCH_GROWTH = 2;

/** A spatial index that can be filled again without allocating new buffers, and told of single items that have changed. */
export class GridIndex<T extends Point> implements SpatialIndex<T> {
  private readonly grid: PointGrid;
  private items: readonly T[] = [];

  constructor(private readonly cellSize: number) {
    this.grid = new PointGrid(cellSize);
  }

  fill(items: readonly T[]): this {
    this.items = items;
    this.grid.fill(items);
    return this;
  }

  /** Call this when an item of the list that was given to `fill` has moved, or has been added to the end of that list. */
  update(index: number): void {
    if (!this.grid.update(index, this.items[index])) this.grid.fill(this.items);
  }

  /** Like `within`, but in no particular order, or with `isInOrder` in the order of the list that was given to `fill`. */
  around(point: Point, range: number, isInOrder = false): T[] {
    const count = this.grid.search(point.x, point.y, Math.min(range, Number.MAX_SAFE_INTEGER));
    if (isInOrder && count > 1) this.grid.found.subarray(0, count).sort();
    return this.itemsFound(count);
  }

  within(point: Point, range: number): T[] {
    return this.withinWhere(point, range, () => true);
  }

  /** Like `within`, but returns only the items for which `keeps` is true. `keeps` must not search this index. */
  withinWhere<From extends Point>(from: From, range: number, keeps: (item: T, from: From) => boolean): T[] {
    const { grid, items } = this;
    const count = grid.search(from.x, from.y, Math.min(range, Number.MAX_SAFE_INTEGER));
    grid.sort(count);
    const { found } = grid;
    let kept = 0;
    for (let i = 0; i < count; i++) if (keeps(items[found[i]], from)) found[kept++] = found[i];
    return this.itemsFound(kept);
  }

  nearest(point: Point, range: number, accepts: (item: T) => boolean = () => true): T | undefined {
    // In a crowd the answer is close by, so the search starts small and widens only if it has to.
    let tested = 0;
    for (let cells = 1; ; cells *= SEARCH_GROWTH) {
      // A search that is as wide as the grid looks at every item, so it may as well go the whole way.
      const radius = cells > this.grid.side ? range : Math.min(cells * this.cellSize, range);
      const near = this.within(point, radius);
      for (; tested < near.length; tested++)
        if (immediateResult(accepts(near[tested]), 'nearest › accepts')) return near[tested];
      if (!(radius < range)) return undefined;
    }
  }

  private itemsFound(count: number): T[] {
    const {
      grid: { found },
      items,
    } = this;
    // The array is made at its final size, because `push` would reserve room for many more items.
    const near = new Array<T>(count);
    for (let i = 0; i < count; i++) near[i] = items[found[i]];
    return near;
  }
}

/**
 * Makes a spatial index. It sorts things into square cells, so that a query looks only at the cells that it touches.
 */
export function spatialIndex<T extends Point>(items: readonly T[], cellSize = 2): SpatialIndex<T> {
  return new GridIndex<T>(inArgument.number(cellSize, 'spatialIndex › cellSize', { min: 0.001 })).fill([...items]);
}

/** Up to this many results are sorted by insertion, which makes no garbage. */
const MAX_INSERTION_SORT = 24;
const NO_POINTS: readonly UpdatedPoint[] = [];

/** A point that has left its place in the grid is given an `x` that is not a number, which no search finds. */
interface UpdatedPoint {
  readonly index: number;
  x: number;
  readonly y: number;
}

/**
 * Points sorted into square cells, in buffers that are reused by each `fill`. The grid wraps round in both directions,
 * so the number of cells depends on how many points there are, and not on how far apart they lie.
 */
class PointGrid {
  /** The results of the last search, as indexes into the list that was given to `fill`. */
  found = new Int32Array(0);
  /** The distance to each of those results. */
  distances = new Float64Array(0);
  /** The grid's width and height, in cells. It is a power of two. */
  side = 1;
  /** Where each cell's points begin in the three lists below. */
  private starts = new Int32Array(2);
  private indexes = new Int32Array(0);
  private xs = new Float64Array(0);
  private ys = new Float64Array(0);
  /** Holds each point's x and y during `fill`, so that each point object is read only once. */
  private unsorted = new Float64Array(0);
  /** For each point, its place in the lists above. */
  private slots = new Int32Array(0);
  /** How many points there were at the last `fill`. */
  private filled = 0;
  /** The points that have moved or been added since the last `fill`, both by their cell and by their index. */
  private readonly updatedByCell = new Map<number, UpdatedPoint[]>();
  private readonly updatedByIndex = new Map<number, UpdatedPoint>();
  private updates = 0;

  constructor(private readonly cellSize: number) {}

  fill(points: readonly Point[]): this {
    const count = points.length;
    if (count > this.indexes.length) this.grow(Math.ceil(count * 1.25));
    const { side, starts, indexes, xs, ys, unsorted, slots, cellSize, found: cells } = this;
    this.filled = count;
    if (this.updates > 0) {
      this.updates = 0;
      this.updatedByCell.clear();
      this.updatedByIndex.clear();
    }
    starts.fill(0);
    for (let i = 0; i < count; i++) {
      const { x, y } = points[i];
      cells[i] = (Math.floor(y / cellSize) & (side - 1)) * side + (Math.floor(x / cellSize) & (side - 1));
      starts[cells[i]]++;
      unsorted[2 * i] = x;
      unsorted[2 * i + 1] = y;
    }
    for (let cell = 1; cell < starts.length; cell++) starts[cell] += starts[cell - 1];
    for (let i = count - 1; i >= 0; i--) {
      const slot = --starts[cells[i]];
      indexes[slot] = i;
      slots[i] = slot;
      xs[slot] = unsorted[2 * i];
      ys[slot] = unsorted[2 * i + 1];
    }
    return this;
  }

  /** Moves or adds one point. It returns false if the grid has changed so much that it should be filled again instead. */
  update(index: number, { x, y }: Point): boolean {
    const { side, cellSize, updatedByCell, updatedByIndex } = this;
    if (++this.updates > this.filled) return false;
    const old = updatedByIndex.get(index);
    if (old) old.x = Number.NaN;
    else if (index < this.filled) this.xs[this.slots[index]] = Number.NaN;
    const point = { index, x, y };
    const cell = (Math.floor(y / cellSize) & (side - 1)) * side + (Math.floor(x / cellSize) & (side - 1));
    updatedByIndex.set(index, point);
    updatedByCell.get(cell)?.push(point) ?? updatedByCell.set(cell, [point]);
    return true;
  }

  /** Puts the points within `radius` into `found`, in no particular order. Returns how many there are. */
  search(x: number, y: number, radius: number): number {
    const { side, starts, indexes, xs, ys, cellSize, found, distances } = this;
    const left = Math.floor((x - radius) / cellSize);
    const top = Math.floor((y - radius) / cellSize);
    const columns = Math.min(Math.floor((x + radius) / cellSize) - left + 1, side);
    const rows = Math.min(Math.floor((y + radius) / cellSize) - top + 1, side);
    let count = 0;
    for (let down = 0; down < rows; down++) {
      const row = (((top | 0) + down) & (side - 1)) * side;
      // A row's cells are stored together, so their points form one run, or two runs where the row wraps round.
      for (let first = left & (side - 1), remaining = columns; remaining > 0; first = 0) {
        const run = Math.min(remaining, side - first);
        remaining -= run;
        if (this.updates > 0) count = this.searchUpdated(row + first, run, x, y, radius, count);
        for (let slot = starts[row + first], end = starts[row + first + run]; slot < end; slot++) {
          const distance = hypot(xs[slot] - x, ys[slot] - y);
          found[count] = indexes[slot];
          distances[count] = distance;
          count += Number(distance <= radius);
        }
      }
    }
    return count;
  }

  /** Adds the updated points of a run of cells to the `count` results that there are, and returns the new count. */
  private searchUpdated(firstCell: number, cells: number, x: number, y: number, radius: number, count: number): number {
    let total = count;
    for (let cell = firstCell; cell < firstCell + cells; cell++) {
      for (const point of this.updatedByCell.get(cell) ?? NO_POINTS) {
        const distance = hypot(point.x - x, point.y - y);
        if (!(distance <= radius)) continue;
        this.found[total] = point.index;
        this.distances[total++] = distance;
      }
    }
    return total;
  }

  /** Sorts the results of a search, nearest first, with ties in their given order. */
  sort(count: number): void {
    const { found, distances } = this;
    if (count > MAX_INSERTION_SORT) {
      const results = Array.from({ length: count }, (_, i) => ({ index: found[i], distance: distances[i] }));
      results.sort((a, b) => a.distance - b.distance || a.index - b.index);
      results.forEach(({ index, distance }, i) => {
        found[i] = index;
        distances[i] = distance;
      });
      return;
    }
    for (let i = 1; i < count; i++) {
      const index = found[i];
      const distance = distances[i];
      let at = i;
      for (; at > 0 && (distances[at - 1] - distance || found[at - 1] - index) > 0; at--) {
        found[at] = found[at - 1];
        distances[at] = distances[at - 1];
      }
      found[at] = index;
      distances[at] = distance;
    }
  }

  private grow(capacity: number): void {
    while (this.side * this.side < capacity) this.side *= 2;
    this.starts = new Int32Array(this.side * this.side + 1);
    this.indexes = new Int32Array(capacity);
    this.slots = new Int32Array(capacity);
    // Before the next `fill`, `update` can add as many points again.
    this.found = new Int32Array(2 * capacity);
    this.xs = new Float64Array(capacity);
    this.ys = new Float64Array(capacity);
    this.unsorted = new Float64Array(2 * capacity);
    this.distances = new Float64Array(2 * capacity);
  }
}
