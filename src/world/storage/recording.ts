// Writes the `foekit-replay` format, which docs/formats.md describes. replay-reading.ts reads it.
import {
  frozenPlain,
  hashOf,
  isFoekitError,
  mix,
  refuse,
  type Snapshot,
  type SnapshotBuffer,
  type Stored,
  secondsBetweenDetails,
  storedText,
  streamFor,
} from '../../core/index.js';
import { type Keyframe, type RecordedTick, saveInputs } from '../../game/internal.js';
import { TICKS_PER_SECOND } from '../constants.js';
import type { WorldState } from '../state/state.js';
import type { Edit, Effect, Input, Recorder, Replay, World } from '../types.js';
import { saveEngine, saveState } from './save.js';

type RecordedWorld = World & WorldState & { copy(snapshot?: Snapshot): RecordedWorld };

export interface Checkpoint {
  readonly tick: number;
  readonly hash: string;
  /** The first checkpoint always has a state. In a large world or a long replay, most others have only the hash. */
  readonly state?: Stored;
  /** What the world became after this tick, if the game changed it between two steps. */
  readonly changed?: { readonly state: Stored; readonly engine?: unknown };
  /** While recording, the tick from which a checkpoint should hold a state again. */
  readonly nextStateAt?: number;
}

/** The lists of a replay, for some of its ticks. */
export interface ReplayPart {
  readonly inputs: readonly unknown[];
  readonly edits: readonly unknown[];
  readonly checkpoints: readonly Checkpoint[];
}

export const REPLAY_FORMAT = 'foekit-replay';
export const REPLAY_VERSION = 2;
export const CHECKPOINT_TICKS = TICKS_PER_SECOND;
export const MAX_REPLAY_TICKS = 24 * 3600 * TICKS_PER_SECOND;
const UNRECORDED_STEP = "the world took a step that was not recorded. Use only the recorder's step().";
const NOT_IN_RECORDING = 'the world was rewound to a moment that is not in this recording. Start a new one.';

/** If the previous checkpoint is given, the state is left out until another is due. */
function checkpointOf(world: WorldState, firstTick: number, previous?: Checkpoint): Checkpoint {
  const { tick } = world;
  const state = saveState(world);
  const hash = hashOf(state);
  const due = previous?.nextStateAt ?? tick;
  if (tick < due) return { tick, hash, nextStateAt: due };
  const seconds = secondsBetweenDetails(JSON.stringify(state).length, (tick - firstTick) / TICKS_PER_SECOND);
  return { tick, hash, state, nextStateAt: tick + seconds * TICKS_PER_SECOND + 1 };
}

/** Gives a checkpoint the world's state as its `changed`, unless that is the state that the checkpoint has hashed. */
function withChange({ changed: _, ...checkpoint }: Checkpoint, world: WorldState): Checkpoint {
  const state = saveState(world);
  return hashOf(state) === checkpoint.hash ? checkpoint : { ...checkpoint, changed: { state, ...saveEngine(world) } };
}

export function checkReplayLength(ticks: number): void {
  if (ticks > MAX_REPLAY_TICKS)
    refuse('save', 'replay', `it has ${ticks} ticks, and the limit is ${MAX_REPLAY_TICKS}, or 24 hours.`);
}

/** The fields of a replay that come from a save of its first tick. Only this save has the physics engine's bytes. */
function headerOf(world: World): Stored {
  const { state: _, ...save } = world.save() as unknown as Stored;
  return { ...save, format: REPLAY_FORMAT, version: REPLAY_VERSION };
}

/** `steps` begin after the first checkpoint. Those after the last checkpoint are left out. */
function partOf(
  { buttons }: WorldState,
  steps: readonly RecordedTick[],
  checkpoints: readonly Checkpoint[],
): ReplayPart {
  const firstTick = checkpoints[0].tick;
  const covered = steps.slice(0, checkpoints[checkpoints.length - 1].tick - firstTick);
  checkReplayLength(covered.length);
  return {
    inputs: saveInputs(covered, buttons),
    edits: covered.flatMap(({ edits }, i) => (edits ? [[firstTick + i + 1, ...edits]] : [])),
    checkpoints: checkpoints.map(({ nextStateAt: _, ...checkpoint }) => checkpoint),
  };
}

/** It throws if the replay would be too large to open. */
function wholeReplay(header: Stored, part: ReplayPart): Replay {
  const replay = { ...header, ...part };
  storedText(replay, 'replay');
  return replay as unknown as Replay;
}

