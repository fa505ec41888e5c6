// Finds the hits of a foe's body and hitboxes on the hero.
import type { Box } from '../level/index.js';
import { firstOverlap, NEVER, touchTime } from '../level/internal.js';
import type { HitboxView, Rect } from '../world/index.js';
import { type OpenHitbox, withClipHitboxes } from '../world/internal.js';
import { type FoeState, HERO_ID } from './state.js';

/** Tells the game of each hit that a foe makes on this step, apart from those of its clips' hitboxes. */
export function findHits(foe: FoeState): void {
  const { body, spec, stats } = foe;
  for (const hitbox of body.openHitboxes) if (!hitbox.fromClip && foe.isHarmful) tryHitbox(foe, hitbox);
  if (!foe.isHarmful || stats.contactDamage === 0 || foe.hasPierced || !touchesHero(foe)) return;
  if (!hitHero(foe, foe.contactAttack, stats.contactDamage) || !spec.isProjectile) return;
  if (spec.pierces) foe.hasPierced = !spec.repeats;
  else foe.endFlight();
}

/** Brings a foe's hitboxes up to date with its clips, after its brain has advanced by `flicks`. */
export function updateClipHitboxes({ body, brain, spec }: FoeState, flicks: number): void {
  if (brain && spec.clipHitboxes.size > 0)
    body.openHitboxes = withClipHitboxes(body.openHitboxes, brain, spec, flicks, body.height / 2);
}

/**
 * Tells the game of each hit that the hitboxes of a foe's clips make on this step.
 *
 * @param carried The hitboxes that were open during this step's move. Any other has opened since, and is not swept.
 */
export function findClipHits(foe: FoeState, carried: readonly OpenHitbox[]): void {
  for (const hitbox of foe.body.openHitboxes) {
    const { name, fromClip } = hitbox;
    if (!fromClip || !foe.isHarmful) continue;
    const wasCarried = carried.some((each) => each.name === name && each.fromClip?.since === fromClip.since);
    tryHitbox(foe, hitbox, !wasCarried);
  }
}

/**
 * Hits the hero if a hitbox has touched the hero in this step, unless that hitbox has already hit. With `isInstant`, only
 * where the two are now counts.
 */
export function tryHitbox(foe: FoeState, hitbox: OpenHitbox, isInstant = false): void {
  const { body } = foe;
  if (hitbox.victims.length > 0) return;
  const time = meetingTime(foe, boxOfHitbox(foe, hitbox), touchTime);
  if (isInstant ? time !== 1 : time === NEVER) return;
  const { damage, repeats } = foe.stats.hitboxes[hitbox.name];
  if (!hitHero(foe, hitbox.attack, damage) || repeats) return;
  body.openHitboxes = body.openHitboxes.map((open) => (open === hitbox ? { ...open, victims: [HERO_ID] } : open));
}

export function hurtboxOf(foe: FoeState): Rect | null {
  if (!foe.isPresent || foe.health === 0 || foe.invulnerable) return null;
  const { width, height, hurtWidth, hurtHeight } = foe.stats;
  const { box } = foe.body;
  const isSameAsBody = hurtWidth === width && hurtHeight === height;
  return foe.foes.grid.pixelsOf(isSameAsBody ? box : { ...box, width: hurtWidth, height: hurtHeight });
}

export function hitboxesOf(foe: FoeState): HitboxView[] {
  if (!foe.isHarmful) return [];
  const { body, stats, foes, contactAttack } = foe;
  const view = (name: string | null, attack: string, box: Box) => ({ name, attack, ...foes.grid.pixelsOf(box) });
  const open = body.openHitboxes.map((hitbox) => view(hitbox.name, hitbox.attack, boxOfHitbox(foe, hitbox)));
  return stats.contactDamage > 0 ? [...open, view(null, contactAttack, body.box)] : open;
}

function boxOfHitbox({ body, stats }: FoeState, { name, fromClip }: OpenHitbox): Box {
  const { x, y, width, height } = fromClip ?? stats.hitboxes[name];
  return { x: body.x + x * body.facing, y: body.y + y + (height - body.height) / 2, width, height };
}

/** When in this step, from 0 to 1, a box that moves with a foe meets the hero, who may be moving too. */
function meetingTime({ body, foes: { heroBody } }: FoeState, box: Box, timeOf: typeof touchTime): number {
  const [own, ownBefore, hero, heroBefore] = [body.box, body.lastBox, heroBody.box, heroBody.lastBox];
  const dx = own.x - ownBefore.x - (hero.x - heroBefore.x);
  const dy = own.y - ownBefore.y - (hero.y - heroBefore.y);
  const apartY = box.y - box.height / 2 - (hero.y - hero.height / 2);
  return timeOf(box.x - hero.x, apartY, dx, dy, (box.width + hero.width) / 2, (box.height + hero.height) / 2);
}

function touchesHero(foe: FoeState): boolean {
  if (foe.spec.isProjectile) return meetingTime(foe, foe.body.box, firstOverlap) !== NEVER;
  // Two bodies that overlapped before they moved were found in the last step, and parting is not another touch.
  const time = meetingTime(foe, foe.body.box, touchTime);
  return time > 0 && time !== NEVER;
}

/** Offers a hit to the game's `onHit`. If the game accepts it, this tells the foe's brain and returns true. */
function hitHero(foe: FoeState, attack: string, damage: number): boolean {
  const { heroBody, options } = foe.foes;
  if (!heroBody.canBeHit || options.onHit?.({ attack, damage, by: foe }) === false) return false;
  const source = foe.spec.isProjectile ? (foe.shooter ?? foe) : foe;
  foe.brain?.send('struck', { attack, damage, attacker: foe.id, source: source.id, victim: HERO_ID });
  return true;
}
