// Brings actors into a world, and changes an actor's kind.
import { distanceBetween } from '../../body/index.js';
import { RunningBrain } from '../../brain/internal.js';
import { getOwn, inArgument, overridesFor, refuse } from '../../core/index.js';
import { POSITION_RANGE } from '../../game/internal.js';
import type { PatrolRoute, Point } from '../../level/index.js';
import { ID_LIMITS, MAX_ACTORS, SPEED_LIMITS } from '../constants.js';
import { checkedLoad } from '../definitions/items.js';
import { ownOverrides, type TunedKind, withKindsOfParts, withOwnSettings } from '../definitions/kind.js';
import { EMPTY } from '../state/fields.js';
import { isHero, ownerOf, partsOf, withParts } from '../state/relations.js';
import { type ActorState, changeCombat, combatOf, type Origin, type WorldState } from '../state/state.js';
import type { Launch } from '../types.js';
import { connectBrainTrace, trace } from './events.js';
import { releaseVictim } from './grabs.js';
import { expireIn } from './health.js';
import { postpone, runKindRule, throwDeferredError } from './hooks.js';
import { moveOutOfWalls, setVelocity, teleport } from './motion.js';
import { anchorOf, moveToAnchor } from './parts.js';
import { chosenHero } from './targets.js';

const LAUNCH_KEYS = ['x', 'y', 'z', 'vx', 'vy', 'vz', 'damage', 'force', 'inflicts', 'tags', 'poise', 'hitStop'];

/** Adds an actor that nobody has fired. The first actors of a world are its heroes. */
export function spawn(
  world: WorldState,
  tunedKind: TunedKind,
  at: Point,
  randomState: number,
  route?: Required<PatrolRoute>,
): ActorState {
  const { spec } = tunedKind;
  const isForHero = world.actors.length < world.heroCount;
  const team = spec.team ?? (isForHero ? 'hero' : 'foe');
  const contactAttack = spec.isProjectile ? spec.name : 'contact';
  const actor = create(world, tunedKind, { team, shooter: 0, contactAttack, load: undefined }, randomState);
  actor.rawFacing = spec.facing ?? (isForHero || at.x <= nearestHeroTo(world, at).x ? 1 : -1);
  world.motion.turnAlong(actor, actor.facing, 0);
  if (route) actor.ensureExtras().route = route;
  return addToWorld(actor, at);
}

function nearestHeroTo({ hero, heroCount, actors }: WorldState, point: Point): ActorState {
  let nearest = hero;
  for (let i = 1; i < heroCount; i++)
    if (distanceBetween(point, actors[i]) < distanceBetween(point, nearest)) nearest = actors[i];
  return nearest;
}

/**
 * The launch is checked here, because its defaults depend on the kind that is fired. It returns undefined if the world's
 * host has no sprite for the new actor.
 */
export function fire(shooter: ActorState, kind: string, launch: Launch): ActorState | undefined {
  const { world, brain } = shooter;
  const { motion } = world;
  const tunedKind = world.setup.tunedKind(kind, shooter.spec);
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
  const randomState = tunedKind.program ? (brain ?? world).random.branch() : 0;
  if (world.host && !world.host.prepareToFire(shooter, kind)) return undefined;
  const actor = create(world, tunedKind, origin, randomState);
  actor.rawFacing = shooter.facing;
  setVelocity(actor, vx, vy);
  if (isProjectile) motion.launch(actor, z, vz);
  if (world.heroCount > 1 && (actor.brain || actor.spec.rules.step))
    changeCombat(actor, { target: chosenHero(shooter).id });
  // A creature that is summoned into a wall could never be reached, so it appears at its summoner instead.
  const at = isProjectile ? { x, y } : (motion.freeSpotNear(world.level, { x, y }, tunedKind.stats) ?? shooter);
  return addToWorld(actor, at);
}

export function become(actor: ActorState, kind: string): void {
  const { world } = actor;
  const next = world.setup.tunedKind(kind, actor.spec).spec;
  if (next.isProjectile !== actor.spec.isProjectile)
    refuse('argument', actor.kind, `it cannot become a ${kind}, as only one of them is a projectile.`);
  for (let owner = ownerOf(actor); owner; owner = ownerOf(owner))
    if (withKindsOfParts(next).includes(owner.spec))
      refuse('argument', actor.kind, `it cannot become a ${kind}, as a part cannot own its owner, the ${owner.kind}.`);
  postpone(world, () => {
    const old = actor.brain;
    const shared = world.setup.tunedKind(kind, next);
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
    if (actor.extras?.combat) {
      releaseVictim(actor);
      changeCombat(actor, { defences: EMPTY, warnings: EMPTY, aims: EMPTY, poiseLost: 0, poiseLostAt: 0 });
    }
    const oldParts = actor.spec.parts;
    Object.assign(actor, { spec, tunedKind, brain, openHitboxes: EMPTY, loops: EMPTY });
    actor.rawHealth = Math.min(actor.health, stats.health);
    world.actorList.updateKind(actor);
    moveOutOfWalls(actor);
    announce(actor);
    fitToKind(actor, (name) => getOwn(spec.parts, name) === getOwn(oldParts, name));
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
  announce(actor);
  // The heroes must be the first actors, so none of them starts until the last one is there.
  if (!isHero(actor)) start(actor);
  else if (actor.id === world.heroCount) world.heroes.forEach(start);
  if (!world.isStepping) throwDeferredError(world);
  return actor;
}

/** An actor has its parts before any of its own code runs. */
function start(actor: ActorState): void {
  fitToKind(actor);
  runKindRule(actor, 'start');
  actor.brain?.start();
}

/**
 * Gives an actor what its kind calls for, when the actor is new or that kind has changed. It loses the parts that the kind
 * does not have, and gains those that it has never had.
 *
 * @param keeps Says whether the part that the actor has under a name will still do. If not, that part is made anew.
 */
export function fitToKind(actor: ActorState, keeps?: (part: string) => boolean): void {
  // A hurtbox that sweeps takes its angle from the clock of the actor's extras.
  if (actor.stats.hurtboxes) actor.ensureExtras();
  for (const name in combatOf(actor).parts)
    if (!getOwn(actor.spec.parts, name) || keeps?.(name) === false) removePart(actor, name);
  addMissingParts(actor);
}

function addMissingParts(owner: ActorState): void {
  const { world, team, id, spec } = owner;
  for (const name in spec.parts) {
    if (Object.hasOwn(combatOf(owner).parts, name)) continue;
    const origin = { team, shooter: id, contactAttack: 'contact', load: undefined };
    const tunedKind = world.setup.tunedKind(spec.parts[name].name, spec);
    const part = create(world, tunedKind, origin, (owner.brain ?? world).random.branch());
    changeCombat(owner, { parts: { ...combatOf(owner).parts, [name]: part.id } });
    changeCombat(part, { partName: name });
    part.rawFacing = owner.facing;
    moveToAnchor(part, owner, anchorOf(part) as Point);
    world.actorList.add(part);
    announce(part);
    start(part);
  }
}

function removePart(owner: ActorState, name: string): void {
  const { [name]: id, ...parts } = combatOf(owner).parts;
  const part = partsOf(owner).find((each) => each.id === id);
  if (part) for (const each of withParts(part)) expireIn(each, 0);
  changeCombat(owner, { parts });
}

function announce(actor: ActorState): void {
  actor.world.host?.onAdded(actor);
  connectBrainTrace(actor);
  trace(actor, { event: 'spawn', name: actor.kind });
}
