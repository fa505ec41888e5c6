import { hypot, toFlicks, toSeconds } from '../core/index.js';
import { Tile } from '../level/index.js';
import { overlaps } from '../level/internal.js';
import { DEADLY_DEPTH, TICK } from '../world/internal.js';
import { standing } from './bodies.js';
import type { Engine } from './engine.js';
import { followFlight } from './flight.js';
import type { Grip } from './grip.js';
import { tilesNear } from './ground.js';
import { jostleActors, runOfProp } from './shoving.js';
import { isDynamic, PLACES, type PropState, shapeOf } from './state.js';
import type { PropStore } from './store.js';
import { resolveTouches } from './touches.js';

/** A change of speed in one tick that is heard, and one that is as loud as it gets. */
const THUD = { faintest: 4, loudest: 25 };
/** The furthest that a bouncy prop moves in a step, and the most steps that a tick is cut into for it. */
const BOUNCY_STEP = 0.15;
const FINEST = 8;

/** Takes the props through `flicks`, in steps no longer than a tick. */
export function stepProps(store: PropStore, grip: Grip, engine: Engine, flicks: number): void {
  const { world } = store;
  const seconds = toSeconds(flicks);
  if (!world.isTopDown) for (const prop of store.list()) heedPlatforms(store, prop, seconds);
  const before = new Map(store.byId);
  engine.tell(world, store.list(), standing(world), seconds);
  for (const prop of before.values()) {
    if (prop.mode !== 'kinematic') continue;
    const isHeld = prop.id === grip.heldId;
    const wanted = isHeld ? grip.pull(prop, seconds) : { x: prop.vx * seconds, y: prop.vy * seconds };
    const { x, y } = runOfProp(store, prop.id, wanted, isHeld);
    engine.drive(prop.id, x / seconds, y / seconds);
  }

  const steps = Math.ceil(flicks / TICK) * finenessFor(store);
  const pressed = Array.from({ length: steps }, () => engine.step(seconds / steps)).flat();
  for (const prop of before.values()) readBack(store, engine, prop, prop.id === grip.heldId);
  soundThud(store, before);
  jostleActors(store, before);
  resolveTouches(store, pressed, before);
  for (const prop of store.list()) {
    followFlight(store, prop, flicks);
    // Pieces that were made just now have had no time yet.
    if (before.has(prop.id)) age(store, prop, flicks);
  }
}

/** A bouncy prop does not look ahead, so it would sink into what it hits by as much as it moves in a step. */
function finenessFor({ solids }: PropStore): number {
  const fastest = solids.reduce(
    (most, { prop }) => Math.max(most, prop.figures.bounce > 0 ? hypot(prop.vx, prop.vy) : 0),
    0,
  );
  return Math.min(Math.max(Math.ceil((fastest * toSeconds(TICK)) / BOUNCY_STEP), 1), FINEST);
}

/** A one-way tile lets through a prop whose middle comes to it from below, until it is clear. */
function heedPlatforms(store: PropStore, prop: PropState, seconds: number): void {
  if (prop.asleep || prop.mode === 'static') return;
  const shape = shapeOf(prop);
  const margin = hypot(prop.vx, prop.vy) * seconds + 0.1;
  const near = tilesNear(store.world.level, false, shape, margin, Tile.oneWay);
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
  // One that code moves keeps the velocity that it was given, also while something holds it up.
  const given = prop.mode === 'kinematic' && !isHeld ? { vx: prop.vx, vy: prop.vy } : undefined;
  store.put({ ...prop, ...pose, ...given, asleep, edited: false });
}

/** Only the hardest knock of a tick is heard. */
function soundThud(store: PropStore, before: ReadonlyMap<number, PropState>): void {
  let loudest: PropState | undefined;
  let hardest = THUD.faintest;
  for (const { prop } of store.solids) {
    const earlier = before.get(prop.id) as PropState;
    const knock = isDynamic(prop) ? hypot(prop.vx - earlier.vx, prop.vy - earlier.vy) : 0;
    if (knock > hardest) [loudest, hardest] = [prop, knock];
  }
  if (!loudest) return;
  const { x, y, kind } = loudest;
  store.world.emit(
    'sound',
    `${kind.name}Knock`,
    { id: 0, x, y, facing: 1 },
    { volume: Math.min(hardest / THUD.loudest, 1) },
  );
}

function age(store: PropStore, { id, x, y, age, figures: { lifetime } }: PropState, flicks: number): void {
  const isInReach = y <= store.world.level.height + DEADLY_DEPTH && y >= PLACES.min && Math.abs(x) <= PLACES.max;
  if (!isInReach || (lifetime > 0 && age + flicks >= toFlicks(lifetime))) store.remove(id);
  else if (lifetime > 0) store.note(id, { age: age + flicks });
}
