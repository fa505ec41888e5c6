// Brings actors into a world, and changes an actor's kind.
import { RunningBrain } from '../../brain/internal.js';
import { inArgument, overridesFor, refuse } from '../../core/index.js';
import { POSITION_RANGE } from '../../game/internal.js';
import type { Point } from '../../level/index.js';
import { ID_LIMITS, MAX_ACTORS, SPEED_LIMITS } from '../constants.js';
import { checkedLoad } from '../definitions/items.js';
import { ownOverrides, type TunedKind, withOwnSettings } from '../definitions/kind.js';
import { EMPTY } from '../state/fields.js';
import type { ActorState, Origin, WorldState } from '../state/state.js';
import type { Launch } from '../types.js';
import { connectBrainTrace, trace } from './events.js';
import { postpone, runKindRule, throwDeferredError } from './hooks.js';
import { moveOutOfWalls, setVelocity, teleport } from './motion.js';

const LAUNCH_KEYS = ['x', 'y', 'z', 'vx', 'vy', 'vz', 'damage', 'force', 'inflicts'];

/** Adds an actor that nobody has fired. The first actor of a world is its hero. */
export function spawn(world: WorldState, tunedKind: TunedKind, at: Point, randomState: number): ActorState {
  const { spec } = tunedKind;
  const isHero = world.actors.length === 0;
  const team = spec.team ?? (isHero ? 'hero' : 'foe');
  const contactAttack = spec.isProjectile ? spec.name : 'contact';
  const actor = create(world, tunedKind, { team, shooter: 0, contactAttack, load: undefined }, randomState);
  actor.rawFacing = spec.facing ?? (isHero || at.x <= world.hero.x ? 1 : -1);
  world.motion.turnAlong(actor, actor.facing, 0);
  return addToWorld(actor, at);
}

/** The launch is checked here, because its defaults depend on the kind that is fired. */
export function fire(shooter: ActorState, kind: string, launch: Launch): ActorState {
  const { world, brain } = shooter;
  const { motion } = world;
  const tunedKind = world.setup.tunedKind(kind);
  const { isProjectile, team = shooter.team } = tunedKind.spec;
  inArgument.record(launch, 'fire', LAUNCH_KEYS);
  const heightDifference = shooter.height - tunedKind.stats.height;
  const { x = shooter.x, y = shooter.y - motion.offsetToMiddle(heightDifference), ...motionAndLoad } = launch;
  const { z = shooter.z + heightDifference / 2, vx = 0, vy = 0, vz = 0, ...given } = motionAndLoad;
  for (const [name, value] of Object.entries({ x, y, z })) inArgument.number(value, `fire › ${name}`, POSITION_RANGE);
  for (const [name, value] of Object.entries({ vx, vy, vz })) inArgument.number(value, `fire › ${name}`, SPEED_LIMITS);
  const load = Object.keys(given).length > 0 ? checkedLoad(given, inArgument, 'fire') : undefined;

  const attack = brain?.attack ?? (shooter.spec.isProjectile ? shooter.origin.contactAttack : kind);
  const origin = { team, shooter: shooter.id, contactAttack: isProjectile ? attack : 'contact', load };
  const actor = create(world, tunedKind, origin, tunedKind.program ? (brain ?? world).random.branch() : 0);
  actor.rawFacing = shooter.facing;
  setVelocity(actor, vx, vy);
  if (isProjectile) motion.launch(actor, z, vz);
  // A creature that is summoned into a wall could never be reached, so it appears at its summoner instead.
  const at = isProjectile ? { x, y } : (motion.freeSpotNear(world.level, { x, y }, tunedKind.stats) ?? shooter);
  return addToWorld(actor, at);
}

export function become(actor: ActorState, kind: string): void {
  const { world } = actor;
  if (world.setup.tunedKind(kind).spec.isProjectile !== actor.spec.isProjectile)
    refuse('argument', actor.kind, `it cannot become a ${kind}, as only one of them is a projectile.`);
  postpone(world, () => {
    const old = actor.brain;
    const shared = world.setup.tunedKind(kind);
    const tunedKind = withOwnSettings(
      shared,
      overridesFor(shared.spec.tunablesByName, ownOverrides(actor.tunedKind)),
      kind,
    );
    const { spec, program, stats } = tunedKind;
    old?.stop();
    trace(actor, { event: 'remove', name: actor.kind });
    const brain = program && new RunningBrain(program, actor, (old ?? world).random.branch(), actor);
    for (const key in brain?.memory) {
      if (old && Object.hasOwn(old.memory, key) && brain.program.memory.accepts(key, old.memory[key]))
        brain.memory[key] = old.memory[key];
    }
    Object.assign(actor, { spec, tunedKind, brain, openHitboxes: EMPTY, loops: EMPTY });
    actor.rawHealth = Math.min(actor.health, stats.health);
    world.actorList.updateKind(actor);
    moveOutOfWalls(actor);
    traceSpawn(actor);
    brain?.start();
  });
}

function create(world: WorldState, tunedKind: TunedKind, origin: Origin, randomState: number): ActorState {
  const { actorList, scene } = world;
  if (world.actors.length >= MAX_ACTORS) refuse('argument', scene.name, `a world holds at most ${MAX_ACTORS} actors.`);
  if (actorList.nextId >= ID_LIMITS.max) refuse('argument', scene.name, 'this world has used all of its ids.');
  return world.createActor(actorList.nextId++, tunedKind, origin, randomState);
}

function addToWorld(actor: ActorState, { x, y }: Point): ActorState {
  const { world } = actor;
  teleport(actor, x, y);
  world.actorList.add(actor);
  traceSpawn(actor);
  runKindRule(actor, 'start');
  actor.brain?.start();
  if (!world.isStepping) throwDeferredError(world);
  return actor;
}

function traceSpawn(actor: ActorState): void {
  connectBrainTrace(actor);
  trace(actor, { event: 'spawn', name: actor.kind });
}
