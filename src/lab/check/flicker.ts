// The `flicker` rule, which finds brains that switch back and forth many times in a few ticks.
import type { Span } from '../../brain/index.js';
import type { GameTraceEntry } from '../../game/internal.js';
import { type PartInfo, withDescendants } from '../parts.js';
import { quoted } from '../text.js';
import type { TraceMatch } from './coverage.js';
import type { RunFinding } from './finding.js';

/** It takes this many quick changes in a row to make a flicker. */
const MIN_CHANGES = 8;
/** A change is quick if a guard ends the state within this many ticks, at 60 a second. */
const QUICK_TICKS = 4;
/**
 * Where choices are made at rethinks, a change is quick within this many, as a goal can stop at one and restart at the
 * next.
 */
const QUICK_RETHINKS = 2;

/** Quick changes in a row within one part. `since` and `last` are ticks. */
interface Streak {
  readonly since: number;
  readonly names: Set<string>;
  last: number;
  changes: number;
}

/** Watches one run for guards that undo each other. Changes made by timers and cooldowns are taken to be intended. */
export class FlickerDetector {
  readonly findings: RunFinding[] = [];
  private readonly streaks = new Map<string, Streak>();
  /** The nodes whose latest child was interrupted by a guard or by another child, rather than ending by itself. */
  private readonly interrupted = new Set<string>();

  constructor(private readonly ticksPerSecond: number) {}

  follow(entry: GameTraceEntry, { parts: [part], edges: [edge] }: TraceMatch): void {
    // A part that is stopped by an outer part has not changed its own choice.
    if (part && (entry.event === 'exit' || (entry.event === 'stop' && entry.reason !== 'failed')))
      for (const inner of withDescendants(part)) this.interrupted.delete(keyOf(entry, inner));
    if (part?.node) this.followNode(entry, part);
    else if (edge && edge.route.trigger !== 'redirect') {
      const { trigger, seconds, since } = edge.route;
      const holder = edge.targets[0].to.parent as PartInfo;
      if (trigger !== 'guard' || seconds || since) this.streaks.delete(keyOf(entry, holder));
      else this.count(entry, holder, this.quickTicksFor(null));
    } else if (part?.goal && entry.event === 'start') {
      this.count(entry, part, this.quickTicksFor(part.parent?.selector?.rethink));
    } else if (part?.goal && entry.event === 'stop' && !['cannot continue', 'disabled'].includes(entry.reason)) {
      this.streaks.delete(keyOf(entry, part));
    }
  }

  private followNode(entry: GameTraceEntry, { node, parent }: PartInfo): void {
    if (!parent || parent.body.parallel) return;
    const key = keyOf(entry, parent);
    if (entry.event === 'stop') {
      const { reason } = entry;
      const lostItsCondition = reason === 'failed' && node?.kind === 'sequence' && node.reactive;
      const wasCut = reason === 'interrupted' || reason === 'cannot continue' || lostItsCondition;
      if (wasCut && !node?.cooldown) this.interrupted.add(key);
      else this.interrupted.delete(key);
    } else if (this.interrupted.has(key)) this.count(entry, parent, this.quickTicksFor(parent.node?.rethink));
    else this.streaks.delete(key);
  }

  private count(entry: GameTraceEntry, part: PartInfo, quickTicks: number): void {
    const { tick, name } = entry;
    const key = keyOf(entry, part);
    let streak = this.streaks.get(key);
    if (!streak || tick - streak.last > quickTicks) streak = { since: tick, last: tick, changes: 0, names: new Set() };
    this.streaks.set(key, streak);
    streak.last = tick;
    streak.names.add(name);
    // Passing quickly through many different states is not a flicker, so the limit grows with the number of states.
    if (++streak.changes !== Math.max(MIN_CHANGES, 2 * streak.names.size)) return;
    const frequency = `${streak.changes} times in ${tick - streak.since + 1} ticks`;
    const message = flickerMessage(part, entry, quoted([...streak.names]), frequency);
    this.findings.push({ rule: 'flicker', severity: 'warning', where: part.where, message, tick: streak.since });
  }

  private quickTicksFor(rethink: Span | null | undefined): number {
    const { ticksPerSecond } = this;
    const rethinkTicks = QUICK_RETHINKS * (rethink?.max ?? 0) * ticksPerSecond;
    return Math.ceil(Math.max(rethinkTicks, (QUICK_TICKS * ticksPerSecond) / 60));
  }
}

function flickerMessage({ node }: PartInfo, { event }: GameTraceEntry, names: string, frequency: string): string {
  if (node?.kind === 'utility')
    return `it dithered between ${names}, ${frequency}. Raise its "inertia", or make an option "committed". An "interruptRatio" also lets an option finish.`;
  if (node)
    return `it broke off and started ${names}, ${frequency}. Give the node an "if" that is stricter than its "while", or a "cooldown".`;
  return event === 'start'
    ? `this goal stopped and started ${frequency}. Give it a "while" that holds for longer than its "if".`
    : `it flickered between ${names}, ${frequency}. Leave a gap between the guards' limits, or add "for" to one.`;
}

function keyOf({ actor }: GameTraceEntry, { where }: PartInfo): string {
  return `${actor} ${where}`;
}
