import { distanceBetween } from '../../body/index.js';
import type { Snapshot } from '../../core/index.js';
import { changed, type LiveActor, removeExpired, type Simulation } from '../../world/internal.js';
import { type Positions, raised } from './arena.js';
import { type Opening, opens } from './attacks.js';

/** The tick before an enemy goes into an opening, or if it was never seen to, any. */
export interface Cue {
  readonly opening: Opening;
  readonly before: Snapshot;
  readonly enemyId: number;
}

/** Takes all but the hero and one enemy away, and makes the `muted` attacks harmless. */
export function isolate(world: Simulation, enemy: LiveActor, muted: readonly string[] = []): void {
  enemy.ride();
  for (const actor of world.actors) if (actor !== world.hero && actor !== enemy) actor.remove();
  removeExpired(world);
  world.surroundings = changed(world.surroundings, { spotlight: { actor: enemy.id, muted } });
}

/** Puts the two in their places, face to face, with the hero whole and at rest. */
export function position(enemy: LiveActor, { hero: from, enemy: spot }: Positions): void {
  const { hero, isTopDown } = enemy.world;
  const to = raised(enemy, spot);
  enemy.teleport(to.x, to.y);
  enemy.facing = from.x < spot.x ? -1 : 1;
  hero.move(0, 0);
  hero.teleport(from.x, from.y);
  Object.assign(hero, {
    life: hero.maxHealth,
    invulnerableFor: 0,
    staggeredFor: 0,
    push: 0,
    dodging: false,
    side: -enemy.facing,
  });
  if (hero.extras) Object.assign(hero.extras, { statuses: [], pushY: 0 });
  if (!isTopDown) return;
  const length = distanceBetween(from, spot);
  enemy.needExtras().heading = Object.freeze({ x: (from.x - spot.x) / length, y: (from.y - spot.y) / length });
}

/** Brings a world to an attack's tick 0, with the `muted` attacks harmless. Returns whether the hero was hit by then. */
export function begin(
  world: Simulation,
  { opening, before, enemyId }: Cue,
  positions: Positions,
  muted: readonly string[],
): { isHit: boolean; isForced: boolean } {
  const enemy = (): LiveActor => world.actor(enemyId) as LiveActor;
  const prepare = (): void => {
    world.rewind(before);
    isolate(world, enemy(), muted);
    position(enemy(), positions);
  };
  const events: string[] = [];
  const stopListening = world.trace((entry) => {
    const { actor, event } = entry;
    if (actor === enemyId && opens(opening, entry, world)) events.push('opening');
    else if (actor === world.hero.id && event === 'hit') events.push('hit');
  });
  try {
    prepare();
    world.step();
    if (events.includes('opening')) return { isHit: events.includes('hit'), isForced: false };

    // From here it would not attack by itself. One tick lets it sense the hero in his new place.
    prepare();
    world.hero.dodging = true;
    world.step();
    if (!world.actor(enemyId)) prepare();
    position(enemy(), positions);
    events.length = 0;
    enemy().brain?.force(opening.path);
    return { isHit: events.includes('hit'), isForced: true };
  } finally {
    stopListening();
  }
}
