import {
  blamingSave,
  inSave,
  type Overrides,
  openStored,
  RANDOM_STATE_LIMITS,
  refuse,
  type Stored,
  show,
  TIME_SCALE_LIMITS,
} from '../../core/index.js';
import { checkedPoint } from '../../game/internal.js';
import { type Level, parseLevel, withTerrain } from '../../level/index.js';
import { MAX_LEVEL_SIDE, rowsOf } from '../../level/internal.js';
import { PERSPECTIVES } from '../perspective.js';
import { IDS, LAST_TICK, MOST_ACTORS } from '../rules.js';
import type { SceneSpec } from '../scenes/scene-spec.js';
import { Setup } from '../scenes/setup.js';
import { Simulation } from '../simulation.js';
import { inLevel, loadSurroundings, saveSurroundings } from '../surroundings.js';
import type { WorldSave } from '../world.js';
import { loadActor, saveActor } from './actor-store.js';

const FORMAT = 'foekit-save';
const VERSION = 1;
const STATE_FIELDS = [
  ...['tick', 'timeScale', 'outcome', 'nextId', 'random', 'held', 'pressed', 'pointer', 'perspective', 'memory'],
  ...['level', 'tiles', 'sky', 'drops', 'noises', 'spotlight', 'tokens', 'actors', 'physics'],
];

export function saveWorld(world: Simulation): WorldSave {
  const save = {
    format: FORMAT,
    version: VERSION,
    ...saveSetup(world.setup),
    state: saveState(world),
    ...saveEngine(world),
  } as const;
  return save;
}

export function openSave(scene: SceneSpec, data: unknown, changes: Overrides): Simulation {
  const stored = openStored(data, FORMAT, VERSION, 'save');
  return blamingSave(() =>
    loadState(loadSetup(scene, stored, 'save', changes), stored.state, 'save › state', stored.engine),
  );
}

/** Rapier's own bytes. They are kept beside the state, so that no hash depends on them. */
export function saveEngine({ physics }: Simulation): { engine?: object | null } {
  return physics ? { engine: physics.saveEngine() } : {};
}

/** The part that saves and replays share. */
export function saveSetup({ scene, seed, overrides, level }: Setup): {
  scene: string;
  seed: number;
  set: object;
  level: string[];
} {
  return { scene: scene.name, seed, set: { ...overrides }, level: rowsOf(level) };
}

export function loadSetup(scene: SceneSpec, stored: Stored, place: string, changes: Overrides = {}): Setup {
  if (stored.scene !== scene.name)
    refuse('save', place, `it is of the scene ${show(stored.scene)}, not "${scene.name}". Open it with that scene.`);
  const level = loadLevel(scene, stored.level, `${place} › level`);
  const seed = inSave.number(stored.seed, `${place} › seed`, { integer: true });
  return new Setup(scene, level, seed, { ...inSave.record(stored.set, `${place} › set`), ...changes });
}

export function saveState(world: Simulation): Stored {
  const { tick, timeScale, buttons, scene } = world;
  return {
    tick,
    timeScale,
    outcome: world.outcome ?? null,
    nextId: world.roster.nextId,
    random: world.random.state,
    held: buttons.namesOf(buttons.held),
    pressed: buttons.namesOf(buttons.pressed),
    pointer: buttons.pointer ?? null,
    perspective: world.perspective,
    memory: scene.memory.save(world.memory, scene.name),
    ...saveSurroundings(world.surroundings),
    actors: world.actors.map(saveActor),
    physics: world.physics?.save() ?? null,
  };
}

export function loadState(setup: Setup, data: unknown, place: string, engine?: unknown): Simulation {
  const state = inSave.record(data, place, STATE_FIELDS);
  const world = new Simulation(setup);
  const { buttons, roster, scene } = world;
  world.tick = inSave.number(state.tick, `${place}.tick`, { min: 0, max: LAST_TICK, integer: true });
  world.timeScale = inSave.number(state.timeScale, `${place}.timeScale`, TIME_SCALE_LIMITS);
  world.outcome = inSave.oneOf(state.outcome, `${place}.outcome`, ['won', 'lost', null] as const) ?? undefined;
  world.random.state = inSave.number(state.random, `${place}.random`, RANDOM_STATE_LIMITS);
  buttons.held = buttons.bitsOf(state.held, `${place}.held`);
  buttons.pressed = buttons.bitsOf(state.pressed, `${place}.pressed`);
  scene.memory.load(world.memory, state.memory, scene.name);
  buttons.pointer =
    state.pointer === null ? undefined : Object.freeze(checkedPoint(state.pointer, inSave, `${place}.pointer`));
  world.isTopDown = inSave.oneOf(state.perspective, `${place}.perspective`, PERSPECTIVES) === 'top-down';
  if (state.level !== null)
    world.surroundings = inLevel(world.surroundings, loadLevel(scene, state.level, `${place}.level`));
  world.surroundings = loadSurroundings(world.surroundings, state, place);

  let lastId = 0;
  inSave.list(state.actors, `${place}.actors`, MOST_ACTORS).forEach((saved, i) => {
    const actor = loadActor(world, saved, `${place}.actors[${i}]`);
    lastId = inSave.number(actor.id, `${place}.actors[${i}].id`, { ...IDS, min: lastId + 1 });
    roster.add(actor);
  });
  if (world.hero?.id !== 1 || world.hero.expiresIn !== Infinity)
    refuse('save', `${place}.actors`, 'the hero is missing.');
  roster.nextId = inSave.number(state.nextId, `${place}.nextId`, { ...IDS, min: lastId + 1 });
  if (state.physics !== null) {
    if (!world.physics) refuse('save', `${place}.physics`, `it has props, but "${scene.name}" has no "physics".`);
    world.physics.load(state.physics, engine, `${place}.physics`);
  }
  return world;
}

function loadLevel(scene: SceneSpec, data: unknown, place: string): Level {
  const rows = inSave.list(data, place, MAX_LEVEL_SIDE).map((row) => inSave.text(row, place));
  const level = withTerrain(parseLevel(rows.join('\n'), place), scene.terrain);
  const [stray] = level.spawns;
  return stray ? refuse('save', `${level.name}, ${stray.where}`, `${show(stray.type)} is not a tile.`) : level;
}
