// Poise, which hits wear down until an actor's stance breaks.
import { toSeconds } from '../../core/index.js';
import { type ActorState, changeCombat, combatOf } from '../state/state.js';
import { emitEffect, sendEvent } from './events.js';

/** The poise that an actor has left. It is 0 for a kind that has no poise. */
export function poiseOf(actor: ActorState): number {
  const { poise } = actor.stats;
  if (!poise) return 0;
  const { poiseLost, poiseLostAt } = combatOf(actor);
  const recovering = Math.max((actor.extras?.clock ?? 0) - poiseLostAt - poise.delay, 0);
  return Math.max(poise.max - Math.max(poiseLost - poise.recovery * toSeconds(recovering), 0), 0);
}

/** Takes poise from an actor, and returns whether its stance breaks. Its poise is then full again. */
export function wearPoise(actor: ActorState, amount: number): boolean {
  const { poise } = actor.stats;
  if (!poise || amount === 0 || actor.health === 0) return false;
  const left = poiseOf(actor) - amount;
  // The margin lets ten hits of 0.1 use up a poise of 1.
  if (left > poise.max * 1e-9) {
    changeCombat(actor, { poiseLost: poise.max - left, poiseLostAt: actor.ensureExtras().clock });
    return false;
  }
  changeCombat(actor, { poiseLost: 0, poiseLostAt: 0 });
  actor.staggeredFor = Math.max(actor.staggeredFor, poise.stagger);
  return true;
}

export function announceStanceBreak(actor: ActorState): void {
  emitEffect(actor.world, 'visual', 'stanceBroken', actor);
  sendEvent(actor, 'stanceBroken', undefined);
}
