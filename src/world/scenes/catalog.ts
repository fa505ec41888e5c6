// What a scene can tell the lab of its kinds without playing.
import { checkOverrides, overridesFor, type Settings } from '../../core/index.js';
import type { Catalog, KindWithBrain } from '../../game/internal.js';
import type { KindSpec } from '../kinds/kind-spec.js';
import type { SceneSpec } from './scene-spec.js';
import { asPlayed } from './start.js';

const STURDY_HEALTH = 100_000;

export function catalogOf(scene: SceneSpec): Catalog {
  return {
    names: [...scene.kindsByName.keys(), ...scene.props],
    teamOf: (kind) => scene.kindsByName.get(kind)?.team,
    brains: (set) => brainsOf(scene, set),
    countSpawns: (setup) => asPlayed(scene, setup.level, setup).spawns.length,
    toughHeroSettings(): Settings {
      const health = scene.allTunables.get(`${scene.hero.name}.health`);
      if (typeof health?.value !== 'number') return {};
      return { [health.name]: Math.min(health.max ?? Infinity, STURDY_HEALTH) };
    },
  };
}

function brainsOf(scene: SceneSpec, set: Settings): KindWithBrain[] {
  const overrides = checkOverrides(scene.allTunables, set, scene.name);
  const heroTeam = scene.hero.team ?? 'hero';
  const herosOwn = broughtBy([scene.hero]);
  const othersOwn = broughtBy(Object.values(scene.cast).filter(({ team }) => team !== heroTeam));
  return [...scene.kindsByName.values()].flatMap((kind) => {
    const { name, program, isProjectile, clips, team } = kind;
    if (!program) return [];
    const description = program.tuned(overridesFor(program.tunables, overrides, `${name}.`)).describe();
    const isHero = kind === scene.hero;
    const isOnHerosSide = isHero || team === heroTeam || (herosOwn.has(kind) && !othersOwn.has(kind));
    return { name, isHero, isOnHerosSide, isProjectile, clips, description };
  });
}

function broughtBy(first: readonly KindSpec[]): Set<KindSpec> {
  const kinds = new Set(first);
  for (const { brings } of kinds) for (const kind of brings) kinds.add(kind);
  return kinds;
}
