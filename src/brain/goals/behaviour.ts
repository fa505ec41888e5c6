import { type ErrorKind, inDefinition, refuse, toSeconds, unknownName } from '../../core/index.js';
import { optionalSpans, spanOf } from '../amount.js';
import type { Behaviour, BlockReason, Horizon, Runtime, Scope } from '../behaviour.js';
import type { ClipPosition, ClipTimings } from '../brain.js';
import type { GoalSelectorDescription, StateDescription } from '../description.js';
import type { AnyGuard } from '../guard.js';
import { NONE } from '../machine/state.js';
import { Rethink } from '../rethink.js';
import type { Site } from '../site.js';
import type { StopReason } from '../trace.js';
import { compileGoal, type Goal } from './goal.js';
import { loadSelector, saveSelector } from './store.js';

/** A goal selector, behind the life cycle that a brain drives. */
export class SelectorBehaviour implements Behaviour, Scope {
  readonly type = 'goals';
  readonly scope: Scope = this;
  readonly place: string;
  readonly names: readonly string[];
  /** By priority, and then as declared. */
  readonly goals: readonly Goal[];
  /** For each goal, the others that want one of its controls. */
  private readonly rivals: ReadonlyMap<Goal, readonly Goal[]>;
  /** By present and old names. */
  readonly byName: Map<string, Goal>;
  readonly rethink: Rethink;
  readonly startedCell: number;

  constructor(source: unknown, site: Site) {
    this.place = site.name;
    const config = inDefinition.record(source, this.place, ['rethink', 'goals', 'renamed']);
    const goals = Object.entries(inDefinition.record(config.goals, `${this.place} › goals`)).map(([name, goal]) =>
      compileGoal(name, goal, site),
    );
    this.goals = goals.sort((a, b) => a.priority - b.priority);
    this.rivals = new Map(
      goals.map((goal) => [
        goal,
        goals.filter((other) => other !== goal && other.holds.some((control) => goal.holds.includes(control))),
      ]),
    );
    this.names = goals.flatMap(({ name, body }) => [name, ...body.names]);
    this.byName = new Map(goals.map((goal) => [goal.name, goal]));
    for (const [old, now] of Object.entries(inDefinition.record(config.renamed ?? {}, `${this.place} › renamed`))) {
      this.byName.set(old, this.byName.get(old) ?? this.find(now, 'definition'));
    }
    this.rethink = new Rethink(config.rethink, this.place, site);
    this.startedCell = site.layout.cell(NONE);
  }

  start(runtime: Runtime): void {
    runtime.cells[this.startedCell] = runtime.now;
    this.rethink.start(runtime);
  }

  tick(runtime: Runtime): void {
    const { cells } = runtime;
    if (!this.isRunning(cells)) return;
    for (const goal of this.goals) {
      if (goal.body.isRunning(cells) && !holds(runtime, goal, goal.enabled)) stopGoal(runtime, goal, 'disabled');
    }
    const interval = this.rethink.dueAfter(runtime, this);
    if (interval > 0) this.reconsider(runtime, interval);
    for (const { body } of this.goals) body.tick(runtime);
  }

  handle(runtime: Runtime, event: string, payload: unknown): void {
    if (!this.isRunning(runtime.cells)) return;
    for (const { notices, body } of this.goals) {
      const notice = notices.get(event);
      if (notice) runtime.call(notice, body.scope, `notice.${event}`, payload);
      body.handle(runtime, event, payload);
    }
  }

  complete(runtime: Runtime): void {
    for (const goal of this.running(runtime.cells)) {
      goal.body.complete(runtime);
      if (goal.body.isDone(runtime.cells))
        stopGoal(runtime, goal, goal.body.hasFailed(runtime.cells) ? 'failed' : 'done');
    }
  }

  sendClipEvents(runtime: Runtime, clips: ClipTimings, horizon: Horizon): void {
    for (const { body } of this.goals) body.sendClipEvents(runtime, clips, horizon);
  }

  force(runtime: Runtime, [name, ...inner]: readonly string[]): void {
    const goal = this.find(name, 'argument');
    if (inner.length === 0 || !goal.body.isRunning(runtime.cells)) {
      const holders = [goal, ...(this.rivals.get(goal) as Goal[])].filter(({ body }) => body.isRunning(runtime.cells));
      startGoal(runtime, goal, holders);
    }
    goal.body.force(runtime, inner);
  }

  stop(runtime: Runtime): void {
    for (const goal of this.running(runtime.cells).reverse()) stopGoal(runtime, goal, 'selector stopped');
    runtime.cells[this.startedCell] = NONE;
  }