/** Makes a replay of a world's history, up to its outcome. It rewinds a scratch world to each keyframe in turn. */
export function replayOfKeyframes(scratch: RecordedWorld, keyframes: readonly Keyframe[]): Replay {
  const newest = keyframes[keyframes.length - 1];
  scratch.rewind(keyframes[0].snapshot);
  const [header, firstTick] = [headerOf(scratch), scratch.tick];
  const checkpoints: Checkpoint[] = [checkpointOf(scratch, firstTick)];
  for (const keyframe of keyframes.slice(1).filter((each) => each.isCheckpoint || each === newest)) {
    if (scratch.outcome) break;
    const { snapshot, beforeChange } = keyframe;
    scratch.rewind(beforeChange ?? snapshot);
    try {
      const needsState = scratch.outcome !== undefined || keyframe === newest || beforeChange;
      const checkpoint = checkpointOf(scratch, firstTick, needsState ? undefined : checkpoints.at(-1));
      if (beforeChange) scratch.rewind(snapshot);
      checkpoints.push(beforeChange ? withChange(checkpoint, scratch) : checkpoint);
    } catch (error) {
      // A world that cannot be saved still has a replay, up to the last time that it could.
      if (isFoekitError(error)) break;
      throw error;
    }
  }
  const allSteps = keyframes.flatMap(({ steps }) => steps);
  return wholeReplay(header, partOf(scratch, allSteps, checkpoints));
}

/** A snapshot, with the tick and the inputs that led to it. */
interface KnownMoment {
  readonly snapshot: SnapshotBuffer;
  readonly tick: number;
  readonly inputChecksum: number;
}

/** The steps and checkpoints of a world that is being recorded. */
export class Recording {
  readonly header: Stored;
  readonly firstTick: number;
  /** The steps that follow the first of these checkpoints. */
  private steps: (RecordedTick & { readonly inputChecksum: number })[] = [];
  private checkpoints: Checkpoint[];
  /** The world's `inputChecksum` at the first of the checkpoints. */
  private firstChecksum: number;
  /** The world as the recording last saw it. */
  private known: KnownMoment;
  /** A snapshot whose storage is reused. */
  private scratch: Snapshot | undefined;

  constructor(private readonly world: RecordedWorld) {
    this.header = headerOf(world);
    this.firstTick = world.tick;
    this.firstChecksum = world.inputChecksum;
    this.checkpoints = [checkpointOf(world, world.tick)];
    this.known = this.presentMoment();
    world.rewoundTo ??= world.snapshot();
  }

  step(input?: Input | readonly Input[], edits: readonly Edit[] = []): readonly Effect[] {
    const { world } = this;
    this.followRewind();
    this.recordOutsideChange();
    const kept = edits.length > 0 ? (frozenPlain(edits, 'argument', 'edits') as readonly Edit[]) : undefined;
    const { tick, inputChecksum: checksumBefore } = world;
    const change = this.last.tick === tick ? this.last.changed : undefined;
    // The ticks after a change must not pass for those that the same inputs would have led to without it.
    if (change) world.inputChecksum = mix(checksumBefore + streamFor(hashOf(change.state)));
    try {
      return world.step(input, edits);
    } finally {
      // A tick finishes even if a hook throws, and that tick is the one that is most worth recording.
      if (world.tick > tick) this.addStep(kept);
      else world.inputChecksum = checksumBefore;
    }
  }

  /** Returns all that has been recorded and not yet taken. It can be called from inside a tick that never ends. */
  upToNow(): ReplayPart {
    const { world } = this;
    if (!world.isStepping) this.followRewind();
    let closing: Checkpoint | undefined;
    try {
      if (!world.isStepping) this.recordOutsideChange();
      const finished = world.isStepping ? world.copy(this.known.snapshot) : world;
      const isNeeded = finished.tick > this.last.tick || !(this.last.state || this.last.changed);
      if (isNeeded && finished.tick - this.last.tick < CHECKPOINT_TICKS)
        closing = checkpointOf(finished, this.firstTick);
    } catch (error) {
      // A world that cannot be saved still has a replay, up to the last time that it could.
      if (!isFoekitError(error)) throw error;
    }
    const earlier = this.checkpoints.filter(({ tick }) => tick !== closing?.tick);
    return partOf(world, this.steps, closing ? [...earlier, closing] : earlier);
  }

