// Which props and actors collide with one another, and the shapes that they collide as.
import { getOwn, refuse } from '../core/index.js';
import type { Point } from '../level/index.js';
import { type Shape, shapeOfBox } from '../level/internal.js';
import { type ActorState, boxAround, type WorldState } from '../world/internal.js';
import type { PropState } from './store.js';

/** Two shapes count as touching if they are this near, or if they overlap by this much. */
export const CONTACT_MARGIN = 0.03;

/** The shape of an actor's body, for collisions with props. */
export function shapeOfActor(actor: ActorState, at: Point = actor): Shape {
  return shapeOfBox(boxAround(actor.world.motion, at, actor));
}

/** The actors that props bump into. */
export function solidActors({ actors }: WorldState): ActorState[] {
  return actors.filter(isSolid);
}

/** Those of `solidActors` that may be within `reach` of a shape, in the same order. */
export function solidActorsNear({ actorList: { creatures } }: WorldState, shape: Shape, reach: number): ActorState[] {
  const size = shape.halfWidth + shape.halfHeight;
  return (creatures.isCrowd ? creatures.around(shape, size + reach, true) : creatures.members).filter(isSolid);
}

function isSolid(actor: ActorState): boolean {
  return !actor.spec.isProjectile && actor.isAlive() && !actor.mount;
}

type LayerTable = Readonly<Record<string, Readonly<Record<string, boolean>>>>;

// Rapier has 16 collision groups. Three are reserved, and each of the scene's layers gets one of the rest.
const WALLS = 1;
const PLATFORMS = 2;
const PIECES = 4;
const FIRST_LAYER = 8;
const MAX_LAYERS = 13;
const ALL_GROUPS = 0xffff;

/** Rapier keeps the groups that a collider belongs to, and the groups that it collides with, in one number. */
function packGroups(memberOf: number, collidesWith: number): number {
  return ((memberOf << 16) | collidesWith) >>> 0;
}

export const WALL_GROUPS = packGroups(WALLS, ALL_GROUPS);
export const PLATFORM_GROUPS = packGroups(PLATFORMS, ALL_GROUPS);

export function checkLayers({ scene: { name, layers } }: WorldState): void {
  if (layers.length > MAX_LAYERS)
    refuse(
      'definition',
      name,
      `it has ${layers.length} layers, and with physics the limit is ${MAX_LAYERS}. Let some kinds share a "layer".`,
    );
}

/** Props collide with every layer that the scene's table does not set to false. */
export function layersCollide({ setup }: WorldState, a: string, b: string): boolean {
  const table = (setup.tuning.layers ?? {}) as LayerTable;
  return getOwn(getOwn(table, a) ?? {}, b) !== false && getOwn(getOwn(table, b) ?? {}, a) !== false;
}

/** Whether a prop collides with a layer now. A prop that is leaving its thrower passes through the thrower's layer. */
export function collidesWithLayer(world: WorldState, { kind, flight }: PropState, layer: string): boolean {
  return layersCollide(world, kind.layer, layer) && !(flight?.leaving && world.actor(flight.by)?.layer === layer);
}

export function groupsOfProp(world: WorldState, prop: PropState): number {
  const ground = prop.passing ? WALLS : WALLS | PLATFORMS;
  if (prop.piece) return packGroups(PIECES, ground);
  const layers = world.scene.layers.filter((layer) => collidesWithLayer(world, prop, layer));
  const collidesWith = layers.reduce((bits, layer) => bits | groupBitOf(world, layer), ground);
  return packGroups(groupBitOf(world, prop.kind.layer), collidesWith);
}

export function groupsOfActor({ world, layer }: ActorState): number {
  return packGroups(groupBitOf(world, layer), ALL_GROUPS);
}

function groupBitOf({ scene }: WorldState, layer: string): number {
  return FIRST_LAYER << Math.max(scene.layers.indexOf(layer), 0);
}
