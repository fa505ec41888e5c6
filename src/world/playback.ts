import {
  frozenPlain,
  hashOf,
  inSave,
  isFoekitError,
  isRecord,
  type Overrides,
  openStored,
  overridesFor,
  own,
  refuse,
  show,
} from '../core/index.js';
import { Buttons } from './buttons.js';
import { CHECKPOINT_TICKS, type Checkpoint, REPLAY_FORMAT, REPLAY_VERSION } from './replay-file.js';
import type { Scene } from './scene.js';
import type { SceneSpec } from './scene-spec.js';
import type { Setup } from './setup.js';
import type { Simulation } from './simulation.js';
import { loadSetup, loadState, saveState } from './store.js';
import { checkedPoint } from './surroundings.js';
import type { Edit, Effect, Input, Outcome } from './world.js';

/** Where a replay first stopped agreeing with today's rules. */
export interface Divergence {
  /** The first checked tick that differs. Checks are at most 60 ticks apart. */
  readonly tick: number;
  /** Such as `huntress 2 › x is 20.5, but was 21`. */
  readonly reason: string;
}

/** How a replay went. */
export interface ReplayResult {
  readonly ok: boolean;
  /** Since the fight began. */
  readonly ticks: number;
  readonly hash: string;
  readonly outcome: Outcome | undefined;
  readonly hitsTaken: number;
  readonly divergence: Divergence | undefined;
}

/** Follows a replay as it is played. */
export interface Projector {
  step(world: Simulation, input: Input, edits: readonly Edit[]): readonly Effect[];
  /** Play goes on in this world, from a recorded save: the first, or one that differs for a `reason`. */
  resume?(world: Simulation, reason: string | undefined): void;
  /** After each checkpoint. */
  rest?(): Promise<void> | undefined;
}

/** How far a state may be nested, beyond what is allowed in memory. */
const DEPTH_OF_STATE = 100;

/** Plays a recording and checks it. Where it differs, that is reported and play goes on from the recorded state. */
export function playReplay(scene: Scene, replay: unknown): Promise<ReplayResult> {
  return projectReplay(scene, replay, { step: (world, input, edits) => world.step(input, edits) });
}

export async function projectReplay(scene: Scene, replay: unknown, projector: Projector): Promise<ReplayResult> {
  const stored = openStored(replay, REPLAY_FORMAT, REPLAY_VERSION, 'replay');
  const spec = scene as SceneSpec;
  await spec.physics?.load();
  // A tunable that is gone cannot be set. If that matters, the hashes will say so.
  const known = (set: unknown): Overrides =>
    overridesFor(spec.allTunables, inSave.record(set, 'replay › set') as Overrides);
  let setup = loadSetup(spec, { ...stored, set: known(stored.set) }, 'replay');
  const edits = readEdits(stored.edits, known);
  const checkpoints = readCheckpoints(stored.checkpoints);
  const inputs = readInputs(stored.inputs, scene, checkpoints[checkpoints.length - 1].tick - checkpoints[0].tick);

  let world: Simulation | undefined;
  let divergence: Divergence | undefined;
  let hitsTaken = 0;
  const first = checkpoints[0].tick;
  let reached = first;
  for (const checkpoint of checkpoints) {
    const { tick } = checkpoint;
    for (; reached < tick; reached++) {
      const made = edits.get(reached + 1) ?? [];
      for (const edit of made) if ('set' in edit) setup = setup.tuned(edit.set);
      const effects = world ? projector.step(world, inputs[reached - first], made) : [];
      hitsTaken += effects.filter(({ type, actor }) => type === 'hit' && actor === world?.hero.id).length;
    }
    await projector.rest?.();
    const isIntact = hashOf(checkpoint.state) === checkpoint.hash;
    if (isIntact && world?.hash() === checkpoint.hash) continue;
    const opened = tryToOpen(setup, checkpoint, tick === first ? stored.engine : undefined);
    let reason = typeof opened === 'string' ? opened : world && differenceFrom(checkpoint.state, opened, world);
    if (!isIntact) reason = 'the recorded hash is not that of the recorded save, so the file was changed';
    if (reason) divergence ??= { tick, reason };
    if (typeof opened === 'string' || (world && !reason)) continue;
    world = opened;
    projector.resume?.(world, reason);
  }
  if (!world) return refuse('save', 'replay', `none of its saves opens. ${divergence?.reason}`);
  return { ok: !divergence, ticks: world.tick, hash: world.hash(), outcome: world.outcome, hitsTaken, divergence };
}

