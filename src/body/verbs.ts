import { cos, type During, type Guard, guard, hypot, sin } from '../brain/index.js';
import { inArgument } from '../core/index.js';
import type { Point } from '../level/index.js';
import { checkedTarget, isTopDown } from './bearing.js';
import type { Attacking, Facing, Living, Moving, Sensing, Showing } from './capabilities.js';

/** What can look one way and go another, from above. */
interface Gazing extends Point {
  readonly gaze: Point;
  lookAt(point: Point): void;
}

/** Holds once the body has no health left. */
export const slain: Guard<{ readonly body: Living }> = guard('slain', ({ body }) => body.health <= 0);

/** Holds while the body stands on something. */
export const onFloor: Guard<{ readonly body: Moving }> = guard('on the floor', ({ body }) => body.onFloor);

/** Holds while the body is in the air and not rising. */
export const dropping: Guard<{ readonly body: Moving }> = guard(
  'dropping',
  ({ body }) => !body.onFloor && body.vy >= 0,
);

/** A hook that stops the body. From the side, it still falls. */
export function halt({ body }: { readonly body: Moving }): void {
  if (isTopDown(body)) body.move(0, 0);
  else body.move(0);
}

/** A hook that turns the body toward the hero. From above it turns its gaze, which stays so until `body.lookAt()`. */
export function faceHero({ body }: { readonly body: Moving & Pick<Sensing, 'hero'> }): void {
  if (isTopDown(body)) (body as Partial<Gazing>).lookAt?.(body.hero);
  body.facing = sideOf(body, body.hero);
}

/** A hook that turns the body to face the other way. */
export function turnRound({ body }: { readonly body: Moving }): void {
  body.facing = body.facing === 1 ? -1 : 1;
}

/** From above: turns a body's gaze clockwise by some radians. It stays so until `body.lookAt()`. */
export function turnGaze(body: Gazing, radians: number): void {
  const { x, y } = body.gaze;
  const along = cos(inArgument.number(radians, 'turnGaze › radians'));
  const across = sin(radians);
  body.lookAt({ x: body.x + x * along - y * across, y: body.y + x * across + y * along });
}

/** The side of a body that a point is on. Straight above or below, it is the side that the body faces. */
export function sideOf(body: Moving, point: Point): Facing {
  if (checkedTarget(point, 'sideOf › point').x === body.x) return body.facing;
  return point.x < body.x ? -1 : 1;
}

/** Sends a body in a straight line toward a point. On the point itself, it goes straight down. */
export function moveToward(body: Moving, point: Point, speed: number): void {
  const dx = checkedTarget(point, 'moveToward › point').x - body.x;
  const dy = point.y - body.y;
  const distance = hypot(dx, dy);
  if (distance === 0) body.move(0, speed);
  else body.move((dx / distance) * speed, (dy / distance) * speed);
}

/** For a state's `during`: the body starts and ends it at rest, and has no weight in between. */
export const floating: During<{ readonly body: Moving }> = {
  enter: ({ body }) => {
    body.gravityScale = 0;
    body.move(0, 0);
  },
  exit: ({ body }) => {
    body.gravityScale = 1;
    body.move(0, 0);
  },
};

/** For a state's `during`: one of the body's hitboxes is open. */
export function hitbox(name: string): During<{ readonly body: Attacking }> {
  return { enter: ({ body }) => body.openHitbox(name), exit: named(name, ({ body }) => body.closeHitbox(name)) };
}

/** For a state's `during`: a sound loops. */
export function looping(sound: string): During<{ readonly body: Showing }> {
  return { enter: ({ body }) => body.startLoop(sound), exit: named(sound, ({ body }) => body.stopLoop(sound)) };
}

/** Closures that differ only in what they hold look alike to a hot reload, unless their names differ. */
export function named<Body>(name: string, hook: (context: { readonly body: Body }) => void): typeof hook {
  return Object.defineProperty(hook, 'name', { value: name });
}
