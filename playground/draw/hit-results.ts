// How the playground shows each result of a hit other than plain damage.
import type { Effect } from 'foekit/world';
import { PALETTE } from './palette.js';

export interface HitResult {
  /** The word that rises from the actor. */
  readonly word: string;
  readonly colour: number;
  /** How many sparks fly, how large the flash is, and how far the screen shakes. Sizes are in tiles. */
  readonly sparks: number;
  readonly flash: number;
  readonly shake: number;
  /** Whether it happens at the actor's guard, and not at its middle. */
  readonly isAtGuard?: boolean;
  /** Whether the sparks fly inward. */
  readonly isInward?: boolean;
}

const HIT_RESULTS = new Map<string, HitResult>(
  Object.entries({
    blocked: { word: 'Block', colour: PALETTE.steel, sparks: 9, flash: 0.6, shake: 0.06, isAtGuard: true },
    parried: { word: 'Parry', colour: PALETTE.white, sparks: 18, flash: 1.4, shake: 0.16, isAtGuard: true },
    reflected: { word: 'Reflect', colour: PALETTE.snow, sparks: 10, flash: 1, shake: 0.05, isAtGuard: true },
    absorbed: { word: 'Absorb', colour: PALETTE.hero, sparks: 14, flash: 0, shake: 0, isInward: true },
    stanceBroken: { word: 'Stance broken', colour: PALETTE.bone, sparks: 22, flash: 1.9, shake: 0.36 },
    grabbed: { word: 'Grab', colour: PALETTE.harm, sparks: 12, flash: 0, shake: 0.14, isInward: true },
    thrown: { word: 'Throw', colour: PALETTE.harm, sparks: 16, flash: 1, shake: 0.3 },
  }),
);

/** The result that an effect announces, if it announces one. Its sound has the effect's name. */
export function hitResultOf({ type, name }: Effect): HitResult | undefined {
  return type === 'visual' ? HIT_RESULTS.get(name) : undefined;
}

/** Leaves out the hit that some damage through a guard makes, so that a block does not look and sound like a wound. */
export function withoutGuardedHits(effects: readonly Effect[]): readonly Effect[] {
  const guards = effects.filter((effect) => hitResultOf(effect)?.isAtGuard);
  // Each guard accounts for one hit at most, so that a second hit on the same tick still shows.
  return effects.filter(({ type, actor }) => {
    const guard = type === 'hit' ? guards.findIndex((each) => each.actor === actor) : -1;
    if (guard >= 0) guards.splice(guard, 1);
    return guard < 0;
  });
}
