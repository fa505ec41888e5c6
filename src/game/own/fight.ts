// One fight in a user's game. It can go back to any moment, by a snapshot or by restarting the game and replaying.

import type { Snapshot } from '../../brain/index.js';
import type { RunningBrain } from '../../brain/internal.js';
import { inArgument, type Losses, type Overrides, type RandomStream, refuse } from '../../core/index.js';
import type { Level, Point } from '../../level/index.js';
import { Buttons } from '../buttons.js';
import type { RunningOwnGame } from '../config.js';
import { type Coroutine, runCoroutine } from '../coroutine.js';
import type { Effect, GameListener, GameReplay, Input, Outcome, Perspective } from '../game.js';
import type { Edit, GameSpec, Keyframe, LiveGame, LiveGameActor, Lookahead, Mismatch, Verifier } from '../tools.js';
import { mismatchError } from '../tools.js';
import { type CheckedConfig, type CopySetup, type GameCopy, type SavedCopy, startCopy } from './copy.js';
import { type BrainEvent, effectsOf, type FrameHit, hitsBetween, traceOf } from './events.js';
import { type FrameActor, firstDifference, type GameFrame, withKeysOf } from './frame.js';
import {
  type Adjustment,
  type FightChange,
  hashText,
  haveSameHash,
  isSameChange,
  type Moment,
  momentAfter,
  pathTo,
} from './history.js';
import { saveReplay } from './replay.js';
import { describeMismatch, playAgain } from './verification.js';

/** A game from `defineGame`, as its fights see it. */
export interface OwnGameSpec extends GameSpec, CheckedConfig {}

export interface OwnFightSetup extends CopySetup {
  /** Why snapshots cannot be trusted, if they cannot. The fight then rewinds by restarting and replaying. */
  readonly inexact?: Mismatch;
  /** What else the tools cannot do in this game. */
  readonly notes?: readonly string[];
}

/** A snapshot of a fight. */
class FightSnapshot {
  constructor(
    readonly fight: OwnFight,
    readonly moment: Moment,
    readonly frame: GameFrame,
    readonly saved: SavedCopy | undefined,
  ) {}
}

const NO_INPUT: Input = Object.freeze({});
const NO_EFFECTS: readonly Effect[] = Object.freeze([]);
/** The cost of a search in a small game, as a multiple of its cost in a scene. */
const MIN_SEARCH_COST = 5;
/** The cost rises by 1 for each this many objects in a snapshot. */
const OBJECTS_PER_COST_UNIT = 40;
const REPLAY_SEARCH_COST = 100;
const SLOW_REWIND_NOTE = 'The game was rewound by restarting it and replaying, which is exact but slow';
const NO_FOE_NOTE =
  'No living actor of the team "foe" appeared, so the fight could not be won. Give the enemies team: "foe", or give the game an "outcome".';

export async function startFight(
  definition: OwnGameSpec,
  setup: OwnFightSetup,
  trace?: GameListener,
): Promise<OwnFight> {
  const copy = await startCopy(definition, setup);
  try {
    const fight = new OwnFight(definition, setup, copy);
    if (trace) fight.traceFromStart(trace);
    return fight;
  } catch (error) {
    copy.stop();
    throw error;
  }
}

export class OwnFight implements LiveGame, RunningOwnGame, Verifier {
  readonly verifier: Verifier = this;
  readonly setHealth: LiveGame['setHealth'];
  readonly place: LiveGame['place'];
  /** The first difference that has been found between two runs. */
  mismatch: Mismatch | undefined;
  moment: Moment;
  private frame: GameFrame;
  private readonly buttons: Buttons;
  private listeners: readonly GameListener[] = [];
  private readonly tracedBrains = new Map<RunningBrain, () => void>();
  private brainEvents: BrainEvent[] = [];
  /** How many tools are looking ahead. While any is, listeners are not called and the game is muted. */
  private lookaheadCount = 0;
  private muteCount = 0;
  /** Whether a snapshot has ever been written back. If so, a difference may be the fault of a snapshot. */
  private hasRestored = false;
  private reliedOn: Moment[] = [];
  private isClosed = false;
  private wasEdited = false;

