// The `foekit-save` format, which docs/formats.md describes. A world's hash is the hash of its saved state.

import {
  blamingSave,
  inSave,
  type Overrides,
  RANDOM_STATE_LIMITS,
  refuse,
  refuseUnknown,
  type Stored,
  saveGameVersion,
  storedText,
  TIME_SCALE_LIMITS,
} from '../../core/index.js';
import { type Buttons, checkedPoint, PERSPECTIVES } from '../../game/internal.js';
import { checkLevelSize } from '../../level/internal.js';
import { ID_LIMITS, MAX_ACTORS, MAX_TICK } from '../constants.js';
import { checkedLoad } from '../definitions/items.js';
import { withOwnSettings } from '../definitions/kind.js';
import { type SceneSpec, Setup } from '../definitions/scene.js';
import { loadBullets, saveBullets } from '../features/bullets/storage.js';
import { EXTRA_FIELDS, SURROUNDING_FIELDS } from '../features/tables.js';
import { ACTOR_FIELDS, loadFields, omittedValues, saveFields } from '../state/fields.js';
import {
  type ActorFields,
  type ActorState,
  changeSurroundings,
  combatOf,
  type ExtraFields,
  type SurroundingFields,
  type WorldState,
} from '../state/state.js';
import { listTileChanges, type TileChange } from '../state/tile-changes.js';
import { enterLevel, setTiles, updateLevel } from '../systems/levels.js';
import { MOTION_STRATEGIES } from '../systems/perspective.js';
import { loadBrainSet } from '../systems/tuning.js';
import type { WorldSave } from '../types.js';
import { loadLevel, saveLevel, saveTerrains } from './saved-level.js';

export const SAVE_FORMAT = 'foekit-save';
export const SAVE_VERSION = 2;

const STATE_KEYS = [
  ...['tick', 'timeScale', 'outcome', 'nextId', 'random', 'held', 'pressed', 'pointer', 'otherHeroes'],
  ...['perspective', 'memory'],
  ...[
    'level',
    'terrain',
    'platforms',
    'tiles',
    ...Object.keys(omittedValues(SURROUNDING_FIELDS)),
    'actors',
    'physics',
    'bullets',
  ],
];

/** The order of an actor's keys in a save, and in errors. Any key that is not listed comes after these. */
const ACTOR_KEY_ORDER = [
  ...['id', 'kind', 'team', 'x', 'y', 'health', 'shooter', 'touch', 'load', 'vx', 'vy', 'pushX', 'facing', 'onFloor'],
  ...['gravityScale', 'timeScale', 'dodging', 'set', 'brainSet', 'invulnerableFor', 'staggeredFor', 'expiresIn'],
  ...['strikes', 'loops', 'pierced', 'clock', 'z', 'vz', 'pushY', 'mount', 'rider'],
];

const OMITTED_EXTRAS = omittedValues(EXTRA_FIELDS);
/** For each key of a saved actor, the value that a save leaves out. These are part of the format, and can never change. */
const OMITTED: Stored = {
  ...Object.fromEntries(ACTOR_KEY_ORDER.map((key) => [key, undefined])),
  ...omittedValues(ACTOR_FIELDS),
  ...OMITTED_EXTRAS,
  ...{ shooter: 0, touch: 'contact', load: null, set: {}, brainSet: {}, brain: null },
};
const ACTOR_KEYS = Object.keys(OMITTED);

/** Saves a world, and then makes sure that the save opens. It is better to fail now than when a player loads the file. */
export function saveWorld(world: WorldState, createWorld: (setup: Setup) => WorldState): WorldSave {
  const { setup, scene } = world;
  const state = saveState(world);
  const save = {
    format: SAVE_FORMAT,
    version: SAVE_VERSION,
    ...saveSetup(setup),
    state,
    ...saveEngine(world),
  } as const;
  const place = `${scene.name} › save`;
  blamingSave(() => {
    checkLevelSize(setup.level.width, setup.level.height, `${place} › level`);
    loadState(createWorld(setup), state, `${place} › state`);
  });
  storedText(save, place);
  return save;
}

/** The physics engine's own bytes are kept beside the state, so that no hash depends on them. */
export function saveEngine({ physics }: WorldState): { engine?: object | null } {
  return physics ? { engine: physics.saveEngine() } : {};
}

function saveSetup({ scene, seed, overrides, level }: Setup): Stored & { readonly scene: string } {
  const game = { scene: scene.name, ...saveGameVersion(scene.gameVersion) };
  return { ...game, seed, set: { ...overrides }, ...saveLevel(level) };
}

