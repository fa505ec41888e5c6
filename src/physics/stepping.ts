// One step of a world's props.
import { hypot, toFlicks, toSeconds } from '../core/index.js';
import { Tile } from '../level/index.js';
import { overlaps } from '../level/internal.js';
import { DEADLY_DEPTH, emitEffect, FLICKS_PER_TICK } from '../world/internal.js';
import { solidActors } from './collision.js';
import { resolveContacts } from './contacts.js';
import type { Engine } from './engine.js';
import type { PointerDrag } from './pointer-drag.js';
import { clearMoveOfProp, displaceActors } from './pushing.js';
import { isDynamic, POSITION_LIMITS, type PropState, shapeOf } from './state.js';
import type { PropStore } from './store.js';
import { stepThrow } from './throwing.js';
import { tilesNear } from './walls.js';

/** A prop makes a sound if its speed changes by more than `faintest` in one tick, and the sound is at full volume at `loudest`. */
const KNOCK = { faintest: 4, loudest: 25 };
/** A tick is cut into substeps so that a bouncy prop moves no farther than this in each. */
const BOUNCY_STEP = 0.15;
const MAX_SUBSTEPS = 8;

/** Moves the props through `flicks`, in steps that are no longer than a tick. */
export function stepProps(store: PropStore, drag: PointerDrag, engine: Engine, flicks: number): void {
  const { world } = store;
  const seconds = toSeconds(flicks);
  if (world.motion.hasGravity) for (const prop of store.list()) updateOneWayPassing(store, prop, seconds);
  const before = new Map(store.byId);
  engine.updateBodies(world, store.list(), solidActors(world), seconds);
  for (const prop of before.values()) {
    if (prop.mode !== 'kinematic') continue;
    const isHeld = prop.id === drag.heldId;
    const wanted = isHeld ? drag.pull(prop, seconds) : { x: prop.vx * seconds, y: prop.vy * seconds };
    const { x, y } = clearMoveOfProp(store, prop.id, wanted, isHeld);
    engine.drive(prop.id, x / seconds, y / seconds);
  }

  const steps = Math.ceil(flicks / FLICKS_PER_TICK) * substepsFor(store);
  const pressed = Array.from({ length: steps }, () => engine.step(seconds / steps)).flat();
  for (const prop of before.values()) readBack(store, engine, prop, prop.id === drag.heldId);
  emitKnock(store, before);
  displaceActors(store, before);
  resolveContacts(store, pressed, before);
  for (const prop of store.list()) {
    stepThrow(store, prop, flicks);
    // A piece that was made in this step has not aged yet.
    if (before.has(prop.id)) age(store, prop, flicks);
  }
}

/** A bouncy prop does not look ahead, so it would sink into what it hits by as much as it moves in a step. */
function substepsFor({ solids }: PropStore): number {
  const fastest = solids.reduce(
    (most, { prop }) => Math.max(most, prop.stats.bounce > 0 ? hypot(prop.vx, prop.vy) : 0),
    0,
  );
  return Math.min(Math.max(Math.ceil((fastest * toSeconds(FLICKS_PER_TICK)) / BOUNCY_STEP), 1), MAX_SUBSTEPS);
}

/** A prop whose middle reaches a one-way tile from below passes through that tile until the prop is clear of it. */
function updateOneWayPassing(store: PropStore, prop: PropState, seconds: number): void {
  if (prop.asleep || prop.mode === 'static') return;
  const shape = shapeOf(prop);
  const margin = hypot(prop.vx, prop.vy) * seconds + 0.1;
  const near = tilesNear(store.world, shape, margin, Tile.oneWay);
  const staysIn = prop.passing || prop.mode === 'kinematic';
  const passing = near.some((platform) =>
    platform.y < prop.y
      ? overlaps(shape, platform, prop.vy < 0 || prop.vx !== 0 ? -margin : 0)
      : staysIn && overlaps(shape, platform, 0.05),
  );
  if (passing !== prop.passing) store.edit(prop.id, { passing });
}

function readBack(store: PropStore, engine: Engine, prop: PropState, isHeld: boolean): void {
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
  let hardest = KNOCK.faintest;
  for (const { prop } of store.solids) {
    const earlier = before.get(prop.id) as PropState;
    const knock = isDynamic(prop) ? hypot(prop.vx - earlier.vx, prop.vy - earlier.vy) : 0;
    if (knock > hardest) [loudest, hardest] = [prop, knock];
  }
  if (!loudest) return;
  const { x, y, kind } = loudest;
  emitEffect(
    store.world,
    'sound',
    `${kind.name}Knock`,
    { id: 0, x, y, facing: 1 },
    { volume: Math.min(hardest / KNOCK.loudest, 1) },
  );
}

function age(store: PropStore, { id, x, y, age, stats: { lifetime } }: PropState, flicks: number): void {
  const isInReach =
    y <= store.world.level.height + DEADLY_DEPTH && y >= POSITION_LIMITS.min && Math.abs(x) <= POSITION_LIMITS.max;
  if (!isInReach || (lifetime > 0 && age + flicks >= toFlicks(lifetime))) store.remove(id);
  else if (lifetime > 0) store.note(id, { age: age + flicks });
}
