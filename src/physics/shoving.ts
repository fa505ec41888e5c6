import { type Box, moveBox, type Point, Tile } from '../level/index.js';
import { distanceToContact, mayOverlap, overlapOf, type Shape, shapeOfBox } from '../level/internal.js';
import { boxAround, type LiveActor, type Simulation } from '../world/internal.js';
import { bodyOf, standing, TOUCH } from './bodies.js';
import { tilesNear } from './ground.js';
import { layersMeet, meetsLayer } from './layers.js';
import { isDynamic, type PropState } from './state.js';
import type { PropStore } from './store.js';

// Rapier lets a kinematic body squeeze others into walls. So whatever pushes first asks how far the things ahead of it can go.

/** A prop or an actor. */
interface Member {
  readonly shape: Shape;
  readonly prop?: PropState;
  readonly actor?: LiveActor;
}

/** Resting bodies sink a little into each other, and that must not stop them from sliding. */
const SKIN = 0.06;
const LEADER_SKIN = 0.02;
/** An actor walks up and down steps of this height, as crates in a row are never quite level. */
const STEP = 0.08;
/** How much further than the pusher each body is tried, since it may be overlapped by so much. */
const SPARE = 1;

/** One push along a line, through all that it would move. */
class Shove {
  private readonly given = new Map<Member, number>();

  constructor(
    private readonly world: Simulation,
    private readonly members: readonly Member[],
    private readonly direction: Point,
    private readonly length: number,
    private readonly yields: (member: Member) => boolean,
  ) {}

  /** How far one can go among the others. It is below 0 where it has to back out. */
  among(mover: Member, limit: number, skin = SKIN): number {
    let run = limit;
    for (const other of this.members) {
      if (other === mover || !mayOverlap(mover.shape, other.shape, limit) || !meet(this.world, mover, other)) continue;
      const gap = distanceToContact(mover.shape, other.shape, this.direction, skin);
      if (gap < run) run = Math.min(run, gap + this.giveOf(other));
    }
    return run;
  }

  beforeTiles({ shape }: Member, sort: Tile, limit: number, skin = SKIN): number {
    const { level, isTopDown } = this.world;
    return tilesNear(level, isTopDown, shape, limit, sort).reduce(
      (run, tile) => Math.min(run, distanceToContact(shape, tile, this.direction, skin)),
      limit,
    );
  }

  private giveOf(member: Member): number {
    let give = this.given.get(member);
    if (give !== undefined || !this.yields(member)) return give ?? 0;
    this.given.set(member, 0);
    give = this.beforeTiles(member, Tile.solid, this.length + SPARE);
    if (this.direction.y > 0 && !this.world.isTopDown && !member.prop?.passing)
      give = this.beforeTiles(member, Tile.oneWay, give);
    give = Math.max(this.among(member, give), 0);
    this.given.set(member, give);
    return give;
  }
}

function meet(world: Simulation, a: Member, b: Member): boolean {
  if (a.prop && b.prop) return layersMeet(world, a.prop.kind.layer, b.prop.kind.layer);
  const [prop, actor] = [a.prop ?? b.prop, a.actor ?? b.actor];
  return prop !== undefined && actor !== undefined && meetsLayer(world, prop, actor.layer);
}

function membersOf({ world, solids }: PropStore, but?: LiveActor): Member[] {
  const actors = standing(world).filter((actor) => actor !== but);
  return [...solids, ...actors.map((actor) => ({ actor, shape: bodyOf(actor) }))];
}

function along(axis: 'x' | 'y', move: number): Point {
  return axis === 'x' ? { x: Math.sign(move), y: 0 } : { x: 0, y: Math.sign(move) };
}

/** How much of a move an actor can make among props. */
export function runOfActor(store: PropStore, actor: LiveActor, box: Box, axis: 'x' | 'y', move: number): number {
  const { world } = store;
  const length = Math.abs(move);
  const body = shapeOfBox(box);
  if (move === 0 || !store.solids.some(({ shape }) => mayOverlap(body, shape, length + STEP))) return move;
  const { pushes } = actor.build.stats;
  const yields = ({ prop }: Member): boolean => pushes && actor.isAlive() && prop !== undefined && isDynamic(prop);
  const shove = new Shove(world, membersOf(store, actor), along(axis, move), length, yields);
  const isAfoot = !world.isTopDown && actor.onFloor;

  if (axis === 'x' || move < 0 || world.isTopDown) {
    const lift = axis === 'x' && isAfoot ? Math.min(STEP, box.height / 2) : 0;
    const shape = shapeOfBox({ x: box.x, y: box.y - lift, width: box.width, height: box.height - lift });
    return Math.sign(move) * Math.max(shove.among({ actor, shape }, length), 0);
  }
  const reach = length + (isAfoot ? STEP : 0);
  const fall = shove.among({ actor, shape: body }, reach);
  return fall < reach ? Math.max(fall, -STEP) : move;
}

/** How much of a move a kinematic prop can make. Only one that is held heeds walls itself: a door may slide into one. */
export function runOfProp(store: PropStore, id: number, move: Point, isHeld: boolean): Point {
  const members = membersOf(store);
  const { prop, shape: start } = members.find((member) => member.prop?.id === id) as Member;
  const yields = (member: Member): boolean => !member.prop || isDynamic(member.prop);
  const others = members.filter((member) => member.prop !== prop && (isHeld || yields(member)));
  const runAlong = (axis: 'x' | 'y', shape: Shape): number => {
    const length = Math.abs(move[axis]);
    if (length === 0) return 0;
    const shove = new Shove(store.world, others, along(axis, move[axis]), length, yields);
    const limit = isHeld ? shove.beforeTiles({ shape }, Tile.solid, length, LEADER_SKIN) : length;
    return Math.sign(move[axis]) * Math.max(shove.among({ prop, shape }, limit), 0);
  };
  const x = runAlong('x', start);
  return { x, y: runAlong('y', { ...start, x: start.x + x }) };
}

/** Rapier does not move actors, so this does: out of props that will not give way, and along with what they stand on. */
export function jostleActors(store: PropStore, before: ReadonlyMap<number, PropState>): void {
  const { world } = store;
  for (const actor of standing(world)) {
    const box = boxAround(actor, world.isTopDown, actor);
    const [left, bottom] = [box.x, box.y];
    for (const { prop, shape } of store.solids) {
      if (isDynamic(prop) || !mayOverlap(shapeOfBox(box), shape, STEP) || !meetsLayer(world, prop, actor.layer))
        continue;
      const out = overlapOf(shapeOfBox(box), shape);
      const isUnderfoot = !world.isTopDown && actor.onFloor && out.y < -0.5 && out.depth > -STEP;
      if (isUnderfoot) moveBox(world.level, box, prop.x - (before.get(prop.id) ?? prop).x, 0);
      if (out.depth > TOUCH) moveBox(world.level, box, out.x * out.depth, out.y * out.depth);
    }
    actor.x += box.x - left;
    actor.y += box.y - bottom;
  }
}