/** Reads the part that saves and replays share, after `migrateSave`. */
export function loadSetup(scene: SceneSpec, stored: Stored, place: string, changes: Overrides = {}): Setup {
  const level = loadLevel(scene, stored, `${place} › `);
  const seed = inSave.number(stored.seed, `${place} › seed`, { integer: true });
  return new Setup(scene, level, seed, { ...inSave.record(stored.set, `${place} › set`), ...changes });
}

export function saveState(world: WorldState): Stored {
  const { buttons, scene, surroundings } = world;
  const state = {
    tick: world.tick,
    timeScale: world.rawTimeScale,
    outcome: world.outcome ?? null,
    nextId: world.actorList.nextId,
    random: world.random.state,
    ...saveButtons(buttons),
    ...(world.heroCount > 1 && { otherHeroes: buttons.others.map(saveButtons) }),
    perspective: world.motion.perspective,
    memory: scene.memory.save(world.memory, scene.name),
    ...saveEnteredLevel(world),
    tiles: listTileChanges(surroundings.tileChanges, world.level),
  };
  saveFields<SurroundingFields>(SURROUNDING_FIELDS, surroundings, state);
  const bodies = { actors: world.actors.map(saveActor), physics: world.physics?.save() ?? null };
  return Object.assign(state, bodies, saveBullets(world.bullets?.pool));
}

function saveButtons(buttons: Buttons): Stored {
  const { held, pressed, pointer = null } = buttons;
  return { held: buttons.namesOf(held), pressed: buttons.namesOf(pressed), pointer };
}

function loadButtons(buttons: Buttons, { held, pressed, pointer }: Stored, place: string): void {
  buttons.held = buttons.bitsOf(held, `${place}.held`);
  buttons.pressed = buttons.bitsOf(pressed, `${place}.pressed`);
  if (pointer !== null) buttons.pointer = Object.freeze(checkedPoint(pointer, inSave, `${place}.pointer`));
}

/** Which actors are heroes depends on how many heroes there are, so the save and the scene must agree on that. */
function loadOtherHeroes({ buttons, scene, heroCount }: WorldState, data: unknown, place: string): void {
  const others = inSave.list(data ?? [], place);
  if (others.length + 1 !== heroCount)
    refuse(
      'save',
      place,
      `the number of heroes is ${others.length + 1} in the save, but ${heroCount} in "${scene.name}".`,
    );
  for (const [i, saved] of others.entries())
    loadButtons(buttons.others[i], inSave.record(saved, `${place}[${i}]`), `${place}[${i}]`);
}

/** A level that was entered later has a `terrain` of its own only if its terrains are not those of the first level. */
function saveEnteredLevel({ surroundings: { enteredLevel }, setup }: WorldState): Stored {
  if (!enteredLevel) return { level: null };
  const { terrain, ...saved } = saveLevel(enteredLevel);
  const isAsFirst = JSON.stringify(terrain) === JSON.stringify(saveTerrains(setup.level));
  return isAsFirst ? saved : { ...saved, terrain };
}

/** Fills a new, empty world with a saved state, and returns that world. */
export function loadState<W extends WorldState>(world: W, data: unknown, place: string, engine?: unknown): W {
  const state = inSave.record(data, place, STATE_KEYS);
  const { buttons, actorList, scene } = world;
  world.tick = inSave.number(state.tick, `${place}.tick`, { min: 0, max: MAX_TICK, integer: true });
  world.rawTimeScale = inSave.number(state.timeScale, `${place}.timeScale`, TIME_SCALE_LIMITS);
  world.outcome = inSave.oneOf(state.outcome, `${place}.outcome`, ['won', 'lost', null] as const) ?? undefined;
  world.random.state = inSave.number(state.random, `${place}.random`, RANDOM_STATE_LIMITS);
  loadButtons(buttons, state, place);
  loadOtherHeroes(world, state.otherHeroes, `${place}.otherHeroes`);
  scene.memory.load(world.memory, state.memory, scene.name);
  world.motion = MOTION_STRATEGIES[inSave.oneOf(state.perspective, `${place}.perspective`, PERSPECTIVES)];
  loadSurroundings(world, state, place);

  let lastId = 0;
  inSave.list(state.actors, `${place}.actors`, MAX_ACTORS).forEach((saved, i) => {
    const actor = loadActor(world, saved, `${place}.actors[${i}]`);
    lastId = inSave.number(actor.id, `${place}.actors[${i}].id`, { ...ID_LIMITS, min: lastId + 1 });
    actorList.add(actor);
  });
  const { heroes, heroCount } = world;
  if (heroes[heroCount - 1]?.id !== heroCount || heroes.some(({ expiresIn }) => expiresIn !== Infinity))
    refuse('save', `${place}.actors`, `${heroCount === 1 ? 'the' : 'a'} hero is missing.`);
  if (heroes.some((hero) => combatOf(hero).partName !== null))
    refuse('save', `${place}.actors`, 'a hero cannot be a part of another actor.');
  actorList.nextId = inSave.number(state.nextId, `${place}.nextId`, { ...ID_LIMITS, min: lastId + 1 });
  // A scene that no longer has any pattern leaves the saved bullets out.
  if (world.bullets && state.bullets !== undefined) loadBullets(world.bullets.pool, state.bullets, `${place}.bullets`);
  if (state.physics !== null) {
    if (!world.physics) refuse('save', `${place}.physics`, `it has props, but "${scene.name}" has no "physics".`);
    world.physics.load(state.physics, engine, `${place}.physics`);
  }
  return world;
}

