// The `foekit-foes` format, which docs/formats.md describes.
import { RunningBrain } from '../brain/internal.js';
import {
  blamingSave,
  checkGameVersion,
  checkRenames,
  type GameVersion,
  inArgument,
  inSave,
  loadTime,
  type NumberLimits,
  openStored,
  type RawConfig,
  refuse,
  refuseUnknown,
  runMigrate,
  type Stored,
  saveGameVersion,
  saveTime,
  show,
  withoutStaleOverrides,
} from '../core/index.js';
import { POSITION_RANGE } from '../game/internal.js';
import {
  FACINGS,
  GRAVITY_SCALE_LIMITS,
  ID_LIMITS,
  type KindSpec,
  loadHitbox,
  ownOverrides,
  SPEED_LIMITS,
  saveHitbox,
  specOf,
  tuneKind,
  withCurrentBodyNames,
  withOwnSettings,
} from '../world/internal.js';
import type { FoesSave } from './api.js';
import type { SpriteFoe } from './foe.js';
import { HERO_ID } from './state.js';

const FORMAT = 'foekit-foes';
const VERSION = 2;
const MAX_FOES = 10_000;
const PLACE = 'foes.restore';
const FIELDS = [
  ...['id', 'kind', 'touch', 'health', 'x', 'y', 'vx', 'vy', 'facing', 'onFloor', 'gravityScale', 'shooter', 'fit'],
  ...['enabled', 'set', 'pushX', 'hasPierced', 'invulnerableFor', 'staggeredFor', 'expiresIn', 'strikes', 'loops'],
  ...['tokens', 'brain'],
];

/** One foe of a save, after it has been checked. Its times are in flicks. */
export type SavedFoe = ReturnType<typeof readFoe>;

/** The options of `arcadeFoes` that say how older saves are opened. */
export interface SaveRules {
  readonly gameVersion: GameVersion;
  /** These are checked on restoring, because the kinds are not known until then. */
  readonly renamedKinds: unknown;
}

export function checkSaveRules(options: RawConfig): SaveRules {
  const { kinds } = inArgument.record(options.renamed ?? {}, 'arcadeFoes › renamed', ['kinds']);
  return { gameVersion: checkGameVersion(options, 'arcadeFoes'), renamedKinds: kinds };
}

export function saveFoes(all: readonly SpriteFoe[], nextId: number, rules: SaveRules): FoesSave {
  if (all.length > MAX_FOES) refuse('argument', 'foes.save', `there are over ${MAX_FOES} foes.`);
  // A save names each foe's kind, so this refuses two kinds that share a name.
  const specs = all.map(({ spec }) => spec);
  kindsByName(specs, 'foes.save');
  const state = { nextId, foes: all.map(saveFoe) };
  return { format: FORMAT, version: VERSION, ...saveGameVersion(rules.gameVersion), state };
}

function saveFoe(foe: SpriteFoe): object {
  const { id, kind, contactAttack: touch, health, body, brain, origin } = foe;
  const { x, y, vx, vy, facing, onFloor, gravityScale } = body;
  return {
    ...{ id, kind, touch, health, x, y, vx, vy, facing, onFloor, gravityScale },
    shooter: foe.shooter?.id ?? null,
    fit: origin.isFitted,
    enabled: body.arcade.enable,
    set: ownOverrides(foe.tunedKind),
    pushX: foe.knockbackX,
    hasPierced: foe.hasPierced,
    invulnerableFor: saveTime(foe.invulnerableFor),
    staggeredFor: saveTime(foe.staggeredFor),
    expiresIn: foe.expiresIn === Infinity ? null : saveTime(Math.max(foe.expiresIn, 0)),
    strikes: body.openHitboxes.map(saveHitbox),
    loops: [...body.loops],
    tokens: [...body.tokens],
    brain: brain?.saveState() ?? null,
  };
}

/** Checks all of a save, before the game is asked for any sprite. */
export function readFoes(
  save: unknown,
  kinds: readonly unknown[],
  rules: SaveRules,
): { nextId: number; foes: SavedFoe[] } {
  const specs = inArgument.list(kinds, `${PLACE} › kinds`).map((kind) => specOf(kind, `${PLACE} › kinds`));
  const byName = kindsByName(specs, `${PLACE} › kinds`);
  const state = stateOf(migrateFoes(openStored(save, FORMAT, VERSION, PLACE), byName, rules));
  let lastId = HERO_ID;
  const foes = state.foes.map((data, i) => {
    const foe = blamingSave(() => readFoe(data, byName, lastId, `${PLACE} › foes[${i}]`));
    lastId = foe.id;
    return foe;
  });
  return { nextId: inSave.number(state.nextId, `${PLACE} › nextId`, { ...ID_LIMITS, min: lastId + 1 }), foes };
}

