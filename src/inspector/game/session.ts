// Runs a user's game on a timeline, and tracks who is playing, whether the game is paused, and the last error. Nothing
// here touches the page.
import type { Losses, Overrides, Settings } from '../../core/index.js';
import {
  type GameBot,
  type GameSpec,
  type Input,
  type LiveGame,
  mismatchIn,
  type StoredReplay,
} from '../../game/internal.js';
import { resolveBot } from '../../lab/internal.js';
import { RunningTimeline } from '../time/running-timeline.js';

export interface SessionSetup {
  readonly seed?: number;
  readonly set?: Settings;
  readonly bot?: string;
  /** Called before each new tick to get the controls that the player holds. */
  readonly input: (game: LiveGame) => Input;
  /** Called with each error that the session shows as its `problem`. */
  readonly onError?: (error: unknown) => void;
}

/** In a `ready` fight nobody has moved yet. A breakpoint makes a fight `stopped`, and an error makes it `failed`. */
export type SessionPhase = 'starting' | 'ready' | 'playing' | 'paused' | 'stopped' | 'failed';

const MEGABYTES = 64;
/** The fight restarts once a changed tunable has been left alone for this long, so that a slider can be dragged. */
const TUNING_DEBOUNCE_SECONDS = 0.4;

export class GameSession {
  readonly timeline: RunningTimeline;
  botName: string | undefined;
  /** The last error message. It is cleared when play resumes or the fight is replaced. */
  problem: string | undefined;
  isMuted = false;
  private bot: GameBot<LiveGame> | undefined;
  /** The tick at which something failed. */
  private failedAt: number | undefined;
  /** Whether the fight had an outcome before the present step. */
  private hadOutcome = false;
  /** How many restarts and openings of replays are under way. */
  private pendingRestarts = 0;
  /** The tunables as they were last seen, and the seconds left until the fight restarts with them. */
  private tuning: { readonly seen: Overrides; secondsLeft: number | undefined };
  /** The fight in which enemies were last reloaded. */
  private editedGame: LiveGame | undefined;
  private mutedGame: LiveGame | undefined;
  /** Whether the last frame could not be drawn, because the timeline was busy. */
  private needsDraw = false;

  private constructor(
    game: LiveGame,
    private readonly setup: SessionSetup,
  ) {
    this.timeline = new RunningTimeline(game, {
      input: (running) => this.nextInput(running),
      onStep: () => this.afterStep(),
      onError: (error) => this.fail(error),
      megabytes: MEGABYTES,
    });
    this.botName = setup.bot;
    this.timeline.paused = setup.bot === undefined;
    this.tuning = { seen: this.timeline.overrides, secondsLeft: undefined };
  }

  static async start(definition: GameSpec, setup: SessionSetup): Promise<GameSession> {
    if (setup.bot !== undefined) resolveBot(setup.bot, definition);
    return new GameSession(await definition.start({ seed: setup.seed, set: setup.set }), setup);
  }

  get game(): LiveGame {
    return this.timeline.world;
  }

  get phase(): SessionPhase {
    const { paused, isClosed, stoppedBy, tick, last } = this.timeline;
    if (this.pendingRestarts > 0) return 'starting';
    if (isClosed || (paused && this.failedAt === tick)) return 'failed';
    if (!paused) return 'playing';
    if (stoppedBy) return 'stopped';
    return last === 0 ? 'ready' : 'paused';
  }

  /** Messages that say what the tools cannot do in this game, and where an opened replay differs from its recording. */
  get notes(): readonly string[] {
    return [...this.timeline.notes, ...(this.game.verifier?.notes ?? [])];
  }

  /** Plays the ticks that are due after a frame of this length, and draws the game. */
  frame(seconds: number): void {
    const { timeline } = this;
    if (!timeline.paused) this.problem = this.failedAt = undefined;
    this.restartIfTuned(seconds);
    this.restartIfEdited();
    this.attempt(() => {
      this.applyMute();
      if (timeline.isReady) this.hadOutcome = this.game.outcome !== undefined;
      // Skip advancing until the game has been drawn. Otherwise a bot that waits on every frame would prevent all
      // drawing.
      if (!this.needsDraw) timeline.advance(seconds);
      this.needsDraw = !timeline.isReady;
      if (timeline.isReady) this.game.draw?.();
    });
  }

  /**
   * Resumes because the player pressed a control. Players press controls all the time, so this does not resume from a
   * breakpoint.
   */
  playOn(): void {
    const { phase, timeline } = this;
    if (this.botName || this.game.outcome || phase === 'starting' || phase === 'failed' || phase === 'stopped') return;
    if (timeline.tick < timeline.last) timeline.takeOver();
    timeline.paused = false;
  }

  /** Lets a bot play on from the present tick. Without a name, the player takes over and the game waits for a move. */
  handOver(botName: string | undefined): void {
    this.botName = botName;
    this.bot = undefined;
    this.timeline.paused = botName === undefined || this.game.outcome !== undefined;
    if (!this.timeline.paused) this.timeline.takeOver();
  }

