import {
  type Clock,
  development,
  fixedClock,
  inArgument,
  type Losses,
  latestVersion,
  type Overrides,
  type Settings,
} from '../../core/index.js';
import {
  type Coroutine,
  changedTunables,
  type Edit,
  type Editor,
  type Effect,
  type FightSetup,
  type GameSpec,
  type Input,
  isGame,
  type LiveGame,
  type Migration,
  migrateTuning,
  mismatchIn,
  type StoredReplay,
  type TunedGame,
  withTuning,
} from '../../game/internal.js';
import { checkedFile, openRecording } from './open-file.js';
import { FightRecording, type StateEntered } from './recording.js';
import { WorkQueue } from './work-queue.js';

/** A longer frame counts as this long, so that a stall slows the game down and does not make it skip ahead. */
const MAX_FRAME_SECONDS = 0.1;
const SPEED_RANGE = { min: 0.01, max: 16 } as const;

/** The public `TimelineOptions`, for any game. */
export interface RunningOptions {
  /** A bot returns a promise when looking ahead has made it restart the game. */
  readonly input: (game: LiveGame) => Input | Promise<Input>;
  readonly onStep: (effects: readonly Effect[]) => void;
  readonly onError: (error: unknown) => void;
  readonly megabytes: number;
}

/** Identifies the breakpoint on one state of one kind of actor. */
export function breakpointKey(kind: string, state: string): string {
  return JSON.stringify([kind, state]);
}

/**
 * Steps a fight of any game, and records its history. The public `Timeline` describes the members. In a world, every
 * method takes effect at once. A user's own game may have to restart first, and the timeline is busy until the restart
 * is over.
 */
export class RunningTimeline {
  paused = false;
  notes: readonly string[] = [];
  recording!: FightRecording;
  /**
   * The newest version and tuning of the game. A world uses them from its next new tick, and a user's game from its
   * next start.
   */
  wanted!: TunedGame;
  /** Each breakpoint is stored as its `breakpointKey`. */
  readonly breakpoints = new Set<string>();
  /** The entry that hit a breakpoint on the present tick. */
  stoppedBy: StateEntered | undefined;
  /** Whether the game has been closed, and no other game has started yet. */
  isClosed = false;
  private clock!: Clock;
  private currentSpeed = 1;
  private startOptions: FightSetup = {};
  private cachedOverrides: { readonly wanted: TunedGame; readonly set: Overrides } | undefined;
  /** Counts the requests for a new history, so that a file that opens slowly cannot replace a later request. */
  private requests = 0;
  private readonly queue = new WorkQueue((error) => this.fail(error));
  /** The latest seek, until it has finished. */
  private seeking: { tick: number; work?: Coroutine<void> } | undefined;

  constructor(
    game: LiveGame,
    private readonly options: RunningOptions,
  ) {
    this.useRecording(new FightRecording(game, this.budget));
    this.startOptions = game.editor?.startOptions ?? {};
    if (game.editor) development()?.follow(this, () => this.followEdit());
  }

  /** The running game, under the name that the public `Timeline` has for it. */
  get world(): LiveGame {
    return this.recording.history.game;
  }

  /** The present tick, or the one that a seek is on its way to. */
  get tick(): number {
    return this.seeking?.tick ?? this.recording.history.tick;
  }

  get first(): number {
    return this.recording.history.first;
  }

  get last(): number {
    return this.recording.history.last;
  }

  /**
   * Whether the game can be read and drawn. It cannot while it is closed or restarting, or while a bot is looking
   * ahead.
   */
  get isReady(): boolean {
    return !this.queue.isBusy && !this.isClosed;
  }

  get isBusy(): boolean {
    return this.queue.isBusy;
  }

  get speed(): number {
    return this.currentSpeed;
  }

  set speed(speed: number) {
    this.currentSpeed = inArgument.number(speed, 'timeline › speed', SPEED_RANGE);
  }

  get blend(): number {
    return this.paused ? 1 : this.clock.blend;
  }

  get overrides(): Overrides {
    const { wanted } = this;
    if (this.cachedOverrides?.wanted !== wanted)
      this.cachedOverrides = { wanted, set: Object.freeze(changedTunables(wanted)) };
    return this.cachedOverrides.set;
  }

  /** The wanted values that the running game does not have yet. */
  get pendingTuning(): Overrides {
    const { wanted, world } = this;
    return wanted.overrides === world.overrides ? {} : changedTunables(wanted, world.overrides);
  }

  advance(seconds: number): void {
    const frame = Math.min(inArgument.number(seconds, 'timeline › advance', { min: 0 }), MAX_FRAME_SECONDS);
    if (this.paused || !this.isReady) return;
    for (let due = this.clock.advance(frame * this.currentSpeed); due > 0 && !this.paused && this.isReady; due--)
      this.step();
  }

  step(edits: readonly Edit[] = []): void {
    inArgument.list(edits, 'timeline › edits');
    this.queue.add(this.stepTask(edits));
  }

