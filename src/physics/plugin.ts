import {
  checkOverrides,
  inDefinition,
  isRecord,
  mapValues,
  type Overrides,
  overridesFor,
  refuse,
  type Settings,
  type Tunable,
} from '../core/index.js';
import type { Physics } from '../world/index.js';
import type { Plugin } from '../world/internal.js';
import { THROW } from './grip.js';
import { figuresOf, type PropKind, type PropSpec } from './kind.js';
import { loadRapier } from './rapier.js';
import { PropSystem } from './system.js';

/** The kinds of prop that a scene has. */
export interface PhysicsConfig {
  /** What the level's letters become. */
  readonly cast?: Readonly<Record<string, PropKind | { readonly kind: PropKind; readonly set: Settings }>>;
  /** Other kinds, which code adds. */
  readonly kinds?: readonly PropKind[];
}

/** The kinds of prop in one scene. */
export interface Catalogue {
  readonly kinds: ReadonlyMap<string, PropSpec>;
  readonly cast: Readonly<Record<string, { readonly kind: PropSpec; readonly set: Overrides }>>;
}

// This stands apart from rapier.ts so that a user's compiler never reads Rapier's types, which need a newer `lib`.
/** Loads Rapier, once. A scene with props does this by itself when it starts. */
export function loadPhysics(): Promise<void> {
  return loadRapier();
}

/** Makes a scene's `physics`. Rapier is loaded when such a scene first starts. */
export function physics(config: PhysicsConfig): Physics {
  inDefinition.record(config, 'physics', ['cast', 'kinds']);
  const kinds = new Map<string, PropSpec>();
  const include = (source: unknown, place: string): PropSpec => {
    const kind = source as PropSpec;
    if (kind?.$is !== 'prop') inDefinition.wrong(source, place, 'a kind made by prop()');
    if ((kinds.get(kind.name) ?? kind) !== kind)
      refuse('definition', place, `two kinds are called "${kind.name}". Give one another "name".`);
    kinds.set(kind.name, kind);
    return kind;
  };
  const cast = mapValues(inDefinition.record(config.cast ?? {}, 'physics › cast'), (entry, type) => {
    const place = `physics › cast.${type}`;
    const given =
      isRecord(entry) && 'kind' in entry ? inDefinition.record(entry, place, ['kind', 'set']) : { kind: entry };
    const kind = include(given.kind, place);
    return { kind, set: checkOverrides(kind.byName, given.set ?? {}, place) };
  });
  for (const kind of inDefinition.list(config.kinds ?? [], 'physics › kinds')) include(kind, 'physics › kinds');

  const tunables = [...kinds.values()].flatMap((kind) =>
    kind.tunables.map((each): Tunable => Object.freeze({ ...each, name: `${kind.name}.${each.name}` })),
  );
  const plugin: Plugin = {
    $is: 'physics',
    kinds: Object.freeze([...kinds.keys()]),
    layers: [...kinds.values()].map(({ layer }) => layer),
    types: Object.keys(cast),
    tunables: new Map([...tunables, THROW].map((each) => [each.name, each])),
    roles: (overrides) =>
      Object.entries(cast).map(([type, { kind, set: shared }]) => ({
        ...{ kind: kind.name, type, isProp: true, tunables: kind.byName },
        sizeUnder: (set, place) =>
          figuresOf(kind, {
            ...overridesFor(kind.byName, overrides, `${kind.name}.`),
            ...shared,
            ...checkOverrides(kind.byName, set, place),
          }),
      })),
    load: loadPhysics,
    attach: (world) => new PropSystem(world, { kinds, cast }),
  };
  return Object.freeze(plugin) as unknown as Physics;
}
