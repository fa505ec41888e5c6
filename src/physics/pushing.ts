// Rapier lets a kinematic body squeeze other bodies into walls. So whatever pushes first asks here how far the bodies
// ahead of it can go.
import { type Box, moveBox, type Point, Tile } from '../level/index.js';
import { distanceToContact, mayOverlap, overlapOf, type Shape, shapeOfBox } from '../level/internal.js';
import { type ActorState, boxAround, type WorldState } from '../world/internal.js';
import {
  CONTACT_MARGIN,
  collidesWithLayer,
  layersCollide,
  shapeOfActor,
  solidActors,
  solidActorsNear,
} from './collision.js';
import { isDynamic, type PropState, type PropStore } from './store.js';
import { tilesNear } from './walls.js';

/** A prop or an actor. */
interface Pushable {
  readonly shape: Shape;
  readonly prop?: PropState;
  readonly actor?: ActorState;
}

/**
 * An overlap of up to this depth does not block a push. Resting bodies sink a little into each other, and they must
 * still be able to slide.
 */
const SKIN = 0.06;
const HELD_SKIN = 0.02;
/** An actor walks up and down steps of this height, because the crates in a row are never quite level. */
const STEP_HEIGHT = 0.08;
/** Each pushed body is tried this much farther than the pusher moves, because the pusher may already overlap it. */
const EXTRA_REACH = 1;

/** One push in a straight line, through every body that it would move. */
class Push {
  /** How far each body that has been tested gives way. */
  private readonly yielded = new Map<PropState | ActorState | undefined, number>();

  constructor(
    private readonly world: WorldState,
    private readonly props: readonly Pushable[],
    private readonly direction: Point,
    private readonly length: number,
    private readonly yields: (body: Pushable) => boolean,
    private readonly pusher?: ActorState,
  ) {}

  /**
   * How far a body can go before other bodies stop it, if it pushes those that yield. The result is below 0 if the body
   * has to back out of an overlap.
   */
  distanceAmongBodies(mover: Pushable, limit: number, skin = SKIN): number {
    let distance = limit;
    for (const other of this.bodiesNear(mover, limit)) {
      if (other === mover || !canCollide(this.world, mover, other)) continue;
      const gap = distanceToContact(mover.shape, other.shape, this.direction, skin);
      if (gap < distance) distance = Math.min(distance, gap + this.distanceYielded(other));
    }
    return distance;
  }

  distanceToTiles({ shape }: Pushable, type: Tile, limit: number, skin = SKIN): number {
    return tilesNear(this.world, shape, limit, type).reduce(
      (distance, tile) => Math.min(distance, distanceToContact(shape, tile, this.direction, skin)),
      limit,
    );
  }

  /** An actor is given no other actors, because the world itself decides which of them block each other. */
  private bodiesNear({ shape, prop }: Pushable, reach: number): Pushable[] {
    const isNear = (other: Pushable): boolean => mayOverlap(shape, other.shape, reach);
    const actors = prop ? solidActorsNear(this.world, shape, reach).filter((actor) => actor !== this.pusher) : [];
    return [
      ...this.props.filter(isNear),
      ...actors.map((actor) => ({ actor, shape: shapeOfActor(actor) })).filter(isNear),
    ];
  }

  private distanceYielded(body: Pushable): number {
    const key = body.prop ?? body.actor;
    let distance = this.yielded.get(key);
    if (distance !== undefined || !this.yields(body)) return distance ?? 0;
    this.yielded.set(key, 0);
    distance = this.distanceToTiles(body, Tile.solid, this.length + EXTRA_REACH);
    if (this.direction.y > 0 && this.world.motion.hasGravity && !body.prop?.passing)
      distance = this.distanceToTiles(body, Tile.oneWay, distance);
    distance = Math.max(this.distanceAmongBodies(body, distance), 0);
    this.yielded.set(key, distance);
    return distance;
  }
}

function canCollide(world: WorldState, a: Pushable, b: Pushable): boolean {
  if (a.prop && b.prop) return layersCollide(world, a.prop.kind.layer, b.prop.kind.layer);
  const [prop, actor] = [a.prop ?? b.prop, a.actor ?? b.actor];
  return prop !== undefined && actor !== undefined && collidesWithLayer(world, prop, actor.layer);
}

