import { RunningBrain } from '../brain/internal.js';
import {
  blamingSave,
  inArgument,
  inSave,
  loadTime,
  type NumberLimits,
  openStored,
  refuse,
  saveTime,
  show,
  unknownName,
} from '../core/index.js';
import { POSITION_RANGE } from '../game/internal.js';
import {
  buildKind,
  FACINGS,
  GRAVITY_SCALES,
  IDS,
  type KindSpec,
  loadStrike,
  rebuilt,
  SPEEDS,
  saveStrike,
  specOf,
} from '../world/internal.js';
import type { FoesSave } from './api.js';
import type { SpriteFoe } from './foe.js';
import { HERO_ID } from './harm.js';

const FORMAT = 'foekit-foes';
const VERSION = 1;
const MOST_FOES = 10_000;
const PLACE = 'foes.restore';
const FIELDS = [
  ...['id', 'kind', 'touch', 'health', 'x', 'y', 'vx', 'vy', 'facing', 'onFloor', 'gravityScale', 'shooter', 'fit'],
  ...['enabled', 'set', 'pushX', 'hasPierced', 'invulnerableFor', 'staggeredFor', 'expiresIn', 'strikes', 'loops'],
  ...['tokens', 'brain'],
];

/** One foe of a save, checked. Its times are in flicks. */
export type SavedFoe = ReturnType<typeof readFoe>;

export function saveFoes(all: readonly SpriteFoe[], nextId: number): FoesSave {
  if (all.length > MOST_FOES) refuse('argument', 'foes.save', `there are over ${MOST_FOES} foes.`);
  kindsByName(
    all.map(({ spec }) => spec),
    'foes.save',
  );
  return { format: FORMAT, version: VERSION, state: { nextId, foes: all.map(saveFoe) } };
}

function saveFoe(foe: SpriteFoe): object {
  const { id, kind, touch, health, body, brain, arrival } = foe;
  const { x, y, vx, vy, facing, onFloor, gravityScale } = body;
  return {
    ...{ id, kind, touch, health, x, y, vx, vy, facing, onFloor, gravityScale },
    shooter: foe.shooter?.id ?? null,
    fit: arrival.isFitted,
    enabled: body.arcade.enable,
    set: { ...arrival.build.own, ...brain?.program.overrides },
    pushX: foe.push,
    hasPierced: foe.hasPierced,
    invulnerableFor: saveTime(foe.invulnerableFor),
    staggeredFor: saveTime(foe.staggeredFor),
    expiresIn: foe.expiresIn === Infinity ? null : saveTime(Math.max(foe.expiresIn, 0)),
    strikes: body.strikes.map(saveStrike),
    loops: [...body.loops],
    tokens: [...body.tokens],
    brain: brain?.saveState() ?? null,
  };
}

/** Checks all of a save, before the game is asked for any sprite. */
export function readFoes(save: unknown, kinds: readonly unknown[]): { nextId: number; foes: SavedFoe[] } {
  const specs = inArgument.list(kinds, `${PLACE} › kinds`).map((kind) => specOf(kind, `${PLACE} › kinds`));
  const byName = kindsByName(specs, `${PLACE} › kinds`);
  const state = inSave.record(openStored(save, FORMAT, VERSION, PLACE).state, `${PLACE} › state`, ['nextId', 'foes']);
  let lastId = HERO_ID;
  const foes = inSave.list(state.foes, `${PLACE} › foes`, MOST_FOES).map((data, i) => {
    const foe = blamingSave(() => readFoe(data, byName, lastId, `${PLACE} › foes[${i}]`));
    lastId = foe.id;
    return foe;
  });
  return { nextId: inSave.number(state.nextId, `${PLACE} › nextId`, { ...IDS, min: lastId + 1 }), foes };
}

function readFoe(data: unknown, kinds: ReadonlyMap<string, KindSpec>, lastId: number, place: string) {
  const saved = inSave.record(data, place, FIELDS);
  const number = (key: string, limits: NumberLimits): number => inSave.number(saved[key], `${place}.${key}`, limits);
  const flag = (key: string): boolean => inSave.flag(saved[key], `${place}.${key}`);
  const time = (key: string): number => loadTime(saved[key], `${place}.${key}`);
  const list = (key: string): readonly unknown[] => inSave.list(saved[key], `${place}.${key}`);
  const names = (key: string): string[] => list(key).map((name) => inSave.text(name, `${place}.${key}`));

  const name = inSave.text(saved.kind, `${place}.kind`);
  const kind = kinds.get(name) ?? refuse('save', place, unknownName('kind', name, kinds.keys()));
  const build = rebuilt(buildKind(kind, {}), inSave.record(saved.set, `${place}.set`), place);
  // A trial with no body, so that a bad brain is found now.
  if (build.program) new RunningBrain(build.program, undefined, 0).loadHosted(saved.brain);
  return {
    id: number('id', { ...IDS, min: lastId + 1 }),
    build,
    shooter: saved.shooter === null ? undefined : number('shooter', IDS),
    touch: inSave.text(saved.touch, `${place}.touch`),
    isFitted: flag('fit'),
    isEnabled: flag('enabled'),
    x: number('x', POSITION_RANGE),
    y: number('y', POSITION_RANGE),
    vx: number('vx', SPEEDS),
    vy: number('vy', SPEEDS),
    loops: names('loops'),
    tokens: names('tokens'),
    brain: saved.brain,
    ofFoe: {
      health: Math.min(number('health', { min: 0 }), build.stats.health),
      push: number('pushX', SPEEDS),
      hasPierced: flag('hasPierced'),
      invulnerableFor: time('invulnerableFor'),
      staggeredFor: time('staggeredFor'),
      expiresIn: saved.expiresIn === null ? Infinity : time('expiresIn'),
    },
    ofBody: {
      facing: inSave.oneOf(saved.facing, `${place}.facing`, FACINGS),
      onFloor: flag('onFloor'),
      gravityScale: number('gravityScale', GRAVITY_SCALES),
      strikes: list('strikes').map((strike) => loadStrike(strike, build.stats.hitboxes, `${place}.strikes`)),
    },
  };
}

/** Gives a new foe what a saved one had. No hook runs. */
export function resume(foe: SpriteFoe, saved: SavedFoe): void {
  const { body } = foe;
  body.placeAt(saved.x, saved.y);
  body.move(saved.vx, saved.vy);
  Object.assign(foe, saved.ofFoe);
  Object.assign(body, saved.ofBody);
  for (const token of saved.tokens) body.takeToken(token);
  body.arcade.enable = saved.isEnabled;
  foe.brain?.loadHosted(saved.brain);
}

/** Kinds, and all that they fire. A save knows them by their names. */
function kindsByName(kinds: readonly KindSpec[], place: string): Map<string, KindSpec> {
  const all = new Set(kinds);
  const byName = new Map<string, KindSpec>();
  for (const kind of all) {
    if (byName.has(kind.name))
      refuse('argument', place, `two kinds are called ${show(kind.name)}. Give one another "name".`);
    byName.set(kind.name, kind);
    for (const brought of kind.brings) all.add(brought);
  }
  return byName;
}