  constructor(
    readonly definition: OwnGameSpec,
    private readonly setup: OwnFightSetup,
    public copy: GameCopy,
  ) {
    this.buttons = new Buttons(definition.controls, definition.name);
    this.frame = copy.frameOf(copy.listActors(), undefined);
    this.moment = momentAfter(undefined, undefined, this.frame, definition.ticksPerSecond);
    copy.keepStart();
    const indexOf = (id: number): number => this.actors.findIndex((actor) => actor.id === id);
    this.setHealth = copy.instance.setHealth && ((id, health) => this.adjust({ actor: indexOf(id), health }));
    this.place = copy.instance.place && ((id, { x, y }) => this.adjust({ actor: indexOf(id), at: { x, y } }));
  }

  get seed(): number {
    return this.setup.seed;
  }

  get overrides(): Overrides {
    return this.setup.overrides;
  }

  get perspective(): Perspective {
    return this.definition.perspective;
  }

  get tick(): number {
    return this.moment.tick;
  }

  get outcome(): Outcome | undefined {
    return this.frame.outcome;
  }

  get hero(): FrameActor {
    return this.frame.hero;
  }

  get actors(): readonly FrameActor[] {
    return this.frame.actors;
  }

  get level(): Level | undefined {
    return this.copy.level();
  }

  get usesSnapshots(): boolean {
    return !this.setup.inexact && !this.mismatch;
  }

  get hasOwnGenerator(): boolean {
    return this.copy.instance.reseed !== undefined;
  }

  get notes(): readonly string[] {
    const { inexact = this.mismatch, notes: found = [] } = this.setup;
    const notes = this.frame.hasHadFoe || this.copy.instance.outcome ? found : [...found, NO_FOE_NOTE];
    if (inexact?.after !== 'rewind') return notes;
    return [`${SLOW_REWIND_NOTE}, because ${inexact.message}`, ...notes];
  }

  get searchCost(): number {
    return this.usesSnapshots ? MIN_SEARCH_COST + this.copy.objectCount / OBJECTS_PER_COST_UNIT : REPLAY_SEARCH_COST;
  }

  actor(id: number): FrameActor | undefined {
    return this.actors.find((actor) => actor.id === id);
  }

  healthOf({ id }: LiveGameActor): number {
    return this.actor(id)?.health ?? 0;
  }

  waypoint(): Point | undefined {
    return this.copy.waypoint();
  }

  hash(): string {
    return hashText(this.moment);
  }

  step(input: Input = NO_INPUT, edits?: readonly Edit[]): readonly Effect[] {
    const { name } = this.definition;
    if (edits?.length) refuse('argument', name, 'only a scene takes edits. Start a new fight to change a tunable.');
    this.buttons.press(input);
    const before = this.frame;
    this.brainEvents = [];
    this.advance({ held: this.buttons.held, pointer: this.buttons.pointer });
    const hits = hitsBetween(before, this.frame, this.copy.hits(), this.definition);
    if (this.listeners.length > 0 && this.lookaheadCount === 0) this.emitTrace(this.listeners, before, hits);
    return hits.length > 0 ? effectsOf(hits) : NO_EFFECTS;
  }

  reseed(random: RandomStream, { redrawsWaits = false } = {}): void {
    this.adjust({ reseed: random.branch(), ...(redrawsWaits && { redrawsWaits }) });
  }

  adjust(adjustment: Adjustment): void {
    const before = this.frame;
    this.advance(adjustment);
    // No time has passed, so each actor still has the speed that it had.
    const actors = this.actors.map((actor) => {
      const { vx, vy, onFloor } = before.actors.find(({ id }) => id === actor.id) ?? actor;
      return { ...actor, vx, vy, onFloor };
    });
    this.frame = { ...this.frame, actors, hero: actors[this.actors.indexOf(this.hero)] ?? this.hero };
  }

