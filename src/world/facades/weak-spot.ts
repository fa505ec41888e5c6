// Finds where an actor can be hurt at present, so that bots and searches do not waste their blows on armour.
import type { Point } from '../../level/index.js';
import type { HurtboxStats } from '../definitions/shapes.js';
import { EMPTY } from '../state/fields.js';
import type { ActorState } from '../state/state.js';
import { answerTo } from '../systems/defences.js';
import { placeHurtbox } from '../systems/shapes.js';

/**
 * The place of the hurtbox in which a plain blow of the hero's would do most damage, or undefined if it would do none. A
 * defence that covers only some sides does not count, because the hero can go round it.
 */
export function weakSpotOf(actor: ActorState, hero: ActorState): Point | undefined {
  if (!actor.isAlive() || actor.dodging) return undefined;
  const blow = { attack: '', damage: 1, attacker: hero.id, source: hero.id, victim: actor.id, tags: EMPTY };
  const damageIn = (hurtbox: HurtboxStats | undefined): number =>
    (hurtbox?.multiplier ?? 1) * answerTo(actor, { ...blow, hurtbox: hurtbox?.name }, undefined).damage;
  const { hurtboxes } = actor.stats;
  if (!hurtboxes) return damageIn(undefined) > 0 ? { x: actor.x, y: actor.y } : undefined;
  const [weakest] = hurtboxes.filter((each) => damageIn(each) > 0).sort((a, b) => damageIn(b) - damageIn(a));
  if (!weakest) return undefined;
  const { x, y } = placeHurtbox(actor, weakest).shape;
  return { x, y: y + actor.world.motion.offsetToMiddle(weakest.height) };
}
