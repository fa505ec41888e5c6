// Makes a bot imprecise: it plays each plan a little early or late, and points a little wide.
import type { Random } from '../../core/index.js';
import type { Input } from '../../game/internal.js';
import type { Skill } from './skills.js';

/** A draw from a bell curve with a mean of 0 and a standard deviation of 1. It is never beyond 3. */
function drawError(random: Random): number {
  return 2 * (random.next() + random.next() + random.next()) - 3;
}

/** The chance that a press which is aimed at the middle of a window of this many ticks misses the window. */
export function missChance(window: number, { timingNoise }: Skill): number {
  // This is the tail of the curve that `drawError` draws from.
  const z = Math.min(window / 2 / timingNoise, 3);
  return z < 1 ? 1 - (z * (9 - z * z)) / 12 : ((3 - z) * (3 - z) * (3 - z)) / 24;
}

/**
 * Returns the inputs that a bot really gives when it means to play `plan`. `held` is its input of the last tick, which
 * it goes on holding while it is late.
 */
export function withNoise(plan: readonly Input[], held: Input, skill: Skill, random: Random): Input[] {
  const lateBy = Math.round(drawError(random) * skill.timingNoise);
  let ticksToDrop = -lateBy;
  // An early bot shortens its first holds, but leaves none of them out.
  const timed = plan.filter((input, i) => input !== plan[i - 1] || ticksToDrop-- <= 0);
  return [...new Array<Input>(Math.max(lateBy, 0)).fill(held), ...withAimError(timed, skill, random)];
}

function withAimError(plan: readonly Input[], { aimNoise }: Skill, random: Random): readonly Input[] {
  if (!plan.some(({ pointer }) => pointer)) return plan;
  const [dx, dy] = [drawError(random) * aimNoise, drawError(random) * aimNoise];
  return plan.map((input) =>
    input.pointer ? { ...input, pointer: { x: input.pointer.x + dx, y: input.pointer.y + dy } } : input,
  );
}
