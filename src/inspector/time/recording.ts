import type { Edit, Effect, Input, WorldTraceEntry } from '../../world/index.js';
import { CHECKPOINT_TICKS, type LiveActor, nameOf, type Simulation } from '../../world/internal.js';
import { History } from './history.js';
import { Lane } from './lane.js';
import { countUpTo, type Timed } from './ordered.js';

/** Something that happened to the whole fight. */
export interface Mark extends Timed {
  readonly type: 'tuning' | 'reload' | 'divergence' | 'error';
  readonly text: string;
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
  onEntry: ((entry: WorldTraceEntry) => void) | undefined;
  private mode: 'recording' | 'repeating' | 'quiet' = 'quiet';
  private readonly overheard = new WeakMap<object, Lane>();
  private readonly stopListening = new WeakMap<Simulation, () => void>();

  constructor(
    world: Simulation,
    private readonly budget: number,
  ) {
    this.history = new History(world);
    this.meet(world);
  }

  record(input: Input, edits: readonly Edit[]): readonly Effect[] {
    const { world } = this.history;
    const { tick } = world;
    for (const actor of world.actors) this.overhear(actor);
    try {
      return this.while('recording', () => this.history.record(input, edits));
    } catch (error) {
      if (world.tick > tick) this.mark('error', (error as Error).message);
      throw error;
    } finally {
      const tuned = edits.flatMap((edit) => (world.tick > tick && 'set' in edit ? Object.entries(edit.set) : []));
      if (tuned.length > 0)
        this.mark('tuning', tuned.map(([name, value]) => `${name} = ${JSON.stringify(value)}`).join(', '));
      if (world.tick % CHECKPOINT_TICKS === 0) this.keepToBudget();
    }
  }

  repeat(): readonly Effect[] {
    return this.while('repeating', () => this.history.repeat());
  }

  /** Forgets what comes after the present tick. */
  cut(): void {
    const { tick } = this.history.world;
    this.history.cut();
    this.marks.length = countUpTo(this.marks, tick);
    for (const lane of this.lanes.values()) {
      lane.forgetAfter(tick);
      if (lane.stretches.length === 0) this.lanes.delete(lane.id);
    }
  }

  jump(world: Simulation): void {
    this.history.jump(world);
    this.meet(world);
  }

  mark(type: Mark['type'], text: string): void {
    this.marks.push({ tick: this.history.world.tick, type, text });
  }

  /** Leaves the present world as it was found, as its owner may go on with it. */
  close(): void {
    const { world } = this.history;
    this.stopListening.get(world)?.();
    for (const { brain } of world.actors) if (brain) brain.onlooker = undefined;
  }

  private meet(world: Simulation): void {
    this.stopListening.set(
      world,
      world.trace((entry) => this.hear(world, entry)),
    );
    for (const lane of this.lanes.values()) if (!world.actor(lane.id)) lane.end(world.tick);
    for (const actor of world.actors)
      this.laneOf(actor)?.show(world.tick, actor.brain?.states ?? [], actor.brain?.program);
  }

  private hear(world: Simulation, entry: WorldTraceEntry): void {
    if (this.mode === 'quiet') return;
    const { tick, actor: id, kind: _kind, x: _x, y: _y, ...detail } = entry;
    if (detail.event === 'enter' || detail.event === 'start') this.onEntry?.(entry);
    if (this.mode !== 'recording') return;
    const actor = world.actor(id);
    (actor ? this.laneOf(actor) : this.lanes.get(id))?.note(tick, detail, actor?.brain?.program);
  }

  /** A projectile with no brain has nothing to tell. */
  private laneOf(actor: LiveActor): Lane | undefined {
    const { id, spec, brain } = actor;
    if (spec.isProjectile && !brain) return undefined;
    const lane = this.lanes.get(id) ?? new Lane(id, '', spec.isProjectile);
    lane.name = nameOf(actor);
    this.lanes.set(id, lane);
    return lane;
  }

  /** A rewind can give a brain to another lane of the same id, so this is checked before each step. */
  private overhear({ id, brain, world }: LiveActor): void {
    const lane = this.lanes.get(id);
    if (!brain || !lane || this.overheard.get(brain) === lane) return;
    this.overheard.set(brain, lane);
    lane.overhear(brain, () => (this.mode === 'recording' ? world.tick : undefined));
  }

  private while<T>(mode: Recording['mode'], work: () => T): T {
    this.mode = mode;
    try {
      return work();
    } finally {
      this.mode = 'quiet';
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
