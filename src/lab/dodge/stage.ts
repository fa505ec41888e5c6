import type { Snapshot } from '../../core/index.js';
import type { StagedGame, StagedPositions } from '../../game/internal.js';
import { type AttackEntry, entersAttack } from './attacks.js';

/** The tick before an enemy goes into an opening, or if it was never seen to, any. */
export interface AttackStart {
  readonly attackEntry: AttackEntry;
  readonly before: Snapshot;
  readonly enemyId: number;
}

/** Brings a world to an attack's tick 0, with the `muted` attacks harmless. Returns whether the hero was hit by then. */
export function stageAttack(
  world: StagedGame,
  { attackEntry, before, enemyId }: AttackStart,
  positions: StagedPositions,
  muted: readonly string[],
): { isHit: boolean; isForced: boolean } {
  const { staging } = world;
  const prepare = (): void => {
    world.rewind(before);
    staging.isolate(enemyId, muted);
    staging.position(enemyId, positions);
  };
  const events: string[] = [];
  const stopListening = world.trace((entry) => {
    const { actor, event } = entry;
    if (actor === enemyId && entersAttack(attackEntry, entry, world)) events.push('opening');
    else if (actor === world.hero.id && event === 'hit') events.push('hit');
  });
  try {
    prepare();
    world.step();
    if (events.includes('opening')) return { isHit: events.includes('hit'), isForced: false };

    // From here it would not attack by itself. One tick lets it sense the hero in his new place.
    prepare();
    staging.makeHeroDodge();
    world.step();
    if (!world.actor(enemyId)) prepare();
    staging.position(enemyId, positions);
    events.length = 0;
    world.actor(enemyId)?.brain?.force(attackEntry.path);
    return { isHit: events.includes('hit'), isForced: true };
  } finally {
    stopListening();
  }
}
