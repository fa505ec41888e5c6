// Reads and checks the `foekit-replay` format.
import { frozenPlain, inSave, type Overrides, openStored, type Stored, validOverrides } from '../../core/index.js';
import { Buttons, loadInputs } from '../../game/internal.js';
import type { SceneSpec, Setup } from '../definitions/scene.js';
import type { Edit, Input } from '../types.js';
import { migrateSave, withCurrentTunableNames } from './migration.js';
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
  /** Fits one of the replay's states to today's scene, as for a save. */
  migrateState(state: Stored): unknown;
}

/** A saved state may be nested this much deeper than a value in memory may. */
const EXTRA_STATE_DEPTH = 220;

/** A tunable or a control that the scene no longer has is ignored. If that changes the fight, the hashes will show it. */
export function readReplay(scene: SceneSpec, replay: unknown): CheckedReplay {
  const { inputs, edits, checkpoints: listed, ...header } = openStored(replay, REPLAY_FORMAT, REPLAY_VERSION, 'replay');
  const checkpoints = readCheckpoints(listed);
  const migrated = (state: Stored | undefined): Stored => migrateSave(scene, { ...header, state }, 'replay');
  const setup = loadSetup(scene, migrated(checkpoints[0].state), 'replay');
  const [first, last] = [checkpoints[0].tick, checkpoints[checkpoints.length - 1].tick];
  checkReplayLength(last - first);
  return {
    setup,
    checkpoints,
    inputs: loadInputs(inputs, Buttons.of(scene), last - first, MAX_REPLAY_TICKS),
    edits: readEdits(edits, scene, first, last),
    engine: header.engine,
    migrateState: (state) => migrated(state).state,
  };
}

function knownSet(scene: SceneSpec, set: unknown, place: string): Overrides {
  return validOverrides(withCurrentTunableNames(inSave.record(set, place), scene) as Overrides, scene.allTunables);
}

function readCheckpoints(data: unknown): Checkpoint[] {
  const entries = inSave.list(data, 'replay › checkpoints', MAX_REPLAY_TICKS);
  let last: number | undefined;
  const checkpoints = entries.map((entry, i) => {
    const place = `replay › checkpoints[${i}]`;
    const { tick, hash, state, changed } = inSave.record(entry, place, ['tick', 'hash', 'state', 'changed']);
    const range = last === undefined ? { min: 0 } : { min: last + 1, max: last + CHECKPOINT_TICKS };
    last = inSave.number(tick, `${place}.tick`, { ...range, integer: true });
    return {
      tick: last,
      hash: inSave.text(hash, `${place}.hash`),
      state: state === undefined && i > 0 ? undefined : readState(state, last, `${place}.state`),
      changed: changed === undefined ? undefined : readChange(changed, last, `${place}.changed`),
    };
  });
  return checkpoints.length > 0 ? checkpoints : inSave.wrong(data, 'replay › checkpoints', 'at least the first save');
}

function readState(state: unknown, tick: number, place: string): Stored {
  inSave.oneOf(inSave.record(state, place).tick, `${place}.tick`, [tick]);
  return frozenPlain(state, 'save', place, -EXTRA_STATE_DEPTH) as Stored;
}

function readChange(data: unknown, tick: number, place: string): Checkpoint['changed'] {
  const { state, engine } = inSave.record(data, place, ['state', 'engine']);
  return { state: readState(state, tick, `${place}.state`), engine };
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
