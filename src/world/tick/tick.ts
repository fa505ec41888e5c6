// One tick of a world.
import { foekitError, show } from '../../core/index.js';
import { followMount, isRiding, steerMount } from '../features/riding.js';
import { stepSky } from '../features/sky.js';
import { stepStatuses } from '../features/statuses.js';
import { stepPlatforms, touchHazards } from '../features/surfaces.js';
import { isCarried, isPuppet } from '../state/relations.js';
import { type ActorState, bodyFlicks, brainFlicks, changeCombat, combatOf, type WorldState } from '../state/state.js';
import { resolveHits } from '../systems/combat.js';
import { deliverEvents } from '../systems/events.js';
import { stepGrabs } from '../systems/grabs.js';
import { endFlight, expireIn, hasLivingFoe, hasLivingHero, removeExpired } from '../systems/health.js';
import { followClips, noteHitboxDirections, noteNewHitboxDirections } from '../systems/hitboxes.js';
import { deferError, runKindRule, runPostponed, runSceneRule } from '../systems/hooks.js';
import { moveActor, moveOutOfWalls, setVelocity, teleport } from '../systems/motion.js';
import { followOwner } from '../systems/parts.js';
import { chooseHeroes } from '../systems/targets.js';
import type { Outcome } from '../types.js';

const NOT_A_NUMBER = 'its position or velocity was set to what is not a number. Use move() and teleport().';

/**
 * Runs the phases of a tick in order. A crowd does not fit in the processor's cache, so only thinking, moving and hitting
 * go through every actor.
 *
 * @param count How many actors there were when the tick began. One that arrives later can hit and be hit in this tick,
 * but does not yet think or move.
 */
export function runTick(world: WorldState, count: number): void {
  const flicks = startTick(world, count);
  const riders = tickBrains(world.actors, count, flicks);
  stepPlatforms(world, flicks);
  const inCombat = tickBodies(world.actors, count, flicks);
  finishTick(world, flicks, riders, inCombat);
}

/** Runs the rules that come before all thinking. Returns how much time the tick covers, which those rules may change. */
export function startTick(world: WorldState, count: number): number {
  if (world.heroCount > 1) chooseHeroes(world);
  runStepRules(world, world.actors[count - 1].id);
  const flicks = world.tickFlicks;
  stepSky(world, flicks);
  return flicks;
}

/** All that follows the actors' own moves. Under a host, the engine's colliders run just before this. */
export function finishTick(
  world: WorldState,
  flicks: number,
  riders: readonly ActorState[] | undefined,
  inCombat: readonly ActorState[] | undefined,
): void {
  const { actors, scene } = world;
  riders?.forEach(followMount);
  if (inCombat) carryPartsAndVictims(inCombat, riders);
  world.actorList.invalidatePositions();
  world.physics?.step(flicks);

  if (scene.hasClipHitboxes) followClips(actors, flicks);
  if (inCombat) countDownHitStop(inCombat, flicks);
  if (!world.outcome) resolveHits(world);
  world.bullets?.step(flicks);
  touchHazards(world);
  // Even a plain box turns if it has been aimed, and an aim is combat state.
  const mayTurn = scene.hasShapedHitboxes ? actors : inCombat;
  if (mayTurn) noteHitboxDirections(mayTurn);
  deliverEvents(world);
  if (mayTurn) noteNewHitboxDirections(mayTurn);
  // Those events may have ended some states, whose hitboxes must close in this tick too.
  if (scene.hasClipHitboxes) followClips(actors, 0);

  runPostponed(world);
  if (world.actorList.mayHaveExpired) removeExpired(world);
  if (!world.surroundings.attackFilter) world.outcome ??= findOutcome(world);
  finishPendingWork(world);
}

function runStepRules(world: WorldState, lastId: number): void {
  if (world.scene.rules.step) runSceneRule(world, 'step');
  for (const actor of world.actorList.withStepRule.members) if (actor.id <= lastId) runKindRule(actor, 'step');
}