function directionAlong(axis: 'x' | 'y', move: number): Point {
  return axis === 'x' ? { x: Math.sign(move), y: 0 } : { x: 0, y: Math.sign(move) };
}

/** How much of a move an actor can make among props. */
export function clearDistanceOfActor(
  store: PropStore,
  actor: ActorState,
  box: Box,
  axis: 'x' | 'y',
  move: number,
): number {
  const { world } = store;
  const length = Math.abs(move);
  const body = shapeOfBox(box);
  if (move === 0 || !store.solids.some(({ shape }) => mayOverlap(body, shape, length + STEP_HEIGHT))) return move;
  const { pushes } = actor.stats;
  const yields = ({ prop }: Pushable): boolean => pushes && actor.isAlive() && prop !== undefined && isDynamic(prop);
  const push = new Push(world, store.solids, directionAlong(axis, move), length, yields, actor);
  const isWalking = world.motion.hasGravity && actor.onFloor;

  if (axis === 'x' || move < 0 || !world.motion.hasGravity) {
    const lift = axis === 'x' && isWalking ? Math.min(STEP_HEIGHT, box.height / 2) : 0;
    const shape = shapeOfBox({ x: box.x, y: box.y - lift, width: box.width, height: box.height - lift });
    return Math.sign(move) * Math.max(push.distanceAmongBodies({ actor, shape }, length), 0);
  }
  const reach = length + (isWalking ? STEP_HEIGHT : 0);
  const fall = push.distanceAmongBodies({ actor, shape: body }, reach);
  return fall < reach ? Math.max(fall, -STEP_HEIGHT) : move;
}

/**
 * How much of a move a kinematic prop can make. Walls stop the prop only while the pointer holds it, because a door may
 * slide into a wall.
 */
export function clearMoveOfProp(store: PropStore, id: number, move: Point, isHeld: boolean): Point {
  const { prop, shape: start } = store.solids.find((body) => body.prop.id === id) as Pushable;
  const yields = (body: Pushable): boolean => !body.prop || isDynamic(body.prop);
  const others = store.solids.filter((body) => body.prop !== prop && (isHeld || yields(body)));
  const clearAlong = (axis: 'x' | 'y', shape: Shape): number => {
    const length = Math.abs(move[axis]);
    if (length === 0) return 0;
    const push = new Push(store.world, others, directionAlong(axis, move[axis]), length, yields);
    const limit = isHeld ? push.distanceToTiles({ shape }, Tile.solid, length, HELD_SKIN) : length;
    return Math.sign(move[axis]) * Math.max(push.distanceAmongBodies({ prop, shape }, limit), 0);
  };
  const x = clearAlong('x', start);
  return { x, y: clearAlong('y', { ...start, x: start.x + x }) };
}

/**
 * Moves actors out of props that do not give way, and carries actors along with the props that they stand on. Rapier
 * itself never moves an actor.
 */
export function displaceActors(store: PropStore, before: ReadonlyMap<number, PropState>): void {
  const { world } = store;
  for (const actor of solidActors(world)) {
    const box = boxAround(world.motion, actor, actor);
    const [left, bottom] = [box.x, box.y];
    for (const { prop, shape } of store.solids) {
      if (isDynamic(prop) || !mayOverlap(shapeOfBox(box), shape, STEP_HEIGHT)) continue;
      if (!collidesWithLayer(world, prop, actor.layer)) continue;
      const overlap = overlapOf(shapeOfBox(box), shape);
      const isUnderfoot = world.motion.hasGravity && actor.onFloor && overlap.y < -0.5 && overlap.depth > -STEP_HEIGHT;
      if (isUnderfoot) moveBox(world.level, box, prop.x - (before.get(prop.id) ?? prop).x, 0);
      if (overlap.depth > CONTACT_MARGIN)
        moveBox(world.level, box, overlap.x * overlap.depth, overlap.y * overlap.depth);
    }
    actor.x += box.x - left;
    actor.y += box.y - bottom;
  }
  world.actorList.invalidatePositions();
}
