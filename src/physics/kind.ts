// Kinds of prop.
import {
  declareTunables,
  inDefinition,
  type Overrides,
  refuse,
  type Tunable,
  type Tunables,
  tunable,
  valuesOf,
} from '../core/index.js';
import type { PropMode } from '../world/index.js';

/** The options of `prop`. A box has a `width` and a `height`, and a ball has a `radius`. The numbers become tunables. */
export interface PropConfig {
  /** The kind's name. */
  readonly name: string;
  /** A box's width, in tiles. */
  readonly width?: number;
  /** A box's height, in tiles. */
  readonly height?: number;
  /** A ball's radius, in tiles. */
  readonly radius?: number;
  /** Its mass. Default 1. */
  readonly mass?: number;
  /** How it moves. Default `dynamic`. */
  readonly mode?: PropMode;
  /** Its friction. Where two bodies touch, the lower of their two values is used. Default 0.6. */
  readonly friction?: number;
  /** How much it bounces, from 0 to 1. Where two bodies meet, the higher of their two values is used. Default 0. */
  readonly bounce?: number;
  /** How fast the floor slows it in a top-down world. Each second, its speed is divided by about e to the power of this. Default 5. */
  readonly drag?: number;
  /** After how many seconds it is removed. The default is 0, which means never. */
  readonly lifetime?: number;
  /** Whether the pointer can pick it up. Default false. */
  readonly pickable?: boolean;
  /** The damage that it does to a creature that it is thrown at. Default 0. */
  readonly damage?: number;
  /** The lowest speed at which it does that damage. Default 3. */
  readonly hurtSpeed?: number;
  /** Its collision layer, in a scene's `layers`. The default is its name. */
  readonly layer?: string;
  /** Makes a box breakable. */
  readonly breaks?: {
    /** The kinds, tags and layers whose touch shatters it. Default `hero` and `ball`. */
    readonly by?: readonly string[];
    /** How many pieces it has along each side, from 2 to 10. Default 6. */
    readonly pieces?: number;
    /** The pieces fly up at speeds from `slowest` to `fastest`. The defaults are 5 and 9. */
    readonly slowest?: number;
    readonly fastest?: number;
    /** After how many seconds the pieces are removed. Default 5. */
    readonly lifetime?: number;
  };
}

/** A kind of prop. It is frozen, and all props of the kind share it. */
export interface PropKind {
  /** The kind's name. */
  readonly name: string;
  /** The values that `set` can change. */
  readonly tunables: readonly Tunable[];
}

/** A kind of prop with all of its checked options, which the public `PropKind` hides. */
export interface PropSpec extends PropKind {
  readonly $is: 'prop';
  readonly tunablesByName: Tunables;
  readonly layer: string;
  readonly triggers: readonly string[];
}

/** A kind's values under one tuning. A ball's `width` and `height` are its diameter. */
export interface PropStats extends Required<Omit<PropConfig, 'name' | 'layer' | 'radius' | 'breaks'>> {
  readonly radius?: number;
  readonly breaks?: Required<Omit<NonNullable<PropConfig['breaks']>, 'by'>>;
}

/** The kinds of prop in one scene. */
export interface SceneProps {
  readonly kinds: ReadonlyMap<string, PropSpec>;
  readonly cast: Readonly<Record<string, { readonly kind: PropSpec; readonly set: Overrides }>>;
}

export const MODES: readonly PropMode[] = ['dynamic', 'static', 'kinematic', 'upright'];
/** Rapier lets no body move faster than this. */
export const MAX_PROP_SPEED = 400;

// Rapier works in 32 bits and does not check its input, so these limits are needed.
const SIZE = { min: 0.05, max: 200 };
const SPEED = { min: 0, max: MAX_PROP_SPEED };
const SECONDS = { min: 0, max: 1e6 };

const KEYS = [
  ...['name', 'width', 'height', 'radius', 'mass', 'mode', 'friction', 'bounce', 'drag'],
  ...['lifetime', 'pickable', 'damage', 'hurtSpeed', 'layer', 'breaks'],
];

/** Defines a kind of prop, for `physics`. */
export function prop(config: PropConfig): PropKind {
  const name = inDefinition.name(inDefinition.record(config, 'prop').name, 'prop › name');
  inDefinition.record(config, name, KEYS);
  const { width, height, radius, breaks } = config;
  if (radius !== undefined && (width ?? height ?? breaks) !== undefined)
    refuse('definition', name, 'a ball has a "radius", and no "width", "height" or "breaks".');
  if (breaks !== undefined)
    inDefinition.record(breaks, `${name} › breaks`, ['by', 'pieces', 'slowest', 'fastest', 'lifetime']);
  const numberTunable = (key: string, value: unknown, limits: object): unknown =>
    tunable(inDefinition.number(value, `${name} › ${key}`, limits), limits);

  const tunablesByName = declareTunables(
    {
      ...(radius === undefined
        ? { width: numberTunable('width', width, SIZE), height: numberTunable('height', height, SIZE) }
        : { radius: numberTunable('radius', radius, SIZE) }),
      mass: numberTunable('mass', config.mass ?? 1, { min: 0.001, max: 1e6 }),
      mode: tunable(config.mode ?? 'dynamic', { oneOf: MODES }),
      friction: numberTunable('friction', config.friction ?? 0.6, { min: 0, max: 10 }),
      bounce: numberTunable('bounce', config.bounce ?? 0, { min: 0, max: 1 }),
      drag: numberTunable('drag', config.drag ?? 5, { min: 0, max: 1000 }),
      lifetime: numberTunable('lifetime', config.lifetime ?? 0, SECONDS),
      pickable: inDefinition.flag(config.pickable ?? false, `${name} › pickable`),
      damage: numberTunable('damage', config.damage ?? 0, { min: 0, max: 1e12 }),
      hurtSpeed: numberTunable('hurtSpeed', config.hurtSpeed ?? 3, SPEED),
      ...(breaks && {
        breaks: {
          pieces: numberTunable('breaks.pieces', breaks.pieces ?? 6, { min: 2, max: 10, integer: true }),
          slowest: numberTunable('breaks.slowest', breaks.slowest ?? 5, SPEED),
          fastest: numberTunable('breaks.fastest', breaks.fastest ?? 9, SPEED),
          lifetime: numberTunable('breaks.lifetime', breaks.lifetime ?? 5, { ...SECONDS, min: 0.01 }),
        },
      }),
    },
    name,
  );
  const triggers = inDefinition.list(breaks ? (breaks.by ?? ['hero', 'ball']) : [], `${name} › breaks.by`);
  const spec: PropSpec = {
    $is: 'prop',
    name,
    tunables: Object.freeze([...tunablesByName.values()]),
    tunablesByName,
    layer: inDefinition.name(config.layer ?? name, `${name} › layer`),
    triggers: triggers.map((group) => inDefinition.text(group, `${name} › breaks.by`)),
  };
  return Object.freeze(spec);
}

export function statsOf(kind: PropSpec, overrides: Overrides): PropStats {
  const stats = valuesOf(kind.tunablesByName, overrides) as PropStats;
  return stats.radius === undefined ? stats : { ...stats, width: 2 * stats.radius, height: 2 * stats.radius };
}
