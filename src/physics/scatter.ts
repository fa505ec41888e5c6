// Spreads the rooms of a dungeon with rigid bodies.
import type { RigidBody, World } from '@dimforge/rapier2d-deterministic-compat';
import { type Random, refuse } from '../core/index.js';
import type { Room, Scatter } from '../dungeon/index.js';
import { gridScatter } from '../dungeon/internal.js';
import { rapier } from './rapier.js';

/** Every pair of rooms starts in contact, so the work grows with the square of their number. */
const MAX_CANDIDATES = 200;
const MAX_FRAMES = 58;
/**
 * Bodies at rest still sink into each other a little, so each body is made this many tiles larger than its room needs.
 */
const SKIN = 0.25;
/**
 * Bodies that start on the same point would all leave along one axis, so each start is shifted by up to this many
 * tiles.
 */
const JITTER = 4;
/** Rapier's tolerances, and the speed at which it separates bodies, grow with this number. */
const LENGTH_UNIT = 30;
const DAMPING = 60;
/** A body is at rest if it moves less than this many tiles in a step. */
const REST_DISTANCE = 0.002;
/**
 * After this many steps, ever larger moves count as rest, so that a body that trembles for ever cannot hang the caller.
 */
const STEPS_BEFORE_RELAXING = 2000;

/**
 * A `scatter` for `generateDungeon`, in which the candidate rooms push each other apart as rigid bodies until they come
 * to rest. It takes up to 200 candidates. Call `await loadPhysics()` first.
 */
export const physicsScatter: Scatter = (candidates, gap, random) => {
  if (candidates.length > MAX_CANDIDATES) {
    const problem = `physics takes up to ${MAX_CANDIDATES} candidates, and rooms / (1 - cull) is ${candidates.length}.`;
    refuse('argument', 'dungeon › scatter', `${problem} Lower rooms or cull, or use the grid scatter.`);
  }
  const world = new (rapier().World)({ x: 0, y: 0 });
  try {
    world.lengthUnit = LENGTH_UNIT;
    const bodies = candidates.map((room) => addBody(world, room, gap, random));
    const frames = stepUntilRest(world, bodies, candidates);
    const rounded = frames[frames.length - 1].map((room) => ({
      ...room,
      x: Math.round(room.x),
      y: Math.round(room.y),
    }));
    // The grid scatter moves only those rooms that came to rest too near another room.
    return [...sampleFrames(frames), ...gridScatter(rounded, gap, random)];
  } finally {
    world.free();
  }
};

function addBody(world: World, { x, y, width, height }: Room, gap: number, random: Random): RigidBody {
  const { RigidBodyDesc, ColliderDesc } = rapier();
  const body = world.createRigidBody(
    RigidBodyDesc.dynamic()
      .setTranslation(x + width / 2 + random.between(-JITTER, JITTER), y + height / 2 + random.between(-JITTER, JITTER))
      .lockRotations()
      .setLinearDamping(DAMPING)
      // Being pushed out of an overlap gives a body no velocity, so Rapier would put it to sleep on the way.
      .setCanSleep(false),
  );
  const shape = ColliderDesc.cuboid((width + gap + SKIN) / 2, (height + gap + SKIN) / 2);
  world.createCollider(shape.setFriction(0), body);
  return body;
}

function stepUntilRest(world: World, bodies: readonly RigidBody[], start: readonly Room[]): (readonly Room[])[] {
  const frames: (readonly Room[])[] = [];
  for (let before = start; ; before = frames[frames.length - 1]) {
    world.step();
    const now = start.map(({ width, height }, i) => {
      const { x, y } = bodies[i].translation();
      return { x: x - width / 2, y: y - height / 2, width, height };
    });
    frames.push(now);
    const tolerance = REST_DISTANCE * Math.max(1, frames.length - STEPS_BEFORE_RELAXING);
    if (now.every(({ x, y }, i) => Math.abs(x - before[i].x) < tolerance && Math.abs(y - before[i].y) < tolerance))
      return frames;
  }
}

/** Keeps a limited number of frames. Most of the movement comes early, so most of the kept frames are early ones. */
function sampleFrames<T>(frames: readonly T[]): readonly T[] {
  const excess = frames.length - MAX_FRAMES;
  if (excess <= 0) return frames;
  return Array.from({ length: MAX_FRAMES }, (_, i) => {
    const share = i / (MAX_FRAMES - 1);
    return frames[i + Math.floor(excess * share * share * share)];
  });
}
