import type { Description, Settings } from '../../brain/index.js';
import { checkOverrides, overridesFor } from '../../core/index.js';
import type { Clip } from '../../level/index.js';
import type { Scene } from '../../world/index.js';
import type { KindSpec, SceneSpec } from '../../world/internal.js';
import { type Part, partOf, within } from './parts.js';

/** A kind that has a brain, as it is tuned. */
export interface Subject {
  readonly name: string;
  readonly isHero: boolean;
  /** The hero, what he fires or becomes, and his allies. */
  readonly isOnHerosSide: boolean;
  readonly isProjectile: boolean;
  readonly clips: Readonly<Record<string, Clip>>;
  readonly root: Part;
  readonly parts: readonly Part[];
}

export function isScene(value: unknown): value is SceneSpec {
  return Array.isArray((value as Scene | undefined)?.kinds) && typeof (value as Scene).start === 'function';
}

export function subjectsOf(scene: SceneSpec, set: Settings = {}): Subject[] {
  const overrides = checkOverrides(scene.allTunables, set, scene.name);
  const kinds = [...scene.kindsByName.values()];
  const heroTeam = scene.hero.team ?? 'hero';
  const herosOwn = broughtBy([scene.hero]);
  const othersOwn = broughtBy(Object.values(scene.cast).filter(({ team }) => team !== heroTeam));

  return kinds.flatMap((kind) => {
    const { name, program, isProjectile, clips, team } = kind;
    if (!program) return [];
    const description: Description = program.tuned(overridesFor(program.tunables, overrides, `${name}.`)).describe();
    const root = partOf(description.root, name);
    const isHero = kind === scene.hero;
    const isOnHerosSide = isHero || team === heroTeam || (herosOwn.has(kind) && !othersOwn.has(kind));
    return { name, isHero, isOnHerosSide, isProjectile, clips, root, parts: within(root) };
  });
}

function broughtBy(first: readonly KindSpec[]): Set<KindSpec> {
  const kinds = new Set(first);
  for (const { brings } of kinds) for (const kind of brings) kinds.add(kind);
  return kinds;
}