  /**
   * Returns the recording up to its last checkpoint, and forgets all before that checkpoint. So the next part begins
   * with the checkpoint that this part ends with.
   */
  take(): ReplayPart {
    const part = partOf(this.world, this.steps, this.checkpoints);
    const taken = this.steps.splice(0, this.last.tick - this.checkpoints[0].tick);
    this.firstChecksum = taken.at(-1)?.inputChecksum ?? this.firstChecksum;
    this.checkpoints = [this.last];
    return part;
  }

  private get last(): Checkpoint {
    return this.checkpoints[this.checkpoints.length - 1];
  }

  private presentMoment(over?: Snapshot): KnownMoment {
    const { world } = this;
    return { snapshot: world.snapshot(over) as SnapshotBuffer, tick: world.tick, inputChecksum: world.inputChecksum };
  }

  private addStep(edits: readonly Edit[] | undefined): void {
    const { world } = this;
    const { buttons, inputChecksum } = world;
    const { held, pointer, others } = buttons.heldInput();
    this.steps.push({ held, pointer, others, inputChecksum, edits });
    this.known = this.presentMoment(this.known.snapshot);
    if (world.tick - this.last.tick === CHECKPOINT_TICKS)
      this.checkpoints.push(checkpointOf(world, this.firstTick, this.last));
  }

  private followRewind(): void {
    const { world, steps } = this;
    const ticks = world.tick - this.checkpoints[0].tick;
    if (ticks > steps.length) refuse('argument', 'recorder', UNRECORDED_STEP);
    if (ticks < 0 || world.inputChecksum !== (steps[ticks - 1]?.inputChecksum ?? this.firstChecksum))
      refuse('argument', 'recorder', NOT_IN_RECORDING);
    steps.length = ticks;
    while (this.last.tick > world.tick) this.checkpoints.pop();
  }

  /**
   * Notices a change that the game has made to the world since the last step or rewind, as by calling `spawn`. No input
   * explains such a change, so the replay is given the state that came of it.
   */
  private recordOutsideChange(): void {
    const { world, known } = this;
    const present = this.presentMoment(this.scratch);
    this.scratch = present.snapshot;
    const isRewound = present.tick !== known.tick || present.inputChecksum !== known.inputChecksum;
    // Comparing snapshots is far quicker than hashing, and nearly always settles the question.
    if (!isRewound && known.snapshot.equals(present.snapshot)) return;

    const earlier = (isRewound ? world.rewoundTo : known.snapshot) as SnapshotBuffer;
    // A rewind to a checkpoint may have undone the change that it holds.
    if (this.last.tick === world.tick || !earlier.equals(present.snapshot)) this.updateCheckpoint(earlier);
    [this.known, this.scratch] = [present, known.snapshot];
  }

  /** Makes the present tick's checkpoint say how the world differs from what the tick's step left, which is `earlier`. */
  private updateCheckpoint(earlier: Snapshot): void {
    const { world, last } = this;
    const before = this.checkpointBeforeChange(earlier);
    if (!before) return;
    const checkpoint = withChange(before, world);
    if (!checkpoint.changed && !(last.tick === world.tick && last.changed)) return;
    if (last.tick === world.tick) this.checkpoints.pop();
    this.checkpoints.push(checkpoint);
  }

  /**
   * A change wipes out whatever went differently before it, and a patched game's hashes cannot be compared. So this
   * checkpoint has a state even if none is due, unless the tick before was changed too.
   */
  private checkpointBeforeChange(earlier: Snapshot): Checkpoint | undefined {
    const { world, last } = this;
    const ticksSinceLast = world.tick - last.tick;
    if (ticksSinceLast === 0 && (last.state || last.changed)) return last;
    const copy = world.copy(earlier);
    if (copy.tick !== world.tick || ticksSinceLast > CHECKPOINT_TICKS) return ticksSinceLast === 0 ? last : undefined;
    const checkpoint = checkpointOf(copy, this.firstTick, last.changed && ticksSinceLast === 1 ? last : undefined);
    return ticksSinceLast === 0 && checkpoint.hash !== last.hash ? last : checkpoint;
  }
}

/**
 * Starts to record a world, from the tick that it is at.
 *
 * @example
 * ```ts
 * import { duel } from 'foekit/scenes';
 * import { record } from 'foekit/world';
 *
 * const recorder = record(await duel.start({ seed: 7 }));
 * for (let tick = 0; tick < 60; tick++) recorder.step({ right: true });
 * export const text = JSON.stringify(recorder.replay());
 * ```
 */
export function record(world: World): Recorder {
  const recording = new Recording(world as RecordedWorld);
  return {
    step: (input, edits) => recording.step(input, edits),
    replay: () => wholeReplay(recording.header, recording.upToNow()),
  };
}