  seek(tick: number): void {
    const nearest = this.clampTick(Math.round(inArgument.number(tick, 'timeline › seek')));
    // Of the seeks that pile up while the slider is dragged, only the last is made.
    if (this.seeking?.work && this.seeking.work === this.queue.latest) this.seeking.tick = nearest;
    else {
      this.seeking = { tick: nearest };
      this.seeking.work = this.seekTask(this.seeking);
      this.queue.add(this.seeking.work);
    }
  }

  takeOver(): void {
    this.queue.add(this.takeOverTask());
  }

  tune(set: Settings): void {
    const wanted = withTuning(this.wanted, set);
    this.world.editor?.checkTuning(wanted.definition, wanted.overrides);
    this.wanted = wanted;
  }

  restart(world: unknown): void {
    const checked = checkedWorld(world);
    this.requests++;
    this.useRecording(new FightRecording(checked, this.budget));
    this.startOptions = this.editor.startOptions;
  }

  /** Starts a game of the user's own again, with the wanted tuning. */
  startAgain(seed: number): Promise<void> {
    return this.afterClosing(async () => {
      const { definition, overrides } = this.wanted;
      const game = await definition.start({ seed, set: overrides });
      // A slider may have moved while the game was starting.
      const { wanted } = this;
      this.useRecording(new FightRecording(game, this.budget));
      this.wanted = wanted;
    });
  }

  async reload(scene: unknown, options: FightSetup = {}): Promise<void> {
    const definition = checkedScene(scene, 'timeline › reload');
    inArgument.record(options, 'timeline › reload', ['level', 'spawn']);
    await this.editor.prepare(definition);
    const rename = (name: string): string => this.editor.tunableNameIn(definition, name);
    const { set, losses } = migrateTuning(this.wanted, definition, rename);
    const migration = this.migrationTo(definition, set, options);
    this.startOptions = options;
    if (!migration) {
      if (this.wanted.definition !== definition) this.wanted = withTuning(this.world, set);
      return;
    }
    // The user may save the file at any time. In the past the reload waits, so that the rest of a replay is not
    // discarded.
    const isNow = this.world.tick === this.last;
    if (isNow) this.branchFromPresent(migration);
    else this.setWanted(migration.game);
    this.notes = [...(isNow ? migration.losses : []), ...losses];
  }

  /**
   * Applies an edit of the enemies in a game of the user's own. The fight goes on, but its history begins again, because
   * the game would now play the recorded inputs differently. The timeline must not be busy.
   */
  reloadOwnGame(reload: () => Losses): void {
    const { wanted } = this;
    const losses = this.world.applyEdit?.(reload) ?? [];
    this.useRecording(new FightRecording(this.world, this.budget));
    this.wanted = wanted;
    this.notes = [`The enemies were reloaded at tick ${this.first}, so the history begins there.`, ...losses];
    this.recording.addMarker('reload', this.notes.join(' '));
  }

  async open(file: unknown, scene?: unknown): Promise<void> {
    const request = ++this.requests;
    const definition = scene === undefined ? this.wanted.definition : checkedScene(scene, 'timeline › open');
    const checked = checkedFile(definition, file);
    const load = async (): Promise<void> => {
      const { recording, notes } = await openRecording(definition, checked, this.budget);
      if (request !== this.requests && !this.isClosed) return;
      this.useRecording(recording);
      this.paused = true;
      this.seek(this.first);
      this.notes = notes;
    };
    await (this.world.close ? this.afterClosing(load) : load());
  }

  replay(): StoredReplay {
    return this.recording.history.replay();
  }

  /** Resolves once the timeline is no longer busy. */
  settled(): Promise<void> {
    return this.queue.settled();
  }

  /** Closes a user's game for good, as soon as the timeline is not busy. */
  close(): Promise<void> {
    return this.afterClosing(async () => {});
  }

  private get budget(): number {
    return this.options.megabytes * 1024 * 1024;
  }

  /** The world's editor. Edits and reloads are only ever given to the timeline of a world. */
  private get editor(): Editor {
    return this.world.editor as Editor;
  }

  private async followEdit(): Promise<Losses> {
    const { definition } = this.wanted;
    if (latestVersion(definition) === definition) return [];
    await this.reload(latestVersion(definition), this.startOptions);
    return this.notes;
  }

  private clampTick(tick: number): number {
    return Math.min(Math.max(tick, this.first), this.last);
  }

  private setWanted({ definition, overrides }: TunedGame): void {
    this.wanted = { definition, overrides };
  }

  private fail(error: unknown): void {
    this.paused = true;
    this.options.onError(error);
  }

  private useRecording(recording: FightRecording): void {
    this.recording?.close();
    this.recording = recording;
    this.isClosed = false;
    // The timeline reloads its world itself, because the past must stay as the old version played it.
    development()?.unfollow(this.world);
    this.setWanted(this.world);
    this.notes = [];
    this.stoppedBy = undefined;
    const rate = this.world.definition.ticksPerSecond;
    this.clock ??= fixedClock({ rate, longestFrame: MAX_FRAME_SECONDS * SPEED_RANGE.max });
    recording.onEntry = (entry) => {
      if (!this.breakpoints.has(breakpointKey(entry.kind, entry.name))) return;
      this.paused = true;
      this.stoppedBy ??= entry;
    };
  }

