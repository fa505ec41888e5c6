// The `physics` option of a scene.
import {
  checkOverrides,
  inDefinition,
  isRecord,
  mapValues,
  overridesFor,
  refuse,
  type Settings,
  type Tunable,
} from '../core/index.js';
import type { Physics } from '../world/index.js';
import type { PhysicsPlugin } from '../world/internal.js';
import { type PropKind, type PropSpec, statsOf } from './kind.js';
import { loadRapier } from './rapier.js';
import { PropSystem } from './system.js';
import { THROW_STRENGTH } from './throwing.js';

/** The kinds of prop that a scene has. */
export interface PhysicsConfig {
  /** The kind of prop that each letter of the level becomes. */
  readonly cast?: Readonly<Record<string, PropKind | { readonly kind: PropKind; readonly set: Settings }>>;
  /** Other kinds, which no letter stands for. Code adds props of these kinds with `propsOf(world).add`. */
  readonly kinds?: readonly PropKind[];
}

// This is kept apart from rapier.ts so that a user's compiler never reads Rapier's types, which need a newer `lib`.
/** Loads Rapier, once. A scene with props does this by itself when it starts. */
export function loadPhysics(): Promise<void> {
  return loadRapier();
}

/**
 * Makes the value of a scene's `physics` option. Rapier is loaded when such a scene first starts.
 *
 * @example
 * ```ts
 * import { hero, patroller } from 'foekit/bestiary';
 * import { physics, prop } from 'foekit/physics';
 * import { scene } from 'foekit/world';
 *
 * export const storeroom = scene({
 *   name: 'storeroom',
 *   hero,
 *   cast: { p: patroller },
 *   physics: physics({ cast: { c: prop({ name: 'crate', width: 1, height: 1, pickable: true }) } }),
 *   level: `
 *     ............
 *     .@...c...p..
 *     ############`,
 * });
 * ```
 */
export function physics(config: PhysicsConfig): Physics {
  inDefinition.record(config, 'physics', ['cast', 'kinds']);
  const kinds = new Map<string, PropSpec>();
  const addKind = (source: unknown, place: string): PropSpec => {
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
    const kind = addKind(given.kind, place);
    return { kind, set: checkOverrides(kind.tunablesByName, given.set ?? {}, place) };
  });
  for (const kind of inDefinition.list(config.kinds ?? [], 'physics › kinds')) addKind(kind, 'physics › kinds');

  const tunables = [...kinds.values()].flatMap((kind) =>
    kind.tunables.map((each): Tunable => Object.freeze({ ...each, name: `${kind.name}.${each.name}` })),
  );
  const plugin: PhysicsPlugin = {
    $is: 'physics',
    kinds: Object.freeze([...kinds.keys()]),
    layers: [...kinds.values()].map(({ layer }) => layer),
    spawnTypes: Object.keys(cast),
    tunables: new Map([...tunables, THROW_STRENGTH].map((each) => [each.name, each])),
    spawnables: (overrides) =>
      Object.entries(cast).map(([type, { kind, set: shared }]) => ({
        kind: kind.name,
        type,
        isProp: true,
        tunables: kind.tunablesByName,
        sizeWith: (set, place) =>
          statsOf(kind, {
            ...overridesFor(kind.tunablesByName, overrides, `${kind.name}.`),
            ...shared,
            ...checkOverrides(kind.tunablesByName, set, place),
          }),
      })),
    load: loadPhysics,
    attach: (world) => new PropSystem(world, { kinds, cast }),
  };
  return Object.freeze(plugin) as unknown as Physics;
}
