// Finds room in a level from an editor: near where an object was drawn, and for a hero who has no place.
import { hypot } from '../../core/index.js';
import { type Level, type Point, Tile } from '../../level/index.js';
import { codeAt, isGround } from '../../level/internal.js';
import type { Size } from '../definitions/scene.js';
import type { MotionStrategy } from '../state/state.js';

/** The steps, in tiles, by which an object may be moved to get it out of a wall. */
const NUDGES = [0, -1, 1, -2, 2];
/** An object that is more tiles than this above the level is taken to be unused, and not to fall in. */
const MAX_HEIGHT_ABOVE_LEVEL = 8;
/** If a map has no place for the hero, he is put this many steps from the nearest other actor. */
const HERO_DISTANCE = 12;

/**
 * The nearest place at which a body is clear of walls, and not sunk into a platform. Objects need this because they are
 * placed by eye, for art of another size than foekit's bodies.
 */
export function freeSpotForObject(level: Level, motion: MotionStrategy, at: Point, size: Size): Point | undefined {
  if (!(at.y >= -MAX_HEIGHT_ABOVE_LEVEL && at.y <= level.height + (motion.hasGravity ? 0 : 1))) return undefined;
  const [column, row] = [Math.floor(at.x), Math.floor(at.y)];
  const isSunk = motion.hasGravity && codeAt(level, column, row) === Tile.oneWay;
  const free = (point: Point): Point | undefined => motion.freeSpotNear(level, point, size);
  const inPlace = free(isSunk ? { x: at.x, y: row } : at);
  if (inPlace) return inPlace;

  const xs = [at.x, ...NUDGES.map((step) => column + step + 0.5)];
  const ys = [at.y, ...NUDGES.map((step) => row + step + motion.spawnOffset)];
  const distance = ({ x, y }: Point): number => hypot(x - at.x, y - at.y);
  return ys.flatMap((y) => xs.flatMap((x) => free({ x, y }) ?? [])).sort((a, b) => distance(a) - distance(b))[0];
}

/** Whether a body that falls straight down from a place can land. A moving platform that passes below counts. */
export function hasGroundBelow(level: Level, { x, y }: Point, { width }: Size): boolean {
  const [left, right] = [x - width / 2, x + width / 2];
  for (let row = Math.max(Math.ceil(y) - 1, 0); row < level.height; row++)
    for (let column = Math.floor(left); column < right; column++) if (isGround(codeAt(level, column, row))) return true;
  return (level.platforms ?? []).some((platform) => {
    const lefts = [platform.left, ...platform.moves.map((move) => platform.left + (move.x ?? 0))];
    return Math.min(...lefts) < right && Math.max(...lefts) + platform.width > left;
  });
}

/** Searches outward from the other actors, through open tiles, for a place to stand that is some way from them. */
export function freeSpotForHero(
  level: Level,
  motion: MotionStrategy,
  others: readonly Point[],
  size: Size,
): Point | undefined {
  const { width, height, tiles } = level;
  const cellOf = ({ x, y }: Point): number =>
    Math.min(Math.max(Math.ceil(y) - 1, 0), height - 1) * width + Math.floor(x);
  const seen = new Uint8Array(tiles.length);
  const firstOpen = tiles.findIndex((tile) => tile !== Tile.solid);
  let frontier = others.length > 0 ? others.map(cellOf) : firstOpen < 0 ? [] : [firstOpen];
  for (const cell of frontier) seen[cell] = 1;
  let best: Point | undefined;
  for (let steps = 0; frontier.length > 0 && !(best && steps > HERO_DISTANCE); steps++) {
    const next: number[] = [];
    let found: Point | undefined;
    for (const cell of frontier) {
      const [column, row] = [cell % width, Math.floor(cell / width)];
      if (!motion.hasGravity || isGround(codeAt(level, column, row + 1)))
        found ??= motion.freeSpotNear(level, { x: column + 0.5, y: row + 1 - motion.spawnOffset }, size);
      const [left, right] = [column > 0 ? cell - 1 : -1, column < width - 1 ? cell + 1 : -1];
      for (const neighbour of [left, right, cell - width, cell + width]) {
        if (seen[neighbour] !== 0 || tiles[neighbour] === Tile.solid) continue;
        seen[neighbour] = 1;
        next.push(neighbour);
      }
    }
    best = found ?? best;
    frontier = next;
  }
  return best;
}
