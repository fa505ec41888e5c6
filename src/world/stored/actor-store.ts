import {
  getOwn,
  inSave,
  loadTime,
  type NumberLimits,
  refuse,
  type Stored,
  saveTime,
  TIME_SCALE_LIMITS,
  unknownName,
} from '../../core/index.js';
import type { Strike } from '../actors/actor-state.js';
import { LiveActor } from '../actors/live-actor.js';
import { FACINGS, rebuilt } from '../kinds/kind-spec.js';
import { GRAVITY_SCALES, IDS, SPEEDS, SPOTS } from '../rules.js';
import type { Simulation } from '../simulation.js';
import { checkedLoad } from '../things.js';
import { EXTRA_DEFAULTS, loadExtras, saveExtras } from './extras-store.js';

/** Wider than what can be asked for, as a shot may have flown on since. */
const PLACES = { min: -1e15, max: 1e15 } as const;

/** A field that has its default is left out. These belong to the format, and can never change. */
const DEFAULTS: Stored = {
  shooter: 0,
  touch: 'contact',
  load: null,
  vx: 0,
  vy: 0,
  pushX: 0,
  facing: 1,
  onFloor: false,
  gravityScale: 1,
  timeScale: 1,
  dodging: false,
  set: {},
  brainSet: {},
  invulnerableFor: 0,
  staggeredFor: 0,
  expiresIn: null,
  strikes: [],
  loops: [],
  pierced: [],
  ...EXTRA_DEFAULTS,
  brain: null,
};
const FIELDS = ['id', 'kind', 'team', 'x', 'y', 'health', ...Object.keys(DEFAULTS)];

export function withDefaults(saved: Stored): Stored {
  return { ...saved, ...DEFAULTS, ...saved };
}

function withoutDefaults(fields: Stored): Stored {
  const kept: Record<string, unknown> = {};
  for (const key in fields) {
    const [value, usual] = [fields[key], DEFAULTS[key]];
    const isEmpty = usual && typeof usual === 'object' && Object.keys(value as object).length === 0;
    if (value !== usual && !isEmpty) kept[key] = value;
  }
  return kept;
}

export function saveActor(actor: LiveActor): Stored {
  const { id, kind, team, origin, x, y, vx, vy, facing, onFloor, gravityScale, timeScale, health } = actor;
  return withoutDefaults({
    id,
    kind,
    team,
    x,
    y,
    health,
    shooter: origin.shooter,
    touch: origin.touch,
    load: origin.load ? { ...origin.load } : null,
    vx,
    vy,
    pushX: actor.push,
    facing,
    onFloor,
    gravityScale,
    timeScale,
    dodging: Boolean(actor.dodging),
    set: { ...actor.build.own },
    brainSet: actor.brainOverrides(),
    invulnerableFor: saveTime(actor.invulnerableFor),
    staggeredFor: saveTime(actor.staggeredFor),
    expiresIn: actor.expiresIn === Infinity ? null : saveTime(actor.expiresIn),
    strikes: actor.strikes.map(saveStrike),
    loops: [...actor.loops],
    pierced: [...actor.pierced],
    ...(actor.extras && saveExtras(actor.extras)),
    brain: actor.brain?.saveState() ?? null,
  });
}

export function saveStrike({ box, attack, victims, drawn }: Strike): object {
  const strike = { box, attack, victims: [...victims] };
  if (!drawn) return strike;
  const { x, y, width, height, since } = drawn;
  return { ...strike, drawn: { x, y, width, height, since: saveTime(since) } };
}

export function loadActor(world: Simulation, data: unknown, place: string): LiveActor {
  const saved = withDefaults(inSave.record(data, place, FIELDS));
  const number = (key: string, limits?: NumberLimits): number => inSave.number(saved[key], `${place}.${key}`, limits);
  const text = (key: string): string => inSave.text(saved[key], `${place}.${key}`);
  const list = (key: string): readonly unknown[] => inSave.list(saved[key], `${place}.${key}`);
  const time = (key: string): number => loadTime(saved[key], `${place}.${key}`);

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

  const places = build.kind.isProjectile ? PLACES : SPOTS;
  actor.x = number('x', places);
  actor.y = number('y', places);
  actor.vx = number('vx', SPEEDS);
  actor.vy = number('vy', SPEEDS);
  actor.push = number('pushX', SPEEDS);
  actor.facing = inSave.oneOf(saved.facing, `${place}.facing`, FACINGS);
  actor.onFloor = inSave.flag(saved.onFloor, `${place}.onFloor`);
  actor.dodging = inSave.flag(saved.dodging, `${place}.dodging`);
  actor.weight = number('gravityScale', GRAVITY_SCALES);
  actor.pace = number('timeScale', TIME_SCALE_LIMITS);
  actor.life = Math.min(number('health', { min: 0 }), health);
  actor.invulnerableFor = time('invulnerableFor');
  actor.staggeredFor = time('staggeredFor');
  actor.expiresIn = saved.expiresIn === null ? Infinity : time('expiresIn');
  actor.loops = list('loops').map((sound) => inSave.text(sound, `${place}.loops`));
  actor.pierced = loadIds(saved.pierced, `${place}.pierced`);
  actor.strikes = list('strikes').map((strike) => loadStrike(strike, hitboxes, `${place}.strikes`));
  actor.extras = loadExtras(saved, place);
  actor.brain?.tune(saved.brainSet);
  actor.brain?.loadHosted(saved.brain);
  return actor;
}

function loadIds(data: unknown, place: string): number[] {
  return inSave.list(data, place).map((id) => inSave.number(id, place, IDS));
}

export function loadStrike(data: unknown, hitboxes: Stored, place: string): Strike {
  const saved = inSave.record(data, place);
  const box = inSave.text(saved.box, `${place}.box`);
  if (!getOwn(hitboxes, box)) refuse('save', place, unknownName('hitbox', box, Object.keys(hitboxes)));
  const attack = inSave.text(saved.attack, `${place}.attack`);
  const strike = { box, attack, victims: loadIds(saved.victims, `${place}.victims`) };
  if (saved.drawn === undefined) return strike;
  const drawn = inSave.record(saved.drawn, `${place}.drawn`);
  const [x, y, width, height] = ['x', 'y', 'width', 'height'].map((key) =>
    inSave.number(drawn[key], `${place}.drawn.${key}`, PLACES),
  );
  return { ...strike, drawn: { x, y, width, height, since: loadTime(drawn.since, `${place}.drawn.since`, true) } };
}
