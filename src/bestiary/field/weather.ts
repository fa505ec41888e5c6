import { tileAt } from 'foekit/level';
import type { Actor, Status } from 'foekit/world';

const SECONDS_TO_FREEZE = 3;
const FROZEN: Status = { name: 'frozen', damage: 1, speed: 0.7 };

export function burning(seconds: number, damage = 1): Status {
  return { name: 'burning', seconds, damage };
}

export function terrainUnder({ level, x, y }: Actor): string {
  return tileAt(level, x, y);
}

/** In water or snow, or out in the rain. */
export function isWet(body: Actor): boolean {
  const terrain = terrainUnder(body);
  return terrain === 'water' || terrain === 'snow' || (body.world.sky.raining && terrain !== 'shade');
}

/** A `step` rule for any top-down creature: what is wet stops burning, and snow freezes all but the undead. */
export function weather({ body }: { readonly body: Actor }): void {
  if (body.has('burning') && isWet(body)) body.cure('burning');
  if (terrainUnder(body) !== 'snow' || body.health === 0) {
    body.cure('inSnow');
    body.cure('frozen');
  } else if (!body.has('inSnow')) body.afflict({ name: 'inSnow' });
  else if (body.timeWith('inSnow') >= SECONDS_TO_FREEZE && !body.tags.includes('undead') && !body.has('frozen'))
    body.afflict(FROZEN);
}

/** What the field's creatures have in common. */
export const FIELD_BODY = { invulnerability: 0.5, knockback: 6, step: weather } as const;
