import {
  inSave,
  type NumberLimits,
  own,
  refuse,
  TIME_SCALES,
  toFlicks,
  toSeconds,
  unknownName,
} from '../core/index.js';
import type { Strike } from './actor-state.js';
import { Extras } from './extras.js';
import { FACINGS, rebuilt } from './kind-spec.js';
import { LiveActor } from './live-actor.js';
import { GRAVITY_SCALES, SPEEDS } from './rules.js';
import type { Simulation } from './simulation.js';
import { checkedLoad } from './things.js';

export const IDS = { min: 1, max: 0x7fff_ffff, integer: true } as const;
const TIMES = { min: 0, max: 1e6 } as const;

export function saveActor(actor: LiveActor): object {
  const { id, kind, x, y, vx, vy, push, facing, onFloor, gravityScale, timeScale, health } = actor;
  return {
    id,
    kind,
    team: actor.team,
    shooter: actor.origin.shooter,
    touch: actor.origin.touch,
    x,
    y,
    vx,
    vy,
    push,
    facing,
    onFloor,
    gravityScale,
    timeScale,
    health,
    dodging: Boolean(actor.dodging),
    load: actor.origin.load ? { ...actor.origin.load } : null,
    extras: actor.extras?.save() ?? null,
    set: actor.ownOverrides(),
    invulnerableFor: toSeconds(actor.invulnerableFor),
    staggeredFor: toSeconds(actor.staggeredFor),
    expiresIn: actor.expiresIn === Infinity ? null : toSeconds(actor.expiresIn),
    strikes: actor.strikes.map((strike) => ({ ...strike, victims: [...strike.victims] })),
    loops: [...actor.loops],
    pierced: [...actor.pierced],
    brain: actor.brain?.saveState() ?? null,
  };
}

export function loadActor(world: Simulation, data: unknown, place: string): LiveActor {
  const saved = inSave.record(data, place);
  const number = (key: string, limits?: NumberLimits): number => inSave.number(saved[key], `${place}.${key}`, limits);
  const text = (key: string): string => inSave.text(saved[key], `${place}.${key}`);
  const list = (key: string): readonly unknown[] => inSave.list(saved[key], `${place}.${key}`);
  const ids = (value: unknown, at: string): number[] => inSave.list(value, at).map((id) => inSave.number(id, at, IDS));

  const kinds = world.scene.kindsByName;
  if (!kinds.has(text('kind'))) refuse('save', place, unknownName('kind', saved.kind, kinds.keys()));
  const build = rebuilt(world.setup.build(text('kind')), saved.set, place);
  const origin = {
    team: text('team'),
    shooter: number('shooter', { ...IDS, min: 0 }),
    touch: text('touch'),
    load: saved.load === null ? undefined : checkedLoad(saved.load, inSave, `${place}.load`),
  };
  const actor = new LiveActor(world, number('id', IDS), build, origin);
  const { hitboxes, health } = build.stats;

  actor.x = number('x', { min: -1e15, max: 1e15 });
  actor.y = number('y', { min: -1e15, max: 1e15 });
  actor.vx = number('vx', SPEEDS);
  actor.vy = number('vy', SPEEDS);
  actor.push = number('push', SPEEDS);
  actor.facing = inSave.oneOf(saved.facing, `${place}.facing`, FACINGS);
  actor.onFloor = inSave.flag(saved.onFloor, `${place}.onFloor`);
  actor.dodging = inSave.flag(saved.dodging, `${place}.dodging`);
  actor.weight = number('gravityScale', GRAVITY_SCALES);
  actor.pace = number('timeScale', TIME_SCALES);
  actor.life = Math.min(number('health', { min: 0 }), health);
  actor.invulnerableFor = toFlicks(number('invulnerableFor', TIMES));
  actor.staggeredFor = toFlicks(number('staggeredFor', TIMES));
  actor.expiresIn = saved.expiresIn === null ? Infinity : toFlicks(number('expiresIn', TIMES));
  actor.loops = list('loops').map((sound) => inSave.text(sound, `${place}.loops`));
  actor.pierced = ids(saved.pierced, `${place}.pierced`);
  actor.strikes = list('strikes').map((entry): Strike => {
    const at = `${place}.strikes`;
    const strike = inSave.record(entry, at);
    const box = inSave.text(strike.box, `${at}.box`);
    if (!own(hitboxes, box)) refuse('save', at, unknownName('hitbox', box, Object.keys(hitboxes)));
    const open = {
      box,
      attack: inSave.text(strike.attack, `${at}.attack`),
      victims: ids(strike.victims, `${at}.victims`),
    };
    if (strike.drawn === undefined) return open;
    const drawn = inSave.record(strike.drawn, `${at}.drawn`);
    const [x, y, width, height, since] = ['x', 'y', 'width', 'height', 'since'].map((key) =>
      inSave.number(drawn[key], `${at}.drawn.${key}`),
    );
    return { ...open, drawn: { x, y, width, height, since } };
  });
  actor.extras = saved.extras === null ? undefined : Extras.load(saved.extras, `${place}.extras`);
  actor.brain?.loadState(saved.brain);
  return actor;
}