  /**
   * Closes the game and then calls `start`, because two copies of a user's game would share its singletons and its
   * page.
   */
  private async afterClosing(start: () => Promise<void>): Promise<void> {
    let started: Promise<void> | undefined;
    const closeAndStart = async (): Promise<void> => {
      this.isClosed = true;
      this.world.close?.();
      await start();
    };
    function* work(): Coroutine<void> {
      started = closeAndStart();
      // The error goes to the caller, below.
      yield started.catch(() => {});
    }
    this.queue.add(work());
    await this.settled();
    await started;
  }

  private *stepTask(edits: readonly Edit[]): Coroutine<void> {
    if (this.isClosed) return;
    const { tick } = this.recording.history;
    const isNew = edits.length > 0 || this.world.tick === this.last;
    this.stoppedBy = undefined;
    const migration = isNew ? this.migrationTo(this.wanted.definition, this.overrides) : undefined;
    // An invalid edit must throw before the recorded future is discarded.
    if (edits.length > 0) (migration?.game.editor ?? this.editor).checkEdits(edits);
    if (isNew) this.branchFromPresent(migration);
    try {
      this.options.onStep(isNew ? yield* this.playNewTick(edits) : this.recording.repeat());
    } catch (error) {
      if (mismatchIn(error)) yield* this.recover(error, tick, isNew);
      else this.fail(error);
    }
  }

  private *seekTask(seeking: { readonly tick: number }): Coroutine<void> {
    const tick = this.clampTick(seeking.tick);
    this.stoppedBy = undefined;
    try {
      if (!this.isClosed) yield* this.recording.history.seek(tick);
    } catch (error) {
      if (!mismatchIn(error)) throw error;
      yield* this.recover(error, tick, false);
    } finally {
      if (this.seeking === seeking) this.seeking = undefined;
    }
  }

  // biome-ignore lint/correctness/useYield: It has to wait its turn in the queue, but never waits once it has begun.
  private *takeOverTask(): Coroutine<void> {
    this.branchFromPresent(this.migrationTo(this.wanted.definition, this.overrides));
  }

  /**
   * Brings a game back to a tick after the game has played differently from its recording. From then on the game
   * rewinds by restarting and replaying. If even that differs, the history is wrong, and a new history begins at the
   * game's present state.
   */
  private *recover(mismatch: unknown, tick: number, isLast: boolean): Coroutine<void> {
    try {
      yield* this.recording.history.rebuild(tick);
      if (isLast) this.recording.forgetFuture();
    } catch (error) {
      if (!mismatchIn(error)) throw error;
      this.useRecording(new FightRecording(this.world, this.budget));
      this.notes = [`The fight cannot be played again as it was, so its history now begins at tick ${this.first}.`];
    }
    this.fail(mismatch);
  }

  private *playNewTick(edits: readonly Edit[]): Coroutine<readonly Effect[]> {
    const { world } = this;
    const set = world.editor ? this.pendingTuning : {};
    let input = this.options.input(world);
    if (input instanceof Promise)
      yield input.then((answer) => {
        input = answer;
      });
    try {
      return this.recording.record(input as Input, Object.keys(set).length > 0 ? [{ set }, ...edits] : edits);
    } finally {
      if (world.editor && this.wanted.overrides !== world.overrides) this.setWanted(world);
    }
  }

  /**
   * Migrates the present tick to another version, or returns undefined for the running version. The timeline is not
   * changed, so it is safe for this to throw.
   */
  private migrationTo(definition: GameSpec, set: Overrides, options = this.startOptions): Migration | undefined {
    return definition === this.world.definition ? undefined : this.editor.migrate(definition, set, options);
  }

  /** Discards the recorded future, and switches to the migrated world if there is one. */
  private branchFromPresent(migration: Migration | undefined): void {
    if (this.world.tick < this.last) this.recording.forgetFuture();
    if (!migration) return;
    const { game, isFresh, losses } = migration;
    (game.editor as Editor).startOptions = this.startOptions;
    if (isFresh) this.restart(game);
    else this.recording.switchGame(game);
    this.setWanted(game);
    this.notes = losses;
    this.recording.addMarker('reload', ['The scene was reloaded.', ...losses].join(' '));
  }
}

/** Checks a world that a user has given. */
export function checkedWorld(given: unknown): LiveGame {
  const game = given as LiveGame | undefined;
  if (game?.editor) return game;
  const hint = game?.verifier || (isGame(given) && !given.catalog) ? ' (for a game of your own, use inspectGame)' : '';
  return inArgument.wrong(given, 'timeline', `a world, as a scene's start() resolves to${hint}`);
}

function checkedScene(given: unknown, place: string): GameSpec {
  return isGame(given) && given.catalog ? given : inArgument.wrong(given, place, 'a scene');
}
