// Ready-made guards, hooks and `during` values, which work on any body that has the capabilities that they name.

import { cos, type During, type Figure, type Guard, guard, hypot, readFigure, sin } from '../brain/index.js';
import { inArgument, inDefinition } from '../core/index.js';
import type { Point } from '../level/index.js';
import type {
  Attacking,
  Cooperating,
  Defending,
  Facing,
  FiringPatterns,
  Living,
  Moving,
  Sensing,
  Showing,
  Warning,
} from './capabilities.js';
import { checkedPosition, isTopDown } from './geometry.js';

/** A top-down body that can look one way while it moves another. */
interface Gazing extends Point {
  /** The direction in which the body looks, as a vector of length 1. */
  readonly gaze: Point;
  /** Turns the body's gaze toward a point in the level. */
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

/** A hook that stops the body. In a side view, the body still falls. */
export function halt({ body }: { readonly body: Moving }): void {
  if (isTopDown(body)) body.move(0, 0);
  else body.move(0);
}

/** A hook that turns the body toward the hero. From above it also turns the gaze, which stays until `body.lookAt()`. */
export function faceHero({ body }: { readonly body: Moving & Pick<Sensing, 'hero'> }): void {
  if (isTopDown(body)) (body as Partial<Gazing>).lookAt?.(body.hero);
  body.facing = sideOf(body, body.hero);
}

/** A hook that turns the body to face the other way. */
export function turnRound({ body }: { readonly body: Moving }): void {
  body.facing = body.facing === 1 ? -1 : 1;
}

/** In a top-down view: turns a body's gaze clockwise by some radians. The gaze stays there until `body.lookAt()`. */
export function turnGaze(body: Gazing, radians: number): void {
  const { x, y } = body.gaze;
  const along = cos(inArgument.number(radians, 'turnGaze › radians'));
  const across = sin(radians);
  body.lookAt({ x: body.x + x * along - y * across, y: body.y + x * across + y * along });
}

/** Returns the side of a body that a point is on. For a point straight above or below, it returns the body's facing. */
export function sideOf(body: Moving, point: Point): Facing {
  if (checkedPosition(point, 'sideOf › point').x === body.x) return body.facing;
  return point.x < body.x ? -1 : 1;
}

/** Sends a body in a straight line toward a point. A body that is already on the point goes straight down. */
export function moveToward(body: Moving, point: Point, speed: number): void {
  const dx = checkedPosition(point, 'moveToward › point').x - body.x;
  const dy = point.y - body.y;
  const distance = hypot(dx, dy);
  if (distance === 0) body.move(0, speed);
  else body.move((dx / distance) * speed, (dy / distance) * speed);
}

/** For a state's `during`: the body has no gravity while the state lasts, and is stopped as it enters and leaves. */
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

/** For a state's `during`: keeps one of the body's hitboxes open while the state lasts. */
export function hitbox(name: string): During<{ readonly body: Attacking }> {
  return { enter: ({ body }) => body.openHitbox(name), exit: withName(name, ({ body }) => body.closeHitbox(name)) };
}

/** For a state's `during`: shows where one of the body's hitboxes is about to be, while the state lasts. */
export function warning(hitbox: string): During<{ readonly body: Warning }> {
  return {
    // A brain's description lists the `warning` of each hook, so that the lab knows of the tell without playing.
    enter: Object.assign(({ body }: { readonly body: Warning }) => body.showWarning(hitbox), { warning: hitbox }),
    exit: withName(hitbox, ({ body }) => body.hideWarning(hitbox)),
  };
}

/** For a state's `during`: keeps one of the body's defences raised while the state lasts. */
export function defence(name: string): During<{ readonly body: Defending }> {
  return { enter: ({ body }) => body.raiseDefence(name), exit: withName(name, ({ body }) => body.lowerDefence(name)) };
}

/** For a state's `during`: begins one of the body's bullet patterns, and stops it if the state ends first. */
export function pattern(name: string): During<{ readonly body: FiringPatterns }> {
  inDefinition.text(name, 'pattern › name');
  return { enter: ({ body }) => body.firePattern(name), exit: withName(name, ({ body }) => body.stopPattern(name)) };
}

/** For a state's `during`: a part moves by itself while the state lasts, and is then carried by its owner again. */
export const detached: During<{ readonly body: { attached: boolean } }> = {
  enter: ({ body }) => {
    body.attached = false;
  },
  exit: ({ body }) => {
    body.attached = true;
  },
};

/** For a state's `during`: loops a sound while the state lasts. */
export function looping(sound: string): During<{ readonly body: Showing }> {
  return { enter: ({ body }) => body.startLoop(sound), exit: withName(sound, ({ body }) => body.stopLoop(sound)) };
}

/**
 * Gives a hook a name. A hot reload compares exit hooks by name and source text, so it could not otherwise tell
 * `hitbox('a')` from `hitbox('b')`.
 */
function withName<Body>(name: string, hook: (context: { readonly body: Body }) => void): typeof hook {
  return Object.defineProperty(hook, 'name', { value: name });
}

const AT_ONCE_CHECK = ['tokenFree › atOnce', { min: 0 }] as const;

/** Holds while fewer than `atOnce` of the body's allies hold a token of this name. */
export function tokenFree<C extends { readonly body: Cooperating; readonly tuning: unknown }>(
  name: string,
  atOnce: Figure<C>,
): Guard<C> {
  inDefinition.text(name, 'tokenFree › name');
  if (typeof atOnce === 'function') inDefinition.function(atOnce, 'tokenFree › atOnce');
  else if (!atOnce || typeof atOnce !== 'object') inDefinition.number(atOnce, ...AT_ONCE_CHECK);
  return guard(
    `its turn to ${name}`,
    (context) => context.body.tokensOut(name) < inArgument.number(readFigure(atOnce, context), ...AT_ONCE_CHECK),
  );
}

/** For a state's or a node's `during`: the body holds a token while it lasts. Guard the entry with `tokenFree`. */
export function token(name: string): During<{ readonly body: Cooperating }> {
  inDefinition.text(name, 'token › name');
  return { enter: ({ body }) => body.takeToken(name), exit: withName(name, ({ body }) => body.returnToken(name)) };
}
