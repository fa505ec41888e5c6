import type { GoalDescription, NodeDescription } from '../../brain/index.js';
import type { InactiveReason, Program, RunningBrain } from '../../brain/internal.js';
import type { LiveGameActor, TraceDetail } from '../../game/internal.js';
import { outlineOf, type Tone } from '../outline.js';
import type { Reading } from '../subjects/reading.js';
import { countUpTo, latestAt, put, type Timed } from './ordered.js';

/** A time in which the same states were active. It lasts until the next. */
export interface Stretch extends Timed {
  readonly states: readonly string[];
  /** Empty where there is nothing to show, as once the actor is gone. */
  readonly label: string;
  readonly tone: Tone;
  /** The brain as the stretch began, where there is no world to rewind. */
  reading?: Reading;
}

/** A goal's start, or a node's start or stop, has its description, as its terms are the reason. */
export type Entry = Timed & TraceDetail & { readonly goal?: GoalDescription; readonly node?: NodeDescription };

const REFUSALS: readonly InactiveReason[] = ['held', 'enabled', 'chance', 'if', 'while', 'cooldown'];
const BYTES = { stretch: 340, entry: 300, ruling: 60 };

/** What one actor did, and why. */
export class Lane {
  readonly stretches: Stretch[] = [];
  readonly entries: Entry[] = [];
  /** By the goal's or node's id, and again by `endingKey` without the refusals. Only changes are kept, as a reactive node's come on every tick. */
  private readonly rulings = new Map<string, (Timed & { readonly verdict: InactiveReason })[]>();

  constructor(
    readonly id: number,
    public name: string,
    readonly isProjectile = false,
  ) {}

  get bytes(): number {
    const rulings = [...this.rulings.values()].reduce((sum, list) => sum + list.length, 0);
    return this.stretches.length * BYTES.stretch + this.entries.length * BYTES.entry + rulings * BYTES.ruling;
  }

  /** Whether the actor was there at any time from one tick to another. */
  isPresent(from: number, to: number): boolean {
    return Boolean(latestAt(this.stretches, from)?.label) || this.changes(from, to);
  }

  /** Whether it came, went or changed state after one tick and by another. */
  changes(from: number, to: number): boolean {
    return countUpTo(this.stretches, to) > countUpTo(this.stretches, from);
  }

  /** Follows a brain's states from its trace. */
  note(tick: number, detail: TraceDetail, program: Program | undefined): void {
    const { event, name } = detail;
    const states = this.stretches.at(-1)?.states ?? [];
    const goal = event === 'start' && program ? outlineOf(program).goals.get(name) : undefined;
    const node = 'path' in detail && program ? outlineOf(program).nodes.get(detail.path as string) : undefined;
    if (event !== 'enter' && event !== 'exit') this.entries.push({ tick, ...detail, goal, node });
    if (event === 'enter' || event === 'start') this.show(tick, [...states, name], program);
    else if (event === 'exit' || event === 'stop')
      this.show(tick, states.toSpliced(states.lastIndexOf(name), 1), program);
    else if (event === 'spawn') this.show(tick, [], program);
    else if (event === 'remove') this.end(tick);
  }

  show(tick: number, states: readonly string[], program: Program | undefined): void {
    const { label, tone } = program ? outlineOf(program).captionOf(states) : { label: '', tone: 'plain' as const };
    put(this.stretches, { tick, states, label: label || '·', tone });
  }

  /** Shows an actor that has no brain, as its game reports it. `entered` are the states that are new on this tick. */
  showReport(tick: number, actor: LiveGameActor, entered: readonly string[] = []): void {
    const states = reportedStates(actor);
    const tone = actor.attack ? 'attack' : actor.telegraph ? 'telegraph' : 'plain';
    put(this.stretches, { tick, states, label: states.join(' + ') || '·', tone });
    for (const name of entered) this.entries.push({ tick, event: 'enter', name });
  }

  end(tick: number): void {
    if (this.stretches.at(-1)?.label) put(this.stretches, { tick, states: [], label: '', tone: 'plain' });
  }

  /** Has a brain tell why its goals and nodes do not start, and how its nodes end, whenever `now` gives a tick. */
  overhear(brain: RunningBrain, now: () => number | undefined): void {
    brain.onInactive = (goal, verdict) => {
      const tick = now();
      if (tick === undefined) return;
      const id = outlineOf(brain.program).idOf(goal);
      this.rule(id, tick, verdict);
      // A loop turns a node away in the very tick that it ended.
      if (!REFUSALS.includes(verdict)) this.rule(endingKey(id), tick, verdict);
    };
  }

  verdictOn(id: string, tick: number): InactiveReason | undefined {
    return latestAt(this.rulings.get(id) ?? [], tick)?.verdict;
  }

  /** How a node's last run ended, however often it has been turned away since. */
  endingOf(id: string, tick: number): InactiveReason | undefined {
    return this.verdictOn(endingKey(id), tick);
  }

  forgetAfter(tick: number): void {
    for (const list of [this.stretches, this.entries, ...this.rulings.values()]) list.length = countUpTo(list, tick);
  }

  /** What still held at that tick stays. */
  forgetBefore(tick: number): void {
    for (const list of [this.stretches, ...this.rulings.values()]) list.splice(0, countUpTo(list, tick) - 1);
    this.entries.splice(0, countUpTo(this.entries, tick - 1));
  }

  private rule(key: string, tick: number, verdict: InactiveReason): void {
    const list = this.rulings.get(key) ?? [];
    // Of several in one tick, only the last counts.
    if (list.at(-1)?.tick === tick) list.pop();
    if (list.at(-1)?.verdict !== verdict) list.push({ tick, verdict });
    this.rulings.set(key, list);
  }
}

/** The state, the wind-up and the attack that a game's own code reports for an actor. Each can have a breakpoint. */
export function reportedStates({ states, telegraph, attack }: LiveGameActor): string[] {
  return [...new Set([...states, telegraph && `${telegraph} wind-up`, attack])].filter((name): name is string =>
    Boolean(name),
  );
}

/** No id can be this, as each begins with a dot or is empty. */
function endingKey(id: string): string {
  return `end${id}`;
}