/** Has riders steer their mounts too. Returns those riders, so that finding them takes no further pass through the crowd. */
export function tickBrains(
  actors: readonly ActorState[],
  count: number,
  worldFlicks: number,
): ActorState[] | undefined {
  let riders: ActorState[] | undefined;
  for (let i = 0; i < count; i++) {
    const actor = actors[i];
    const flicks = brainFlicks(actor, worldFlicks);
    actor.wasHurt = false;
    try {
      actor.brain?.advance(flicks, actor.spec.clipsWithEvents);
    } catch (error) {
      deferError(actor.world, error);
    }
    if (!isRiding(actor)) continue;
    riders ??= [];
    riders.push(actor);
  }
  riders?.forEach(steerMount);
  return riders;
}

/** Returns the actors that have any combat state, and so may be parts or be in a grab. */
export function tickBodies(
  actors: readonly ActorState[],
  count: number,
  worldFlicks: number,
): ActorState[] | undefined {
  let inCombat: ActorState[] | undefined;
  for (let i = 0; i < count; i++) {
    const actor = actors[i];
    tickBody(actor, worldFlicks);
    if (!actor.extras?.combat) continue;
    inCombat ??= [];
    inCombat.push(actor);
  }
  return inCombat;
}

function carryPartsAndVictims(inCombat: readonly ActorState[], riders: readonly ActorState[] | undefined): void {
  inCombat.forEach(followOwner);
  const isAnyHeld = stepGrabs(inCombat);
  // A part or a victim that has just been carried may have a rider, and a victim may have parts.
  riders?.forEach(followMount);
  if (isAnyHeld) inCombat.forEach(followOwner);
}

/** This comes after all that asks how much of the tick an actor has had, and before the tick's new hits. */
function countDownHitStop(inCombat: readonly ActorState[], worldFlicks: number): void {
  for (const actor of inCombat) {
    const { hitStopFor } = combatOf(actor);
    if (hitStopFor > 0) changeCombat(actor, { hitStopFor: Math.max(hitStopFor - worldFlicks, 0) });
  }
}

/** Moves an actor, and runs its timers. */
function tickBody(actor: ActorState, worldFlicks: number): void {
  if (!Number.isFinite(actor.x + actor.y + actor.vx + actor.vy)) {
    deferError(actor.world, foekitError('hook', actor.kind, NOT_A_NUMBER));
    setVelocity(actor, 0, 0);
    teleport(actor, actor.fromX, actor.fromY);
  }
  const flicks = bodyFlicks(actor, worldFlicks);
  // Every creature is tested on every tick, so it does not matter how it came to be in a wall. A rider stays in its seat,
  // and so does whatever else is carried. A puppet is moved later, by its host.
  const isFree = actor.extras === undefined || !(isRiding(actor) || isCarried(actor));
  const canMove = isFree && !isPuppet(actor) && moveOutOfWalls(actor);
  moveActor(actor, canMove ? flicks : 0);
  if (actor.invulnerableFor > 0) actor.invulnerableFor = Math.max(actor.invulnerableFor - flicks, 0);
  if (actor.staggeredFor > 0) actor.staggeredFor = Math.max(actor.staggeredFor - flicks, 0);
  if (actor.expiresIn > 0 && actor.expiresIn <= flicks) endFlight(actor);
  if (actor.expiresIn < Infinity) expireIn(actor, Math.max(actor.expiresIn - flicks, 0));
  const { extras } = actor;
  if (!extras) return;
  extras.clock += flicks;
  stepStatuses(actor, extras, flicks);
}

function findOutcome(world: WorldState): Outcome | undefined {
  if (!world.scene.rules.outcome) {
    if (!hasLivingFoe(world)) return 'won';
    return hasLivingHero(world) ? undefined : 'lost';
  }
  const outcome = runSceneRule(world, 'outcome');
  if (outcome === undefined || outcome === 'won' || outcome === 'lost') return outcome;
  const problem = `outcome returned ${show(outcome)}. Return "won", "lost" or undefined.`;
  deferError(world, foekitError('hook', world.scene.name, problem));
  return undefined;
}

/** The last phases can send events and postpone work too, and nothing may wait past the end of a tick. */
function finishPendingWork(world: WorldState): void {
  do {
    runPostponed(world);
    if (world.events.queues) deliverEvents(world);
  } while (world.postponed.length > 0);
}
