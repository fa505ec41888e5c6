import type { Point } from '../level/index.js';
import { type Shape, shapeOfBox } from '../level/internal.js';
import { boxAround, type LiveActor, type Simulation } from '../world/internal.js';

/** Shapes that are this near, or this far into each other, are just touching. */
export const TOUCH = 0.03;

/** An actor's body, as props meet it. */
export function bodyOf(actor: LiveActor, at: Point = actor): Shape {
  return shapeOfBox(boxAround(at, actor.world.isTopDown, actor));
}

/** The actors that props bump into. */
export function standing({ actors }: Simulation): LiveActor[] {
  return actors.filter((actor) => !actor.spec.isProjectile && actor.isAlive() && !actor.mount);
}