  isRunning(cells: readonly number[]): boolean {
    return cells[this.startedCell] !== NONE;
  }

  isDone(cells: readonly number[]): boolean {
    return !this.isRunning(cells);
  }

  hasFailed(): boolean {
    return false;
  }

  isCommitted(cells: readonly number[]): boolean {
    return this.goals.some(({ body }) => body.isCommitted(cells));
  }

  stateKey(cells: readonly number[]): number[] {
    return this.goals.flatMap(({ body }) => [Number(body.isRunning(cells)), ...body.stateKey(cells)]);
  }

  states(runtime: Runtime): string[] {
    return this.running(runtime.cells).flatMap(({ name, body }) => [name, ...body.states(runtime)]);
  }

  clips(runtime: Runtime): ClipPosition[] {
    return this.goals.flatMap(({ body }) => body.clips(runtime));
  }

  telegraph(runtime: Runtime): string | undefined {
    return this.goals.map(({ body }) => body.telegraph(runtime)).find(Boolean);
  }

  attackNow(runtime: Runtime): string | undefined {
    return this.running(runtime.cells)
      .map(({ body }) => body.scope.attackNow(runtime))
      .find(Boolean);
  }

  elapsed({ cells, now }: Runtime): number {
    return this.isRunning(cells) ? toSeconds(now - cells[this.startedCell]) : 0;
  }

  finish(): void {
    refuse('definition', 'finish()', 'a selector does not finish. Call it from a goal.');
  }

  describe(tuning: object, blame: ErrorKind): GoalSelectorDescription {
    const span = optionalSpans(tuning, blame);
    return {
      type: 'goals',
      rethink: spanOf(this.rethink.seconds, tuning, blame),
      goals: this.goals.map((goal) => ({
        name: goal.name,
        priority: goal.priority,
        holds: [...goal.holds],
        enabled: goal.enabled?.label ?? null,
        if: goal.starts?.label ?? null,
        while: goal.continues?.label ?? null,
        chance: span(goal.chance),
        every: span(goal.every),
        body: goal.body.describe(tuning, blame) as StateDescription,
      })),
    };
  }

  save(runtime: Runtime): object | undefined {
    return saveSelector(runtime, this);
  }

  load(runtime: Runtime, saved: unknown, isRun?: boolean): void {
    loadSelector(runtime, this, saved, isRun);
  }

  private reconsider(runtime: Runtime, interval: number): void {
    const { cells } = runtime;
    for (const goal of this.running(cells))
      if (!holds(runtime, goal, goal.continues)) stopGoal(runtime, goal, 'cannot continue');
    for (const goal of this.goals) {
      if (goal.body.isRunning(cells)) continue;
      const holders = (this.rivals.get(goal) as Goal[]).filter((rival) => rival.body.isRunning(cells));
      const verdict = objectionTo(runtime, goal, holders, interval);
      if (verdict) runtime.onInactive?.(goal.body.scope, verdict);
      else startGoal(runtime, goal, holders);
    }
  }

  private running(cells: readonly number[]): Goal[] {
    return this.goals.filter(({ body }) => body.isRunning(cells));
  }

  private find(name: unknown, blame: ErrorKind): Goal {
    const names = this.goals.map((goal) => goal.name);
    return this.byName.get(name as string) ?? refuse(blame, this.place, unknownName('goal', name, names));
  }
}

function holds(runtime: Runtime, { body }: Goal, guard: AnyGuard | undefined): boolean {
  return !guard || runtime.ask(guard, body.scope);
}

function objectionTo(
  runtime: Runtime,
  goal: Goal,
  holders: readonly Goal[],
  interval: number,
): BlockReason | undefined {
  const { cells, random } = runtime;
  const { body, priority, chance, every } = goal;
  if (holders.some((holder) => holder.priority <= priority || holder.body.isCommitted(cells))) return 'held';
  if (!holds(runtime, goal, goal.enabled)) return 'enabled';
  if (chance && !random.chance(chance.read(runtime, body.scope))) return 'chance';
  if (every && !random.chance(toSeconds(interval) / every.read(runtime, body.scope))) return 'chance';
  return holds(runtime, goal, goal.starts) ? undefined : 'if';
}

function startGoal(runtime: Runtime, { body, name }: Goal, holders: readonly Goal[]): void {
  for (const holder of holders) stopGoal(runtime, holder, 'interrupted');
  runtime.listener?.({ event: 'start', name, time: toSeconds(runtime.now) });
  body.start(runtime);
}

function stopGoal(runtime: Runtime, { body, name }: Goal, reason: StopReason): void {
  body.stop(runtime);
  runtime.listener?.({ event: 'stop', name, reason, time: toSeconds(runtime.now) });
}
