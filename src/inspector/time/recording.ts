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
import { countUpTo, type Timed } from './by-tick.js';
import { History } from './history.js';

/** Something that happened to the whole fight. */
export interface TimelineMarker extends Timed {
  readonly type: 'tuning' | 'reload' | 'divergence' | 'error';
  readonly text: string;
}

/** An actor has entered a state, or begun a goal or a node. */
export type StateEntered = Pick<GameTraceEntry, 'actor' | 'kind' | 'name'>;

/** What a recording does with what it hears. */
interface StepStatus {
  mode: 'recording' | 'repeating' | 'quiet';
}

const MARKER_BYTES = 300;
/** Over its budget, a history frees this much more of it, so that it need not do so again each second. */
const BUDGET_HEADROOM = 0.05;

/** One fight: its history, a lane for each actor, and marks, all within a budget. */
export class FightRecording {
  readonly history: History;
  readonly tracks = new Map<number, ActorTrack>();
  readonly markers: TimelineMarker[] = [];
  /** Hears of states and goals as they begin in play, but not in a seek. */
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

  /** Forgets what comes after the present tick. */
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

  /** Leaves the present game as it was found, as its owner may go on with it. */
  close(): void {
    const { game } = this.history;
    this.stopListening.get(game)?.();
    for (const { brain } of game.actors) if (brain) brain.onInactive = undefined;
  }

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
    // The trace has only part of what the game's own code reports, so `followReports` reads that from the actors.
    if (!game.editor && !actor?.brain && (detail.event === 'enter' || detail.event === 'exit')) return;
    if (detail.event === 'enter' || detail.event === 'start') this.onEntry?.(entry);
    if (this.status.mode !== 'recording') return;
    (actor ? this.trackOf(actor) : this.tracks.get(id))?.addTraceEntry(tick, detail, actor?.brain?.program);
  }

  /** Follows the actors that the game's own code drives, by comparing each with how it was before the step. */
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

  /** A projectile with no brain has nothing to tell. */
  private trackOf(actor: LiveGameActor): ActorTrack | undefined {
    const { id, projectile, brain } = actor;
    if (projectile && !brain) return undefined;
    const track = this.tracks.get(id) ?? new ActorTrack(id, '', projectile);
    track.name = actorName(actor);
    this.tracks.set(id, track);
    return track;
  }

  /** A rewind can give a brain to another lane of the same id, so this is checked before each step. */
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
    // The lanes shrink in proportion.
    history.dropOldest(kept * (1 - (budget * (1 - BUDGET_HEADROOM)) / total));
    markers.splice(0, countUpTo(markers, history.first - 1));
    for (const track of tracks.values()) {
      track.forgetBefore(history.first);
      if (!track.isPresent(history.first, Infinity)) tracks.delete(track.id);
    }
  }
}

/** The brains of actors that are gone keep this function, so it must not refer to the recording and keep that in memory. */
function tickWhileRecording(game: LiveGame, status: StepStatus): () => number | undefined {
  return () => (status.mode === 'recording' ? game.tick : undefined);
}
