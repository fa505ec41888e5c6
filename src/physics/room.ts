import { hypot } from '../core/index.js';
import { type Point, Tile } from '../level/index.js';
import { codeAt, overlaps, type Shape } from '../level/internal.js';
import type { Simulation } from '../world/internal.js';
import { TOUCH } from './bodies.js';
import { tilesNear } from './ground.js';
import { isDynamic, type PropState, shapeOf } from './state.js';
import type { PropStore } from './store.js';

const FURTHEST_SEARCH = 64;

/** Whether a shape is clear of walls, and of all props but `own`. */
export function hasRoom({ world, solids }: PropStore, shape: Shape, own?: number): boolean {
  const isInWay = (other: Shape): boolean => overlaps(shape, other, TOUCH);
  return (
    !tilesNear(world.level, world.isTopDown, shape, 0, Tile.solid).some(isInWay) &&
    !solids.some((other) => other.prop.id !== own && isInWay(other.shape))
  );
}

/** Rapier knows only the faces of walls, so it would leave such a prop to fall through the rock. */
export function isBuried({ level, isTopDown }: Simulation, prop: PropState): boolean {
  const isOutside = isTopDown && (prop.y < 0 || prop.y >= level.height);
  return isDynamic(prop) && (isOutside || codeAt(level, Math.floor(prop.x), Math.floor(prop.y)) === Tile.solid);
}

/** Moves a buried prop to the nearest room. Without any, it goes. */
export function digOut(store: PropStore, prop: PropState): void {
  const { width, height } = store.world.level;
  const shape = shapeOf(prop);
  const within = (value: number, most: number): number => Math.round(Math.min(Math.max(value, 0), most) * 2) / 2;
  const from = { x: within(prop.x, width), y: within(prop.y, height) };
  for (let radius = 0; radius <= FURTHEST_SEARCH && !prop.piece; radius += 0.5) {
    const spot = ringAround(from, radius).find((each) => hasRoom(store, { ...shape, ...each }, prop.id));
    if (!spot) continue;
    store.edit(prop.id, { ...spot, vx: 0, vy: 0 });
    return;
  }
  store.remove(prop.id);
}

/** The edge of a square, in half tiles, nearest first. */
function ringAround({ x, y }: Point, radius: number): Point[] {
  const offsets: Point[] = [];
  for (let along = -radius; along <= radius; along += 0.5)
    for (const side of [-radius, radius]) offsets.push({ x: along, y: side }, { x: side, y: along });
  return offsets
    .sort((a, b) => hypot(a.x, a.y) - hypot(b.x, b.y))
    .map((offset) => ({ x: x + offset.x, y: y + offset.y }));
}
