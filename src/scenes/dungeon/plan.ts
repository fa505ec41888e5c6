import { tunable } from 'foekit';
import { type Dungeon, generateDungeon } from 'foekit/dungeon';
import { physicsScatter } from 'foekit/physics';
import type { World } from 'foekit/world';

export const planTuning = {
  rooms: tunable(15, { min: 2, max: 100, integer: true }),
  cull: tunable(0.4, { min: 0, max: 0.8 }),
  loops: tunable(0.15, { min: 0, max: 1 }),
  spread: tunable(0, { min: 0, max: 200, integer: true }),
  corridorWidth: tunable(2, { min: 1, max: 4, integer: true }),
  scatter: tunable('grid', { oneOf: ['grid', 'physics'] }),
};

/** The `dungeon` scene's tunables that shape its floors. */
export interface PlanTuning {
  readonly rooms: number;
  readonly cull: number;
  readonly loops: number;
  readonly spread: number;
  readonly corridorWidth: number;
  readonly scatter: 'grid' | 'physics';
}

export function planTuningIn({ rooms, cull, loops, spread, corridorWidth, scatter }: PlanTuning): PlanTuning {
  return { rooms, cull, loops, spread, corridorWidth, scatter };
}

/** The bare first floor that a world of the `dungeon` scene has, by its seed and its tuning as that is now. */
export function dungeonPlan({ seed, tuning }: Pick<World, 'seed' | 'tuning'>): Dungeon {
  return planOf(seed, tuning as unknown as PlanTuning);
}

export function planOf(seed: number, tuning: PlanTuning): Dungeon {
  const scatter = tuning.scatter === 'physics' ? physicsScatter : undefined;
  return generateDungeon({ ...planTuningIn(tuning), seed, scatter });
}
