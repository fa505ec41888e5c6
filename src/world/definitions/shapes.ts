// The shapes of a kind's hitboxes and hurtboxes: how their options are checked, and their numbers under one tuning.
import {
  inDefinition,
  mapValues,
  merged,
  type NumberLimits,
  type Overrides,
  type RawConfig,
  refuse,
  toFlicks,
} from '../../core/index.js';
import type { ClipBox } from '../../level/index.js';
import {
  AMOUNT,
  type DeclareStat,
  MODEST_AMOUNT,
  namesIn,
  OFFSET,
  type Read,
  readAll,
  SIZE,
  ZERO,
} from './stat-readers.js';

/** A circle's width and height are its diameter. A beam's width is its length, and its height is its thickness. */
export interface ShapeStats extends ClipBox {
  readonly form: 'box' | 'circle' | 'beam';
  readonly angle: number;
  readonly sweep: number;
  /** Whether it turns with its owner. A box that does not stays upright. */
  readonly isRotated: boolean;
}

export interface GrabStats {
  readonly x: number;
  readonly y: number;
  /** In flicks. */
  readonly time: number;
  readonly damage: number;
  readonly speed: number;
  readonly lift: number;
}

export interface HitboxStats extends ShapeStats {
  readonly damage: number;
  readonly force: number;
  readonly repeats: boolean;
  /** Undefined leaves it to the perspective. */
  readonly blockedByWalls: boolean | undefined;
  readonly keepsDirection: boolean;
  readonly tags: readonly string[];
  readonly poise: number | undefined;
  /** In seconds. */
  readonly hitStop: number;
  readonly grab: GrabStats | undefined;
  /** Whether it is an upright box that simply follows its owner, which has a quicker test. */
  readonly isPlain: boolean;
}

export interface HurtboxStats extends ShapeStats {
  readonly name: string;
  readonly multiplier: number;
}

const SHAPE_KEYS = ['width', 'height', 'radius', 'length', 'x', 'y', 'angle', 'sweep'];
const HITBOX_KEYS = [
  ...SHAPE_KEYS,
  ...['damage', 'force', 'repeats', 'blockedByWalls', 'keepsDirection', 'tags', 'poise', 'hitStop', 'grab'],
];
const GRAB_KEYS = ['x', 'y', 'seconds', 'damage', 'speed', 'lift'];
/** A little over a full turn, so that an angle in degrees is refused. */
export const ANGLE = { min: -7, max: 7 } as const;
export const HIT_STOP = { min: 0, max: 10 } as const;
const RADIUS = { min: SIZE.min / 2, max: SIZE.max / 2 } as const;
const MAX_HURTBOXES = 64;

/** The options that each form of shape cannot have, and how that form is written. */
const FORMS = {
  box: { refuses: [], usage: '' },
  circle: { refuses: ['width', 'height', 'length', 'angle', 'sweep'], usage: 'a shape with a radius is a circle' },
  beam: { refuses: ['height'], usage: 'a shape with a length is a beam, whose thickness is its width' },
} as const;

/** `path` is the dotted name of the shape's tunables, and `owner` is the kind's name. */
function declareShape(config: RawConfig, path: string, owner: string, stat: DeclareStat): Read<ShapeStats> {
  const has = (key: string): boolean => config[key] !== undefined;
  const form = has('radius') ? 'circle' : has('length') ? 'beam' : 'box';
  const stray = FORMS[form].refuses.find(has);
  if (stray) refuse('definition', `${owner} › ${path}`, `${FORMS[form].usage}, so it cannot have "${stray}".`);

  const number = (key: string, limits: NumberLimits, fallback?: number): Read<number> =>
    stat(`${path}.${key}`, config[key] ?? fallback, limits);
  const radius = form === 'circle' ? number('radius', RADIUS) : undefined;
  const diameter = radius && ((overrides: Overrides) => 2 * radius(overrides));
  const read = readAll({
    width: diameter ?? number(form === 'beam' ? 'length' : 'width', SIZE),
    height: diameter ?? number(form === 'beam' ? 'width' : 'height', SIZE),
    x: number('x', OFFSET, 0),
    y: number('y', OFFSET, 0),
    angle: has('angle') ? number('angle', ANGLE) : ZERO,
    sweep: has('sweep') ? number('sweep', OFFSET) : ZERO,
  });
  const isRotated = form === 'beam' || has('angle') || has('sweep');
  return (overrides) => merged(read(overrides), { form, isRotated } as const);
}

/** The clips give such a hitbox its size and its place. */
function clipShape(config: RawConfig, place: string): Read<ShapeStats> {
  const stray = ['radius', 'length', 'angle', 'sweep'].find((key) => config[key] !== undefined);
  if (stray) refuse('definition', place, `the kind's clips draw this hitbox as a box, so it cannot have "${stray}".`);
  return () => ({ width: 0, height: 0, x: 0, y: 0, angle: 0, sweep: 0, form: 'box', isRotated: false });
}

