import { tunable } from 'foekit';
import type { Actor, World } from 'foekit/world';

const DIFFICULTIES = ['peaceful', 'easy', 'normal', 'hard'] as const;

/** The scene tunables that the archer and its neighbours heed. In a scene without them, these defaults hold. */
export const fieldTuning = {
  difficulty: tunable('normal', { oneOf: DIFFICULTIES }),
  localDifficulty: tunable(0.5, { min: 0, max: 1 }),
  /** Month and day, with or without a year before them. */
  date: tunable('06-21', { pattern: '^(\\d{4}-)?(0[1-9]|1[0-2])-(0[1-9]|[12]\\d|3[01])$' }),
};

/** From 0 for peaceful to 3 for hard. */
export function difficultyOf({ tuning }: World): number {
  return DIFFICULTIES.indexOf((tuning.difficulty ?? fieldTuning.difficulty.$default) as never);
}

export function localDifficultyOf({ tuning }: World): number {
  return Number(tuning.localDifficulty ?? fieldTuning.localDifficulty.$default);
}

export function isHalloween({ tuning }: World): boolean {
  return String(tuning.date).endsWith('10-31');
}

/** On peaceful, the hero is never a target. */
export function isFairGame(other: Actor): boolean {
  return other !== other.hero || difficultyOf(other.world) > 0;
}

export function isHostileHero(other: Actor): boolean {
  return other === other.hero && isFairGame(other);
}

export function isSkeleton({ tags }: Actor): boolean {
  return tags.includes('skeleton');
}
