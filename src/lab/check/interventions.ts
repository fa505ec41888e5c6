// The ways in which `check` interferes in a run, so that even weak bots come to all that a brain can do.
import { streamFor } from '../../core/index.js';
import type { LiveGame } from '../../game/internal.js';
import { enemiesIn, healthAt, scaledTicks } from '../game-queries.js';
import { heroViewsOf } from '../heroes.js';

/** What an intervention knows about its run. */
export interface InterventionContext {
  /** The length of the run. */
  readonly ticks: number;
  /** The attack name to use for damage that is dealt on the hero's behalf. */
  readonly heroAttack: string;
}

/**
 * A way of interfering in a run, so that even weak bots reach a fight's later phases. It needs the game's `setHealth`.
 */
export interface Intervention {
  /** Describes the intervention in a finding's message. A run with no intervention has no description. */
  readonly about?: string;
  /** Runs before each tick. It depends only on the game's state, so that it does the same after a rewind. */
  readonly beforeTick?: (game: LiveGame, context: InterventionContext) => void;
}

// These are in ticks at 60 a second.
const TELEPORT_EVERY = 300;
const HIT_EVERY = 120;
const RANDOM_HEALTH_EVERY = 45;
const BREAK_STANCE_EVERY = 840;
/** The hero's defences take turns of this length, and so does having none. */
const DEFENCE_TURN = 240;
const TELEPORT_DISTANCES = [1.2, -1.2, 3, -3, 7, -7];
/** The share of a run after which the enemies have been worn down to no health. */
const ENEMY_LIFETIME = 0.9;
/** The same for the parts of an enemy, which must go first if their loss is to be seen. */
const PART_LIFETIME = 0.6;

export const INTERVENTIONS: readonly Intervention[] = [
  {},
  {
    about: 'the hero kept alive and the enemies worn down',
    beforeTick(game, { ticks, heroAttack }) {
      heroViewsOf(game).forEach(assistHero);
      if (!isDue(game, HIT_EVERY)) return;
      for (const { id, health, maxHealth, owner } of enemiesIn(game)) {
        const share = Math.max(1 - game.tick / (ticks * (owner ? PART_LIFETIME : ENEMY_LIFETIME)), 0);
        const damage = health - (game.staging ? Math.ceil(maxHealth * share) : healthAt(maxHealth, share));
        const breaksStance = isDue(game, BREAK_STANCE_EVERY) && game.staging?.guardOf(id).hasPoise;
        if (breaksStance) game.staging?.hurt(id, { attack: heroAttack, damage: 0, poise: Number.MAX_VALUE });
        if (damage <= 0) continue;
        if (game.staging) game.staging.hurt(id, { attack: heroAttack, damage });
        else game.setHealth?.(id, health - damage);
      }
    },
  },
  {
    // Random health makes a new phase begin in the middle of any state.
    about: "the hero kept alive and the enemies' health going up and down",
    beforeTick(game) {
      heroViewsOf(game).forEach(assistHero);
      if (!isDue(game, RANDOM_HEALTH_EVERY)) return;
      for (const { id, maxHealth } of enemiesIn(game)) {
        const percent = 1 + randomBelow(game, 100, id);
        const health = game.staging ? Math.ceil((maxHealth * percent) / 100) : healthAt(maxHealth, percent / 100);
        game.setHealth?.(id, health);
      }
    },
  },
];

/** Heals the hero. In a world it also sometimes moves him next to an enemy, which he might otherwise never meet. */
function assistHero(game: LiveGame): void {
  const { hero, staging } = game;
  if (hero.health > 0 && hero.health !== hero.maxHealth) game.setHealth?.(hero.id, hero.maxHealth);
  takeTurnsAtDefences(game);
  const enemies = staging && isDue(game, TELEPORT_EVERY) ? enemiesIn(game) : [];
  if (enemies.length === 0) return;
  const enemy = enemies[randomBelow(game, enemies.length, `host${game.heroIndex || ''}`)];
  const offset = TELEPORT_DISTANCES[randomBelow(game, TELEPORT_DISTANCES.length, 'distance')];
  staging?.moveHeroIfSafe({ x: enemy.x + offset, y: enemy.y });
}

/** Raises each of the hero's defences in turn, because the simple bots seldom block and hardly ever parry. */
function takeTurnsAtDefences({ staging, tick, seed }: LiveGame): void {
  const defences = staging?.heroDefences ?? [];
  if (defences.length === 0) return;
  const defenceAt = (at: number): string | undefined =>
    defences[(Math.floor(at / DEFENCE_TURN) + Math.abs(seed)) % (defences.length + 1)];
  const [before, now] = [defenceAt(tick - 1), defenceAt(tick)];
  if (before !== undefined && before !== now) staging?.setHeroDefence(before, false);
  if (now !== undefined) staging?.setHeroDefence(now, true);
}

function isDue(game: LiveGame, every: number): boolean {
  return game.tick > 0 && game.tick % scaledTicks(game, every) === 0 && !game.outcome;
}

/** A whole number below `count` that depends only on the seed, the tick and the `purpose`. */
function randomBelow({ seed, tick }: LiveGame, count: number, purpose: string | number): number {
  return (streamFor(seed, tick, purpose) >>> 0) % count;
}
