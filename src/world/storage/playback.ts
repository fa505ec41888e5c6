// Plays a replay, and compares the world with each of the replay's checkpoints.
import { blamingSave, getOwn, hashOf, isFoekitError, isRecord, refuse, type Stored, show } from '../../core/index.js';
import type { Divergence, LiveGame, ReplayFollower, ReplayResult } from '../../game/internal.js';
import { haveSameTiles } from '../../level/internal.js';
import type { SceneSpec, Setup } from '../definitions/scene.js';
import type { WorldState } from '../state/state.js';
import type { Edit, Input } from '../types.js';
import type { Checkpoint } from './recording.js';
import { type CheckedReplay, readReplay } from './replay-reading.js';
import { loadState, saveState, withAllActorKeys } from './save.js';

type PlayedWorld = WorldState & LiveGame;
type CreateWorld = (setup: Setup) => PlayedWorld;

export async function playBack(
  spec: SceneSpec,
  replay: unknown,
  follower: ReplayFollower,
  createWorld: CreateWorld,
): Promise<ReplayResult> {
  const replayFile = blamingSave(() => readReplay(spec, replay));
  await spec.physics?.load();
  const playback = new Playback(replayFile, follower, createWorld);
  for (const checkpoint of replayFile.checkpoints) {
    playback.playUpTo(checkpoint.tick);
    await follower.onCheckpoint?.();
    playback.check(checkpoint);
    if (checkpoint.changed) playback.applyChange(checkpoint.tick, checkpoint.changed);
  }
  return playback.result();
}

class Playback {
  /** There is no world until one of the replay's saves opens. */
  private world: PlayedWorld | undefined;
  private setup: Setup;
  private tick: number;
  private hitsTaken = 0;
  private divergence: Divergence | undefined;
  /** Whether the last save hashes today as it did when it was recorded. If it does not, a later hash alone proves nothing. */
  private areHashesComparable = false;
  /** The first tick since that save whose hash differed. The next save shows what the difference is. */
  private firstWrongHash: number | undefined;

  constructor(
    private readonly replayFile: CheckedReplay,
    private readonly follower: ReplayFollower,
    private readonly createWorld: CreateWorld,
  ) {
    this.setup = replayFile.setup;
    this.tick = replayFile.checkpoints[0].tick;
  }

  playUpTo(last: number): void {
    while (this.tick < last) {
      const input = this.replayFile.inputs.next().value as Input;
      const edits = this.replayFile.edits.get(++this.tick) ?? [];
      try {
        for (const edit of edits) if ('set' in edit) this.setup = this.setup.withSettings(edit.set);
        this.step(input, edits);
      } catch (error) {
        // An edit that today's scene refuses has changed nothing, so the tick is played without it.
        if (!isFoekitError(error) || this.world?.tick === this.tick) throw error;
        this.divergence ??= { tick: this.firstWrongHash ?? this.tick, reason: error.message };
        this.step(input, []);
      }
    }
  }

  check({ tick, hash, state }: Checkpoint): void {
    const isIntact = !state || hashOf(state) === hash;
    if (isIntact && this.world?.hash() === hash) {
      this.reportWrongHash();
      this.areHashesComparable = true;
    } else if (state) this.compare(tick, state, hash, isIntact);
    else if (this.areHashesComparable) this.firstWrongHash ??= tick;
  }

  /** Goes on from the state that the game itself brought about between two steps. That is not a divergence. */
  applyChange(tick: number, { state, engine }: NonNullable<Checkpoint['changed']>): void {
    this.reportWrongHash();
    const opened = this.tryToOpen(tick, state, engine);
    if (typeof opened === 'string') this.divergence ??= { tick, reason: opened };
    else this.resumeFrom(opened.world, hashOf(state), undefined);
  }

  result(): ReplayResult {
    this.reportWrongHash();
    const { world, divergence, hitsTaken } = this;
    if (!world) return refuse('save', 'replay', `none of its saves opens. ${divergence?.reason}`);
    return { ok: !divergence, ticks: world.tick, hash: world.hash(), outcome: world.outcome, hitsTaken, divergence };
  }

  private step(input: Input, edits: readonly Edit[]): void {
    const { world } = this;
    if (!world) return;
    for (const { type, actor } of this.follower.step(world, input, edits))
      if (type === 'hit' && actor > 0 && actor <= world.heroCount) this.hitsTaken++;
  }

