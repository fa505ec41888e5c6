import type { GoalDescription, NodeDescription } from '../../brain/index.js';
import type { InactiveReason, Program, RunningBrain } from '../../brain/internal.js';
import type { LiveGameActor, TraceDetail } from '../../game/internal.js';
import type { ActorInfo } from '../actor-info.js';
import { summaryOf, type ThreatLevel } from '../brain-summary.js';
import { type AtTick, countUpTo, latestAt, pushOrReplace } from './by-tick.js';

/** A period in which the same states were active. It lasts until the next segment begins. */
export interface TrackSegment extends AtTick {
  readonly states: readonly string[];
  /** The label is empty when there is nothing to show, as after the actor has been removed. */
  readonly label: string;
  readonly threat: ThreatLevel;
  /** The brain as it was when the segment began. Only brains in another engine need this, as they cannot be rewound. */
  info?: ActorInfo;
}

/**
 * One line of the Why tab. The start of a goal, and the start or stop of a node, carry its description, because its
 * conditions explain the event.
 */
export type LogEntry = AtTick & TraceDetail & { readonly goal?: GoalDescription; readonly node?: NodeDescription };

/** The reasons that keep a goal or a node from starting. The other reasons say how a run ended. */
const START_BLOCKERS: readonly InactiveReason[] = [
  'held',
  'enabled',
  'chance',
  'if',
  'while',
  'cooldown',
  'interruptRatio',
];
/** The estimated memory of each record. */
const BYTES = { segment: 340, entry: 300, reason: 60 };

/** One actor's history: which states were active, what happened to the actor, and why. */
export class ActorTrack {
  readonly segments: TrackSegment[] = [];
  readonly entries: LogEntry[] = [];
  /**
   * Why each goal or node was inactive, by its id. A second list under `endReasonKey` leaves out the `START_BLOCKERS`.
   * Only changes are stored, because a reactive node reports a reason on every tick.
   */
  private readonly reasons = new Map<string, (AtTick & { readonly reason: InactiveReason })[]>();

  constructor(
    readonly id: number,
    public name: string,
    readonly isProjectile = false,
  ) {}

  get bytes(): number {
    const reasons = [...this.reasons.values()].reduce((sum, list) => sum + list.length, 0);
    return this.segments.length * BYTES.segment + this.entries.length * BYTES.entry + reasons * BYTES.reason;
  }

  /** Whether the actor existed at any time between two ticks. */
  isPresent(from: number, to: number): boolean {
    return Boolean(latestAt(this.segments, from)?.label) || this.hasChanged(from, to);
  }

  /** Whether the actor spawned, was removed or changed state after the tick `from`, up to and including `to`. */
  hasChanged(from: number, to: number): boolean {
    return countUpTo(this.segments, to) > countUpTo(this.segments, from);
  }

  /** Logs a trace entry, and updates the active states from it. */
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

  /**
   * Records the states that a user's game reports for an actor with no brain. `entered` lists those that are new on
   * this tick.
   */
  setReportedStates(tick: number, actor: LiveGameActor, entered: readonly string[] = []): void {
    const states = reportedStates(actor);
    const threat = actor.attack ? 'attack' : actor.telegraph ? 'telegraph' : 'plain';
    pushOrReplace(this.segments, { tick, states, label: states.join(' + ') || '·', threat });
    for (const name of entered) this.entries.push({ tick, event: 'enter', name });
  }

  /** Records that the actor is gone. */
  end(tick: number): void {
    if (this.segments.at(-1)?.label) pushOrReplace(this.segments, { tick, states: [], label: '', threat: 'plain' });
  }

  /**
   * Listens for why a brain's goals and nodes do not start, and for how its nodes end. Nothing is recorded while `now`
   * returns undefined.
   */
  recordReasonsOf(brain: RunningBrain, now: () => number | undefined): void {
    brain.onInactive = (goal, reason) => {
      const tick = now();
      if (tick === undefined) return;
      const id = summaryOf(brain.program).idOf(goal);
      this.addReason(id, tick, reason);
      // A loop can block a node on the same tick that the node ended, so the end reason is stored separately.
      if (!START_BLOCKERS.includes(reason)) this.addReason(endReasonKey(id), tick, reason);
    };
  }

  /** Why a goal or a node was not running at a tick. */
  inactiveReasonAt(id: string, tick: number): InactiveReason | undefined {
    return latestAt(this.reasons.get(id) ?? [], tick)?.reason;
  }

  /** How a node's last run ended, even if the node has been blocked from starting since. */
  endReasonOf(id: string, tick: number): InactiveReason | undefined {
    return this.inactiveReasonAt(endReasonKey(id), tick);
  }

  forgetAfter(tick: number): void {
    for (const list of [this.segments, this.entries, ...this.reasons.values()]) list.length = countUpTo(list, tick);
  }

  /** Drops the records before a tick, except for the segment and the reasons that still applied at that tick. */
  forgetBefore(tick: number): void {
    for (const list of [this.segments, ...this.reasons.values()]) list.splice(0, countUpTo(list, tick) - 1);
    this.entries.splice(0, countUpTo(this.entries, tick - 1));
  }

  private addReason(key: string, tick: number, reason: InactiveReason): void {
    const list = this.reasons.get(key) ?? [];
    // If one tick has several reasons, only the last counts.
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

/** This key cannot clash with an id, because every id is empty or begins with a dot. */
function endReasonKey(id: string): string {
  return `end${id}`;
}
