import { inArgument } from '../core/index.js';
import type { Point } from '../level/index.js';
import { distanceBetween } from './senses.js';

/** Finds things by where they were when it was made. */
export interface SpatialIndex<T> {
  /** Those no farther than `radius`, nearest first, and among equals in the order given. */
  within(point: Point, radius: number): T[];
  /** The first of those that `accept` takes. It is asked of none that is farther. */
  nearest(point: Point, radius: number, accept?: (item: T) => boolean): T | undefined;
}

interface Entry<T> extends Point {
  readonly item: T;
  readonly order: number;
}

const ROW_STRIDE = 1 << 26;

/** Sorts things into square cells, so that a query looks only at the cells that it touches. */
export function spatialIndex<T extends Point>(items: readonly T[], cellSize = 8): SpatialIndex<T> {
  inArgument.number(cellSize, 'spatialIndex › cellSize', { min: 0.001 });
  const cellOf = (position: number): number => Math.floor(position / cellSize);
  const cells = new Map<number, Entry<T>[]>();
  items.forEach((item, order) => {
    const entry = { x: item.x, y: item.y, item, order };
    const key = cellOf(entry.y) * ROW_STRIDE + cellOf(entry.x);
    cells.get(key)?.push(entry) ?? cells.set(key, [entry]);
  });

  const cellsNear = ({ x, y }: Point, radius: number): Iterable<Entry<T>[]> => {
    const side = (2 * radius) / cellSize + 1;
    if (!(side * side < cells.size)) return cells.values();
    const near: Entry<T>[][] = [];
    for (let row = cellOf(y - radius); row <= cellOf(y + radius); row++) {
      for (let column = cellOf(x - radius); column <= cellOf(x + radius); column++)
        near.push(cells.get(row * ROW_STRIDE + column) ?? []);
    }
    return near;
  };
  const search = (point: Point, radius: number): { entry: Entry<T>; distance: number }[] =>
    [...cellsNear(point, radius)]
      .flatMap((cell) => cell.map((entry) => ({ entry, distance: distanceBetween(point, entry) })))
      .filter(({ distance }) => distance <= radius)
      .sort((a, b) => a.distance - b.distance || a.entry.order - b.entry.order);

  return {
    within: (point, radius) => search(point, radius).map(({ entry }) => entry.item),
    nearest(point, radius, accept = () => true) {
      // In a crowd the answer is close by, so the search widens only as it must.
      let asked = -1;
      for (const reach of [cellSize / 2, cellSize * 2, Infinity].map((ring) => Math.min(ring, radius))) {
        const found =
          reach > asked && search(point, reach).find(({ entry, distance }) => distance > asked && accept(entry.item));
        if (found) return found.entry.item;
        asked = reach;
      }
      return undefined;
    },
  };
}
