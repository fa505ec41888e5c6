// What must be true of a world after every tick.
import { tileAt } from 'foekit/level';
import { propsOf } from 'foekit/physics';

/** Touching a wall is not being in it. */
const SKIN = 0.01;

function isSolid(level, x, y) {
  return tileAt(level, x, y) === 'solid';
}

/** In a top-down view a body is a square around its position. In a side view its position is its feet. */
export function isInWall({ level, perspective }, { x, y, width, height }) {
  const [top, bottom] = perspective === 'side' ? [y - height, y] : [y - width / 2, y + width / 2];
  for (let row = Math.floor(top + SKIN); row < bottom - SKIN; row++)
    for (let column = Math.floor(x - width / 2 + SKIN); column < x + width / 2 - SKIN; column++)
      if (isSolid(level, column, row)) return true;
  return false;
}

function propsIn(world) {
  return world.scene.props.length > 0 ? propsOf(world).all : [];
}

function fail({ kind, id, x, y }, problem) {
  throw new Error(`${kind} ${id} at ${x}, ${y} ${problem}`);
}

export function assertFinite(world) {
  for (const body of [...world.actors, ...propsIn(world)])
    if (!Number.isFinite(body.x + body.y + body.vx + body.vy + (body.health ?? body.angle)))
      fail(body, 'has a number that is not finite');
}

/**
 * No part of a creature may be in a wall, and nor may a prop's middle. Projectiles may stick in walls, and riders go
 * wherever they are carried.
 */
export function assertInvariants(world) {
  assertFinite(world);
  for (const actor of world.actors)
    if (actor.maxHealth > 0 && !actor.mount && isInWall(world, actor)) fail(actor, 'is in a wall');
  for (const prop of propsIn(world)) if (isSolid(world.level, prop.x, prop.y)) fail(prop, 'is in a wall');
}
