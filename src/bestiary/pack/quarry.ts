// What the stalkers, the bats and their leader have in common: they share what they see of the hero.

import { type Guard, guard, slot, tunable } from 'foekit';
import { canSee, recall, type Sighting } from 'foekit/body';
import type { Point } from 'foekit/level';
import type { Actor } from 'foekit/world';

export const PACK_TUNING = { sight: 14, earshot: tunable(20, { min: 0 }), patience: 6 };
export const PACK_MEMORY = { quarry: slot<Sighting | null>(null), sees: false };

/** Seconds between the calls of one that has the hero in sight. */
const CALL_EVERY = 1;

interface Context {
  readonly body: Actor;
  readonly tuning: Readonly<Record<keyof typeof PACK_TUNING, number>>;
  readonly memory: { quarry: Sighting | null; sees: boolean };
  readonly time: number;
}

function track({ body, tuning, memory, time }: Context): void {
  const { hero } = body;
  const sees = hero.health > 0 && canSee(body, hero, { range: tuning.sight });
  if (sees && !memory.quarry) body.sound('yelp');
  if (sees && (!memory.quarry || body.beats(CALL_EVERY) > 0)) body.alertAllies(hero, tuning.earshot);
  memory.sees = sees;
  memory.quarry = recall(memory.quarry, sees ? hero : undefined, time, tuning.patience);
}

function heed({ memory, time }: Context, { x, y }: Point): void {
  if (!memory.sees) memory.quarry = { x, y, time };
}

/** Spread this into a brain's outermost state or node. */
export const tracking = { update: track, on: { alert: { do: heed } } } as const;

export const hasQuarry: Guard<Context> = guard('knows where the hero is', ({ memory }) => memory.quarry !== null);
export const sees: Guard<Context> = guard('sees the hero', ({ memory }) => memory.sees);
