import { inSave } from '../../core/index.js';
import type { LiveActor } from '../actors/live-actor.js';
import type { Simulation } from '../simulation.js';

/** Singles out one enemy, to study it. Others hurt nobody, nor do the `muted` attacks, and the fight has no outcome. */
export interface Spotlight {
  readonly actor: number;
  readonly muted: readonly string[];
}

/** Whether an attack lands. One by code that names no attacker does, unless it is muted. */
export function isInPlay(
  { surroundings: { spotlight } }: Simulation,
  attack: string,
  attacker: LiveActor | undefined,
): boolean {
  if (!spotlight) return true;
  if (spotlight.muted.includes(attack)) return false;
  for (let each = attacker; each && each.id !== spotlight.actor; each = each.world.actor(each.origin.shooter))
    if (each.origin.shooter === 0 || each.origin.shooter >= each.id) return each === each.world.hero;
  return true;
}

export function loadSpotlight(data: unknown, place: string): Spotlight | null {
  if (data === null) return null;
  const { actor, muted } = inSave.record(data, place);
  return {
    actor: inSave.number(actor, `${place}.actor`, { integer: true }),
    muted: inSave.list(muted, `${place}.muted`).map((name) => inSave.text(name, `${place}.muted`)),
  };
}
