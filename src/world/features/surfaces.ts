// What a level's moving platforms and hazards do to creatures. The motion itself is in src/level.
import { toFlicks, toSeconds } from '../../core/index.js';
import {
  CRUSH_ATTACK,
  escapeFromPlatform,
  hasHazards,
  hazardTouching,
  moveWithPlatforms,
} from '../../level/internal.js';
import { timer, type ValuesOf } from '../state/fields.js';
import { isCarried } from '../state/relations.js';
import { type ActorState, changeSurroundings, type WorldState } from '../state/state.js';
import { landHit } from '../systems/damage.js';
import { updateLevel } from '../systems/levels.js';
import { boxAround } from '../systems/motion.js';
import { isRiding } from './riding.js';

/** The level hurts one creature at most this often, even if the creature has no invulnerability of its own. */
const FLICKS_BETWEEN_HITS = toFlicks(0.5);

/** The time on the clock of an actor's extras until which the level does not hurt it again. */
export const HAZARD_FIELDS = { safeUntil: timer };

declare module '../state/state.js' {
  interface ExtraFields extends ValuesOf<typeof HAZARD_FIELDS> {}
}

/** Moves the platforms, and the creatures that they carry or push. This runs before the creatures' own moves. */
export function stepPlatforms(world: WorldState, flicks: number): void {
  if (!world.level.platforms || flicks === 0) return;
  const { platformTime } = world.surroundings;
  changeSurroundings(world, { platformTime: platformTime + flicks });
  updateLevel(world);
  if (!world.motion.hasGravity) return;
  for (const actor of world.actors) {
    if (actor.spec.isProjectile || isRiding(actor) || isCarried(actor)) continue;
    const crusher = moveWithPlatforms(world.level, actor, toSeconds(platformTime), !actor.extras?.climbing);
    if (!crusher) continue;
    const { crushDamage } = crusher.definition;
    if (crushDamage > 0) hurtByLevel(actor, CRUSH_ATTACK, crushDamage);
    escapeFromPlatform(world.level, actor, crusher);
  }
  world.actorList.invalidatePositions();
}

/** Hurts each creature that touches a hazard. From above, one that is off the ground passes over it. */
export function touchHazards(world: WorldState): void {
  const { level, motion } = world;
  if (!hasHazards(level)) return;
  for (const actor of world.actors) {
    if (actor.spec.isProjectile || actor.z > 0) continue;
    const hazard = hazardTouching(level, boxAround(motion, actor, actor), actor.team);
    if (hazard?.damage) hurtByLevel(actor, hazard.name, hazard.damage);
  }
}

function hurtByLevel(victim: ActorState, attack: string, damage: number): void {
  if (victim.health === 0) return;
  const extras = victim.ensureExtras();
  if (extras.clock < extras.safeUntil) return;
  if (landHit(victim, { attack, damage, isRanged: true, ignoresDefences: true }))
    extras.safeUntil = extras.clock + FLICKS_BETWEEN_HITS;
}
