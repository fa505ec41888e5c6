// The rules that all of the field's creatures share: difficulty, who may be targeted, and the effects of the weather.

import { tunable } from 'foekit';
import { tileAt } from 'foekit/level';
import type { Actor, Status, World } from 'foekit/world';

const DIFFICULTIES = ['peaceful', 'easy', 'normal', 'hard'] as const;

/** The scene tunables that the archer and its neighbours read. In a scene without them, these defaults apply. */
export const fieldTuning = {
  difficulty: tunable('normal', { oneOf: DIFFICULTIES }),
  localDifficulty: tunable(0.5, { min: 0, max: 1 }),
  /** Month and day, with or without a year before them. */
  date: tunable('06-21', { pattern: '^(\\d{4}-)?(0[1-9]|1[0-2])-(0[1-9]|[12]\\d|3[01])$' }),
};

/** Returns the difficulty as a number, from 0 for peaceful to 3 for hard. */
export function difficultyOf({ tuning }: World): number {
  return DIFFICULTIES.indexOf((tuning.difficulty ?? fieldTuning.difficulty.$default) as never);
}

export function localDifficultyOf({ tuning }: World): number {
  return Number(tuning.localDifficulty ?? fieldTuning.localDifficulty.$default);
}

export function isHalloween({ tuning }: World): boolean {
  return String(tuning.date).endsWith('10-31');
}

/** Whether an actor may be targeted. On peaceful difficulty, the hero may not. */
export function isTargetable(other: Actor): boolean {
  return other !== other.hero || difficultyOf(other.world) > 0;
}

export function isHostileHero(other: Actor): boolean {
  return other === other.hero && isTargetable(other);
}

export function isSkeleton({ tags }: Actor): boolean {
  return tags.includes('skeleton');
}

const SECONDS_TO_FREEZE = 3;
const FROZEN: Status = { name: 'frozen', damage: 1, speed: 0.7 };

export function burning(seconds: number, damage = 1): Status {
  return { name: 'burning', seconds, damage };
}

export function terrainUnder({ level, x, y }: Actor): string {
  return tileAt(level, x, y);
}

/** Whether a body is in water or snow, or out in the rain. */
export function isWet(body: Actor): boolean {
  const terrain = terrainUnder(body);
  return terrain === 'water' || terrain === 'snow' || (body.world.sky.raining && terrain !== 'shade');
}

/** A `step` rule for any top-down creature. A wet body stops burning, and snow freezes all but the undead. */
export function applyWeather({ body }: { readonly body: Actor }): void {
  if (body.has('burning') && isWet(body)) body.cure('burning');
  if (terrainUnder(body) !== 'snow' || body.health === 0) {
    body.cure('inSnow');
    body.cure('frozen');
  } else if (!body.has('inSnow')) body.afflict({ name: 'inSnow' });
  else if (body.timeWith('inSnow') >= SECONDS_TO_FREEZE && !body.tags.includes('undead') && !body.has('frozen'))
    body.afflict(FROZEN);
}

/** The kind settings that the field's creatures have in common. */
export const FIELD_BODY = { invulnerability: 0.5, knockback: 6, step: applyWeather } as const;