  applyEdit(reload: () => Losses): Losses {
    this.checkOpen();
    this.wasEdited = true;
    const losses = this.copy.environment.run(reload);
    this.adjust({ isEdit: true });
    this.traceBrains();
    return losses;
  }

  trace(listener: GameListener): () => void {
    this.listeners = [...this.listeners, inArgument.callback(listener, `${this.definition.name} › trace`)];
    this.traceBrains();
    return () => {
      this.listeners = this.listeners.filter((each) => each !== listener);
      this.traceBrains();
    };
  }

  /** Adds a listener, and first sends it a spawn entry for each actor that is already there. */
  traceFromStart(listener: GameListener): void {
    this.trace(listener);
    this.emitTrace([listener], undefined, []);
  }

  snapshot(): Snapshot {
    this.checkOpen();
    const saved = this.usesSnapshots ? this.copy.save(this.frame) : undefined;
    return new FightSnapshot(this, this.moment, this.frame, saved) as unknown as Snapshot;
  }

  rewind(snapshot: Snapshot): void | Promise<void> {
    this.checkOpen();
    const target = snapshot as unknown as FightSnapshot;
    if (target?.fight !== this) refuse('argument', this.definition.name, 'rewind needs a snapshot of the same fight.');
    if (this.usesSnapshots && target.saved?.copy === this.copy) return this.restore(target, target.saved);
    return runCoroutine(this.muted(this.replayQuickly(target)));
  }

  lookahead(): Lookahead {
    let present: FightSnapshot;
    return {
      game: this,
      enter: () => {
        present = new FightSnapshot(this, this.moment, this.frame, undefined);
        this.lookaheadCount++;
        this.mute(true);
      },
      leave: (since) => runCoroutine(this.returnToPresent(since, present)),
    };
  }

  stateKey(context: number): number | undefined {
    const hasher = this.usesSnapshots ? this.copy.keyOf(this.copy.save(this.frame))?.add(context) : undefined;
    return hasher && (hasher.high >>> 0) * 0x20_0000 + (hasher.low >>> 11);
  }

  record(): ReturnType<LiveGame['record']> {
    const begins = this.tick;
    return { step: (input, edits) => this.step(input, edits), replay: () => this.replay(begins) };
  }

  replay(begins = 0): GameReplay {
    this.checkNotEdited();
    return saveReplay(this.definition, this.setup, { ...this.moment, frame: this.frame }, begins);
  }

  replayOf(keyframes: readonly Keyframe[]): GameReplay {
    this.checkNotEdited();
    const snapshots = keyframes.map(({ snapshot }) => snapshot as unknown as FightSnapshot);
    const { moment, frame } = snapshots.find((each) => each.frame.outcome) ?? snapshots[snapshots.length - 1];
    return saveReplay(this.definition, this.setup, { ...moment, frame }, snapshots[0].moment.tick);
  }

  sizeOf(snapshot: Snapshot, counted: WeakSet<object>): number {
    const { saved } = snapshot as unknown as FightSnapshot;
    return saved?.copy.sizeOf(saved, counted) ?? 0;
  }

  draw(): void {
    this.copy.draw();
  }

  pointAt(clientX: number, clientY: number): Point | undefined {
    return this.copy.pointAt(clientX, clientY);
  }

  mute(isMuted: boolean): void {
    this.muteCount += isMuted ? 1 : -1;
    if (this.muteCount === (isMuted ? 1 : 0)) this.copy.mute(isMuted);
  }

  close(): void {
    this.isClosed = true;
    this.copy.stop();
  }

  relyOnPresent(): void {
    this.reliedOn.push(this.moment);
  }

