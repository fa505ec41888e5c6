import type { GoalDescription, NodeDescription } from '../../brain/index.js';
import type { InactiveReason, Program, RunningBrain } from '../../brain/internal.js';
import type { LiveGameActor, TraceDetail } from '../../game/internal.js';
import type { ActorInfo } from '../actor-info.js';
import { summaryOf, type ThreatLevel } from '../brain-summary.js';
import { countUpTo, latestAt, pushOrReplace, type Timed } from './by-tick.js';

/** A time in which the same states were active. It lasts until the next. */
export interface TrackSegment extends Timed {
  readonly states: readonly string[];
  /** Empty where there is nothing to show, as once the actor is gone. */
  readonly label: string;
  readonly threat: ThreatLevel;
  /** The brain as the stretch began, where there is no world to rewind. */
  info?: ActorInfo;
}

/** A goal's start, or a node's start or stop, has its description, as its terms are the reason. */
export type LogEntry = Timed & TraceDetail & { readonly goal?: GoalDescription; readonly node?: NodeDescription };

const START_BLOCKERS: readonly InactiveReason[] = ['held', 'enabled', 'chance', 'if', 'while', 'cooldown'];
const BYTES = { segment: 340, entry: 300, reason: 60 };

/** What one actor did, and why. */
export class ActorTrack {
  readonly segments: TrackSegment[] = [];
  readonly entries: LogEntry[] = [];
  /** By the goal's or node's id, and again by `endingKey` without the refusals. Only changes are kept, as a reactive node's come on every tick. */
  private readonly reasons = new Map<string, (Timed & { readonly reason: InactiveReason })[]>();

  constructor(
    readonly id: number,
    public name: string,
    readonly isProjectile = false,
  ) {}

  get bytes(): number {
    const reasons = [...this.reasons.values()].reduce((sum, list) => sum + list.length, 0);
    return this.segments.length * BYTES.segment + this.entries.length * BYTES.entry + reasons * BYTES.reason;
  }

  /** Whether the actor was there at any time from one tick to another. */
  isPresent(from: number, to: number): boolean {
    return Boolean(latestAt(this.segments, from)?.label) || this.hasChanged(from, to);
  }

  /** Whether it came, went or changed state after one tick and by another. */
  hasChanged(from: number, to: number): boolean {
    return countUpTo(this.segments, to) > countUpTo(this.segments, from);
  }

  /** Follows a brain's states from its trace. */
  addTraceEntry(tick: number, detail: TraceDetail, program: Program | undefined): void {
    const { event, name } = detail;
    const states = this.segments.at(-1)?.states ?? [];
    const goal = event === 'start' && program ? summaryOf(program).goals.get(name) : undefined;
    const node = 'path' in detail && program ? summaryOf(program).nodes.get(detail.path as string) : undefined;
    if (event !== 'enter' && event !== 'exit') this.entries.push({ tick, ...detail, goal, node });
    if (event === 'enter' || event === 'start') this.setStates(tick, [...states, name], program);
    else if (event === 'exit' || event === 'stop')
      this.setStates(tick, states.toSpliced(states.lastIndexOf(name), 1), program);
    else if (event === 'spawn') this.setStates(tick, [], program);
    else if (event === 'remove') this.end(tick);
  }

  setStates(tick: number, states: readonly string[], program: Program | undefined): void {
    const { label, threat } = program ? summaryOf(program).captionOf(states) : { label: '', threat: 'plain' as const };
    pushOrReplace(this.segments, { tick, states, label: label || '·', threat });
  }

  /** Shows an actor that has no brain, as its game reports it. `entered` are the states that are new on this tick. */
  setReportedStates(tick: number, actor: LiveGameActor, entered: readonly string[] = []): void {
    const states = reportedStates(actor);
    const threat = actor.attack ? 'attack' : actor.telegraph ? 'telegraph' : 'plain';
    pushOrReplace(this.segments, { tick, states, label: states.join(' + ') || '·', threat });
    for (const name of entered) this.entries.push({ tick, event: 'enter', name });
  }

  end(tick: number): void {
    if (this.segments.at(-1)?.label) pushOrReplace(this.segments, { tick, states: [], label: '', threat: 'plain' });
  }

  /** Has a brain tell why its goals and nodes do not start, and how its nodes end, whenever `now` gives a tick. */
  recordReasonsOf(brain: RunningBrain, now: () => number | undefined): void {
    brain.onInactive = (goal, reason) => {
      const tick = now();
      if (tick === undefined) return;
      const id = summaryOf(brain.program).idOf(goal);
      this.addReason(id, tick, reason);
      // A loop turns a node away in the very tick that it ended.
      if (!START_BLOCKERS.includes(reason)) this.addReason(endReasonKey(id), tick, reason);
    };
  }

  inactiveReasonAt(id: string, tick: number): InactiveReason | undefined {
    return latestAt(this.reasons.get(id) ?? [], tick)?.reason;
  }

  /** How a node's last run ended, however often it has been turned away since. */
  endReasonOf(id: string, tick: number): InactiveReason | undefined {
    return this.inactiveReasonAt(endReasonKey(id), tick);
  }

  forgetAfter(tick: number): void {
    for (const list of [this.segments, this.entries, ...this.reasons.values()]) list.length = countUpTo(list, tick);
  }

  /** What still held at that tick stays. */
  forgetBefore(tick: number): void {
    for (const list of [this.segments, ...this.reasons.values()]) list.splice(0, countUpTo(list, tick) - 1);
    this.entries.splice(0, countUpTo(this.entries, tick - 1));
  }

  private addReason(key: string, tick: number, reason: InactiveReason): void {
    const list = this.reasons.get(key) ?? [];
    // Of several in one tick, only the last counts.
    if (list.at(-1)?.tick === tick) list.pop();
    if (list.at(-1)?.reason !== reason) list.push({ tick, reason });
    this.reasons.set(key, list);
  }
}

/** The state, the wind-up and the attack that a game's own code reports for an actor. Each can have a breakpoint. */
export function reportedStates({ states, telegraph, attack }: LiveGameActor): string[] {
  return [...new Set([...states, telegraph && `${telegraph} wind-up`, attack])].filter((name): name is string =>
    Boolean(name),
  );
}

/** No id can be this, as each begins with a dot or is empty. */
function endReasonKey(id: string): string {
  return `end${id}`;
}
