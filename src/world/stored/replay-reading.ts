import {
  frozenPlain,
  inSave,
  isRecord,
  mapValues,
  type Overrides,
  openStored,
  type Stored,
  unlessEmpty,
  validOverrides,
} from '../../core/index.js';
import { Buttons, loadInputs } from '../../game/internal.js';
import type { SceneSpec } from '../scenes/scene-spec.js';
import type { Setup } from '../scenes/setup.js';
import type { Edit, Input } from '../world.js';
import {
  CHECKPOINT_TICKS,
  type Checkpoint,
  checkLength,
  MOST_TICKS,
  REPLAY_FORMAT,
  REPLAY_VERSION,
} from './replay-file.js';
import { loadSetup } from './store.js';

/** A replay file, checked. Its saves are opened only as play reaches them. */
export interface Script {
  readonly setup: Setup;
  readonly checkpoints: readonly Checkpoint[];
  /** One for each tick after the first checkpoint. */
  readonly inputs: Iterator<Input, void>;
  /** By the tick that takes them. */
  readonly edits: ReadonlyMap<number, readonly Edit[]>;
  readonly engine: unknown;
}

/** How far a state may be nested, beyond what is allowed in memory. */
const DEPTH_OF_STATE = 220;
const SETS = ['set', 'brainSet'];

/** A tunable or a control that is gone is passed over. If that matters, the hashes will say so. */
export function readReplay(scene: SceneSpec, replay: unknown): Script {
  const stored = openStored(replay, REPLAY_FORMAT, REPLAY_VERSION, 'replay');
  const setup = loadSetup(scene, { ...stored, set: knownSet(scene, stored.set, 'replay › set') }, 'replay');
  const checkpoints = readCheckpoints(stored.checkpoints);
  const [first, last] = [checkpoints[0].tick, checkpoints[checkpoints.length - 1].tick];
  checkLength(last - first);
  return {
    setup,
    checkpoints,
    inputs: loadInputs(stored.inputs, new Buttons(scene.controls, scene.name), last - first, MOST_TICKS),
    edits: readEdits(stored.edits, scene, first, last),
    engine: stored.engine,
  };
}

function knownSet({ allTunables }: SceneSpec, set: unknown, place: string): Overrides {
  return validOverrides(inSave.record(set, place) as Overrides, allTunables);
}

/** A state without those overrides of its actors and props that their kinds no longer take. */
export function withKnownSets({ allTunables }: SceneSpec, state: Stored): Stored {
  const known = (kind: unknown, set: Stored): Stored =>
    Object.fromEntries(
      Object.entries(set).filter(([name, value]) =>
        unlessEmpty(validOverrides({ [`${kind}.${name}`]: value } as Overrides, allTunables)),
      ),
    );
  const fitted = (thing: unknown): unknown =>
    isRecord(thing) && typeof thing.kind === 'string'
      ? mapValues(thing, (value, key) => (SETS.includes(key) && isRecord(value) ? known(thing.kind, value) : value))
      : thing;
  const each = (things: unknown): unknown => (Array.isArray(things) ? things.map(fitted) : things);
  const { actors, physics } = state;
  return {
    ...state,
    actors: each(actors),
    physics: isRecord(physics) ? { ...physics, props: each(physics.props) } : physics,
  };
}

function readCheckpoints(data: unknown): Checkpoint[] {
  const entries = inSave.list(data, 'replay › checkpoints', MOST_TICKS);
  let last: number | undefined;
  const checkpoints = entries.map((entry, i) => {
    const place = `replay › checkpoints[${i}]`;
    const { tick, hash, state } = inSave.record(entry, place, ['tick', 'hash', 'state']);
    const range = last === undefined ? { min: 0 } : { min: last + 1, max: last + CHECKPOINT_TICKS };
    last = inSave.number(tick, `${place}.tick`, { ...range, integer: true });
    const checkpoint = { tick: last, hash: inSave.text(hash, `${place}.hash`) };
    if (state === undefined && i > 0) return checkpoint;
    inSave.oneOf(inSave.record(state, `${place}.state`).tick, `${place}.state.tick`, [last]);
    return { ...checkpoint, state: frozenPlain(state, 'save', `${place}.state`, -DEPTH_OF_STATE) as Stored };
  });
  return checkpoints.length > 0 ? checkpoints : inSave.wrong(data, 'replay › checkpoints', 'at least the first save');
}

function readEdits(data: unknown, scene: SceneSpec, first: number, last: number): Map<number, Edit[]> {
  let previous = first;
  const entries = inSave.list(data, 'replay › edits', MOST_TICKS).map((entry, i): [number, Edit[]] => {
    const place = `replay › edits[${i}]`;
    const [tick, ...edits] = inSave.list(entry, place);
    previous = inSave.number(tick, place, { min: previous + 1, max: last, integer: true });
    const read = edits
      .map((edit) => inSave.record(edit, place))
      .map((edit) => ('set' in edit ? { set: knownSet(scene, edit.set, place) } : (edit as Edit)));
    return [previous, read];
  });
  return new Map(entries);
}