function readCheckpoints(data: unknown): Checkpoint[] {
  let last: number | undefined;
  const checkpoints = inSave.list(data, 'replay › checkpoints').map((entry, i) => {
    const place = `replay › checkpoints[${i}]`;
    const { tick, hash, state } = inSave.record(entry, place);
    const range = last === undefined ? { min: 0 } : { min: last + 1, max: last + CHECKPOINT_TICKS };
    last = inSave.number(tick, `${place}.tick`, { ...range, integer: true });
    inSave.oneOf(inSave.record(state, `${place}.state`).tick, `${place}.state.tick`, [last]);
    return {
      tick: last,
      hash: inSave.text(hash, `${place}.hash`),
      state: frozenPlain(state, 'save', `${place}.state`, -DEPTH_OF_STATE),
    };
  });
  return checkpoints.length > 0 ? checkpoints : inSave.wrong(data, 'replay › checkpoints', 'at least the first save');
}

function readInputs(data: unknown, { controls, name }: Scene, ticks: number): Input[] {
  const buttons = new Buttons(controls, name);
  const runs = inSave.list(data, 'replay › inputs').map((entry, i) => {
    const place = `replay › inputs[${i}]`;
    const [length, ...held] = inSave.list(entry, place);
    const pointer = isRecord(held.at(-1)) ? checkedPoint(held.pop(), inSave, place) : undefined;
    const pressed = buttons.namesOf(buttons.bitsOf(held)).map((control) => [control, true]);
    const input: Input = { ...Object.fromEntries(pressed), pointer };
    return { length: inSave.number(length, place, { min: 1, integer: true }), input };
  });
  const total = runs.reduce((sum, { length }) => sum + length, 0);
  if (total !== ticks)
    refuse('save', 'replay', `it has inputs for ${total} ticks, but saves for ${ticks}. Part of it is missing.`);
  return runs.flatMap(({ length, input }) => new Array<Input>(length).fill(input));
}

function readEdits(data: unknown, known: (set: unknown) => Overrides): Map<number, Edit[]> {
  const entries = inSave.list(data, 'replay › edits').map((entry, i): [number, Edit[]] => {
    const place = `replay › edits[${i}]`;
    const [tick, ...edits] = inSave.list(entry, place);
    const read = edits
      .map((edit) => inSave.record(edit, place))
      .map((edit) => ('set' in edit ? { set: known(edit.set) } : (edit as Edit)));
    return [inSave.number(tick, place, { min: 1, integer: true }), read];
  });
  return new Map(entries);
}

function tryToOpen(setup: Setup, { tick, state }: Checkpoint, engine: unknown): Simulation | string {
  try {
    return loadState(setup, state, `the save at tick ${tick}`, engine);
  } catch (error) {
    if (isFoekitError(error)) return error.message;
    throw error;
  }
}

/** States are compared as today's definitions read the recorded ones, so that a rename or a new parent is no divergence. */
function differenceFrom(recorded: unknown, opened: Simulation, world: Simulation): string | undefined {
  for (const { id, kind, brain } of opened.actors) {
    const [now, then] = [world.actor(id)?.brain, brain].map((each) => each?.states.join('/') ?? 'nothing');
    if (now !== then && world.actor(id)?.kind === kind) return `${kind} ${id} is in ${now}, but was in ${then}`;
  }
  return firstDifference(recorded, saveState(world), 'world');
}

/** Only what both have is compared, so that a field that was added since is no divergence. */
function firstDifference(recorded: unknown, present: unknown, path: string): string | undefined {
  let parts: [recorded: unknown, present: unknown, path: string][];
  if (Array.isArray(recorded) && Array.isArray(present)) {
    if (recorded.length !== present.length) return `${path} has ${present.length} items, but had ${recorded.length}`;
    parts = recorded.map((item, i) => [
      item,
      present[i],
      path === 'world › actors' ? `${item?.kind} ${item?.id}` : `${path} › ${i}`,
    ]);
  } else if (isRecord(recorded) && isRecord(present)) {
    const shared = Object.keys(recorded).filter((key) => Object.hasOwn(present, key));
    parts = shared.map((key) => [recorded[key], own(present, key), `${path} › ${key}`]);
  } else return recorded === present ? undefined : `${path} is ${show(present)}, but was ${show(recorded)}`;
  for (const part of parts) {
    const difference = firstDifference(...part);
    if (difference) return difference;
  }
  return undefined;
}
