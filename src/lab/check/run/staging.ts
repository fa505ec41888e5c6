import { streamFor } from '../../../core/index.js';
import type { LiveGame, LiveGameActor } from '../../../game/internal.js';
import { healthAt } from '../../health.js';
import { scaledTicks } from '../../ticks.js';

/** What a staging knows of its run. */
export interface Stage {
  readonly ticks: number;
  /** The name that blows on the hero's behalf go by. */
  readonly herosAttack: string;
}

/** A way of meddling with a run, so that bots that fight badly still come to the later phases. It needs `setHealth`. */
export interface Staging {
  /** For a finding's message. A fight that is left alone has none. */
  readonly about?: string;
  /** Runs before each tick. It goes by the game alone, so that it does the same after a rewind. */
  readonly meddle?: (game: LiveGame, stage: Stage) => void;
}

// These three are in ticks at 60 a second.
const VISIT_EVERY = 300;
const HIT_EVERY = 120;
const SWING_EVERY = 45;
const VISIT_DISTANCES = [1.2, -1.2, 3, -3, 7, -7];
/** How far into a run the enemies die. */
const LIFETIME = 0.9;

export const STAGINGS: readonly Staging[] = [
  {},
  {
    about: 'the hero kept alive and the enemies worn down',
    meddle(game, { ticks, herosAttack }) {
      escortHero(game);
      if (!isDue(game, HIT_EVERY)) return;
      for (const { id, health, maxHealth } of enemiesIn(game)) {
        const share = Math.max(1 - game.tick / (ticks * LIFETIME), 0);
        const damage = health - (game.staging ? Math.ceil(maxHealth * share) : healthAt(maxHealth, share));
        if (damage <= 0) continue;
        if (game.staging) game.staging.hurt(id, { attack: herosAttack, damage });
        else game.setHealth?.(id, health - damage);
      }
    },
  },
  {
    // This is what has a phase begin in the middle of any state.
    about: "the hero kept alive and the enemies' health going up and down",
    meddle(game) {
      escortHero(game);
      if (!isDue(game, SWING_EVERY)) return;
      for (const { id, maxHealth } of enemiesIn(game)) {
        const percent = 1 + drawn(game, 100, id);
        game.setHealth?.(
          id,
          game.staging ? Math.ceil((maxHealth * percent) / 100) : healthAt(maxHealth, percent / 100),
        );
      }
    },
  },
];

/** Heals the hero. In a world, it also now and then puts him beside an enemy that he might never have found. */
function escortHero(game: LiveGame): void {
  const { hero, staging } = game;
  if (hero.health > 0 && hero.health !== hero.maxHealth) game.setHealth?.(hero.id, hero.maxHealth);
  const enemies = staging && isDue(game, VISIT_EVERY) ? enemiesIn(game) : [];
  if (enemies.length === 0) return;
  const host = enemies[drawn(game, enemies.length, 'host')];
  staging?.moveHeroIfSafe({ x: host.x + VISIT_DISTANCES[drawn(game, VISIT_DISTANCES.length, 'distance')], y: host.y });
}

function enemiesIn({ actors, hero }: LiveGame): LiveGameActor[] {
  return actors.filter(({ team, health, projectile }) => team !== hero.team && health > 0 && !projectile);
}

function isDue(game: LiveGame, every: number): boolean {
  return game.tick > 0 && game.tick % scaledTicks(game, every) === 0 && !game.outcome;
}

function drawn({ seed, tick }: LiveGame, count: number, purpose: string | number): number {
  return (streamFor(seed, tick, purpose) >>> 0) % count;
}
