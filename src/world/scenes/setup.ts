import { checkOverrides, type Overrides, overridesFor, refuse, unknownName, valuesOf } from '../../core/index.js';
import type { Level } from '../../level/index.js';
import { type Build, buildKind } from '../kinds/kind-spec.js';
import type { SceneSpec } from './scene-spec.js';

/** What a world was started with, and its tuning. */
export class Setup {
  readonly overrides: Overrides;
  /** The values of the scene's own tunables. */
  readonly tuning: Readonly<Record<string, unknown>>;
  /** For each layer that any blocks, those that do. */
  readonly blockers = new Map<string, string[]>();
  private readonly builds = new Map<string, Build>();

  constructor(
    readonly scene: SceneSpec,
    readonly level: Level,
    readonly seed: number,
    settings: unknown,
  ) {
    this.overrides = checkOverrides(scene.allTunables, settings, scene.name);
    this.tuning = valuesOf(scene.ownTunables, this.overrides) as Record<string, unknown>;
    for (const [layer, row] of Object.entries((this.tuning as { layers?: object }).layers ?? {})) {
      for (const other of Object.keys(row).filter((each) => row[each])) {
        this.blockers.set(layer, [...(this.blockers.get(layer) ?? []), other]);
        this.blockers.set(other, [...(this.blockers.get(other) ?? []), layer]);
      }
    }
    for (const [name, kind] of scene.kindsByName)
      this.builds.set(name, buildKind(kind, overridesFor(kind.byName, this.overrides, `${name}.`)));
  }

  tuned(settings: unknown): Setup {
    const { scene, level, seed, overrides } = this;
    return new Setup(scene, level, seed, { ...overrides, ...checkOverrides(scene.allTunables, settings, scene.name) });
  }

  build(kind: string): Build {
    return (
      this.builds.get(kind) ??
      refuse(
        'argument',
        this.scene.name,
        `${unknownName('kind', kind, this.builds.keys())} A kind joins a scene through "cast", "fires" or "becomes".`,
      )
    );
  }
}
