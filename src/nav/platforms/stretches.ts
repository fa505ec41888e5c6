// Finds the straight pieces of floor in one row of a level, on which a side-view body has room to stand.

import { type Level, Tile } from '../../level/index.js';
import {
  type Block,
  blocksNear,
  bottomBetween,
  codeAt,
  hasHazards,
  isGround,
  mostSolidTileIn,
  overlapsAlongY,
  SKIN,
  sidesBetween,
  terrainAt,
  topBetween,
  wallsNear,
} from '../../level/internal.js';
import { gripOf, type JumperStats } from './jumper.js';
import type { Stretch } from './tracks.js';

/** A range of x. */
type Span = [start: number, end: number];

/** In tiles. A piece of slope that is shorter than this is left out. */
export const MIN_SLOPE_LENGTH = 1e-6;

/** Returns the stretches that are on top of a row's tiles, or on blocks within that row. */
export function stretchesInRow(level: Level, stats: JumperStats, row: number): Stretch[] {
  const flats = new Map([[row, spansOfTiles(level, (column) => isGround(codeAt(level, column, row)))]]);
  const sloping: Stretch[] = [];
  for (const block of blocksNear(level, 0, row, level.width, row)) {
    const { left, top, right } = block;
    const rise = topBetween(block, left, left) - topBetween(block, right, right);
    if (rise !== 0) sloping.push(...slopingStretches(level, stats, block, Math.sign(rise)));
    // Tops that differ only by a rounding error are one floor.
    const y = [...flats.keys()].find((each) => Math.abs(each - top) <= SKIN) ?? top;
    const spans = flats.get(y) ?? [];
    flats.set(y, spans);
    // The upper end of a slope is a flat floor of no length, on which a body can rest any part of its feet.
    spans.push([rise > 0 ? right : left, rise < 0 ? left : right]);
  }
  const flat = [...flats].flatMap(([y, spans]) => (spans.length > 0 ? flatStretches(level, stats, y, spans) : []));
  return [...flat, ...sloping];
}

/** Returns the stretches on some spans of floor that are all at one height. */
function flatStretches(level: Level, stats: JumperStats, y: number, floors: readonly Span[]): Stretch[] {
  const half = stats.width / 2;
  const grip = gripOf(stats);
  return roomsAbove(level, stats, y).flatMap(([roomStart, roomEnd]) => {
    const inRoom = floors
      .filter(([start, end]) => start < roomEnd - SKIN && end > roomStart + SKIN)
      .map(([start, end]): Span => [Math.max(start, roomStart), Math.min(end, roomEnd)]);
    // A body walks over any gap that is narrower than itself.
    return joined(inRoom, stats.width - 4 * SKIN).map(([start, end]) => ({
      left: Math.max(start - half, roomStart + half),
      right: Math.min(end + half, roomEnd - half),
      leftY: y,
      rightY: y,
      safeLeft: Math.max(start - half + grip, roomStart + half),
      safeRight: Math.min(end + half - grip, roomEnd - half),
    }));
  });
}

/** Returns the spans in which the body has room to stand with its feet at `y`. */
function roomsAbove(level: Level, stats: JumperStats, y: number): Span[] {
  const { width, height } = stats;
  const top = Math.max(Math.floor(y - height + SKIN), 0);
  const bottom = Math.ceil(y - SKIN) - 1;
  const walls = spansOfTiles(level, (column) => mostSolidTileIn(level, column, column, top, bottom) === Tile.solid);
  for (const block of [
    ...blocksNear(level, 0, y - height, level.width, y),
    ...hazardsNear(level, stats, 0, top, level.width, bottom),
  ]) {
    if (block.isOneWay || !overlapsAlongY(block, y - height, y)) continue;
    const { left, right } = sidesBetween(block, y - height, y);
    walls.push([left, right]);
  }
  const ends = joined([[-1, 0], ...walls, [level.width, level.width + 1]], SKIN);
  const rooms = ends.slice(1).map(([start], i): Span => [ends[i][1], start]);
  return rooms.filter(([start, end]) => end - start >= width - SKIN);
}

