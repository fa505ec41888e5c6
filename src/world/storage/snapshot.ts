// Snapshots of a world. Bots take thousands of them a second, so each field is copied by a line of its own, and not by a
// loop over the tables. test/world/fields.test.ts fails if a row of the tables is missing here.
import type { SnapshotBuffer } from '../../core/index.js';
import type { TunedKind } from '../definitions/kind.js';
import type { ActorState, Extras, Origin, WorldState } from '../state/state.js';
import { connectBrainTrace } from '../systems/events.js';
import { updateLevel } from '../systems/levels.js';

export function writeWorld(world: WorldState, buffer: SnapshotBuffer): void {
  const { buttons, actorList } = world;
  world.snapshots++;
  buffer.write(world.setup);
  buffer.write(world.motion);
  buffer.write(world.surroundings);
  buffer.write(world.outcome);
  buffer.writeNumber(world.tick);
  buffer.writeNumber(world.inputChecksum);
  buffer.writeNumber(world.rawTimeScale);
  buffer.writeNumber(world.random.state);
  buttons.write(buffer);
  world.scene.memory.write(world.memory, buffer);
  buffer.writeNumber(actorList.nextId);
  buffer.writeNumber(actorList.actors.length);
  for (const actor of actorList.actors) {
    buffer.writeNumber(actor.id);
    buffer.write(actor.tunedKind);
    buffer.write(actor.origin);
    writeActor(actor, buffer);
  }
  world.physics?.write(buffer);
  world.bullets?.pool.write(buffer);
}

export function readWorld(world: WorldState, buffer: SnapshotBuffer): void {
  const { buttons, actorList, setup, motion } = world;
  world.setup = buffer.read();
  world.motion = buffer.read();
  if (world.setup !== setup || world.motion !== motion) actorList.invalidateMembers();
  world.surroundings = buffer.read();
  updateLevel(world);
  world.outcome = buffer.read();
  world.tick = buffer.readNumber();
  world.inputChecksum = buffer.readNumber() | 0;
  world.rawTimeScale = buffer.readNumber();
  world.random.state = buffer.readNumber() | 0;
  buttons.read(buffer);
  world.scene.memory.read(world.memory, buffer);
  actorList.nextId = buffer.readNumber() | 0;
  readActors(world, buffer);
  world.physics?.read(buffer);
  world.bullets?.pool.read(buffer);
  world.effects = undefined;
}

/** An actor that has the same id and kind now as in the snapshot stays the same object. */
function readActors(world: WorldState, buffer: SnapshotBuffer): void {
  const { actorList } = world;
  const present = actorList.actors;
  const count = buffer.readNumber();
  actorList.invalidatePositions();
  // A new list is made only once the two lists turn out to differ.
  let changed: ActorState[] | undefined;
  for (let i = 0, next = 0; i < count; i++) {
    const id = buffer.readNumber() | 0;
    const tunedKind = buffer.read<TunedKind>();
    const origin = buffer.read<Origin>();
    while (next < present.length && present[next].id < id) next++;
    let actor: ActorState | undefined = present[next];
    if (actor?.id !== id || actor.spec !== tunedKind.spec) {
      actor = world.createActor(id, tunedKind, origin);
      connectBrainTrace(actor);
    }
    if (actor !== present[i] || actor.tunedKind !== tunedKind || actor.origin !== origin)
      changed ??= present.slice(0, i);
    changed?.push(actor);
    actor.tunedKind = tunedKind;
    actor.origin = origin;
    readActor(actor, buffer);
  }
  if (changed || count < present.length) actorList.replaceAll(changed ?? present.slice(0, count));
}

function writeActor(actor: ActorState, buffer: SnapshotBuffer): void {
  buffer.writeNumber(actor.x);
  buffer.writeNumber(actor.y);
  buffer.writeNumber(actor.rawHealth);
  buffer.writeNumber(actor.vx);
  buffer.writeNumber(actor.vy);
  buffer.writeNumber(actor.knockbackX);
  buffer.writeNumber(actor.rawFacing);
  buffer.writeNumber(actor.onFloor ? 1 : 0);
  buffer.writeNumber(actor.rawGravityScale);
  buffer.writeNumber(actor.rawTimeScale);
  buffer.writeNumber(actor.dodging ? 1 : 0);
  buffer.writeNumber(actor.invulnerableFor);
  buffer.writeNumber(actor.staggeredFor);
  buffer.writeNumber(actor.expiresIn);
  buffer.write(actor.openHitboxes);
  buffer.write(actor.loops);
  buffer.write(actor.pierced);
  buffer.write(actor.extras !== undefined);
  if (actor.extras) writeExtras(actor.extras, buffer);
  actor.brain?.write(buffer);
}

function readActor(actor: ActorState, buffer: SnapshotBuffer): void {
  actor.x = buffer.readNumber();
  actor.y = buffer.readNumber();
  actor.rawHealth = buffer.readNumber();
  actor.vx = buffer.readNumber();
  actor.vy = buffer.readNumber();
  actor.knockbackX = buffer.readNumber();
  actor.rawFacing = buffer.readNumber() < 0 ? -1 : 1;
  actor.onFloor = buffer.readNumber() === 1;
  actor.rawGravityScale = buffer.readNumber();
  actor.rawTimeScale = buffer.readNumber();
  actor.dodging = buffer.readNumber() === 1;
  actor.invulnerableFor = buffer.readNumber();
  actor.staggeredFor = buffer.readNumber();
  actor.expiresIn = buffer.readNumber();
  actor.openHitboxes = buffer.read();
  actor.loops = buffer.read();
  actor.pierced = buffer.read();
  if (buffer.read()) readExtras(actor.ensureExtras(), buffer);
  else actor.extras = undefined;
  actor.brain?.read(buffer);
}

function writeExtras(extras: Extras, buffer: SnapshotBuffer): void {
  buffer.writeNumber(extras.clock);
  buffer.writeNumber(extras.z);
  buffer.writeNumber(extras.vz);
  buffer.writeNumber(extras.knockbackY);
  buffer.writeNumber(extras.headingX);
  buffer.writeNumber(extras.headingY);
  buffer.writeNumber(extras.mount);
  buffer.writeNumber(extras.rider);
  buffer.write(extras.thinking);
  buffer.write(extras.stuck);
  buffer.write(extras.climbing);
  buffer.writeNumber(extras.safeUntil);
  buffer.write(extras.gaze);
  buffer.write(extras.statuses);
  buffer.write(extras.gear);
  buffer.write(extras.combat);
  buffer.write(extras.route);
  buffer.writeNumber(extras.routeStep);
}

function readExtras(extras: Extras, buffer: SnapshotBuffer): void {
  extras.clock = buffer.readNumber();
  extras.z = buffer.readNumber();
  extras.vz = buffer.readNumber();
  extras.knockbackY = buffer.readNumber();
  extras.setHeading(buffer.readNumber(), buffer.readNumber());
  extras.mount = buffer.readNumber();
  extras.rider = buffer.readNumber();
  extras.thinking = buffer.read();
  extras.stuck = buffer.read();
  extras.climbing = buffer.read();
  extras.safeUntil = buffer.readNumber();
  extras.gaze = buffer.read();
  extras.statuses = buffer.read();
  extras.gear = buffer.read();
  extras.combat = buffer.read();
  extras.route = buffer.read();
  extras.routeStep = buffer.readNumber();
}
