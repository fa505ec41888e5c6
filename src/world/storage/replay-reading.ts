// Reads and checks the `foekit-replay` format.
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
import type { SceneSpec, Setup } from '../definitions/scene.js';
import type { Edit, Input } from '../types.js';
import {
  CHECKPOINT_TICKS,
  type Checkpoint,
  checkReplayLength,
  MAX_REPLAY_TICKS,
  REPLAY_FORMAT,
  REPLAY_VERSION,
} from './recording.js';
import { loadSetup } from './save.js';

/** A replay whose form has been checked. Each of its saves is opened only when play reaches it. */
export interface CheckedReplay {
  readonly setup: Setup;
  readonly checkpoints: readonly Checkpoint[];
  /** The input of each tick after the first checkpoint. */
  readonly inputs: Iterator<Input, void>;
  /** The edits of each tick that has any. */
  readonly edits: ReadonlyMap<number, readonly Edit[]>;
  readonly engine: unknown;
}

/** A saved state may be nested this much deeper than a value in memory may. */
const EXTRA_STATE_DEPTH = 220;
const OVERRIDE_KEYS = ['set', 'brainSet'];

/** A tunable or a control that the scene no longer has is ignored. If that changes the fight, the hashes will show it. */
export function readReplay(scene: SceneSpec, replay: unknown): CheckedReplay {
  const stored = openStored(replay, REPLAY_FORMAT, REPLAY_VERSION, 'replay');
  const setup = loadSetup(scene, { ...stored, set: knownSet(scene, stored.set, 'replay › set') }, 'replay');
  const checkpoints = readCheckpoints(stored.checkpoints);
  const [first, last] = [checkpoints[0].tick, checkpoints[checkpoints.length - 1].tick];
  checkReplayLength(last - first);
  return {
    setup,
    checkpoints,
    inputs: loadInputs(stored.inputs, new Buttons(scene.controls, scene.name), last - first, MAX_REPLAY_TICKS),
    edits: readEdits(stored.edits, scene, first, last),
    engine: stored.engine,
  };
}

function knownSet({ allTunables }: SceneSpec, set: unknown, place: string): Overrides {
  return validOverrides(inSave.record(set, place) as Overrides, allTunables);
}

/** Returns a saved state without any override, of an actor or a prop, that its kind no longer takes. */
export function withKnownSets({ allTunables }: SceneSpec, state: Stored): Stored {
  const known = (kind: unknown, set: Stored): Stored =>
    Object.fromEntries(
      Object.entries(set).filter(([name, value]) =>
        unlessEmpty(validOverrides({ [`${kind}.${name}`]: value } as Overrides, allTunables)),
      ),
    );
  const fitted = (body: unknown): unknown =>
    isRecord(body) && typeof body.kind === 'string'
      ? mapValues(body, (value, key) =>
          OVERRIDE_KEYS.includes(key) && isRecord(value) ? known(body.kind, value) : value,
        )
      : body;
  const each = (bodies: unknown): unknown => (Array.isArray(bodies) ? bodies.map(fitted) : bodies);
  const { actors, physics } = state;
  return {
    ...state,
    actors: each(actors),
    physics: isRecord(physics) ? { ...physics, props: each(physics.props) } : physics,
  };
}

function readCheckpoints(data: unknown): Checkpoint[] {
  const entries = inSave.list(data, 'replay › checkpoints', MAX_REPLAY_TICKS);
  let last: number | undefined;
  const checkpoints = entries.map((entry, i) => {
    const place = `replay › checkpoints[${i}]`;
    const { tick, hash, state } = inSave.record(entry, place, ['tick', 'hash', 'state']);
    const range = last === undefined ? { min: 0 } : { min: last + 1, max: last + CHECKPOINT_TICKS };
    last = inSave.number(tick, `${place}.tick`, { ...range, integer: true });
    const checkpoint = { tick: last, hash: inSave.text(hash, `${place}.hash`) };
    if (state === undefined && i > 0) return checkpoint;
    inSave.oneOf(inSave.record(state, `${place}.state`).tick, `${place}.state.tick`, [last]);
    return { ...checkpoint, state: frozenPlain(state, 'save', `${place}.state`, -EXTRA_STATE_DEPTH) as Stored };
  });
  return checkpoints.length > 0 ? checkpoints : inSave.wrong(data, 'replay › checkpoints', 'at least the first save');
}

function readEdits(data: unknown, scene: SceneSpec, first: number, last: number): Map<number, Edit[]> {
  let previous = first;
  const entries = inSave.list(data, 'replay › edits', MAX_REPLAY_TICKS).map((entry, i): [number, Edit[]] => {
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
