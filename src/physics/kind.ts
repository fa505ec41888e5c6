// Kinds of prop: the options that a user gives, how they are checked, and how they become tunables.
import {
  declareTunables,
  inDefinition,
  mapValues,
  type Overrides,
  refuse,
  type Tunable,
  type Tunables,
  tunable,
  valuesOf,
} from '../core/index.js';
import type { PropMode } from '../world/index.js';

/**
 * The options of `prop`. A box has a `width` and a `height`, and a ball has a `radius`. The numbers become tunables.
 */
export interface PropConfig {
  /** The kind's name. */
  readonly name: string;
  /** A box's width, in tiles. */
  readonly width?: number;
  /** A box's height, in tiles. */
  readonly height?: number;
  /** A ball's radius, in tiles. */
  readonly radius?: number;
  /** The prop's mass. An impulse is divided by it. Default 1. */
  readonly mass?: number;
  /** How the prop moves. Default `dynamic`. */
  readonly mode?: PropMode;
  /** The prop's friction. Where two bodies touch, the lower of their two values is used. Default 0.6. */
  readonly friction?: number;
  /**
   * How much the prop bounces, from 0 to 1. Where two bodies meet, the higher of their two values is used. Default 0.
   */
  readonly bounce?: number;
  /**
   * How fast the floor slows the prop in a top-down world. Each second, the prop's speed is divided by about e to the
   * power of this number. Default 5.
   */
  readonly drag?: number;
  /** The number of seconds after which the prop is removed. The default is 0, which means never. */
  readonly lifetime?: number;
  /** Whether the pointer can pick the prop up. Default false. */
  readonly pickable?: boolean;
  /** The damage that the prop does to a creature when it is thrown. Default 0. */
  readonly damage?: number;
  /** The lowest speed at which a thrown prop does its damage, in tiles a second. Default 3. */
  readonly hurtSpeed?: number;
  /** The prop's collision layer, as named in a scene's `layers`. The default is the kind's name. */
  readonly layer?: string;
  /** Makes a box breakable. */
  readonly breaks?: {
    /** The kinds, tags and layers whose touch shatters the prop. Default `hero` and `ball`. */
    readonly by?: readonly string[];
    /** The number of pieces along each side of the box, from 2 to 10. Default 6. */
    readonly pieces?: number;
    /** The lowest speed at which a piece flies up, in tiles a second. Default 5. */
    readonly slowest?: number;
    /** The highest speed at which a piece flies up, in tiles a second. Default 9. */
    readonly fastest?: number;
    /** The number of seconds after which the pieces are removed. Default 5. */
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
  /** The kinds, tags and layers whose touch shatters a prop of this kind. */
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
const SIZE_LIMITS = { min: 0.05, max: 200 };
const PROP_SPEED_LIMITS = { min: 0, max: MAX_PROP_SPEED };
const TIME_LIMITS = { min: 0, max: 1e6 };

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

  const size: Record<string, unknown> = radius === undefined ? { width, height } : { radius };
  const tunablesByName = declareTunables(
    {
      ...mapValues(size, (value, key) => numberTunable(key, value, SIZE_LIMITS)),
      mass: numberTunable('mass', config.mass ?? 1, { min: 0.001, max: 1e6 }),
      mode: tunable(config.mode ?? 'dynamic', { oneOf: MODES }),
      friction: numberTunable('friction', config.friction ?? 0.6, { min: 0, max: 10 }),
      bounce: numberTunable('bounce', config.bounce ?? 0, { min: 0, max: 1 }),
      drag: numberTunable('drag', config.drag ?? 5, { min: 0, max: 1000 }),
      lifetime: numberTunable('lifetime', config.lifetime ?? 0, TIME_LIMITS),
      pickable: inDefinition.flag(config.pickable ?? false, `${name} › pickable`),
      damage: numberTunable('damage', config.damage ?? 0, { min: 0, max: 1e12 }),
      hurtSpeed: numberTunable('hurtSpeed', config.hurtSpeed ?? 3, PROP_SPEED_LIMITS),
      ...(breaks && {
        breaks: {
          pieces: numberTunable('breaks.pieces', breaks.pieces ?? 6, { min: 2, max: 10, integer: true }),
          slowest: numberTunable('breaks.slowest', breaks.slowest ?? 5, PROP_SPEED_LIMITS),
          fastest: numberTunable('breaks.fastest', breaks.fastest ?? 9, PROP_SPEED_LIMITS),
          lifetime: numberTunable('breaks.lifetime', breaks.lifetime ?? 5, { ...TIME_LIMITS, min: 0.01 }),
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
