// Finds room for a prop.
import { hypot } from '../core/index.js';
import { type Point, Tile } from '../level/index.js';
import { codeAt, overlaps, type Shape } from '../level/internal.js';
import type { WorldState } from '../world/internal.js';
import { CONTACT_MARGIN } from './collision.js';
import { isDynamic, type PropState, shapeOf } from './state.js';
import type { PropStore } from './store.js';
import { tilesNear } from './walls.js';

const MAX_SEARCH_RADIUS = 64;

/** Whether a shape is clear of walls, and of every prop but the one whose id is `own`. */
export function hasRoom({ world, solids }: PropStore, shape: Shape, own?: number): boolean {
  const isInWay = (other: Shape): boolean => overlaps(shape, other, CONTACT_MARGIN);
  return (
    !tilesNear(world, shape, 0, Tile.solid).some(isInWay) &&
    !solids.some((other) => other.prop.id !== own && isInWay(other.shape))
  );
}

/** Rapier knows only the faces of walls, so it would let a prop that is inside one fall through the rock. */
export function isInsideWall({ level, motion }: WorldState, prop: PropState): boolean {
  const isOutside = !motion.hasGravity && (prop.y < 0 || prop.y >= level.height);
  return isDynamic(prop) && (isOutside || codeAt(level, Math.floor(prop.x), Math.floor(prop.y)) === Tile.solid);
}

/** Moves a prop to the nearest free place. If there is none, the prop is removed. */
export function moveOutOfWall(store: PropStore, prop: PropState): void {
  const { width, height } = store.world.level;
  const shape = shapeOf(prop);
  const within = (value: number, most: number): number => Math.round(Math.min(Math.max(value, 0), most) * 2) / 2;
  const from = { x: within(prop.x, width), y: within(prop.y, height) };
  for (let radius = 0; radius <= MAX_SEARCH_RADIUS && !prop.piece; radius += 0.5) {
    const spot = ringAround(from, radius).find((each) => hasRoom(store, { ...shape, ...each }, prop.id));
    if (!spot) continue;
    store.edit(prop.id, { ...spot, vx: 0, vy: 0 });
    return;
  }
  store.remove(prop.id);
}

/** The points on the edge of a square, half a tile apart, with those nearest to its centre first. */
function ringAround({ x, y }: Point, radius: number): Point[] {
  const offsets: Point[] = [];
  for (let along = -radius; along <= radius; along += 0.5)
    for (const side of [-radius, radius]) offsets.push({ x: along, y: side }, { x: side, y: along });
  return offsets
    .sort((a, b) => hypot(a.x, a.y) - hypot(b.x, b.y))
    .map((offset) => ({ x: x + offset.x, y: y + offset.y }));
}
