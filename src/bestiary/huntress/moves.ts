import { moveToward, sideOf } from 'foekit/body';
import type { HuntressContext } from './kit.js';

/** Keeps a barb clear of the walls and of the next column. */
const BARB_MARGIN = 0.25;

export function runAtHero({ body, tuning }: HuntressContext): void {
  body.move(sideOf(body, body.hero) * tuning.runSpeed);
}

export function dashAhead({ body, tuning }: HuntressContext): void {
  body.move(body.facing * tuning.floorDashSpeed);
  body.effect('dust');
  body.sound('dash');
}

export function diveAtHero({ body, tuning }: HuntressContext): void {
  const { hero } = body;
  // She only dives downward, so a platform above her is passed over for the floor beneath it.
  const floor = body.floorBelow({ x: hero.x, y: Math.max(hero.y, body.y) });
  moveToward(body, { x: hero.x, y: floor }, tuning.airDashSpeed);
  body.effect('gust');
  body.sound('dash');
}

export function hurlSword({ body, tuning }: HuntressContext): void {
  body.fire('sword', { vx: body.facing * tuning.swordSpeed });
  body.sound('throw');
}

export function spinSilk({ body }: HuntressContext): void {
  body.openHitbox('silk');
  body.sound('silk');
}

export function placeBarbs({ body, tuning: { barbs }, random }: HuntressContext): void {
  const count =
    body.shotsOut('barb') >= barbs.crowd ? 1 : random.integer(barbs.fewest, Math.max(barbs.fewest, barbs.most));
  const left = body.wallToward(-1);
  const column = (body.wallToward(1) - left) / count;
  const floor = body.floorBelow(body);
  for (let i = 0; i < count; i++) {
    const x = left + i * column + random.between(BARB_MARGIN, column - BARB_MARGIN);
    body.fire('barb', { x, y: floor - random.between(barbs.lowest, barbs.highest) });
  }
}
