import { TICKS_PER_SECOND, type WorldTraceEntry } from '../../../world/index.js';
import { type Finding, quoted } from '../finding.js';
import type { Part } from '../parts.js';
import type { Match } from './coverage.js';

/** This many quick changes in a row are a flicker. */
const CHANGES = 8;
/** A state that a guard ends within this many ticks was hardly seen. */
const QUICK_TICKS = 4;
/** A goal can stop at one rethink and start again at the next. */
const QUICK_RETHINKS = 2;

interface Streak {
  readonly since: number;
  readonly names: Set<string>;
  last: number;
  changes: number;
}

/** Finds, in one run, guards that undo each other. Timers and cooldowns are as quick as they were meant to be. */
export class FlickerWatch {
  readonly findings: (Finding & { readonly tick: number })[] = [];
  private readonly streaks = new Map<string, Streak>();

  follow(entry: WorldTraceEntry, { parts: [part], ways: [way] }: Match): void {
    if (way && way.route.trigger !== 'redirect') {
      const { trigger, seconds, since } = way.route;
      const holder = way.targets[0].to.parent as Part;
      if (trigger !== 'guard' || seconds || since) this.streaks.delete(keyOf(entry, holder));
      else this.count(entry, holder, QUICK_TICKS);
    } else if (part?.goal && entry.event === 'start') {
      const rethink = part.parent?.selector?.rethink.max ?? 0;
      this.count(entry, part, Math.max(Math.ceil(QUICK_RETHINKS * rethink * TICKS_PER_SECOND), QUICK_TICKS));
    } else if (
      part?.goal &&
      entry.event === 'stop' &&
      entry.reason !== 'cannot continue' &&
      entry.reason !== 'disabled'
    ) {
      this.streaks.delete(keyOf(entry, part));
    }
  }

  private count(entry: WorldTraceEntry, part: Part, quickTicks: number): void {
    const { tick, name, event } = entry;
    const key = keyOf(entry, part);
    let streak = this.streaks.get(key);
    if (!streak || tick - streak.last > quickTicks) streak = { since: tick, last: tick, changes: 0, names: new Set() };
    this.streaks.set(key, streak);
    streak.last = tick;
    streak.names.add(name);
    // A quick run through many states is not a going to and fro.
    if (++streak.changes !== Math.max(CHANGES, 2 * streak.names.size)) return;
    const pace = `${streak.changes} times in ${tick - streak.since + 1} ticks`;
    const message =
      event === 'start'
        ? `this goal stopped and started ${pace}. Give it a "while" that holds for longer than its "if".`
        : `it flickered between ${quoted([...streak.names])}, ${pace}. Leave a gap between the guards' limits, or add "for" to one.`;
    this.findings.push({ rule: 'flicker', severity: 'warning', where: part.where, message, tick: streak.since });
  }
}

function keyOf({ actor }: WorldTraceEntry, { where }: Part): string {
  return `${actor} ${where}`;
}
