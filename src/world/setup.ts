import { checkOverrides, type Overrides, overridesFor, refuse, unknownName, valuesOf } from '../core/index.js';
import type { Level } from '../level/index.js';
import { type Build, buildKind } from './kind-spec.js';
import type { SceneSpec } from './scene-spec.js';

/** All of a world that stepping does not change. */
export class Setup {
  readonly overrides: Overrides;
  /** The values of the scene's own tunables. */
  readonly tuning: object;
  private readonly builds = new Map<string, Build>();

  constructor(
    readonly scene: SceneSpec,
    readonly level: Level,
    readonly seed: number,
    settings: unknown,
  ) {
    this.overrides = checkOverrides(scene.allTunables, settings, scene.name);
    this.tuning = valuesOf(scene.ownTunables, this.overrides);
    for (const [name, kind] of scene.kinds)
      this.builds.set(name, buildKind(kind, overridesFor(kind.byName, this.overrides, `${name}.`)));
  }

  build(kind: string): Build {
    return (
      this.builds.get(kind) ??
      refuse(
        'argument',
        this.scene.name,
        `${unknownName('kind', kind, this.builds.keys())} A kind joins a scene through "cast" or "fires".`,
      )
    );
  }
}
