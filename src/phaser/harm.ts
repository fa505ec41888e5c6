import type { Box } from '../level/index.js';
import { clearFraction, overlaps, shapeOfBox } from '../level/internal.js';
import type { HitboxView, Rect } from '../world/index.js';
import { type Strike, withDrawnBoxes } from '../world/internal.js';
import type { SpriteFoe } from './foe.js';

/** The id that brains are given for the hero, as in a world. */
export const HERO_ID = 1;

/** Tells the game of each of a foe's harmful boxes that has met the hero on this step, but for those that clips draw. */
export function findHits(foe: SpriteFoe): void {
  const { body, spec, stats } = foe;
  for (const strike of body.strikes) if (!strike.drawn && foe.isHarmful) tryStrike(foe, strike);
  if (!foe.isHarmful || stats.touchDamage === 0 || foe.hasPierced || !touchesHero(foe)) return;
  if (!land(foe, foe.touch, stats.touchDamage) || !spec.isProjectile) return;
  if (spec.pierces) foe.hasPierced = !spec.repeats;
  else foe.spend();
}

/** Brings a foe's hitboxes up to its clips, after its brain has advanced by `flicks`. */
export function followClips({ body, brain, spec }: SpriteFoe, flicks: number): void {
  if (brain && spec.drawnBoxes.size > 0)
    body.strikes = withDrawnBoxes(body.strikes, brain, spec, flicks, body.height / 2);
}

export function findDrawnHits(foe: SpriteFoe): void {
  for (const strike of foe.body.strikes) if (strike.drawn && foe.isHarmful) tryStrike(foe, strike);
}

export function tryStrike(foe: SpriteFoe, strike: Strike): void {
  const { body } = foe;
  if (strike.victims.length > 0 || !meet(boxOf(foe, strike), foe.foes.quarry.box)) return;
  const { damage, repeats } = foe.stats.hitboxes[strike.box];
  if (!land(foe, strike.attack, damage) || repeats) return;
  body.strikes = body.strikes.map((open) => (open === strike ? { ...open, victims: [HERO_ID] } : open));
}

export function hurtboxOf(foe: SpriteFoe): Rect | null {
  if (!foe.isPresent || foe.health === 0 || foe.invulnerable) return null;
  const { width, height, hurtWidth, hurtHeight } = foe.stats;
  const { box } = foe.body;
  const isItsBody = hurtWidth === width && hurtHeight === height;
  return foe.foes.grid.pixelsOf(isItsBody ? box : { ...box, width: hurtWidth, height: hurtHeight });
}

export function hitboxesOf(foe: SpriteFoe): HitboxView[] {
  if (!foe.isHarmful) return [];
  const { body, stats, foes, touch } = foe;
  const view = (name: string | null, attack: string, box: Box) => ({ name, attack, ...foes.grid.pixelsOf(box) });
  const open = body.strikes.map((strike) => view(strike.box, strike.attack, boxOf(foe, strike)));
  return stats.touchDamage > 0 ? [...open, view(null, touch, body.box)] : open;
}

function boxOf({ body, stats }: SpriteFoe, { box, drawn }: Strike): Box {
  const { x, y, width, height } = drawn ?? stats.hitboxes[box];
  return { x: body.x + x * body.facing, y: body.y + y + (height - body.height) / 2, width, height };
}

function meet(a: Box, b: Box): boolean {
  return overlaps(shapeOfBox(a), shapeOfBox(b), 0);
}

/** A projectile is followed all the way, so that it cannot skip over him. */
function touchesHero({ body, spec, foes }: SpriteFoe): boolean {
  const { box, lastBox } = body;
  const hero = foes.quarry;
  if (meet(box, hero.box)) return true;
  if (!spec.isProjectile || meet(lastBox, hero.box)) return false;
  const obstacle = { shape: shapeOfBox(hero.box), isPushable: false };
  return clearFraction([obstacle], shapeOfBox(lastBox), box.x - lastBox.x, box.y - lastBox.y) < 1;
}

function land(foe: SpriteFoe, attack: string, damage: number): boolean {
  const { quarry, options } = foe.foes;
  if (!quarry.canBeHit || options.onHit?.({ attack, damage, by: foe }) === false) return false;
  const source = foe.spec.isProjectile ? (foe.shooter ?? foe) : foe;
  foe.brain?.send('struck', { attack, damage, attacker: foe.id, source: source.id, victim: HERO_ID });
  return true;
}