/**
 * Returns the stretches along which a body has its uphill corner on a block, and is in no wall.
 *
 * @param uphill 1 if the block rises to the right, and -1 if it rises to the left.
 */
function slopingStretches(level: Level, stats: JumperStats, block: Block, uphill: number): Stretch[] {
  const { width, height } = stats;
  const half = width / 2;
  const [start, end] = [block.left - uphill * half, block.right - uphill * half];
  const feetAt = (x: number): number => topBetween(block, x - half, x + half);
  const area = [start - half, block.top - height, end + half, Math.floor(block.top) + 1] as const;
  const covered = [...wallsNear(level, ...area), ...hazardsNear(level, stats, ...area)].flatMap((wall): Span[] => {
    if (wall.isOneWay) return [];
    const depths = [
      (x: number): number => feetAt(x) - topBetween(wall, x - half, x + half),
      (x: number): number => bottomBetween(wall, x - half, x + half) - (feetAt(x) - height),
    ];
    // Both depths are straight lines between the places at which a side of the body passes a side of the wall.
    const [first, last] = [Math.max(wall.left - half, start), Math.min(wall.right + half, end)];
    const bends = [wall.left + half, wall.right - half].filter((x) => x > first && x < last);
    const xs = [first, ...bends.sort((a, b) => a - b), last];
    return xs.slice(1).flatMap((to, i) => {
      const span = depths.reduce(partAboveZero, [xs[i], to] as Span);
      return span[1] - span[0] > SKIN ? [span] : [];
    });
  });
  const ends = joined([[start - 1, start], ...covered, [end, end + 1]], MIN_SLOPE_LENGTH);
  const grip = gripOf(stats);
  return ends.slice(1).map(([right], i) => {
    const left = ends[i][1];
    // At the block's lower end, the body has only the corner of its feet on the slope.
    const safeLeft = uphill > 0 ? Math.max(left, start + grip) : left;
    const safeRight = uphill < 0 ? Math.min(right, end - grip) : right;
    return { left, right, leftY: feetAt(left), rightY: feetAt(right), safeLeft, safeRight };
  });
}

/** Returns the part of a span in which a straight-line function is above 0, by more than a rounding error. */
function partAboveZero([start, end]: Span, valueAt: (x: number) => number): Span {
  const [atStart, atEnd] = [valueAt(start), valueAt(end)];
  if (end <= start || (atStart <= SKIN && atEnd <= SKIN)) return [start, start];
  const zero = start + ((end - start) * atStart) / (atStart - atEnd);
  return [atStart < 0 ? zero : start, atEnd < 0 ? zero : end];
}

/** Returns the hazards that a body keeps out of, as if they were walls. */
function hazardsNear(
  level: Level,
  stats: JumperStats,
  left: number,
  top: number,
  right: number,
  bottom: number,
): Block[] {
  if (!stats.avoidsHazards || !hasHazards(level)) return [];
  const hazards: Block[] = [];
  for (let row = Math.floor(top); row <= bottom; row++)
    for (let column = Math.floor(left); column <= right; column++)
      if (terrainAt(level, column, row)?.damage)
        hazards.push({ left: column, top: row, right: column + 1, bottom: row + 1, isOneWay: false });
  return hazards;
}

/** Returns the runs of columns that pass a test. */
function spansOfTiles(level: Level, passes: (column: number) => boolean): Span[] {
  const spans: Span[] = [];
  for (let column = 0; column < level.width; column++) {
    if (!passes(column)) continue;
    const last = spans.at(-1);
    if (last?.[1] === column) last[1]++;
    else spans.push([column, column + 1]);
  }
  return spans;
}

/** Returns some spans from left to right. Those that are less than `minGap` apart are joined. */
function joined(spans: readonly Span[], minGap: number): Span[] {
  const result: Span[] = [];
  for (const [start, end] of [...spans].sort((a, b) => a[0] - b[0])) {
    const last = result.at(-1);
    if (last && start - last[1] < minGap) last[1] = Math.max(last[1], end);
    else result.push([start, end]);
  }
  return result;
}