function stateOf(save: Stored): { readonly nextId: unknown; readonly foes: readonly Stored[] } {
  const { nextId, foes } = inSave.record(save.state, `${PLACE} › state`, ['nextId', 'foes']);
  const listed = inSave.list(foes, `${PLACE} › foes`, MAX_FOES);
  return { nextId, foes: listed.map((foe, i) => inSave.record(foe, `${PLACE} › foes[${i}]`)) };
}

/** Gives a save today's names, and then hands it to the game's `migrate`. */
function migrateFoes(save: Stored, kindsByName: ReadonlyMap<string, KindSpec>, rules: SaveRules): Stored {
  const place = 'arcadeFoes › renamed.kinds';
  const kinds = checkRenames(rules.renamedKinds, place, 'kind', [...kindsByName.keys()], { mayRemove: true });
  const renamed = { kinds, kindsByName, tunables: new Map() };
  const { nextId, foes } = stateOf(save);
  const state = { nextId, foes: foes.flatMap((foe) => withCurrentBodyNames(foe, renamed) ?? []) };
  return runMigrate({ ...save, state }, rules.gameVersion, 'arcadeFoes', PLACE, stateOf);
}

function readFoe(data: unknown, kinds: ReadonlyMap<string, KindSpec>, lastId: number, place: string) {
  const saved = inSave.record(data, place, FIELDS);
  const number = (key: string, limits: NumberLimits): number => inSave.number(saved[key], `${place}.${key}`, limits);
  const flag = (key: string): boolean => inSave.flag(saved[key], `${place}.${key}`);
  const time = (key: string): number => loadTime(saved[key], `${place}.${key}`);
  const list = (key: string): readonly unknown[] => inSave.list(saved[key], `${place}.${key}`);
  const names = (key: string): string[] => list(key).map((name) => inSave.text(name, `${place}.${key}`));

  const name = inSave.text(saved.kind, `${place}.kind`);
  const kind = kinds.get(name) ?? refuseUnknown('kind', name, kinds.keys(), place);
  const set = withoutStaleOverrides(inSave.record(saved.set, `${place}.set`), kind.tunablesByName);
  const tunedKind = withOwnSettings(tuneKind(kind, {}), set, place);
  // The brain is loaded once with no body, so that a bad save is found before anything has changed.
  if (tunedKind.program) new RunningBrain(tunedKind.program, undefined, 0).loadHosted(saved.brain);
  return {
    id: number('id', { ...ID_LIMITS, min: lastId + 1 }),
    tunedKind,
    shooter: saved.shooter === null ? undefined : number('shooter', ID_LIMITS),
    contactAttack: inSave.text(saved.touch, `${place}.touch`),
    isFitted: flag('fit'),
    isEnabled: flag('enabled'),
    x: number('x', POSITION_RANGE),
    y: number('y', POSITION_RANGE),
    vx: number('vx', SPEED_LIMITS),
    vy: number('vy', SPEED_LIMITS),
    loops: names('loops'),
    tokens: names('tokens'),
    brain: saved.brain,
    foeFields: {
      health: Math.min(number('health', { min: 0 }), tunedKind.stats.health),
      knockbackX: number('pushX', SPEED_LIMITS),
      hasPierced: flag('hasPierced'),
      invulnerableFor: time('invulnerableFor'),
      staggeredFor: time('staggeredFor'),
      expiresIn: saved.expiresIn === null ? Infinity : time('expiresIn'),
    },
    bodyFields: {
      facing: inSave.oneOf(saved.facing, `${place}.facing`, FACINGS),
      onFloor: flag('onFloor'),
      gravityScale: number('gravityScale', GRAVITY_SCALE_LIMITS),
      openHitboxes: list('strikes').map((each) => loadHitbox(each, tunedKind.stats.hitboxes, `${place}.strikes`)),
    },
  };
}

/** Gives a new foe the state of a saved one. No hook runs. */
export function applySavedFoe(foe: SpriteFoe, saved: SavedFoe): void {
  const { body } = foe;
  body.placeAt(saved.x, saved.y);
  body.move(saved.vx, saved.vy);
  Object.assign(foe, saved.foeFields);
  Object.assign(body, saved.bodyFields);
  for (const token of saved.tokens) body.takeToken(token);
  body.arcade.enable = saved.isEnabled;
  foe.brain?.loadHosted(saved.brain);
}

/** Maps names to kinds, for the given kinds and every kind that they can fire. Two kinds with one name are an error. */
function kindsByName(kinds: readonly KindSpec[], place: string): Map<string, KindSpec> {
  const all = new Set(kinds);
  const byName = new Map<string, KindSpec>();
  for (const kind of all) {
    if (byName.has(kind.name))
      refuse('argument', place, `two kinds are called ${show(kind.name)}. Give one another "name".`);
    byName.set(kind.name, kind);
    for (const dependency of kind.dependencies) all.add(dependency);
  }
  return byName;
}
