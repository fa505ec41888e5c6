import type { Snapshot } from '../../brain/index.js';
import { frozenPlain, isFoekitError, refuse } from '../../core/index.js';
import type { Edit, Effect, Input, Replay } from '../../world/index.js';
import {
  beginReplay,
  CHECKPOINT_TICKS,
  type Checkpoint,
  checkpointOf,
  type Simulation,
  type Step,
} from '../../world/internal.js';
import { countUpTo, latestAt } from './ordered.js';
import { sizeOf } from './size.js';

/** The stretch of a history that one version of the scene played. Its snapshots fit only this world. */
interface Chapter {
  world: Simulation;
}

/** A snapshot, and the steps from it to the next. */
interface Keyframe {
  readonly tick: number;
  readonly chapter: Chapter;
  readonly snapshot: Snapshot;
  readonly steps: Step[];
  /** Whether a replay has it. The others mark where play stood still. */
  readonly isCheckpoint: boolean;
  bytes: number;
}

const KEYFRAME_BYTES = 100;

/** A world's past: a snapshot for each second, and the inputs between. So a seek takes 59 steps at most. */
export class History {
  private keyframes: Keyframe[] = [];
  private chapter: Chapter;
  private readonly counted = new WeakSet<object>();
  /** The tick that the world was left at. */
  private tick: number;

  constructor(world: Simulation) {
    this.chapter = { world };
    this.tick = world.tick;
    this.keep(true);
  }

  get world(): Simulation {
    return this.chapter.world;
  }

  get first(): number {
    return this.keyframes[0].tick;
  }

  get last(): number {
    return this.newest.tick + this.newest.steps.length;
  }

  get bytes(): number {
    return this.keyframes.reduce((sum, { bytes }) => sum + bytes, 0);
  }

  /** Takes a new step, at the last tick. */
  record(input: Input, edits: readonly Edit[]): readonly Effect[] {
    const { world, newest } = this;
    this.expectUntouched();
    const kept = edits.length > 0 ? (frozenPlain(edits, 'argument', 'edits') as readonly Edit[]) : undefined;
    const { outcome } = world;
    try {
      return world.step(input, edits);
    } finally {
      // A hook that throws still lets the tick finish, and that tick is the one most worth keeping.
      if (world.tick > this.tick) {
        this.tick++;
        newest.steps.push(stepOf(world, kept, newest.steps.at(-1)));
        if (world.tick % CHECKPOINT_TICKS === 0 || world.outcome !== outcome) this.keep(true);
      }
    }
  }

  /** Takes the step that was taken from this tick before. */
  repeat(): readonly Effect[] {
    this.expectUntouched();
    const { world } = this;
    const { tick, steps } = latestAt(this.keyframes, this.tick) as Keyframe;
    const { held, pointer, edits } = steps[this.tick++ - tick];
    const controls = world.buttons.namesOf(held).map((control) => [control, true]);
    try {
      return world.step({ ...Object.fromEntries(controls), pointer }, edits);
    } finally {
      const next = latestAt(this.keyframes, this.tick) as Keyframe;
      if (next.tick === this.tick) this.goTo(next);
    }
  }

  seek(tick: number): void {
    this.keepTheEnd();
    const keyframe = latestAt(this.keyframes, tick) as Keyframe;
    if (this.tick < keyframe.tick || this.tick > tick) this.goTo(keyframe);
    while (this.tick < tick) {
      try {
        this.repeat();
      } catch (error) {
        // It was reported when it first happened.
        if (!isFoekitError(error) || error.kind !== 'hook') throw error;
      }
    }
  }

  /** Forgets what comes after the present tick. */
  cut(): void {
    this.keyframes.length = countUpTo(this.keyframes, this.tick);
    this.newest.steps.length = this.tick - this.newest.tick;
  }

  /** Goes on in another world, which is at the last tick. */
  jump(world: Simulation): void {
    if (world.scene === this.world.scene) this.chapter.world = world;
    else this.chapter = { world };
    this.keep(true);
  }

  /** Forgets the oldest seconds, until about so many bytes are freed. The present stays. */
  shorten(bytes: number): void {
    const most = countUpTo(this.keyframes, this.tick) - 1;
    let count = 0;
    for (let freed = 0; freed < bytes && count < most; count++) freed += this.keyframes[count].bytes;
    this.keyframes.splice(0, count);
  }

  /** The newest chapter, up to the fight's outcome. */
  replay(): Replay {
    this.keepTheEnd();
    const keyframes = this.keyframes.filter(({ chapter }) => chapter === this.newest.chapter);
    const reader = this.newest.chapter.world.copy();
    reader.rewind(keyframes[0].snapshot);
    const write = beginReplay(reader);
    const checkpoints: Checkpoint[] = [checkpointOf(reader)];
    for (const keyframe of keyframes.slice(1).filter((each) => each.isCheckpoint || each === this.newest)) {
      if (reader.outcome) break;
      reader.rewind(keyframe.snapshot);
      try {
        const isLast = reader.outcome !== undefined || keyframe === this.newest;
        checkpoints.push(checkpointOf(reader, isLast ? undefined : checkpoints.at(-1)));
      } catch (error) {
        // A world that cannot be saved still has a replay, up to the last time that it could.
        if (isFoekitError(error)) break;
        throw error;
      }
    }
    return write(
      keyframes.flatMap(({ steps }) => steps),
      checkpoints,
    );
  }

  private get newest(): Keyframe {
    return this.keyframes[this.keyframes.length - 1];
  }

  private keepTheEnd(): void {
    this.expectUntouched();
    if (this.tick === this.last && this.newest.steps.length > 0) this.keep(false);
  }

  private keep(isCheckpoint: boolean): void {
    const { tick, chapter, keyframes, counted } = this;
    const previous = keyframes.at(-1);
    if (previous?.tick === tick) keyframes.pop();
    else if (previous) previous.bytes += sizeOf(previous.steps, counted);
    const snapshot = chapter.world.snapshot();
    keyframes.push({
      tick,
      chapter,
      snapshot,
      steps: [],
      isCheckpoint,
      bytes: KEYFRAME_BYTES + sizeOf(snapshot, counted),
    });
  }

  private goTo({ chapter, snapshot, tick }: Keyframe): void {
    this.chapter = chapter;
    this.tick = tick;
    chapter.world.rewind(snapshot);
  }

  private expectUntouched(): void {
    if (this.world.tick !== this.tick)
      refuse(
        'argument',
        'timeline',
        "its world was stepped or rewound behind its back. Use the timeline's own methods.",
      );
  }
}

/** Most ticks take what the one before took, and share its step. */
function stepOf({ buttons: { held, pointer } }: Simulation, edits: Step['edits'], previous: Step | undefined): Step {
  const isSame = previous?.held === held && !(pointer || edits || previous.pointer || previous.edits);
  return isSame ? previous : { held, pointer, edits };
}
