import { streamFor } from '../../../core/index.js';
import type { LiveGame, LiveGameActor } from '../../../game/internal.js';
import { healthAt } from '../../health.js';
import { scaledTicks } from '../../ticks.js';

/** What a staging knows of its run. */
export interface InterventionContext {
  readonly ticks: number;
  /** The name that blows on the hero's behalf go by. */
  readonly heroAttack: string;
}

/** A way of meddling with a run, so that bots that fight badly still come to the later phases. It needs `setHealth`. */
export interface Intervention {
  /** For a finding's message. A fight that is left alone has none. */
  readonly about?: string;
  /** Runs before each tick. It goes by the game alone, so that it does the same after a rewind. */
  readonly beforeTick?: (game: LiveGame, stage: InterventionContext) => void;
}

// These three are in ticks at 60 a second.
const TELEPORT_EVERY = 300;
const HIT_EVERY = 120;
const RANDOM_HEALTH_EVERY = 45;
const TELEPORT_DISTANCES = [1.2, -1.2, 3, -3, 7, -7];
/** How far into a run the enemies die. */
const ENEMY_LIFETIME = 0.9;

export const INTERVENTIONS: readonly Intervention[] = [
  {},
  {
    about: 'the hero kept alive and the enemies worn down',
    beforeTick(game, { ticks, heroAttack }) {
      assistHero(game);
      if (!isDue(game, HIT_EVERY)) return;
      for (const { id, health, maxHealth } of enemiesIn(game)) {
        const share = Math.max(1 - game.tick / (ticks * ENEMY_LIFETIME), 0);
        const damage = health - (game.staging ? Math.ceil(maxHealth * share) : healthAt(maxHealth, share));
        if (damage <= 0) continue;
        if (game.staging) game.staging.hurt(id, { attack: heroAttack, damage });
        else game.setHealth?.(id, health - damage);
      }
    },
  },
  {
    // This is what has a phase begin in the middle of any state.
    about: "the hero kept alive and the enemies' health going up and down",
    beforeTick(game) {
      assistHero(game);
      if (!isDue(game, RANDOM_HEALTH_EVERY)) return;
      for (const { id, maxHealth } of enemiesIn(game)) {
        const percent = 1 + randomBelow(game, 100, id);
        game.setHealth?.(
          id,
          game.staging ? Math.ceil((maxHealth * percent) / 100) : healthAt(maxHealth, percent / 100),
        );
      }
    },
  },
];

/** Heals the hero. In a world, it also now and then puts him beside an enemy that he might never have found. */
function assistHero(game: LiveGame): void {
  const { hero, staging } = game;
  if (hero.health > 0 && hero.health !== hero.maxHealth) game.setHealth?.(hero.id, hero.maxHealth);
  const enemies = staging && isDue(game, TELEPORT_EVERY) ? enemiesIn(game) : [];
  if (enemies.length === 0) return;
  const enemy = enemies[randomBelow(game, enemies.length, 'host')];
  staging?.moveHeroIfSafe({ x: enemy.x + TELEPORT_DISTANCES[randomBelow(game, TELEPORT_DISTANCES.length, 'distance')], y: enemy.y });
}

function enemiesIn({ actors, hero }: LiveGame): LiveGameActor[] {
  return actors.filter(({ team, health, projectile }) => team !== hero.team && health > 0 && !projectile);
}

function isDue(game: LiveGame, every: number): boolean {
  return game.tick > 0 && game.tick % scaledTicks(game, every) === 0 && !game.outcome;
}

function randomBelow({ seed, tick }: LiveGame, count: number, purpose: string | number): number {
  return (streamFor(seed, tick, purpose) >>> 0) % count;
}
