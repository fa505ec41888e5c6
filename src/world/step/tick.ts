import { foekitError, show, toSeconds } from '../../core/index.js';
import type { LiveActor } from '../actors/live-actor.js';
import type { Simulation } from '../simulation.js';
import { withTimePassed } from '../surroundings.js';
import type { Outcome } from '../world.js';
import { followClips } from './clip-hitboxes.js';
import { resolveHits, wound } from './combat.js';
import { endFlight } from './flight.js';
import { moveActor, seatOnMount, steerMount } from './motion.js';

/**
 * One tick, phase by phase. An actor that arrives during it can hit and be hit, but does not yet think or move.
 * A crowd does not fit the processor's cache, so only thinking, moving and hitting go through every actor.
 */
export function runTick(world: Simulation, present: number): void {
  const { actors } = world;
  if (world.scene.rules.step) world.runRule('step');
  const lastId = actors[present - 1].id;
  for (const actor of world.roster.ruled.members) if (actor.id <= lastId) world.runKindRule(actor, 'step');

  const flicks = world.tickFlicks;
  if (world.sky.dayLength > 0) world.surroundings = withTimePassed(world.surroundings, toSeconds(flicks));
  let riders: LiveActor[] | undefined;
  for (let i = 0; i < present; i++) {
    think(world, actors[i], flicks);
    if (actors[i].extras?.mount) riders = [...(riders ?? []), actors[i]];
  }
  riders?.forEach(steerMount);
  for (let i = 0; i < present; i++) move(world, actors[i], flicks);
  riders?.forEach(seatOnMount);
  world.physics?.step(flicks);
  world.roster.moved();

  const { hasDrawnBoxes } = world.scene;
  if (hasDrawnBoxes) for (const actor of actors) followClips(actor, flicks);
  if (!world.outcome) resolveHits(world);
  world.mail.deliver();
  // Hits and clip events have ended some states, whose boxes must not be seen to linger.
  if (hasDrawnBoxes) for (const actor of actors) followClips(actor, 0);
  world.runPostponed();
  if (world.roster.mayHaveExpired) removeExpired(world);
  if (!world.surroundings.spotlight) world.outcome ??= outcomeOf(world);
  // The last few phases can post and postpone too, and nothing may wait over the end of a tick.
  do {
    world.runPostponed();
    if (world.mail.isWaiting) world.mail.deliver();
  } while (world.hasPostponed);
}

function think(world: Simulation, actor: LiveActor, worldFlicks: number): void {
  const { brain, spec } = actor;
  actor.wasHurt = false;
  try {
    brain?.advance(
      actor.staggered || actor.extras?.thinking === false ? 0 : Math.round(worldFlicks * actor.pace),
      spec.eventClips,
    );
  } catch (error) {
    world.fail(error);
  }
}

function move(world: Simulation, actor: LiveActor, worldFlicks: number): void {
  if (!Number.isFinite(actor.x + actor.y + actor.vx + actor.vy)) {
    world.fail(
      foekitError(
        'hook',
        actor.kind,
        'its position or velocity was set to what is not a number. Use move() and teleport().',
      ),
    );
    actor.move(0, 0);
    actor.teleport(actor.fromX, actor.fromY);
  }
  const flicks = Math.round(worldFlicks * actor.pace);
  moveActor(actor, flicks);
  if (actor.invulnerableFor > 0) actor.invulnerableFor = Math.max(actor.invulnerableFor - flicks, 0);
  if (actor.staggeredFor > 0) actor.staggeredFor = Math.max(actor.staggeredFor - flicks, 0);
  if (actor.expiresIn > 0 && actor.expiresIn <= flicks) endFlight(actor);
  if (actor.expiresIn < Infinity) actor.expireIn(Math.max(actor.expiresIn - flicks, 0));
  const { extras } = actor;
  if (extras?.statuses.length === 0) extras.clock += flicks;
  else if (extras) passTime(actor, flicks);
}

function passTime(actor: LiveActor, flicks: number): void {
  actor.extras?.pass(flicks, (status, damage) => wound(actor, status, damage));
}

function hasExpired(actor: LiveActor): boolean {
  return actor.expiresIn === 0;
}

export function removeExpired(world: Simulation): void {
  const leaving = new Set(world.actors.filter(hasExpired));
  world.roster.mayHaveExpired = false;
  for (const actor of leaving) {
    try {
      actor.brain?.stop();
    } catch (error) {
      world.fail(error);
    }
    world.report(actor, { event: 'remove', name: actor.kind });
  }
  world.roster.keep(world.actors.filter((actor) => !leaving.has(actor)));
}

function outcomeOf(world: Simulation): Outcome | undefined {
  if (!world.scene.rules.outcome) {
    if (!world.hasLivingFoe()) return 'won';
    return world.hero.life === 0 ? 'lost' : undefined;
  }
  const outcome = world.runRule('outcome');
  if (outcome === undefined || outcome === 'won' || outcome === 'lost') return outcome;
  world.fail(
    foekitError('hook', world.scene.name, `outcome returned ${show(outcome)}. Return "won", "lost" or undefined.`),
  );
  return undefined;
}
