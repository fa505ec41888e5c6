// One step of a world's props.
import { hypot, toFlicks, toSeconds } from '../core/index.js';
import { Tile } from '../level/index.js';
import { overlaps } from '../level/internal.js';
import { DEADLY_DEPTH, emitEffect, FLICKS_PER_TICK } from '../world/internal.js';
import { solidActors } from './collision.js';
import { resolveContacts } from './contacts.js';
import type { PhysicsEngine } from './engine.js';
import { clearMoveOfProp, displaceActors } from './pushing.js';
import { isDynamic, POSITION_LIMITS, type PropState, type PropStore, shapeOf } from './store.js';
import { type PointerDrag, stepThrow } from './throwing.js';
import { tilesNear } from './walls.js';

/**
 * A prop makes a sound if its speed changes by more than `faintest` in one tick. The sound is at full volume for a
 * change of `loudest`.
 */
const KNOCK_SPEED = { faintest: 4, loudest: 25 };
/** A tick is cut into substeps so that a bouncy prop moves no farther than this in each. */
const MAX_BOUNCY_MOVE = 0.15;
const MAX_SUBSTEPS = 8;

/** Moves the props through `flicks`, in steps that are no longer than a tick. */
export function stepProps(store: PropStore, drag: PointerDrag, engine: PhysicsEngine, flicks: number): void {
  const { world } = store;
  const seconds = toSeconds(flicks);
  if (world.motion.hasGravity) for (const prop of store.list()) updateOneWayPassing(store, prop, seconds);
  const before = new Map(store.byId);
  engine.updateBodies(world, store.list(), solidActors(world), seconds);
  for (const prop of before.values()) {
    if (prop.mode !== 'kinematic') continue;
    const isHeld = prop.id === drag.heldId;
    const wanted = isHeld ? drag.moveTowardPointer(prop, seconds) : { x: prop.vx * seconds, y: prop.vy * seconds };
    const { x, y } = clearMoveOfProp(store, prop.id, wanted, isHeld);
    engine.setVelocity(prop.id, x / seconds, y / seconds);
  }

  const steps = Math.ceil(flicks / FLICKS_PER_TICK) * substepsFor(store);
  const pressed = Array.from({ length: steps }, () => engine.step(seconds / steps)).flat();
  for (const prop of before.values()) copyFromEngine(store, engine, prop, prop.id === drag.heldId);
  emitKnock(store, before);
  displaceActors(store, before);
  resolveContacts(store, pressed, before);
  for (const prop of store.list()) {
    stepThrow(store, prop, flicks);
    // A piece that was made in this step has not aged yet.
    if (before.has(prop.id)) ageProp(store, prop, flicks);
  }
}

/**
 * A bouncy prop does not look ahead for contacts, so it would sink into whatever it hits by as much as it moves in a
 * step.
 */
function substepsFor({ solids }: PropStore): number {
  let fastest = 0;
  for (const { prop } of solids) if (prop.stats.bounce > 0) fastest = Math.max(fastest, hypot(prop.vx, prop.vy));
  return Math.min(Math.max(Math.ceil((fastest * toSeconds(FLICKS_PER_TICK)) / MAX_BOUNCY_MOVE), 1), MAX_SUBSTEPS);
}

/** A prop whose middle reaches a one-way tile from below passes through that tile until the prop is clear of it. */
function updateOneWayPassing(store: PropStore, prop: PropState, seconds: number): void {
  if (prop.asleep || prop.mode === 'static') return;
  const shape = shapeOf(prop);
  const margin = hypot(prop.vx, prop.vy) * seconds + 0.1;
  const near = tilesNear(store.world, shape, margin, Tile.oneWay);
  const keepsPassing = prop.passing || prop.mode === 'kinematic';
  const passing = near.some((platform) =>
    platform.y < prop.y
      ? overlaps(shape, platform, prop.vy < 0 || prop.vx !== 0 ? -margin : 0)
      : keepsPassing && overlaps(shape, platform, 0.05),
  );
  if (passing !== prop.passing) store.updateAndWake(prop.id, { passing });
}

function copyFromEngine(store: PropStore, engine: PhysicsEngine, prop: PropState, isHeld: boolean): void {
  const asleep = prop.mode === 'static' || engine.isAsleep(prop.id);
  if (asleep && prop.asleep && !prop.edited) return;
  const pose = engine.poseOf(prop.id);
  // A prop that code moves keeps the velocity that it was given, even while something blocks it.
  const given = prop.mode === 'kinematic' && !isHeld ? { vx: prop.vx, vy: prop.vy } : undefined;
  store.put({ ...prop, ...pose, ...given, asleep, edited: false });
}

/** Only the hardest knock of a tick is heard. */
function emitKnock(store: PropStore, before: ReadonlyMap<number, PropState>): void {
  let loudest: PropState | undefined;
  let hardest = KNOCK_SPEED.faintest;
  for (const { prop } of store.solids) {
    const earlier = before.get(prop.id) as PropState;
    const knock = isDynamic(prop) ? hypot(prop.vx - earlier.vx, prop.vy - earlier.vy) : 0;
    if (knock > hardest) [loudest, hardest] = [prop, knock];
  }
  if (!loudest) return;
  const { x, y, kind } = loudest;
  const volume = Math.min(hardest / KNOCK_SPEED.loudest, 1);
  emitEffect(store.world, 'sound', `${kind.name}Knock`, { id: 0, x, y, facing: 1 }, { volume });
}

/** Counts a prop's age, and removes the prop if its lifetime is over or it has left the level. */
function ageProp(store: PropStore, { id, x, y, age, stats: { lifetime } }: PropState, flicks: number): void {
  const isInBounds =
    y <= store.world.level.height + DEADLY_DEPTH && y >= POSITION_LIMITS.min && Math.abs(x) <= POSITION_LIMITS.max;
  if (!isInBounds || (lifetime > 0 && age + flicks >= toFlicks(lifetime))) store.remove(id);
  else if (lifetime > 0) store.update(id, { age: age + flicks });
}
