// The `renamed` options of kinds and scenes, which let saves from before a change still open.
import type { Program } from '../../brain/internal.js';
import {
  checkFormerNames,
  checkRenames,
  checkTunableRenames,
  inDefinition,
  type MemoryShape,
  type NameMap,
  type Tunables,
} from '../../core/index.js';
import { BUILT_IN_TILES, expectNotBuiltInTile } from '../../level/internal.js';

export interface KindRenames {
  /** These include the tunables of the kind's brain, and those of its renamed hitboxes. */
  readonly tunables: NameMap;
  readonly hitboxes: NameMap;
  /** The memory keys of the kind's brain. */
  readonly memory: NameMap;
}

/** What is needed to give a saved actor today's names. */
export interface CastRenames {
  readonly kinds: NameMap;
  /** Tunables by their whole names, such as `orc.speed`. */
  readonly tunables: NameMap;
  readonly kindsByName: ReadonlyMap<string, { readonly renamed: KindRenames }>;
}

export interface SceneRenames extends CastRenames {
  readonly from: readonly string[];
  readonly memory: NameMap;
  readonly terrains: NameMap;
}

export function checkKindRenames(
  source: unknown,
  kind: { name: string; program: Program | undefined; tunables: Tunables; hitboxes: readonly string[] },
): KindRenames {
  const place = `${kind.name} › renamed`;
  const config = inDefinition.record(source ?? {}, place, ['tunables', 'hitboxes']);
  const hitboxes = checkRenames(config.hitboxes, `${place}.hitboxes`, 'hitbox', kind.hitboxes, { mayRemove: true });
  const ofHitboxes = [...hitboxes].flatMap(([old, now]) =>
    [...kind.tunables.keys()]
      .filter((name) => now !== null && name.startsWith(`hitboxes.${now}.`))
      .map((name) => [`hitboxes.${old}.${name.split('.').slice(2).join('.')}`, name] as const),
  );
  const ofBrain = kind.program?.renamed;
  const own = checkTunableRenames(config.tunables, `${place}.tunables`, kind.tunables);
  return {
    tunables: new Map([...(ofBrain?.tunables ?? []), ...ofHitboxes, ...own].filter(([old]) => !kind.tunables.has(old))),
    hitboxes,
    memory: ofBrain?.memory ?? new Map(),
  };
}

/** What a scene has today, which its `renamed` must lead to. */
interface SceneNames {
  readonly name: string;
  readonly kindsByName: CastRenames['kindsByName'];
  readonly props: readonly string[];
  readonly allTunables: Tunables;
  readonly memory: MemoryShape;
  readonly terrains: readonly string[];
}

export function checkSceneRenames(source: unknown, scene: SceneNames): SceneRenames {
  const place = `${scene.name} › renamed`;
  const config = inDefinition.record(source ?? {}, place, ['from', 'kinds', 'tunables', 'memory', 'terrains']);
  const { kindsByName, props } = scene;
  return {
    from: checkFormerNames(config.from, `${place}.from`),
    kinds: checkRenames(config.kinds, `${place}.kinds`, 'kind', [...kindsByName.keys(), ...props], { mayRemove: true }),
    tunables: checkTunableRenames(config.tunables, `${place}.tunables`, scene.allTunables),
    memory: checkRenames(config.memory, `${place}.memory`, 'memory key', Object.keys(scene.memory.initial)),
    terrains: checkTerrainRenames(config.terrains, `${place}.terrains`, scene.terrains),
    kindsByName,
  };
}

/** A level may bring terrains that the scene does not know of, so any new name is taken to exist. */
function checkTerrainRenames(source: unknown, place: string, terrains: readonly string[]): NameMap {
  const newNames = Object.entries(inDefinition.record(source ?? {}, place)).map(([old, now]) => {
    expectNotBuiltInTile(now, `${place}.${old}`);
    return inDefinition.name(now, `${place}.${old}`);
  });
  return checkRenames(source, place, 'terrain', [...BUILT_IN_TILES, ...terrains, ...newNames]);
}

/** Today's name for the whole name of a tunable. The kind at its start may have been renamed, and so may the rest. */
export function currentTunableName({ kinds, tunables, kindsByName }: CastRenames, name: string): string {
  const [root, ...path] = name.split('.');
  const kind = kinds.get(root) ?? root;
  const rest = path.join('.');
  if (rest === '') return tunables.get(name) ?? name;
  const inKind = `${kind}.${kindsByName.get(kind)?.renamed.tunables.get(rest) ?? rest}`;
  return tunables.get(name) ?? tunables.get(`${kind}.${rest}`) ?? inKind;
}
