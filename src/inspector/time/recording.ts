import {
  actorName,
  type Edit,
  type Effect,
  type GameTraceEntry,
  type Input,
  type LiveGame,
  type LiveGameActor,
} from '../../game/internal.js';
import { History } from './history.js';
import { Lane, reportedStates } from './lane.js';
import { countUpTo, type Timed } from './ordered.js';

/** Something that happened to the whole fight. */
export interface Mark extends Timed {
  readonly type: 'tuning' | 'reload' | 'divergence' | 'error';
  readonly text: string;
}

/** An actor has entered a state, or begun a goal or a node. */
export type StateEntered = Pick<GameTraceEntry, 'actor' | 'kind' | 'name'>;

/** What a recording does with what it hears. */
interface Hearing {
  mode: 'recording' | 'repeating' | 'quiet';
}

const MARK_BYTES = 300;
/** Over its budget, a history frees this much more of it, so that it need not do so again each second. */
const SLACK = 0.05;

/** One fight: its history, a lane for each actor, and marks, all within a budget. */
export class Recording {
  readonly history: History;
  readonly lanes = new Map<number, Lane>();
  readonly marks: Mark[] = [];
  /** Hears of states and goals as they begin in play, but not in a seek. */
  onEntry: ((entry: StateEntered) => void) | undefined;
  private readonly hearing: Hearing = { mode: 'quiet' };
  private readonly overheard = new WeakMap<object, Lane>();
  private readonly stopListening = new WeakMap<LiveGame, () => void>();

  constructor(
    game: LiveGame,
    private readonly budget: number,
  ) {
    this.history = new History(game);
    this.meet(game);
  }

  record(input: Input, edits: readonly Edit[]): readonly Effect[] {
    const { game } = this.history;
    const { tick } = game;
    for (const actor of game.actors) this.overhear(game, actor);
    try {
      return this.while('recording', () => this.history.record(input, edits));
    } catch (error) {
      if (game.tick > tick) this.mark('error', (error as Error).message);
      throw error;
    } finally {
      const tuned = edits.flatMap((edit) => (game.tick > tick && 'set' in edit ? Object.entries(edit.set) : []));
      if (tuned.length > 0)
        this.mark('tuning', tuned.map(([name, value]) => `${name} = ${JSON.stringify(value)}`).join(', '));
      if (this.history.isOnASecond) this.keepToBudget();
    }
  }

  repeat(): readonly Effect[] {
    return this.while('repeating', () => this.history.repeat());
  }

  /** Forgets what comes after the present tick. */
  cut(): void {
    const { tick } = this.history.game;
    this.history.cut();
    this.marks.length = countUpTo(this.marks, tick);
    for (const lane of this.lanes.values()) {
      lane.forgetAfter(tick);
      if (lane.stretches.length === 0) this.lanes.delete(lane.id);
    }
  }

  jump(game: LiveGame): void {
    this.history.jump(game);
    this.meet(game);
  }

  mark(type: Mark['type'], text: string): void {
    this.marks.push({ tick: this.history.game.tick, type, text });
  }

  /** Leaves the present game as it was found, as its owner may go on with it. */
  close(): void {
    const { game } = this.history;
    this.stopListening.get(game)?.();
    for (const { brain } of game.actors) if (brain) brain.onInactive = undefined;
  }

  private meet(game: LiveGame): void {
    this.stopListening.set(
      game,
      game.trace((entry) => this.hear(game, entry)),
    );
    for (const lane of this.lanes.values()) if (!game.actor(lane.id)) lane.end(game.tick);
    for (const actor of game.actors) {
      if (actor.brain) this.laneOf(actor)?.show(game.tick, actor.brain.states, actor.brain.program);
      else this.laneOf(actor)?.showReport(game.tick, actor);
    }
  }

  private hear(game: LiveGame, entry: GameTraceEntry): void {
    if (this.hearing.mode === 'quiet') return;
    const { tick, actor: id, kind: _kind, x: _x, y: _y, ...detail } = entry;
    const actor = game.actor(id);
    // The trace has only part of what the game's own code reports, so `followReports` reads that from the actors.
    if (!game.editor && !actor?.brain && (detail.event === 'enter' || detail.event === 'exit')) return;
    if (detail.event === 'enter' || detail.event === 'start') this.onEntry?.(entry);
    if (this.hearing.mode !== 'recording') return;
    (actor ? this.laneOf(actor) : this.lanes.get(id))?.note(tick, detail, actor?.brain?.program);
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
      if (this.hearing.mode === 'recording') this.laneOf(actor)?.showReport(tick, actor, entered);
    }
  }

  /** A projectile with no brain has nothing to tell. */
  private laneOf(actor: LiveGameActor): Lane | undefined {
    const { id, projectile, brain } = actor;
    if (projectile && !brain) return undefined;
    const lane = this.lanes.get(id) ?? new Lane(id, '', projectile);
    lane.name = actorName(actor);
    this.lanes.set(id, lane);
    return lane;
  }

  /** A rewind can give a brain to another lane of the same id, so this is checked before each step. */
  private overhear(game: LiveGame, { id, brain }: LiveGameActor): void {
    const lane = this.lanes.get(id);
    if (!brain || !lane || this.overheard.get(brain) === lane) return;
    this.overheard.set(brain, lane);
    lane.overhear(brain, tickWhileRecording(game, this.hearing));
  }

  private while(mode: Hearing['mode'], step: () => readonly Effect[]): readonly Effect[] {
    const { editor, actors } = this.history.game;
    this.hearing.mode = mode;
    try {
      const effects = step();
      // In a world, only brains have states.
      if (!editor) this.followReports(actors);
      return effects;
    } finally {
      this.hearing.mode = 'quiet';
    }
  }

  private keepToBudget(): void {
    const { history, lanes, marks, budget } = this;
    const kept = history.bytes;
    const total = [...lanes.values()].reduce((sum, { bytes }) => sum + bytes, kept + marks.length * MARK_BYTES);
    if (total <= budget) return;
    // The lanes shrink in proportion.
    history.shorten(kept * (1 - (budget * (1 - SLACK)) / total));
    marks.splice(0, countUpTo(marks, history.first - 1));
    for (const lane of lanes.values()) {
      lane.forgetBefore(history.first);
      if (!lane.isPresent(history.first, Infinity)) lanes.delete(lane.id);
    }
  }
}

/** The brains of actors that are gone keep this function, so it must not refer to the recording and keep that in memory. */
function tickWhileRecording(game: LiveGame, hearing: Hearing): () => number | undefined {
  return () => (hearing.mode === 'recording' ? game.tick : undefined);
}
