// An actor's extras are stored among its other fields: that they are kept apart is no matter for a file.

import { inSave, loadTime, mapValues, type NumberLimits, type Stored, saveTime } from '../../core/index.js';
import { POSITION_RANGE } from '../../game/internal.js';
import type { Point } from '../../level/index.js';
import { AHEAD, Extras, type HeldStatus } from '../actors/extras.js';
import { SPEEDS } from '../rules.js';
import { checkedItem } from '../things.js';

export const EXTRA_DEFAULTS: Stored = {
  clock: null,
  z: 0,
  vz: 0,
  pushY: 0,
  mount: 0,
  rider: 0,
  thinking: true,
  stuck: false,
  heading: null,
  gaze: null,
  statuses: [],
  gear: {},
};

export function saveExtras(extras: Extras): Stored {
  const { clock, z, vz, pushY, mount, rider, thinking, stuck, heading, gaze, gear } = extras;
  return {
    clock: saveTime(clock),
    z,
    vz,
    pushY,
    mount,
    rider,
    thinking,
    stuck,
    heading: heading.x === AHEAD.x && heading.y === AHEAD.y ? null : heading,
    gaze: gaze ?? null,
    statuses: extras.statuses.map(({ name, since, until, damage, speed }) => ({
      name,
      elapsed: saveTime(clock - since),
      left: until === Infinity ? null : saveTime(until - clock),
      damage,
      speed,
    })),
    gear,
  };
}

/** `saved` has every field, with its default or not. */
export function loadExtras(saved: Stored, place: string): Extras | undefined {
  if (Object.keys(EXTRA_DEFAULTS).every((key) => saved[key] === EXTRA_DEFAULTS[key])) return undefined;
  const number = (key: string, limits: NumberLimits): number => inSave.number(saved[key], `${place}.${key}`, limits);
  const clock = loadTime(saved.clock ?? 0, `${place}.clock`);
  const gear = inSave.record(saved.gear, `${place}.gear`);
  return Object.assign(new Extras(), {
    clock,
    z: number('z', POSITION_RANGE),
    vz: number('vz', SPEEDS),
    pushY: number('pushY', SPEEDS),
    mount: number('mount', { min: 0, integer: true }),
    rider: number('rider', { min: 0, integer: true }),
    thinking: inSave.flag(saved.thinking, `${place}.thinking`),
    stuck: inSave.flag(saved.stuck, `${place}.stuck`),
    heading: loadDirection(saved.heading, `${place}.heading`) ?? AHEAD,
    gaze: loadDirection(saved.gaze, `${place}.gaze`),
    statuses: inSave
      .list(saved.statuses, `${place}.statuses`)
      .map((each) => loadStatus(each, clock, `${place}.statuses`)),
    gear: Object.freeze(mapValues(gear, (item, slot) => checkedItem(item, inSave, `${place}.gear.${slot}`))),
  });
}

function loadDirection(data: unknown, place: string): Point | undefined {
  if (data === null) return undefined;
  const saved = inSave.record(data, place);
  const [x, y] = ['x', 'y'].map((axis) => inSave.number(saved[axis], `${place}.${axis}`, { min: -2, max: 2 }));
  return Object.freeze({ x, y });
}

function loadStatus(data: unknown, clock: number, place: string): HeldStatus {
  const { name, elapsed, left, damage, speed } = inSave.record(data, place);
  return {
    name: inSave.text(name, `${place}.name`),
    since: clock - loadTime(elapsed, `${place}.elapsed`),
    until: left === null ? Infinity : clock + loadTime(left, `${place}.left`),
    damage: inSave.number(damage, `${place}.damage`, { min: 0, max: 1e6 }),
    speed: inSave.number(speed, `${place}.speed`, { min: 0, max: 100 }),
  };
}