  /** Pauses, and moves one tick back or forward. */
  stepOneTick(direction: 'back' | 'forward'): void {
    const { timeline } = this;
    timeline.paused = true;
    this.attempt(() => (direction === 'forward' ? timeline.step() : timeline.seek(timeline.tick - 1)));
  }

  /** Starts the fight again, with the tuning that the sliders show. */
  restart(seed = this.game.seed): Promise<void> {
    return this.replace('The fight does not start.', async () => {
      await this.timeline.startAgain(seed);
      this.timeline.paused = this.botName === undefined;
    });
  }

  /**
   * Opens a replay or its JSON text, and pauses at its first tick. A file that is not a replay of this game changes
   * nothing.
   */
  open(replay: unknown): Promise<void> {
    return this.replace('The replay does not open.', async () => {
      await this.timeline.open(replay);
      this.botName = undefined;
    });
  }

  /** Applies an edit of the game's enemies, as soon as the game is between two ticks. */
  async reloadEnemies(reload: () => Losses): Promise<void> {
    const { timeline } = this;
    while (timeline.isBusy) await timeline.settled();
    if (timeline.isClosed) reload();
    else {
      this.editedGame = this.game;
      // A bot holds snapshots of the old version.
      this.bot = this.problem = this.failedAt = undefined;
      this.attempt(() => timeline.reloadOwnGame(reload));
    }
  }

  async replay(): Promise<StoredReplay> {
    await this.timeline.settled();
    return this.timeline.replay();
  }

  /** Pauses, and shows an error. */
  fail(error: unknown, prefix?: string): void {
    this.timeline.paused = true;
    this.failedAt = this.timeline.tick;
    this.bot = undefined;
    const problem = this.describe(error, prefix);
    // The game's `draw` may throw on every frame, so the same error is reported only once.
    if (problem !== this.problem) this.setup.onError?.(error);
    this.problem = problem;
  }

  private describe(error: unknown, prefix: string | undefined): string {
    const mismatch = mismatchIn(error);
    if (mismatch && this.notes.some((note) => note.includes(mismatch.message)))
      return 'The fight has paused, because a rewind was not exact. From now on it is rewound by restarting the game.';
    const message = error instanceof Error ? error.message : String(error);
    return prefix ? `${prefix} ${message}` : message;
  }

  private attempt(work: () => void): void {
    try {
      work();
    } catch (error) {
      this.fail(error);
    }
  }

  /** Runs work that replaces the fight. If the work throws, the error message begins with `failure`. */
  private async replace(failure: string, work: () => Promise<void>): Promise<void> {
    this.pendingRestarts++;
    try {
      await work();
      this.problem = this.failedAt = this.bot = undefined;
    } catch (error) {
      this.fail(error, failure);
      this.failedAt = undefined;
    } finally {
      this.pendingRestarts--;
    }
  }

  private nextInput(game: LiveGame): Input | Promise<Input> {
    // The player's input is read even while a bot plays, so that presses do not pile up.
    const input = this.setup.input(game);
    if (this.botName === undefined) return input;
    if (game.outcome) return {};
    this.bot ??= resolveBot(this.botName, game.definition).start(game);
    return this.bot(game);
  }

  /** The fight pauses on the tick that ends it, because a game often goes to another screen soon after. */
  private afterStep(): void {
    const hasOutcome = this.game.outcome !== undefined;
    if (hasOutcome && !this.hadOutcome) this.timeline.paused = true;
    this.hadOutcome = hasOutcome;
  }

  /** A game receives its tunables only in `start`, so changing a tunable restarts the fight. */
  private restartIfTuned(seconds: number): void {
    const { timeline } = this;
    if (timeline.overrides !== this.tuning.seen)
      this.tuning = { seen: timeline.overrides, secondsLeft: TUNING_DEBOUNCE_SECONDS };
    const { tuning } = this;
    if (tuning.secondsLeft === undefined || this.pendingRestarts > 0) return;
    tuning.secondsLeft -= seconds;
    if (tuning.secondsLeft > 0) return;
    tuning.secondsLeft = undefined;
    if (timeline.isClosed || Object.keys(timeline.pendingTuning).length > 0) void this.restart();
  }

  /** A game that is rewound by replaying its inputs cannot come back to a moment after an edit, so it starts again. */
  private restartIfEdited(): void {
    if (this.editedGame !== this.game || this.game.verifier?.usesSnapshots) return;
    this.editedGame = undefined;
    void this.restart();
  }

  private applyMute(): void {
    const wanted = this.isMuted ? this.game : undefined;
    if (wanted === this.mutedGame || !this.timeline.isReady) return;
    this.mutedGame?.mute?.(false);
    wanted?.mute?.(true);
    this.mutedGame = wanted;
  }
}
