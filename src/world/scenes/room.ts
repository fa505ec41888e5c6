// Where the objects of an editor's map go. They are placed by eye, for art of another size than foekit's bodies.
import { hypot } from '../../core/index.js';
import { type Level, type Point, Tile } from '../../level/index.js';
import { codeAt, isGround } from '../../level/internal.js';
import { freeSpotNear, type Size } from '../actors/footprint.js';

/** How many tiles an object may be moved to get it out of a wall. */
const REACH = [0, -1, 1, -2, 2];
/** Higher above the level than this, an object is taken to be parked there, and not to fall in. */
const SKY = 8;
/** How many steps from the nearest other actor a hero is put, if the map has no place for him. */
const HEAD_START = 12;

/** The nearest place at which a body is clear of walls, and not sunk into a platform. */
export function roomNear(level: Level, isTopDown: boolean, at: Point, size: Size): Point | undefined {
  if (!(at.y >= -SKY && at.y <= level.height + (isTopDown ? 1 : 0))) return undefined;
  const [column, row] = [Math.floor(at.x), Math.floor(at.y)];
  const isSunk = !isTopDown && codeAt(level, column, row) === Tile.oneWay;
  const wanted = isSunk ? { x: at.x, y: row } : at;
  const free = (point: Point): Point | undefined => freeSpotNear(level, isTopDown, point, size);
  const own = free(wanted);
  if (own) return own;

  const xs = [at.x, ...REACH.map((step) => column + step + 0.5)];
  const ys = [at.y, ...REACH.map((step) => row + step + (isTopDown ? 0.5 : 0))];
  const distance = ({ x, y }: Point): number => hypot(x - at.x, y - at.y);
  return ys.flatMap((y) => xs.flatMap((x) => free({ x, y }) ?? [])).sort((a, b) => distance(a) - distance(b))[0];
}

/** A place to stand that is joined to the others by open tiles, and some way from them. */
export function roomApart(level: Level, isTopDown: boolean, others: readonly Point[], size: Size): Point | undefined {
  const { width, height, tiles } = level;
  const cellOf = ({ x, y }: Point): number =>
    Math.min(Math.max(Math.ceil(y) - 1, 0), height - 1) * width + Math.floor(x);
  const seen = new Uint8Array(tiles.length);
  const firstOpen = tiles.findIndex((tile) => tile !== Tile.solid);
  let ring = others.length > 0 ? others.map(cellOf) : firstOpen < 0 ? [] : [firstOpen];
  for (const cell of ring) seen[cell] = 1;
  let best: Point | undefined;
  for (let steps = 0; ring.length > 0 && !(best && steps > HEAD_START); steps++) {
    const next: number[] = [];
    let found: Point | undefined;
    for (const cell of ring) {
      const [column, row] = [cell % width, Math.floor(cell / width)];
      if (isTopDown || isGround(codeAt(level, column, row + 1)))
        found ??= freeSpotNear(level, isTopDown, { x: column + 0.5, y: row + (isTopDown ? 0.5 : 1) }, size);
      for (const beside of [
        column > 0 ? cell - 1 : -1,
        column < width - 1 ? cell + 1 : -1,
        cell - width,
        cell + width,
      ]) {
        if (seen[beside] !== 0 || tiles[beside] === Tile.solid) continue;
        seen[beside] = 1;
        next.push(beside);
      }
    }
    best = found ?? best;
    ring = next;
  }
  return best;
}
