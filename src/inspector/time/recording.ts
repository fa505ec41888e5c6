import {
  actorName,
  type Edit,
  type Effect,
  type GameTraceEntry,
  type Input,
  type LiveGame,
  type LiveGameActor,
} from '../../game/internal.js';
import { ActorTrack, reportedStates } from './actor-track.js';
import { type AtTick, countUpTo } from './by-tick.js';
import { History } from './history.js';

/** An event of the whole fight, which is drawn as a diamond above the tracks. */
export interface TimelineMarker extends AtTick {
  readonly type: 'tuning' | 'reload' | 'divergence' | 'error';
  readonly text: string;
}

/** An actor has entered a state, or begun a goal or a node. */
export type StateEntered = Pick<GameTraceEntry, 'actor' | 'kind' | 'name'>;

/** Whether the present step is a new tick or a recorded tick. Between steps and during a seek, the mode is `quiet`. */
interface StepStatus {
  mode: 'recording' | 'repeating' | 'quiet';
}

const MARKER_BYTES = 300;
/** A recording that is over its budget frees this extra share, so that it need not trim again every second. */
const BUDGET_HEADROOM = 0.05;

/** Everything that is kept of one fight, within a memory budget: its history, a track for each actor, and markers. */
export class FightRecording {
  readonly history: History;
  readonly tracks = new Map<number, ActorTrack>();
  readonly markers: TimelineMarker[] = [];
  /** Called when a state, goal or node begins during play. It is not called during a seek. */
  onEntry: ((entry: StateEntered) => void) | undefined;
  private readonly status: StepStatus = { mode: 'quiet' };
  private readonly trackByBrain = new WeakMap<object, ActorTrack>();
  private readonly stopListening = new WeakMap<LiveGame, () => void>();

  constructor(
    game: LiveGame,
    private readonly budget: number,
  ) {
    this.history = new History(game);
    this.attach(game);
  }

  record(input: Input, edits: readonly Edit[]): readonly Effect[] {
    const { game } = this.history;
    const { tick } = game;
    for (const actor of game.actors) this.recordReasons(game, actor);
    try {
      return this.stepInMode('recording', () => this.history.record(input, edits));
    } catch (error) {
      if (game.tick > tick) this.addMarker('error', (error as Error).message);
      throw error;
    } finally {
      const tuned = edits.flatMap((edit) => (game.tick > tick && 'set' in edit ? Object.entries(edit.set) : []));
      if (tuned.length > 0)
        this.addMarker('tuning', tuned.map(([name, value]) => `${name} = ${JSON.stringify(value)}`).join(', '));
      if (this.history.isOnASecond) this.keepToBudget();
    }
  }

  repeat(): readonly Effect[] {
    return this.stepInMode('repeating', () => this.history.repeat());
  }

  /** Discards everything after the present tick. */
  forgetFuture(): void {
    const { tick } = this.history.game;
    this.history.forgetFuture();
    this.markers.length = countUpTo(this.markers, tick);
    for (const track of this.tracks.values()) {
      track.forgetAfter(tick);
      if (track.segments.length === 0) this.tracks.delete(track.id);
    }
  }

  switchGame(game: LiveGame): void {
    this.history.switchGame(game);
    this.attach(game);
  }

  addMarker(type: TimelineMarker['type'], text: string): void {
    this.markers.push({ tick: this.history.game.tick, type, text });
  }

  /** Stops listening to the game, because its owner may keep using it. */
  close(): void {
    const { game } = this.history;
    this.stopListening.get(game)?.();
    for (const { brain } of game.actors) if (brain) brain.onInactive = undefined;
  }

  /** Starts listening to a game, and brings the tracks in line with its actors. */
  private attach(game: LiveGame): void {
    this.stopListening.set(
      game,
      game.trace((entry) => this.onTraceEntry(game, entry)),
    );
    for (const track of this.tracks.values()) if (!game.actor(track.id)) track.end(game.tick);
    for (const actor of game.actors) {
      if (actor.brain) this.trackOf(actor)?.setStates(game.tick, actor.brain.states, actor.brain.program);
      else this.trackOf(actor)?.setReportedStates(game.tick, actor);
    }
  }