  private compare(tick: number, state: Stored, hash: string, isIntact: boolean): void {
    const { world, firstWrongHash } = this;
    const { checkpoints, engine } = this.replayFile;
    const opened = this.tryToOpen(tick, state, tick === checkpoints[0].tick ? engine : undefined);
    let reason = typeof opened === 'string' ? opened : world && differenceFrom(opened.state, opened.world, world);
    if (!isIntact) reason = 'the recorded hash is not that of the recorded save, so the file was changed';
    if (reason && firstWrongHash !== undefined)
      this.divergence ??= { tick: firstWrongHash, reason: `by tick ${tick}, ${reason}` };
    else if (reason) this.divergence ??= { tick, reason };
    this.firstWrongHash = undefined;
    this.areHashesComparable = false;
    if (typeof opened === 'string' || (world && !reason)) return;
    this.resumeFrom(opened.world, hash, reason);
  }

  private resumeFrom(world: PlayedWorld, recordedHash: string, reason: string | undefined): void {
    this.world = world;
    this.areHashesComparable = world.hash() === recordedHash;
    this.follower.resume?.(world, reason);
  }

  private reportWrongHash(): void {
    if (this.firstWrongHash !== undefined)
      this.divergence ??= { tick: this.firstWrongHash, reason: 'the hash is not the recorded one' };
    this.firstWrongHash = undefined;
  }

  /** Returns a recorded state with today's names, and a world in that state. If it does not open, this returns the reason. */
  private tryToOpen(tick: number, recorded: Stored, engine: unknown): { state: Stored; world: PlayedWorld } | string {
    try {
      const state = this.replayFile.migrateState(recorded) as Stored;
      return { state, world: loadState(this.createWorld(this.setup), state, `the save at tick ${tick}`, engine) };
    } catch (error) {
      if (isFoekitError(error)) return error.message;
      throw error;
    }
  }
}

/**
 * Says how a world differs from a recorded state, if it does. `opened` is that state as today's definitions load it. So a
 * state that was renamed or given a new parent, or a field that was added or removed, does not count as a difference.
 */
function differenceFrom(recorded: Stored, opened: WorldState, world: WorldState): string | undefined {
  for (const { id, kind, brain } of opened.actors) {
    const [now, then] = [world.actor(id)?.brain, brain].map((each) => each?.states.join('/') ?? 'nothing');
    if (now !== then && world.actor(id)?.kind === kind) return `${kind} ${id} is in ${now}, but was in ${then}`;
  }
  const [before, reopened, present] = [recorded, saveState(opened), saveState(world)].map(withAllActorKeys);
  // Levels are compared by the names of their tiles, because a terrain's letter may have changed.
  const { level: _, terrain: __, ...besidesLevel } = before;
  const difference = firstDifference(besidesLevel, reopened, present, 'world');
  return difference ?? (haveSameTiles(opened.level, world.level) ? undefined : 'the level has other tiles than it had');
}

function firstDifference(recorded: unknown, reopened: unknown, present: unknown, path: string): string | undefined {
  let parts: Parameters<typeof firstDifference>[];
  if (Array.isArray(recorded) && Array.isArray(present)) {
    if (recorded.length !== present.length) return `${path} has ${present.length} items, but had ${recorded.length}`;
    const pathTo = (i: number): string =>
      path === 'world › actors' ? `${recorded[i].kind} ${recorded[i].id}` : `${path} › ${i}`;
    parts = recorded.map((item, i) => [item, (reopened as unknown[] | undefined)?.[i], present[i], pathTo(i)]);
  } else if (isRecord(recorded) && isRecord(present)) {
    const stillRead = isRecord(reopened) ? reopened : {};
    parts = Object.keys(recorded)
      .filter((key) => Object.hasOwn(stillRead, key))
      .map((key) => [recorded[key], stillRead[key], getOwn(present, key), `${path} › ${key}`]);
  } else if (recorded === present) return undefined;
  else return `${path} is ${present === undefined ? 'missing' : show(present)}, but was ${show(recorded)}`;
  for (const part of parts) {
    const difference = firstDifference(...part);
    if (difference) return difference;
  }
  return undefined;
}