export function declareHitboxes(
  given: unknown,
  owner: string,
  stat: DeclareStat,
  clipHitboxes: ReadonlySet<string>,
): Read<Record<string, HitboxStats>> {
  const configs = {
    ...Object.fromEntries([...clipHitboxes].map((name) => [name, {}])),
    ...inDefinition.record(given ?? {}, `${owner} › hitboxes`),
  };
  return readAll(
    mapValues(configs, (source, name) => {
      const path = `hitboxes.${inDefinition.name(name, `${owner} › hitboxes`)}`;
      const config = inDefinition.record(source, `${owner} › ${path}`, HITBOX_KEYS);
      const shape = clipHitboxes.has(name)
        ? clipShape(config, `${owner} › ${path}`)
        : declareShape(config, path, owner, stat);
      return declareHitbox(config, shape, path, owner, stat);
    }),
  );
}

function declareHitbox(
  config: RawConfig,
  readShape: Read<ShapeStats>,
  path: string,
  owner: string,
  stat: DeclareStat,
): Read<HitboxStats> {
  const place = `${owner} › ${path}`;
  const flag = (key: string): boolean | undefined =>
    config[key] === undefined ? undefined : inDefinition.flag(config[key], `${place}.${key}`);
  const [blockedByWalls, keepsDirection = false] = [flag('blockedByWalls'), flag('keepsDirection')];
  const isGrab = config.grab !== undefined;
  const tags = Object.freeze([...namesIn(config.tags ?? [], `${place}.tags`), ...(isGrab ? ['grab'] : [])]);
  const options = { repeats: flag('repeats') ?? false, blockedByWalls, keepsDirection, tags };
  const read = readAll({
    damage: stat(`${path}.damage`, config.damage ?? (isGrab ? 0 : 1), AMOUNT),
    force: stat(`${path}.force`, config.force ?? 1, OFFSET),
    poise: config.poise === undefined ? () => undefined : stat(`${path}.poise`, config.poise, AMOUNT),
    hitStop: config.hitStop === undefined ? ZERO : stat(`${path}.hitStop`, config.hitStop, HIT_STOP),
    grab: isGrab ? declareGrab(config.grab, `${path}.grab`, owner, stat) : () => undefined,
  });
  return (overrides) => {
    const shape = readShape(overrides);
    const isPlain = shape.form === 'box' && !shape.isRotated && !keepsDirection && blockedByWalls === undefined;
    return Object.assign({}, shape, read(overrides), options, { isPlain });
  };
}

function declareGrab(source: unknown, path: string, owner: string, stat: DeclareStat): Read<GrabStats> {
  const config = inDefinition.record(source, `${owner} › ${path}`, GRAB_KEYS);
  const seconds = stat(`${path}.seconds`, config.seconds, MODEST_AMOUNT);
  return readAll({
    x: stat(`${path}.x`, config.x ?? 0, OFFSET),
    y: stat(`${path}.y`, config.y ?? 0, OFFSET),
    time: (overrides) => toFlicks(seconds(overrides)),
    damage: stat(`${path}.damage`, config.damage ?? 1, AMOUNT),
    speed: stat(`${path}.speed`, config.speed ?? 0, OFFSET),
    lift: stat(`${path}.lift`, config.lift ?? 0, OFFSET),
  });
}

export function declareHurtboxes(given: unknown, owner: string, stat: DeclareStat): Read<HurtboxStats[]> {
  const configs = Object.entries(inDefinition.record(given, `${owner} › hurtboxes`));
  inDefinition.list(configs, `${owner} › hurtboxes`, MAX_HURTBOXES);
  const readers = configs.map(([name, source]): Read<HurtboxStats> => {
    const path = `hurtboxes.${inDefinition.name(name, `${owner} › hurtboxes`)}`;
    const config = inDefinition.record(source, `${owner} › ${path}`, [...SHAPE_KEYS, 'multiplier']);
    const shape = declareShape(config, path, owner, stat);
    const multiplier = stat(`${path}.multiplier`, config.multiplier ?? 1, MODEST_AMOUNT);
    return (overrides) => merged(shape(overrides), { name, multiplier: multiplier(overrides) });
  });
  return (overrides) => readers.map((read) => read(overrides));
}

/** How far a shape can reach from its owner's middle along either axis, whichever way the owner turns. */
export function reachOf({ x, y, width, height }: ClipBox, form: ShapeStats['form'] = 'box'): number {
  return Math.abs(x) + Math.abs(y) + (form === 'beam' ? width : width / 2) + height / 2;
}