  private onTraceEntry(game: LiveGame, entry: GameTraceEntry): void {
    if (this.status.mode === 'quiet') return;
    const { tick, actor: id, kind: _kind, x: _x, y: _y, ...detail } = entry;
    const actor = game.actor(id);
    // The trace has only some of the states that a game's own code reports, so `followReports` reads them from the
    // actors.
    if (!game.editor && !actor?.brain && (detail.event === 'enter' || detail.event === 'exit')) return;
    if (detail.event === 'enter' || detail.event === 'start') this.onEntry?.(entry);
    if (this.status.mode !== 'recording') return;
    (actor ? this.trackOf(actor) : this.tracks.get(id))?.addTraceEntry(tick, detail, actor?.brain?.program);
  }

  /**
   * Records the states of actors that the game's own code drives, by comparing each actor with how it was before the
   * step.
   */
  private followReports(before: readonly LiveGameActor[]): void {
    const { actors, tick } = this.history.game;
    const earlier = new Map(before.map((actor) => [actor.id, actor]));
    for (const actor of actors) {
      if (actor.brain || actor.projectile) continue;
      const was = earlier.get(actor.id);
      const [old, states] = [was ? reportedStates(was) : [], reportedStates(actor)];
      if (was && String(old) === String(states)) continue;
      const entered = states.filter((name) => !old.includes(name));
      for (const name of entered) this.onEntry?.({ actor: actor.id, kind: actor.kind, name });
      if (this.status.mode === 'recording') this.trackOf(actor)?.setReportedStates(tick, actor, entered);
    }
  }

  /** Finds or makes an actor's track. A projectile with no brain has none. */
  private trackOf(actor: LiveGameActor): ActorTrack | undefined {
    const { id, projectile, brain } = actor;
    if (projectile && !brain) return undefined;
    const track = this.tracks.get(id) ?? new ActorTrack(id, '', projectile);
    track.name = actorName(actor);
    this.tracks.set(id, track);
    return track;
  }

  /**
   * Connects a brain to its actor's track. It runs before each step, because after a rewind the same id may have a new
   * track.
   */
  private recordReasons(game: LiveGame, { id, brain }: LiveGameActor): void {
    const track = this.tracks.get(id);
    if (!brain || !track || this.trackByBrain.get(brain) === track) return;
    this.trackByBrain.set(brain, track);
    track.recordReasonsOf(brain, tickWhileRecording(game, this.status));
  }

  private stepInMode(mode: StepStatus['mode'], step: () => readonly Effect[]): readonly Effect[] {
    const { editor, actors } = this.history.game;
    this.status.mode = mode;
    try {
      const effects = step();
      // In a world, only brains have states.
      if (!editor) this.followReports(actors);
      return effects;
    } finally {
      this.status.mode = 'quiet';
    }
  }

  private keepToBudget(): void {
    const { history, tracks, markers, budget } = this;
    const kept = history.bytes;
    const total = [...tracks.values()].reduce((sum, { bytes }) => sum + bytes, kept + markers.length * MARKER_BYTES);
    if (total <= budget) return;
    // The history drops only its own share of the excess, because the tracks shrink in proportion.
    history.dropOldest(kept * (1 - (budget * (1 - BUDGET_HEADROOM)) / total));
    markers.splice(0, countUpTo(markers, history.first - 1));
    for (const track of tracks.values()) {
      track.forgetBefore(history.first);
      if (!track.isPresent(history.first, Infinity)) tracks.delete(track.id);
    }
  }
}

/**
 * Removed actors' brains keep the returned function. It is made outside the class so that it does not keep the
 * recording in memory.
 */
function tickWhileRecording(game: LiveGame, status: StepStatus): () => number | undefined {
  return () => (status.mode === 'recording' ? game.tick : undefined);
}
