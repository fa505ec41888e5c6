import { fixedClock, inArgument, type Overrides, type Settings } from '../../core/index.js';
import type { Edit, Effect, Replay, Scene, StartOptions, World, WorldTraceEntry } from '../../world/index.js';
import {
  prepareEdits,
  type SceneSpec,
  type Setup,
  type Simulation,
  startWorld,
  succeed,
} from '../../world/internal.js';
import type { Timeline, TimelineOptions } from '../timeline.js';
import { openRecording } from './opening.js';
import { Recording } from './recording.js';
import { changesOf, survivingTuning } from './tuning.js';

/** A stall longer than this slows the game down, and does not skip it ahead. */
const LONGEST_FRAME = 0.1;
const SPEEDS = { min: 0.01, max: 16 } as const;

/** The present tick under another version of the scene, or else a fresh start of that. */
interface Successor {
  readonly world: Simulation;
  readonly isFresh: boolean;
  readonly losses: readonly string[];
}

export function breakpointOf(kind: string, state: string): string {
  return JSON.stringify([kind, state]);
}

export class RunningTimeline implements Timeline {
  paused = false;
  notes: readonly string[] = [];
  recording!: Recording;
  /** The newest scene and tuning, which a new tick is taken under. */
  wanted!: Setup;
  readonly breakpoints = new Set<string>();
  /** The entry that paused it on this tick. */
  stoppedBy: WorldTraceEntry | undefined;
  private readonly clock = fixedClock({ longestFrame: LONGEST_FRAME * SPEEDS.max });
  private pace = 1;
  private startOptions: StartOptions = {};
  private tuned: { readonly setup: Setup; readonly set: Overrides } | undefined;
  /** Counts new histories, so that a slow file cannot land after a later one. */
  private requests = 0;

  constructor(
    world: World,
    private readonly options: Required<TimelineOptions>,
  ) {
    this.restart(world);
  }

  get world(): Simulation {
    return this.recording.history.world;
  }

  get first(): number {
    return this.recording.history.first;
  }

  get last(): number {
    return this.recording.history.last;
  }

  get speed(): number {
    return this.pace;
  }

  set speed(speed: number) {
    this.pace = inArgument.number(speed, 'timeline › speed', SPEEDS);
  }

  get blend(): number {
    return this.paused ? 1 : this.clock.blend;
  }

  get overrides(): Overrides {
    if (this.tuned?.setup !== this.wanted)
      this.tuned = { setup: this.wanted, set: Object.freeze(changesOf(this.wanted)) };
    return this.tuned.set;
  }

  advance(seconds: number): void {
    const frame = Math.min(inArgument.number(seconds, 'timeline › advance', { min: 0 }), LONGEST_FRAME);
    if (this.paused) return;
    for (let due = this.clock.advance(frame * this.pace); due > 0 && !this.paused; due--) this.step();
  }

  step(edits: readonly Edit[] = []): void {
    const isNew = inArgument.list(edits, 'timeline › edits').length > 0 || this.world.tick === this.last;
    this.stoppedBy = undefined;
    const successor = isNew ? this.successor(this.wanted.scene, this.overrides) : undefined;
    // A wrong edit must throw before the future is forgotten.
    if (edits.length > 0) prepareEdits(successor?.world ?? this.world, edits);
    if (isNew) this.goOn(successor);
    try {
      this.options.onStep(isNew ? this.record(edits) : this.recording.repeat());
    } catch (error) {
      this.paused = true;
      this.options.onError(error);
    }
  }

  seek(tick: number): void {
    const nearest = Math.round(inArgument.number(tick, 'timeline › seek'));
    this.stoppedBy = undefined;
    this.recording.history.seek(Math.min(Math.max(nearest, this.first), this.last));
  }

  takeOver(): void {
    this.goOn(this.successor(this.wanted.scene, this.overrides));
  }

  tune(set: Settings): void {
    this.wanted = this.wanted.tuned(set);
  }

  restart(world: World): void {
    if (typeof world?.step !== 'function' || !('setup' in world))
      inArgument.wrong(world, 'timeline', "a world, as a scene's start() resolves to");
    this.requests++;
    this.adopt(new Recording(world as Simulation, this.budget));
  }

  async reload(scene: Scene, options: StartOptions = {}): Promise<void> {
    const spec = specOf(scene, 'timeline › reload');
    inArgument.record(options, 'timeline › reload', ['level', 'spawn']);
    await spec.physics?.load();
    const { set, losses } = survivingTuning(this.wanted, spec);
    const successor = this.successor(spec, set, options);
    this.startOptions = options;
    if (!successor) {
      if (this.wanted.scene !== spec) this.wanted = this.world.setup.tuned(set);
      return;
    }
    // An editor may save at any time, and that must not cost the rest of a replay.
    const isNow = this.world.tick === this.last;
    if (isNow) this.goOn(successor);
    else this.wanted = successor.world.setup;
    this.notes = [...(isNow ? successor.losses : []), ...losses];
  }

  async open(file: unknown, scene: Scene = this.wanted.scene): Promise<void> {
    const request = ++this.requests;
    const { recording, notes } = await openRecording(specOf(scene, 'timeline › open'), file, this.budget);
    if (request !== this.requests) return;
    this.adopt(recording);
    this.paused = true;
    this.seek(this.first);
    this.notes = notes;
  }

  replay(): Replay {
    return this.recording.history.replay();
  }

  private get budget(): number {
    return this.options.megabytes * 1024 * 1024;
  }

  private adopt(recording: Recording): void {
    this.recording?.close();
    this.recording = recording;
    this.wanted = this.world.setup;
    this.notes = [];
    this.stoppedBy = undefined;
    recording.onEntry = (entry) => {
      if (!this.breakpoints.has(breakpointOf(entry.kind, entry.name))) return;
      this.paused = true;
      this.stoppedBy ??= entry;
    };
  }

  private record(edits: readonly Edit[]): readonly Effect[] {
    const { world, wanted } = this;
    const set = wanted === world.setup ? {} : changesOf(wanted, world.setup.overrides);
    const input = this.options.input(world);
    try {
      return this.recording.record(input, Object.keys(set).length > 0 ? [{ set }, ...edits] : edits);
    } finally {
      this.wanted = world.setup;
    }
  }

  /** None is needed for the world's own scene. It changes nothing, so it may throw. */
  private successor(scene: SceneSpec, set: Overrides, options = this.startOptions): Successor | undefined {
    if (scene === this.world.scene) return undefined;
    const { world, losses } = succeed(this.world, scene, set, !options.level);
    if (world) return { world, isFresh: false, losses };
    const fresh = startWorld(scene, { ...options, seed: this.world.seed, set });
    return { world: fresh, isFresh: true, losses: [...losses, 'So the fight starts again.'] };
  }

  /** Forgets the future, and hands the present to its successor. */
  private goOn(successor: Successor | undefined): void {
    if (this.world.tick < this.last) this.recording.cut();
    if (!successor) return;
    const { world, isFresh, losses } = successor;
    if (isFresh) this.restart(world);
    else this.recording.jump(world);
    this.wanted = world.setup;
    this.notes = losses;
    this.recording.mark('reload', ['The scene was reloaded.', ...losses].join(' '));
  }
}

function specOf(scene: Scene, place: string): SceneSpec {
  return (scene as SceneSpec | undefined)?.allTunables
    ? (scene as SceneSpec)
    : inArgument.wrong(scene, place, 'a scene');
}
