import { frozenPlain, isFoekitError, refuse, type Snapshot, type SnapshotBuffer } from '../../core/index.js';
import {
  Buttons,
  type Coroutine,
  type Edit,
  type Effect,
  type Input,
  isSameInput,
  type Keyframe,
  type LiveGame,
  type RecordedTick,
  type StoredReplay,
  sizeOf,
} from '../../game/internal.js';
import { countUpTo, latestAt } from './by-tick.js';

/** One version of the game, between two reloads. Its snapshots and recorded inputs are valid only in that version. */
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

/**
 * A fight's past: a snapshot for each second, and the inputs in between. A seek therefore replays less than a second.
 */
export class History {
  /** The present tick. While a bot is looking ahead, the game itself may be at another tick. */
  tick: number;
  private keyframes: HistoryKeyframe[] = [];
  private version: GameVersion;
  /** The objects whose size has been counted. Snapshots share objects, and each must count only once. */
  private readonly counted = new WeakSet<object>();
  /** A world as the history last left it. A game of the user's own has none, because its verifier finds changes. */
  private known: Snapshot | undefined;
  /** A snapshot whose storage is reused. */
  private scratch: Snapshot | undefined;

  constructor(game: LiveGame) {
    this.version = versionOf(game);
    this.tick = game.tick;
    this.addKeyframe(true);
    this.rememberWorld();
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

  /** Plays and records a new tick. The history must be at its last tick. */
  record(input: Input, edits: readonly Edit[]): readonly Effect[] {
    this.checkInSync();
    this.keepOutsideChange();
    const { game, newest } = this;
    const { buttons } = this.version;
    const kept = edits.length > 0 ? (frozenPlain(edits, 'argument', 'edits') as readonly Edit[]) : undefined;
    const { outcome } = game;
    try {
      return game.step(input, edits);
    } finally {
      // A hook that throws still lets the tick finish, and that tick is the most useful one to keep.
      if (game.tick > this.tick) {
        this.tick++;
        buttons.press(input);
        newest.steps.push(recordedTickOf(buttons, kept, newest.steps.at(-1)));
        if (this.isOnASecond || game.outcome !== outcome) this.addKeyframe(true);
        this.rememberWorld();
      }
    }
  }

  /** Plays the next recorded tick again. */
  repeat(): readonly Effect[] {
    try {
      return this.repeatTick();
    } finally {
      this.rememberWorld();
    }
  }

  private repeatTick(): readonly Effect[] {
    this.checkInSync();
    const { game, buttons } = this.version;
    const { tick, steps } = latestAt(this.keyframes, this.tick) as HistoryKeyframe;
    const step = steps[this.tick++ - tick];
    try {
      return game.step(buttons.inputOf(step), step.edits);
    } finally {
      // A world may have been replaced at a keyframe, as by a reload, so the keyframe is restored. A game with a
      // verifier is left alone, because it checks each repeated tick itself.
      const next = latestAt(this.keyframes, this.tick) as HistoryKeyframe;
      if (next.tick === this.tick && !game.verifier) this.goTo(next);
    }
  }

  *seek(tick: number): Coroutine<void> {
    this.addFinalKeyframe();
    const keyframe = latestAt(this.keyframes, tick) as HistoryKeyframe;
    if (this.tick < keyframe.tick || this.tick > tick || this.hasWorldChanged()) yield this.goTo(keyframe);
    this.repeatUpTo(tick);
  }

  /** Goes to a tick without trusting the present state, as after an inexact rewind. */
  *rebuild(tick: number): Coroutine<void> {
    yield this.goTo(latestAt(this.keyframes, tick) as HistoryKeyframe);
    this.repeatUpTo(tick);
  }

  /** Discards everything after the present tick. */
  forgetFuture(): void {
    this.keyframes.length = countUpTo(this.keyframes, this.tick);
    this.newest.steps.length = this.tick - this.newest.tick;
  }

  /** Continues the history in another world, which must be at the last tick. */
  switchGame(game: LiveGame): void {
    if (game.definition === this.game.definition) {
      this.version.game = game;
      this.keepOutsideChange();
    } else {
      this.version = versionOf(game);
      this.addKeyframe(true);
      this.rememberWorld();
    }
  }

  /** Drops the oldest seconds until about `bytes` are freed. The present tick is always kept. */
  dropOldest(bytes: number): void {
    const maxCount = countUpTo(this.keyframes, this.tick) - 1;
    let count = 0;
    for (let freed = 0; freed < bytes && count < maxCount; count++) freed += this.keyframes[count].bytes;
    this.keyframes.splice(0, count);
  }

  /** Makes a replay of the ticks since the last reload, up to the fight's outcome. */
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
      this.rememberWorld();
    }
  }

  private repeatIgnoringHookErrors(): void {
    try {
      this.repeatTick();
    } catch (error) {
      // A hook's error was already reported when the tick was first played.
      if (!isFoekitError(error) || error.kind !== 'hook') throw error;
    }
  }

  /** Snapshots the last tick before a seek leaves it, or before a replay is made. */
  private addFinalKeyframe(): void {
    this.checkInSync();
    this.keepOutsideChange();
    if (this.tick === this.last && this.newest.steps.length > 0) this.addKeyframe(false);
  }

  private rememberWorld(): void {
    if (this.game.editor) this.known = this.game.snapshot(this.known);
  }

  private hasWorldChanged(): boolean {
    if (!this.known) return false;
    this.scratch = this.game.snapshot(this.scratch);
    return !(this.known as SnapshotBuffer).equals(this.scratch as SnapshotBuffer);
  }

  /** No input explains a change that was made to the world after the last tick, so it needs a keyframe. */
  private keepOutsideChange(): void {
    if (this.tick !== this.last || !this.hasWorldChanged()) return;
    const { newest } = this;
    this.addKeyframe(true, (newest.tick === this.tick ? newest.beforeChange : undefined) ?? this.known);
    this.known = this.game.snapshot();
  }

  private addKeyframe(isCheckpoint: boolean, beforeChange?: Snapshot): void {
    const { tick, version, keyframes, counted } = this;
    const snapshot = version.game.snapshot();
    const previous = keyframes.at(-1);
    if (previous?.tick === tick) keyframes.pop();
    else if (previous) previous.bytes += sizeOf(previous.steps, counted);
    let bytes = KEYFRAME_BYTES + version.game.sizeOf(snapshot, counted);
    if (beforeChange) bytes += version.game.sizeOf(beforeChange, counted);
    keyframes.push({ tick, version, snapshot, beforeChange, steps: [], isCheckpoint, bytes });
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
  return { game, buttons: Buttons.of(game.definition) };
}

/** Most ticks have the same input as the tick before, and share its record to save memory. */
function recordedTickOf(
  buttons: Buttons,
  edits: RecordedTick['edits'],
  previous: RecordedTick | undefined,
): RecordedTick {
  const input = buttons.heldInput();
  if (previous && !edits && !previous.edits && isSameInput(previous, input)) return previous;
  // A spread would make each record larger than the history's estimate of its size.
  const { held, pointer, others } = input;
  return others ? { held, pointer, others, edits } : { held, pointer, edits };
}