  async confirm(): Promise<void> {
    if (this.mismatch) throw mismatchError(this.definition.name, this.mismatch);
    for (const moment of [...this.reliedOn.splice(0), this.moment])
      await runCoroutine(this.muted(this.replayExactly(moment)));
  }

  async findMismatch(): Promise<Mismatch | undefined> {
    if (!this.usesSnapshots) return this.setup.inexact ?? this.mismatch;
    this.hasRestored = false;
    this.lookaheadCount++;
    this.mute(true);
    try {
      await playAgain(this);
    } catch (error) {
      if (!this.mismatch) throw error;
    }
    return this.mismatch;
  }

  startWithoutSnapshots(trace: GameListener | undefined): Promise<LiveGame> | undefined {
    if (this.mismatch?.after !== 'rewind' || this.setup.inexact) return undefined;
    return startFight(this.definition, { ...this.setup, inexact: this.mismatch }, trace);
  }

  /** Restarts the game, and leaves it at the start of this fight's history. */
  *restart(): Coroutine<void> {
    const [first] = pathTo(this.moment);
    yield* this.replaceCopy();
    this.frame = this.copy.frameOf(this.copy.listActors(), undefined);
    this.moment = first;
    if (!haveSameHash(first, momentAfter(undefined, undefined, this.frame, this.definition.ticksPerSecond)))
      this.throwMismatch(0, first.frame, this.frame, 'restart');
  }

  /** Makes the change that leads to a child of the present moment again, and throws if it leads elsewhere. */
  redo(child: Moment): void {
    this.moment.next = child;
    try {
      this.advance(child.change as FightChange);
    } catch (error) {
      if (!(child.hasFailed && haveSameHash(this.moment, child))) throw error;
    }
  }

  /** Makes a change. If the same change was made at this moment before, the result must be the same too. */
  private advance(change: FightChange): void {
    this.checkOpen();
    const { copy, moment: parent } = this;
    let frame: GameFrame | undefined;
    let failure: unknown;
    copy.tick = parent.tick;
    try {
      frame = copy.environment.run(() => {
        copy.apply(change);
        return copy.frameOf(copy.listActors(), this.frame);
      });
    } catch (error) {
      failure = error;
    }
    const made = momentAfter(parent, change, frame, this.definition.ticksPerSecond);
    made.isAfterRestore = this.hasRestored;
    const { next } = parent;
    const isComparable =
      next && isSameChange(next.change as FightChange, change) && !(this.mismatch && next.isAfterRestore);
    const earlier = isComparable ? next : undefined;
    this.frame = frame ?? this.frame;
    this.moment = earlier && haveSameHash(earlier, made) ? earlier : made;
    // If a snapshot may be to blame for a difference, the earlier run stays as the reference.
    if (!(earlier && this.hasRestored && this.usesSnapshots)) parent.next = this.moment;
    if (earlier && this.moment !== earlier) this.throwMismatch(made.tick, earlier.frame, frame);
    if (!frame) throw failure;
  }

  private restore(target: FightSnapshot, saved: SavedCopy): void {
    this.hasRestored = true;
    this.copy.restore(saved);
    const found = this.arriveAt(target);
    if (found) this.throwMismatch(this.tick, target.frame, found);
  }

  /**
   * Moves to a snapshot's moment, once the game should be in that state. If the actors differ from the snapshot's, it
   * returns the frame that it found.
   */
  private arriveAt({ moment, frame }: FightSnapshot): GameFrame | undefined {
    this.moment = moment;
    this.copy.tick = moment.tick;
    const listed = this.copy.listActors();
    this.frame = withKeysOf(listed, frame);
    this.traceBrains();
    if (moment.hasFailed) return undefined;
    const found = this.copy.frameOf(listed, this.frame);
    return firstDifference(frame, found) && found;
  }

