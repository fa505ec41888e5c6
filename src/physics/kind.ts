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

/** A kind of rigid body: a box with `width` and `height`, or a ball with `radius`. Its figures become tunables. */
export interface PropConfig {
  readonly name: string;
  readonly width?: number;
  readonly height?: number;
  readonly radius?: number;
  /** Default 1. */
  readonly mass?: number;
  /** Default `dynamic`. */
  readonly mode?: PropMode;
  /** The lower of two bodies' counts. Default 0.6. */
  readonly friction?: number;
  /** From 0 to 1. The higher of two bodies' counts. Default 0. */
  readonly bounce?: number;
  /** Top-down, how fast the floor slows it: by a factor of about e to the power of this, each second. Default 5. */
  readonly drag?: number;
  /** Seconds until it goes. Default 0, which is never. */
  readonly lifetime?: number;
  /** Whether the pointer can pick it up. Default false. */
  readonly pickable?: boolean;
  /** What it takes from a creature that it is thrown at. Default 0. */
  readonly damage?: number;
  /** The least speed at which it does. Default 3. */
  readonly hurtSpeed?: number;
  /** Its row in a scene's `layers`. The default is its name. */
  readonly layer?: string;
  /** Makes a box breakable. */
  readonly breaks?: {
    /** The kinds, tags and layers whose touch shatters it. Default `hero` and `ball`. */
    readonly by?: readonly string[];
    /** From 2 to 10 a side. Default 6. */
    readonly pieces?: number;
    /** The range of speeds at which they fly up. Defaults 5 and 9. */
    readonly slowest?: number;
    readonly fastest?: number;
    /** Seconds until they are gone. Default 5. */
    readonly lifetime?: number;
  };
}

/** A kind of prop: frozen, and shared by all of that kind. */
export interface PropKind {
  readonly name: string;
  readonly tunables: readonly Tunable[];
}

/** A kind of prop, as physics sees it. */
export interface PropSpec extends PropKind {
  readonly $is: 'prop';
  readonly byName: Tunables;
  readonly layer: string;
  readonly triggers: readonly string[];
}

/** A kind's figures under one tuning. A ball's `width` and `height` are its diameter. */
export interface Figures extends Required<Omit<PropConfig, 'name' | 'layer' | 'radius' | 'breaks'>> {
  readonly radius?: number;
  readonly breaks?: Required<Omit<NonNullable<PropConfig['breaks']>, 'by'>>;
}

export const MODES: readonly PropMode[] = ['dynamic', 'static', 'kinematic', 'upright'];
/** Rapier's own limit. */
export const TOP_SPEED = 400;

// Rapier works in 32 bits, and takes nonsense in silence.
const SIZE = { min: 0.05, max: 200 };
const SPEED = { min: 0, max: TOP_SPEED };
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
  const figure = (key: string, value: unknown, limits: object): unknown =>
    tunable(inDefinition.number(value, `${name} › ${key}`, limits), limits);

  const byName = declareTunables(
    {
      ...(radius === undefined
        ? { width: figure('width', width, SIZE), height: figure('height', height, SIZE) }
        : { radius: figure('radius', radius, SIZE) }),
      mass: figure('mass', config.mass ?? 1, { min: 0.001, max: 1e6 }),
      mode: tunable(config.mode ?? 'dynamic', { oneOf: MODES }),
      friction: figure('friction', config.friction ?? 0.6, { min: 0, max: 10 }),
      bounce: figure('bounce', config.bounce ?? 0, { min: 0, max: 1 }),
      drag: figure('drag', config.drag ?? 5, { min: 0, max: 1000 }),
      lifetime: figure('lifetime', config.lifetime ?? 0, SECONDS),
      pickable: inDefinition.flag(config.pickable ?? false, `${name} › pickable`),
      damage: figure('damage', config.damage ?? 0, { min: 0, max: 1e12 }),
      hurtSpeed: figure('hurtSpeed', config.hurtSpeed ?? 3, SPEED),
      ...(breaks && {
        breaks: {
          pieces: figure('breaks.pieces', breaks.pieces ?? 6, { min: 2, max: 10, integer: true }),
          slowest: figure('breaks.slowest', breaks.slowest ?? 5, SPEED),
          fastest: figure('breaks.fastest', breaks.fastest ?? 9, SPEED),
          lifetime: figure('breaks.lifetime', breaks.lifetime ?? 5, { ...SECONDS, min: 0.01 }),
        },
      }),
    },
    name,
  );
  const triggers = inDefinition.list(breaks ? (breaks.by ?? ['hero', 'ball']) : [], `${name} › breaks.by`);
  const spec: PropSpec = {
    $is: 'prop',
    name,
    tunables: Object.freeze([...byName.values()]),
    byName,
    layer: inDefinition.name(config.layer ?? name, `${name} › layer`),
    triggers: triggers.map((group) => inDefinition.text(group, `${name} › breaks.by`)),
  };
  return Object.freeze(spec);
}

export function figuresOf(kind: PropSpec, overrides: Overrides): Figures {
  const figures = valuesOf(kind.byName, overrides) as Figures;
  return figures.radius === undefined ? figures : { ...figures, width: 2 * figures.radius, height: 2 * figures.radius };
}
