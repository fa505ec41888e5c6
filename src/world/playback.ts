import { frozenPlain, hashOf, inSave, isFoekitError, isRecord, openStored, own, refuse, show } from '../core/index.js';
import { Buttons } from './buttons.js';
import { CHECKPOINT_TICKS, REPLAY_FORMAT, REPLAY_VERSION } from './recorder.js';
import type { Scene } from './scene.js';
import type { SceneSpec } from './scene-spec.js';
import type { Setup } from './setup.js';
import type { Simulation } from './simulation.js';
import { loadSetup, loadState, saveState } from './store.js';
import type { Input, Outcome } from './world.js';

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

interface Checkpoint {
  readonly tick: number;
  readonly hash: string;
  readonly state: unknown;
}

/** How far down in a state the memory of a brain lies, which may then be as deep as any. */
const DEPTH_OF_MEMORY = 5;

/** Plays a recording and checks it. Where it differs, that is reported and play goes on from the recorded state. */
export async function playReplay(scene: Scene, replay: unknown): Promise<ReplayResult> {
  const stored = openStored(replay, REPLAY_FORMAT, REPLAY_VERSION, 'replay');
  const setup = loadSetup(scene as SceneSpec, stored, 'replay');
  const checkpoints = readCheckpoints(stored.checkpoints);
  const inputs = readInputs(stored.inputs, scene, checkpoints[checkpoints.length - 1].tick - checkpoints[0].tick);

  let world: Simulation | undefined;
  let divergence: Divergence | undefined;
  let hitsTaken = 0;
  for (const checkpoint of checkpoints) {
    const { tick } = checkpoint;
    while (world && world.tick < tick) {
      const { id } = world.hero;
      for (const { type, actor } of world.step(inputs[world.tick - checkpoints[0].tick]))
        if (type === 'hit' && actor === id) hitsTaken++;
    }
    const reason = differenceFrom(checkpoint, world);
    if (reason) divergence ??= { tick, reason };
    if (world && !reason) continue;
    const opened = tryToOpen(setup, checkpoint);
    if (typeof opened === 'string') divergence ??= { tick, reason: opened };
    else world = opened;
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
      state: frozenPlain(state, 'save', `${place}.state`, -DEPTH_OF_MEMORY),
    };
  });
  return checkpoints.length > 0 ? checkpoints : inSave.wrong(data, 'replay › checkpoints', 'at least the first save');
}

function readInputs(data: unknown, { controls, name }: Scene, ticks: number): Input[] {
  const buttons = new Buttons(controls, name);
  const runs = inSave.list(data, 'replay › inputs').map((entry, i) => {
    const [length, ...held] = inSave.list(entry, `replay › inputs[${i}]`);
    const input = Object.fromEntries(buttons.namesOf(buttons.bitsOf(held)).map((control) => [control, true]));
    return { length: inSave.number(length, `replay › inputs[${i}]`, { min: 1, integer: true }), input };
  });
  const total = runs.reduce((sum, { length }) => sum + length, 0);
  if (total !== ticks)
    refuse('save', 'replay', `it has inputs for ${total} ticks, but saves for ${ticks}. Part of it is missing.`);
  return runs.flatMap(({ length, input }) => new Array<Input>(length).fill(input));
}

function tryToOpen(setup: Setup, { tick, state }: Checkpoint): Simulation | string {
  try {
    return loadState(setup, state, `the save at tick ${tick}`);
  } catch (error) {
    if (isFoekitError(error)) return error.message;
    throw error;
  }
}

function differenceFrom({ hash, state }: Checkpoint, world: Simulation | undefined): string | undefined {
  if (hashOf(state) !== hash) return 'the recorded hash is not that of the recorded save, so the file was changed';
  if (!world) return undefined;
  const present = saveState(world);
  return hashOf(present) === hash ? undefined : firstDifference(state, present, 'world');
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
    if (path.endsWith('behaviour › states') && Object.keys(recorded).every((state) => !Object.hasOwn(present, state))) {
      return `${path} is ${Object.keys(present).join('/')}, but was ${Object.keys(recorded).join('/')}`;
    }
    const shared = Object.keys(recorded).filter((key) => Object.hasOwn(present, key));
    parts = shared.map((key) => [recorded[key], own(present, key), `${path} › ${key}`]);
  } else return recorded === present ? undefined : `${path} is ${show(present)}, but was ${show(recorded)}`;
  for (const part of parts) {
    const difference = firstDifference(...part);
    if (difference) return difference;
  }
  return undefined;
}
