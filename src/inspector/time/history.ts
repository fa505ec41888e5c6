import { frozenPlain, isFoekitError, refuse } from '../../core/index.js';
import {
  Buttons,
  type Coroutine,
  type Edit,
  type Effect,
  type Input,
  type Keyframe,
  type LiveGame,
  type RecordedTick,
  type StoredReplay,
  sizeOf,
} from '../../game/internal.js';
import { countUpTo, latestAt } from './by-tick.js';

/** The stretch of a history that one version of the game played. Its snapshots and its steps fit only that version. */
interface GameVersion {
  game: LiveGame;
  readonly buttons: Buttons;
}

interface HistoryKeyframe extends Keyframe {
  readonly tick: number;
  readonly version: GameVersion;
  readonly steps: RecordedTick[];
  bytes: number;
}

const KEYFRAME_BYTES = 100;

/** A fight's past: a snapshot for each second, and the inputs between. So a seek takes less than a second of steps. */
export class History {
  /** The tick that the game was left at. While a bot tries futures, the game itself may be at another. */
  tick: number;
  private keyframes: HistoryKeyframe[] = [];
  private version: GameVersion;
  private readonly counted = new WeakSet<object>();

  constructor(game: LiveGame) {
    this.version = versionOf(game);
    this.tick = game.tick;
    this.addKeyframe(true);
  }

  get game(): LiveGame {
    return this.version.game;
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

  /** Whether the present tick begins a second of the game's time. */
  get isOnASecond(): boolean {
    return this.tick % Math.floor(this.game.definition.ticksPerSecond) === 0;
  }

  /** Takes a new step, at the last tick. */
  record(input: Input, edits: readonly Edit[]): readonly Effect[] {
    const { game, newest } = this;
    const { buttons } = this.version;
    this.checkInSync();
    const kept = edits.length > 0 ? (frozenPlain(edits, 'argument', 'edits') as readonly Edit[]) : undefined;
    const { outcome } = game;
    try {
      return game.step(input, edits);
    } finally {
      // A hook that throws still lets the tick finish, and that tick is the one most worth keeping.
      if (game.tick > this.tick) {
        this.tick++;
        buttons.press(input);
        newest.steps.push(recordedTickOf(buttons, kept, newest.steps.at(-1)));
        if (this.isOnASecond || game.outcome !== outcome) this.addKeyframe(true);
      }
    }
  }

  /** Takes the step that was taken from this tick before. */
  repeat(): readonly Effect[] {
    this.checkInSync();
    const { game, buttons } = this.version;
    const { tick, steps } = latestAt(this.keyframes, this.tick) as HistoryKeyframe;
    const step = steps[this.tick++ - tick];
    try {
      return game.step(buttons.inputOf(step), step.edits);
    } finally {
      // A world may have jumped at a keyframe, as for a reload. A game with a verifier checks each repeated tick instead.
      const next = latestAt(this.keyframes, this.tick) as HistoryKeyframe;
      if (next.tick === this.tick && !game.verifier) this.goTo(next);
    }
  }

  *seek(tick: number): Coroutine<void> {
    this.addFinalKeyframe();
    const keyframe = latestAt(this.keyframes, tick) as HistoryKeyframe;
    if (this.tick < keyframe.tick || this.tick > tick) yield this.goTo(keyframe);
    this.repeatUpTo(tick);
  }

  /** Goes to a tick without trusting the present state, as after a rewind that was not exact. */
  *rebuild(tick: number): Coroutine<void> {
    yield this.goTo(latestAt(this.keyframes, tick) as HistoryKeyframe);
    this.repeatUpTo(tick);
  }

  /** Forgets what comes after the present tick. */
  forgetFuture(): void {
    this.keyframes.length = countUpTo(this.keyframes, this.tick);
    this.newest.steps.length = this.tick - this.newest.tick;
  }

  /** Goes on in another world, which is at the last tick. */
  switchGame(game: LiveGame): void {
    if (game.definition === this.game.definition) this.version.game = game;
    else this.version = versionOf(game);
    this.addKeyframe(true);
  }

  /** Forgets the oldest seconds, until about so many bytes are freed. The present stays. */
  dropOldest(bytes: number): void {
    const maxCount = countUpTo(this.keyframes, this.tick) - 1;
    let count = 0;
    for (let freed = 0; freed < bytes && count < maxCount; count++) freed += this.keyframes[count].bytes;
    this.keyframes.splice(0, count);
  }

  /** The newest chapter, up to the fight's outcome. */
  replay(): StoredReplay {
    this.addFinalKeyframe();
    const { version } = this.newest;
    return version.game.replayOf(this.keyframes.filter((keyframe) => keyframe.version === version));
  }

  private get newest(): HistoryKeyframe {
    return this.keyframes[this.keyframes.length - 1];
  }

  private repeatUpTo(tick: number): void {
    const { game } = this;
    game.mute?.(true);
    try {
      while (this.tick < tick) this.repeatIgnoringHookErrors();
    } finally {
      game.mute?.(false);
    }
  }

  private repeatIgnoringHookErrors(): void {
    try {
      this.repeat();
    } catch (error) {
      // It was reported when it first happened.
      if (!isFoekitError(error) || error.kind !== 'hook') throw error;
    }
  }

  private addFinalKeyframe(): void {
    this.checkInSync();
    if (this.tick === this.last && this.newest.steps.length > 0) this.addKeyframe(false);
  }

  private addKeyframe(isCheckpoint: boolean): void {
    const { tick, version, keyframes, counted } = this;
    const snapshot = version.game.snapshot();
    const previous = keyframes.at(-1);
    if (previous?.tick === tick) keyframes.pop();
    else if (previous) previous.bytes += sizeOf(previous.steps, counted);
    const bytes = KEYFRAME_BYTES + version.game.sizeOf(snapshot, counted);
    keyframes.push({ tick, version, snapshot, steps: [], isCheckpoint, bytes });
  }

  private goTo({ version, snapshot, tick }: HistoryKeyframe): void | Promise<void> {
    this.version = version;
    this.tick = tick;
    return version.game.rewind(snapshot);
  }

  private checkInSync(): void {
    if (this.game.tick !== this.tick)
      refuse(
        'argument',
        'timeline',
        "its world was stepped or rewound behind its back. Use the timeline's own methods.",
      );
  }
}

function versionOf(game: LiveGame): GameVersion {
  return { game, buttons: new Buttons(game.definition.controls, game.definition.name) };
}

/** Most ticks take what the one before took, and share its step. */
function recordedTickOf(
  { held, pointer }: Buttons,
  edits: RecordedTick['edits'],
  previous: RecordedTick | undefined,
): RecordedTick {
  const isSame = previous?.held === held && !(pointer || edits || previous.pointer || previous.edits);
  return isSame ? previous : { held, pointer, edits };
}