  /**
   * Ends a lookahead. It replays the last ticks in place of restoring a snapshot of the present, which also checks the
   * rewind.
   */
  private *returnToPresent(since: Snapshot, present: FightSnapshot): Coroutine<void> {
    try {
      if (!this.usesSnapshots) yield this.rewind(present as unknown as Snapshot);
      else {
        yield this.rewind(since);
        for (const moment of pathTo(present.moment, this.moment)) this.redo(moment);
        this.traceBrains();
      }
    } finally {
      this.lookaheadCount--;
      this.mute(false);
    }
  }

  private *muted(work: Coroutine<void>): Coroutine<void> {
    this.mute(true);
    try {
      yield* work;
    } finally {
      this.mute(false);
    }
  }

  private *replaceCopy(): Coroutine<void> {
    this.copy.stop();
    if (this.mismatch) this.hasRestored = false;
    const adopt = (copy: GameCopy): void => {
      this.copy = copy;
      copy.keepStart();
      if (this.muteCount > 0) copy.mute(true);
    };
    const started = startCopy(this.definition, this.setup);
    yield started instanceof Promise ? started.then(adopt) : adopt(started);
  }

  /** Restarts the game and plays up to a moment, comparing every tick. */
  private *replayExactly(end: Moment): Coroutine<void> {
    yield* this.restart();
    for (const moment of pathTo(end).slice(1)) this.redo(moment);
    this.traceBrains();
  }

  /**
   * Restarts the game and plays up to a snapshot, comparing the actors only at the end. If they differ, it replays
   * exactly to find where.
   */
  private *replayQuickly(target: FightSnapshot): Coroutine<void> {
    const path = pathTo(target.moment).slice(1);
    if (!path.some(({ hasFailed }) => hasFailed)) {
      yield* this.replaceCopy();
      const { copy } = this;
      copy.environment.run(() => {
        for (const { change } of path) copy.apply(change as FightChange);
      });
      if (!this.arriveAt(target)) return;
    }
    yield* this.replayExactly(target.moment);
  }

  private throwMismatch(
    tick: number,
    expected: GameFrame | undefined,
    found: GameFrame | undefined,
    after: Mismatch['after'] = this.hasRestored ? 'rewind' : 'restart',
  ): never {
    const mismatch = describeMismatch(after, tick, [expected, found], this.copy);
    this.mismatch ??= mismatch;
    throw mismatchError(this.definition.name, mismatch);
  }

  private emitTrace(
    listeners: readonly GameListener[],
    before: GameFrame | undefined,
    hits: readonly FrameHit[],
  ): void {
    const entries = traceOf(this.tick, before, this.frame, before ? this.brainEvents : [], hits);
    this.traceBrains();
    for (const entry of entries) for (const listener of listeners) listener(entry);
  }

  /** Listens to the brains of the present actors, for as long as anyone listens to the fight. */
  private traceBrains(): void {
    const { tracedBrains, listeners } = this;
    if (listeners.length === 0 && tracedBrains.size === 0) return;
    const wanted = new Set(listeners.length > 0 ? this.actors.map(({ brain }) => brain) : []);
    for (const [brain, stop] of tracedBrains) {
      if (wanted.has(brain)) continue;
      stop();
      tracedBrains.delete(brain);
    }
    for (const brain of wanted) {
      if (!brain || tracedBrains.has(brain)) continue;
      const stop = brain.trace(({ time: _, ...event }) => {
        const owner = this.actors.find((actor) => actor.brain === brain);
        if (owner && this.lookaheadCount === 0) this.brainEvents.push([owner.id, event]);
      });
      tracedBrains.set(brain, stop);
    }
  }

  private checkNotEdited(): void {
    const problem =
      'its enemies were edited during this fight, so the inputs would play differently. Restart the fight.';
    if (this.wasEdited) refuse('save', this.definition.name, problem);
  }

  private checkOpen(): void {
    if (this.isClosed) refuse('argument', this.definition.name, 'this fight has been closed. Start another.');
  }
}