function loadSurroundings(world: WorldState, state: Stored, place: string): void {
  if (state.level !== null) {
    const terrain = state.terrain ?? saveTerrains(world.setup.level);
    enterLevel(world, loadLevel(world.scene, { ...state, terrain }, `${place}.`));
  }
  const loadChange = (change: unknown): unknown => [...inSave.list(change, `${place}.tiles`)];
  setTiles(world, inSave.list(state.tiles, `${place}.tiles`).map(loadChange) as TileChange[]);
  changeSurroundings(world, loadFields(SURROUNDING_FIELDS, {} as SurroundingFields, state, place));
  updateLevel(world);
}

/** An actor's extras are saved among its other fields. */
export function saveActor(actor: ActorState): Stored {
  const { id, kind, team, origin, extras } = actor;
  const all: Record<string, unknown> = { ...OMITTED, id, kind, team };
  saveFields<ActorFields>(ACTOR_FIELDS, actor, all);
  if (extras) saveFields<ExtraFields>(EXTRA_FIELDS, extras, all);
  all.shooter = origin.shooter;
  all.touch = origin.contactAttack;
  all.load = origin.load ? { ...origin.load } : null;
  all.set = { ...actor.tunedKind.own };
  all.brainSet = { ...actor.tunedKind.brainSet };
  all.brain = actor.brain?.saveState() ?? null;

  const saved: Record<string, unknown> = {};
  for (const key in all) {
    const [value, omitted] = [all[key], OMITTED[key]];
    const isEmpty = omitted && typeof omitted === 'object' && Object.keys(value as object).length === 0;
    if (value !== omitted && !isEmpty) saved[key] = value;
  }
  return saved;
}

/** Returns a saved state in which each actor has every key, whether or not the save left it out. */
export function withAllActorKeys(state: Stored): Stored {
  return { ...state, actors: (state.actors as Stored[]).map(withOmittedValues) };
}

/** The keys that were saved come first. */
function withOmittedValues(saved: Stored): Stored {
  return { ...saved, ...OMITTED, ...saved };
}

/** Makes an actor from its saved form, but does not add it to the world. */
export function loadActor(
  world: WorldState,
  data: unknown,
  place: string,
  kindsByName = world.scene.kindsByName,
): ActorState {
  const saved = withOmittedValues(inSave.record(data, place, ACTOR_KEYS));
  const kind = inSave.text(saved.kind, `${place}.kind`);
  if (!kindsByName.has(kind)) refuseUnknown('kind', kind, kindsByName.keys(), place);
  const tunedKind = withOwnSettings(world.setup.tunedKind(kind, kindsByName.get(kind)), saved.set, place);
  const origin = {
    team: inSave.text(saved.team, `${place}.team`),
    shooter: inSave.number(saved.shooter, `${place}.shooter`, { ...ID_LIMITS, min: 0 }),
    contactAttack: inSave.text(saved.touch, `${place}.touch`),
    load: saved.load === null ? undefined : checkedLoad(saved.load, inSave, `${place}.load`),
  };
  const actor = world.createActor(inSave.number(saved.id, `${place}.id`, ID_LIMITS), tunedKind, origin);
  loadBrainSet(actor, saved.brainSet);
  loadFields<ActorFields>(ACTOR_FIELDS, actor, saved, place);
  if (Object.entries(OMITTED_EXTRAS).some(([key, omitted]) => saved[key] !== omitted))
    loadFields<ExtraFields>(EXTRA_FIELDS, actor.ensureExtras(), saved, place);
  actor.brain?.loadHosted(saved.brain);
  return actor;
}
