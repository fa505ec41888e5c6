import { blamingSave, hashOf, isFoekitError, refuse, type Stored } from '../../core/index.js';
import type { Divergence, ReplayResult } from '../../game/internal.js';
import type { Scene } from '../scenes/scene.js';
import type { SceneSpec } from '../scenes/scene-spec.js';
import type { Setup } from '../scenes/setup.js';
import type { Simulation } from '../simulation.js';
import type { Edit, Effect, Input } from '../world.js';
import { differenceFrom } from './difference.js';
import type { Checkpoint } from './replay-file.js';
import { readReplay, type Script, withKnownSets } from './replay-reading.js';
import { loadState } from './store.js';

/** Follows a replay as it is played. */
export interface Projector {
  step(world: Simulation, input: Input, edits: readonly Edit[]): readonly Effect[];
  /** Play goes on in this world, from a recorded save: the first, or one that differs for a `reason`. */
  resume?(world: Simulation, reason: string | undefined): void;
  /** After each checkpoint. */
  rest?(): Promise<void> | undefined;
}

/**
 * Plays a replay, or its JSON text, and checks it. Where it differs, that is reported and play goes on from the recorded
 * state.
 */
export function playReplay(scene: Scene, replay: unknown): Promise<ReplayResult> {
  return projectReplay(scene, replay, { step: (world, input, edits) => world.step(input, edits) });
}

export async function projectReplay(scene: Scene, replay: unknown, projector: Projector): Promise<ReplayResult> {
  const spec = scene as SceneSpec;
  const script = blamingSave(() => readReplay(spec, replay));
  await spec.physics?.load();
  const playback = new Playback(script, projector);
  for (const checkpoint of script.checkpoints) {
    playback.playUpTo(checkpoint.tick);
    await projector.rest?.();
    playback.check(checkpoint);
  }
  return playback.result();
}

class Playback {
  /** There is none until one of the saves opens. */
  private world: Simulation | undefined;
  private setup: Setup;
  private tick: number;
  private hitsTaken = 0;
  private divergence: Divergence | undefined;
  /** Whether today's hash of the last save was the recorded one. If not, a hash alone tells nothing. */
  private hashesAlike = false;
  /** The first tick since that save whose hash differed. The next save tells how. */
  private suspect: number | undefined;

  constructor(
    private readonly script: Script,
    private readonly projector: Projector,
  ) {
    this.setup = script.setup;
    this.tick = script.checkpoints[0].tick;
  }

  playUpTo(last: number): void {
    while (this.tick < last) {
      const input = this.script.inputs.next().value as Input;
      const edits = this.script.edits.get(++this.tick) ?? [];
      try {
        for (const edit of edits) if ('set' in edit) this.setup = this.setup.tuned(edit.set);
        this.step(input, edits);
      } catch (error) {
        // An edit that today's scene refuses has changed nothing, so the tick is taken without it.
        if (!isFoekitError(error) || this.world?.tick === this.tick) throw error;
        this.divergence ??= { tick: this.suspect ?? this.tick, reason: error.message };
        this.step(input, []);
      }
    }
  }

  check({ tick, hash, state }: Checkpoint): void {
    const isIntact = !state || hashOf(state) === hash;
    if (isIntact && this.world?.hash() === hash) {
      this.blameSuspect();
      this.hashesAlike = true;
    } else if (state) this.compare(tick, state, hash, isIntact);
    else if (this.hashesAlike) this.suspect ??= tick;
  }

  result(): ReplayResult {
    this.blameSuspect();
    const { world, divergence, hitsTaken } = this;
    if (!world) return refuse('save', 'replay', `none of its saves opens. ${divergence?.reason}`);
    return { ok: !divergence, ticks: world.tick, hash: world.hash(), outcome: world.outcome, hitsTaken, divergence };
  }

  private step(input: Input, edits: readonly Edit[]): void {
    const { world } = this;
    if (!world) return;
    for (const { type, actor } of this.projector.step(world, input, edits))
      if (type === 'hit' && actor === world.hero.id) this.hitsTaken++;
  }

  private compare(tick: number, state: Stored, hash: string, isIntact: boolean): void {
    const { world, suspect } = this;
    const opened = this.tryToOpen(tick, state);
    let reason = typeof opened === 'string' ? opened : world && differenceFrom(state, opened, world);
    if (!isIntact) reason = 'the recorded hash is not that of the recorded save, so the file was changed';
    if (reason)
      this.divergence ??=
        suspect === undefined ? { tick, reason } : { tick: suspect, reason: `by tick ${tick}, ${reason}` };
    this.suspect = undefined;
    this.hashesAlike = false;
    if (typeof opened === 'string' || (world && !reason)) return;
    this.world = opened;
    this.hashesAlike = opened.hash() === hash;
    this.projector.resume?.(opened, reason);
  }

  private blameSuspect(): void {
    if (this.suspect !== undefined)
      this.divergence ??= { tick: this.suspect, reason: 'the hash is not the recorded one' };
    this.suspect = undefined;
  }

  private tryToOpen(tick: number, state: Stored): Simulation | string {
    const { checkpoints, engine } = this.script;
    try {
      return loadState(
        this.setup,
        withKnownSets(this.setup.scene, state),
        `the save at tick ${tick}`,
        tick === checkpoints[0].tick ? engine : undefined,
      );
    } catch (error) {
      if (isFoekitError(error)) return error.message;
      throw error;
    }
  }
}
