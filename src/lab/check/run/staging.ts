import type { Settings } from '../../../brain/index.js';
import { streamFor } from '../../../core/index.js';
import { type Actor, TICKS_PER_SECOND, type World } from '../../../world/index.js';
import type { SceneSpec } from '../../../world/internal.js';

/** What a staging knows of its run. */
export interface Stage {
  readonly ticks: number;
  /** The name that blows on the hero's behalf go by. */
  readonly herosAttack: string;
}

/** A way of meddling with a run, so that bots that fight badly still come to the later phases. */
export interface Staging {
  /** For a finding's message. A fight that is left alone has none. */
  readonly about?: string;
  /** Runs before each tick. It goes by the world alone, so that it does the same after a rewind. */
  readonly meddle?: (world: World, stage: Stage) => void;
}

const VISIT_EVERY = 5 * TICKS_PER_SECOND;
const VISIT_DISTANCES = [1.2, -1.2, 3, -3, 7, -7];
const HIT_EVERY = 2 * TICKS_PER_SECOND;
const SWING_EVERY = 45;
/** How far into a run the enemies die. */
const LIFETIME = 0.9;
const HEROS_HEALTH = 100_000;

export const STAGINGS: readonly Staging[] = [
  {},
  {
    about: 'the hero kept alive and the enemies worn down',
    meddle(world, { ticks, herosAttack }) {
      escortHero(world);
      if (!isDue(world, HIT_EVERY)) return;
      for (const enemy of enemiesIn(world)) {
        const damage = enemy.health - Math.ceil(enemy.maxHealth * Math.max(1 - world.tick / (ticks * LIFETIME), 0));
        if (damage > 0) enemy.hurt({ attack: herosAttack, damage, by: world.hero });
      }
    },
  },
  {
    // This is what has a phase begin in the middle of any state.
    about: "the hero kept alive and the enemies' health going up and down",
    meddle(world) {
      escortHero(world);
      if (!isDue(world, SWING_EVERY)) return;
      for (const enemy of enemiesIn(world))
        enemy.health = Math.ceil((enemy.maxHealth * (1 + drawn(world, 100, enemy.id))) / 100);
    },
  },
];

/** The tunable that lets the hero outlive any one blow, where he has it. */
export function sturdyHero({ hero, allTunables }: SceneSpec): Settings {
  const health = allTunables.get(`${hero.name}.health`);
  return typeof health?.value === 'number' ? { [health.name]: Math.min(health.max ?? Infinity, HEROS_HEALTH) } : {};
}

/** Heals the hero, and now and then puts him beside an enemy that he might never have found. */
function escortHero(world: World): void {
  const { hero } = world;
  if (hero.health > 0) hero.health = hero.maxHealth;
  const enemies = isDue(world, VISIT_EVERY) ? enemiesIn(world) : [];
  if (enemies.length === 0) return;
  const host = enemies[drawn(world, enemies.length, 'host')];
  const spot = { x: host.x + VISIT_DISTANCES[drawn(world, VISIT_DISTANCES.length, 'distance')], y: host.y };
  const { width, height } = world.level;
  const isInside = spot.x > 0 && spot.x < width;
  const hasGround = world.perspective === 'top-down' || hero.floorBelow(spot) < height;
  if (isInside && hasGround && world.fits(hero.kind, spot)) hero.teleport(spot.x, spot.y);
}

function enemiesIn({ actors, hero, scene }: World): Actor[] {
  const creatures = scene.kinds.filter(({ isProjectile }) => !isProjectile).map(({ name }) => name);
  return actors.filter(({ team, health, kind }) => team !== hero.team && health > 0 && creatures.includes(kind));
}

function isDue({ tick, outcome }: World, every: number): boolean {
  return tick > 0 && tick % every === 0 && !outcome;
}

function drawn({ seed, tick }: World, count: number, purpose: string | number): number {
  return (streamFor(seed, tick, purpose) >>> 0) % count;
}
