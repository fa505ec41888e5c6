import { foekitError, hookError, show } from '../core/index.js';
import type { Hit } from './actor.js';
import { resolveHits } from './combat.js';
import type { LiveActor } from './live-actor.js';
import { moveActor } from './motion.js';
import { TICK } from './rules.js';
import type { Simulation } from './simulation.js';
import type { Outcome } from './world.js';

/** One tick, phase by phase. An actor that arrives during it can hit and be hit, but does not yet think or move. */
export function runTick(world: Simulation): void {
  const { actors } = world;
  const present = actors.length;
  world.tick++;
  world.runRule('step');
  for (let i = 0; i < present; i++) if (actors[i].spec.step) runOwnRule(world, actors[i]);

  const flicks = Math.round(TICK * world.timeScale);
  for (let i = 0; i < present; i++) think(world, actors[i], flicks);
  for (let i = 0; i < present; i++) move(world, actors[i], flicks);
  const hits = world.outcome ? undefined : resolveHits(world);
  tell(world, hits);
  if (actors.some(hasExpired)) removeExpired(world);
  world.outcome ??= outcomeOf(world);
}

function runOwnRule(world: Simulation, actor: LiveActor): void {
  try {
    actor.spec.step?.(actor.brain ?? { body: actor, tuning: {}, memory: {} });
  } catch (error) {
    world.fail(hookError(actor.kind, 'step', error));
  }
}

function think(world: Simulation, actor: LiveActor, worldFlicks: number): void {
  actor.wasHurt = false;
  try {
    actor.brain?.advance(actor.staggered ? 0 : Math.round(worldFlicks * actor.pace));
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
  moveActor(actor, world.level, flicks);
  actor.invulnerableFor = Math.max(actor.invulnerableFor - flicks, 0);
  actor.staggeredFor = Math.max(actor.staggeredFor - flicks, 0);
  actor.expiresIn = Math.max(actor.expiresIn - flicks, 0);
}

/** Tells each brain, in order of id, of its hits and then of its clips' events. */
function tell(world: Simulation, hits: readonly Hit[] | undefined): void {
  const byActor = hits && hitsByActor(hits);
  for (const actor of world.actors) {
    const { brain, spec, id } = actor;
    if (!brain) continue;
    try {
      // Forced guards are asked now, so that an enemy dies on the tick of its last hit.
      if (actor.wasHurt) brain.advance(0);
      if (byActor) for (const hit of byActor.get(id) ?? []) brain.receive(hit.victim === id ? 'hit' : 'struck', hit);
      if (spec.hasClipEvents) brain.sendClipEvents(spec.clips);
    } catch (error) {
      world.fail(error);
    }
  }
}

function hitsByActor(hits: readonly Hit[]): Map<number, Hit[]> {
  const byActor = new Map<number, Hit[]>();
  for (const hit of hits) {
    for (const id of [hit.victim, hit.attacker]) byActor.get(id)?.push(hit) ?? byActor.set(id, [hit]);
  }
  return byActor;
}

function hasExpired(actor: LiveActor): boolean {
  return actor.expiresIn === 0;
}

function removeExpired(world: Simulation): void {
  const leaving = new Set(world.actors.filter(hasExpired));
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
