import { bots } from 'foekit/lab';
import { duel } from 'foekit/scenes';
import { record } from 'foekit/world';
import { throughJson } from '../../support/brains.js';

/** Settings that bring every field into play: the huntress is enraged early, and knockback and stagger are on. */
export const BUSY_DUEL = {
  'hero.health': 60,
  'huntress.health': 30,
  'huntress.enrageAt': 0.9,
  'hero.knockback': 9,
  'huntress.stagger': 0.2,
};

/** Records a duel of the random bot. */
export async function recorded(ticks) {
  const world = await duel.start({ seed: 3, set: BUSY_DUEL });
  const bot = bots.random(world);
  const recorder = record(world);
  for (let i = 0; i < ticks; i++) recorder.step(bot(world));
  return { world, recorder, replay: throughJson(recorder.replay()) };
}
