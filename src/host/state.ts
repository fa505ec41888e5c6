// What the parts of a host share: its world, its engine, its options and its walls.
import type { Point } from '../level/index.js';
import type { Rect } from '../world/index.js';
import { type ActorState, deferError, type HostedWorld, limitSpeed } from '../world/internal.js';
import type { Engine, HostOptions } from './api.js';
import { checkedRect, pointInTiles, vectorInTiles } from './pixels.js';
import type { Walls } from './walls.js';

/** The host only passes sprites between the engine and the game, so it does not need their type. */
export type Sprite = unknown;

export interface HostState {
  readonly world: HostedWorld;
  readonly engine: Engine<Sprite>;
  readonly options: HostOptions<Sprite>;
  readonly walls: Walls;
  /** The function that the game called to make the host, which errors name. */
  readonly place: string;
}

/** In tiles. A sprite's box counts as at least this large, as it may be scaled to nothing. */
const MIN_SIZE = 0.001;

/** In tiles. A sprite that has gone this much farther than its own motion explains was put there, and hits nothing on the way. */
export const TELEPORT_MARGIN = 1;

/** Runs some of the game's code. If that throws, the world still finishes its work, and the first error is thrown then. */
export function deferringErrors<Result>({ world }: HostState, work: () => Result): Result | undefined {
  try {
    return work();
  } catch (error) {
    deferError(world, error);
    return undefined;
  }
}

/** Reads a sprite's box, in pixels. */
export function boxOfSprite({ engine, place }: HostState, sprite: Sprite): Rect {
  return checkedRect(engine.boxOf(sprite), `${place} › a sprite's box`);
}

/** Reads a sprite's velocity, in tiles a second. */
export function velocityOfSprite({ engine, walls }: HostState, sprite: Sprite): Point | undefined {
  const velocity = engine.velocityOf?.(sprite);
  if (!velocity || !Number.isFinite(velocity.x + velocity.y)) return undefined;
  const { x, y } = vectorInTiles(walls.layout, velocity);
  return { x: limitSpeed(x), y: limitSpeed(y) };
}

/** The position of an actor whose body fills a box that is in pixels. */
export function positionIn({ world, walls: { layout } }: HostState, { left, top, width, height }: Rect): Point {
  return pointInTiles(layout, { x: left + width / 2, y: top + height - world.motion.offsetToBottom(height) });
}

/** The size of an actor whose body fills such a box. From above the box is its footprint, and it is `heightFromAbove` tall. */
export function sizeIn(
  { world, walls }: HostState,
  box: Rect,
  heightFromAbove: number,
): Pick<ActorState, 'width' | 'height' | 'depth'> {
  const size = vectorInTiles(walls.layout, { x: box.width, y: box.height });
  const [width, alongY] = [Math.max(size.x, MIN_SIZE), Math.max(size.y, MIN_SIZE)];
  return world.motion.hasGravity
    ? { width, height: alongY, depth: width }
    : { width, height: heightFromAbove, depth: alongY };
}
