import { hypot } from '../core/index.js';
import type { Point } from '../level/index.js';

/** Up to this many finds are sorted by insertion, which makes no garbage. */
const FEW = 24;

/**
 * Points sorted into square cells, in buffers that are kept from one filling to the next. The cells wrap round in both
 * directions, so their number goes by how many points there are, and not by how far apart those lie.
 */
export class Grid {
  /** The last search's finds, as places in the list that it was filled from. */
  found = new Int32Array(0);
  /** How far each of those is, after `within`. */
  distances = new Float64Array(0);
  /** In cells. It is a power of two. */
  private side = 1;
  /** Where each cell's points begin in the three lists below. */
  private starts = new Int32Array(2);
  private places = new Int32Array(0);
  private xs = new Float64Array(0);
  private ys = new Float64Array(0);
  /** Each point's x and y while they are sorted, so that it is read only once. */
  private unsorted = new Float64Array(0);

  constructor(private readonly cellSize: number) {}

  fill(points: readonly Point[]): this {
    const count = points.length;
    if (count > this.places.length) this.grow(Math.ceil(count * 1.25));
    const { side, starts, places, xs, ys, unsorted, cellSize, found: cells } = this;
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
      places[slot] = i;
      xs[slot] = unsorted[2 * i];
      ys[slot] = unsorted[2 * i + 1];
    }
    return this;
  }

  /** Finds those no farther than `radius`, nearest first, and among equals in the order given. Returns how many. */
  within(x: number, y: number, radius: number): number {
    const { side, starts, places, xs, ys, cellSize, found, distances } = this;
    const left = Math.floor((x - radius) / cellSize);
    const top = Math.floor((y - radius) / cellSize);
    const columns = Math.min(Math.floor((x + radius) / cellSize) - left + 1, side);
    const rows = Math.min(Math.floor((y + radius) / cellSize) - top + 1, side);
    let count = 0;
    for (let down = 0; down < rows; down++) {
      const row = (((top | 0) + down) & (side - 1)) * side;
      // A row's cells lie together, so they are one run of points, or two where the row wraps round.
      for (let first = left & (side - 1), remaining = columns; remaining > 0; first = 0) {
        const run = Math.min(remaining, side - first);
        remaining -= run;
        for (let slot = starts[row + first], end = starts[row + first + run]; slot < end; slot++) {
          const distance = hypot(xs[slot] - x, ys[slot] - y);
          found[count] = places[slot];
          distances[count] = distance;
          count += Number(distance <= radius);
        }
      }
    }
    this.sort(count);
    return count;
  }

  private sort(count: number): void {
    const { found, distances } = this;
    if (count > FEW) {
      const finds = Array.from({ length: count }, (_, i) => ({ place: found[i], distance: distances[i] }));
      finds.sort((a, b) => a.distance - b.distance || a.place - b.place);
      finds.forEach(({ place, distance }, i) => {
        found[i] = place;
        distances[i] = distance;
      });
      return;
    }
    for (let i = 1; i < count; i++) {
      const place = found[i];
      const distance = distances[i];
      let at = i;
      for (; at > 0 && (distances[at - 1] - distance || found[at - 1] - place) > 0; at--) {
        found[at] = found[at - 1];
        distances[at] = distances[at - 1];
      }
      found[at] = place;
      distances[at] = distance;
    }
  }

  private grow(room: number): void {
    while (this.side * this.side < room) this.side *= 2;
    this.starts = new Int32Array(this.side * this.side + 1);
    this.places = new Int32Array(room);
    this.found = new Int32Array(room);
    this.xs = new Float64Array(room);
    this.ys = new Float64Array(room);
    this.unsorted = new Float64Array(2 * room);
    this.distances = new Float64Array(room);
  }
}
