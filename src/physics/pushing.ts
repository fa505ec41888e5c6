// Rapier lets a kinematic body squeeze other bodies into walls. So whatever pushes first asks here how far the bodies
// ahead of it can go.
import { type Box, moveBox, type Point, Tile } from '../level/index.js';
import { distanceToContact, mayOverlap, overlapOf, type Shape, shapeOfBox } from '../level/internal.js';
import { type ActorState, boxAround, type WorldState } from '../world/internal.js';
import { CONTACT_MARGIN, collidesWithLayer, layersCollide, shapeOfActor, solidActors } from './collision.js';
import { isDynamic, type PropState } from './state.js';
import type { PropStore } from './store.js';
import { tilesNear } from './walls.js';


/** A prop or an actor. */
interface Pushable {
  readonly shape: Shape;
  readonly prop?: PropState;
  readonly actor?: ActorState;
}

/** Resting bodies sink a little into each other, and that must not stop them from sliding. */
const SKIN = 0.06;
const HELD_SKIN = 0.02;
/** An actor walks up and down steps of this height, because the crates in a row are never quite level. */
const STEP_HEIGHT = 0.08;
/** Each pushed body is tried this much farther than the pusher moves, because the pusher may already overlap it. */
const EXTRA_REACH = 1;

/** One push in a straight line, through every body that it would move. */
class Push {
  private readonly given = new Map<Pushable, number>();

  constructor(
    private readonly world: WorldState,
    private readonly bodies: readonly Pushable[],
    private readonly direction: Point,
    private readonly length: number,
    private readonly yields: (body: Pushable) => boolean,
  ) {}

  /** How far a body can go among the others, pushing those that yield. It is below 0 if the body has to back out. */
  among(mover: Pushable, limit: number, skin = SKIN): number {
    let run = limit;
    for (const other of this.bodies) {
      if (other === mover || !mayOverlap(mover.shape, other.shape, limit) || !collide(this.world, mover, other))
        continue;
      const gap = distanceToContact(mover.shape, other.shape, this.direction, skin);
      if (gap < run) run = Math.min(run, gap + this.distanceYielded(other));
    }
    return run;
  }

  beforeTiles({ shape }: Pushable, sort: Tile, limit: number, skin = SKIN): number {
    return tilesNear(this.world, shape, limit, sort).reduce(
      (run, tile) => Math.min(run, distanceToContact(shape, tile, this.direction, skin)),
      limit,
    );
  }

  private distanceYielded(body: Pushable): number {
    let give = this.given.get(body);
    if (give !== undefined || !this.yields(body)) return give ?? 0;
    this.given.set(body, 0);
    give = this.beforeTiles(body, Tile.solid, this.length + EXTRA_REACH);
    if (this.direction.y > 0 && this.world.motion.hasGravity && !body.prop?.passing)
      give = this.beforeTiles(body, Tile.oneWay, give);
    give = Math.max(this.among(body, give), 0);
    this.given.set(body, give);
    return give;
  }
}

function collide(world: WorldState, a: Pushable, b: Pushable): boolean {
  if (a.prop && b.prop) return layersCollide(world, a.prop.kind.layer, b.prop.kind.layer);
  const [prop, actor] = [a.prop ?? b.prop, a.actor ?? b.actor];
  return prop !== undefined && actor !== undefined && collidesWithLayer(world, prop, actor.layer);
}

function bodiesOf({ world, solids }: PropStore, but?: ActorState): Pushable[] {
  const actors = solidActors(world).filter((actor) => actor !== but);
  return [...solids, ...actors.map((actor) => ({ actor, shape: shapeOfActor(actor) }))];
}

function along(axis: 'x' | 'y', move: number): Point {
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
  const push = new Push(world, bodiesOf(store, actor), along(axis, move), length, yields);
  const isWalking = world.motion.hasGravity && actor.onFloor;

  if (axis === 'x' || move < 0 || !world.motion.hasGravity) {
    const lift = axis === 'x' && isWalking ? Math.min(STEP_HEIGHT, box.height / 2) : 0;
    const shape = shapeOfBox({ x: box.x, y: box.y - lift, width: box.width, height: box.height - lift });
    return Math.sign(move) * Math.max(push.among({ actor, shape }, length), 0);
  }
  const reach = length + (isWalking ? STEP_HEIGHT : 0);
  const fall = push.among({ actor, shape: body }, reach);
  return fall < reach ? Math.max(fall, -STEP_HEIGHT) : move;
}

/** How much of a move a kinematic prop can make. Walls stop it only if it is held, because a door may slide into a wall. */
export function clearMoveOfProp(store: PropStore, id: number, move: Point, isHeld: boolean): Point {
  const bodies = bodiesOf(store);
  const { prop, shape: start } = bodies.find((body) => body.prop?.id === id) as Pushable;
  const yields = (body: Pushable): boolean => !body.prop || isDynamic(body.prop);
  const others = bodies.filter((body) => body.prop !== prop && (isHeld || yields(body)));
  const clearAlong = (axis: 'x' | 'y', shape: Shape): number => {
    const length = Math.abs(move[axis]);
    if (length === 0) return 0;
    const push = new Push(store.world, others, along(axis, move[axis]), length, yields);
    const limit = isHeld ? push.beforeTiles({ shape }, Tile.solid, length, HELD_SKIN) : length;
    return Math.sign(move[axis]) * Math.max(push.among({ prop, shape }, limit), 0);
  };
  const x = clearAlong('x', start);
  return { x, y: clearAlong('y', { ...start, x: start.x + x }) };
}

/** Moves actors out of props that will not give way, and along with props that they stand on. Rapier never moves actors. */
export function displaceActors(store: PropStore, before: ReadonlyMap<number, PropState>): void {
  const { world } = store;
  for (const actor of solidActors(world)) {
    const box = boxAround(world.motion, actor, actor);
    const [left, bottom] = [box.x, box.y];
    for (const { prop, shape } of store.solids) {
      if (
        isDynamic(prop) ||
        !mayOverlap(shapeOfBox(box), shape, STEP_HEIGHT) ||
        !collidesWithLayer(world, prop, actor.layer)
      )
        continue;
      const out = overlapOf(shapeOfBox(box), shape);
      const isUnderfoot = world.motion.hasGravity && actor.onFloor && out.y < -0.5 && out.depth > -STEP_HEIGHT;
      if (isUnderfoot) moveBox(world.level, box, prop.x - (before.get(prop.id) ?? prop).x, 0);
      if (out.depth > CONTACT_MARGIN) moveBox(world.level, box, out.x * out.depth, out.y * out.depth);
    }
    actor.x += box.x - left;
    actor.y += box.y - bottom;
  }
}
