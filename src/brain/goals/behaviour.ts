import {
  definedFields,
  type ErrorKind,
  inDefinition,
  inSave,
  refuse,
  refuseUnknown,
  type Stored,
  saveTime,
  toSeconds,
  unknownName,
} from '../../core/index.js';
import type { Behaviour, ClipWindow, CompileContext } from '../behaviour.js';
import type { ClipPosition, ClipTimings } from '../brain.js';
import { NONE } from '../cells.js';
import type { GoalSelectorDescription, StateDescription } from '../description.js';
import { timeAgo, wasActive } from '../machine/store.js';
import { RethinkTimer } from '../rethink.js';
import type { Runtime, Scope } from '../runtime.js';
import type { ValueDescriber } from '../value.js';
import { type CompiledGoal, compileGoal, goalBlockReason, passes, startGoal, stopGoal } from './goal.js';

/** For each control by its number, the positions of the goals that have held it in one rethink. Some may have stopped. */
type HeldControls = (number[] | undefined)[];

const NO_GOALS: readonly CompiledGoal[] = [];

/** Runs a goal selector: at each rethink, it stops the goals that cannot continue and starts those that can. */
export class GoalSelectorBehaviour implements Behaviour, Scope {
  readonly type = 'goals';
  readonly scope: Scope = this;
  readonly place: string;
  readonly names: ReadonlySet<string>;
  /** Sorted by priority, and then in the order written. */
  readonly goals: readonly CompiledGoal[];
  /** For each goal, the numbers of the controls that it holds. */
  private readonly controls: readonly (readonly number[])[];
  /** The goals by their current and former names. */
  readonly byName: Map<string, CompiledGoal>;
  private readonly rethink: RethinkTimer;
  private readonly startedCell: number;

  constructor(source: unknown, context: CompileContext) {
    this.place = context.place;
    const config = inDefinition.record(source, this.place, ['rethink', 'goals', 'renamed']);
    const goals = Object.entries(inDefinition.record(config.goals, `${this.place} › goals`)).map(([name, goal]) =>
      compileGoal(name, goal, context),
    );
    this.goals = goals.sort((a, b) => a.priority - b.priority);
    const names = new Set(goals.flatMap(({ holds }) => holds));
    const numbers = new Map([...names].map((control, i) => [control, i]));
    this.controls = goals.map(({ holds }) => holds.map((control) => numbers.get(control) as number));
    this.names = new Set(goals.flatMap(({ name, body }) => [name, ...body.names]));
    this.byName = new Map(goals.map((goal) => [goal.name, goal]));
    for (const [old, now] of Object.entries(inDefinition.record(config.renamed ?? {}, `${this.place} › renamed`))) {
      this.byName.set(old, this.byName.get(old) ?? this.find(now, 'definition'));
    }
    this.rethink = new RethinkTimer(config.rethink, this.place, context);
    this.startedCell = context.layout.addCell(NONE);
  }

  start(runtime: Runtime): void {
    runtime.cells[this.startedCell] = runtime.now;
    this.rethink.start(runtime);
  }

  tick(runtime: Runtime): void {
    const { cells } = runtime;
    if (!this.isRunning(cells)) return;
    for (const goal of this.goals) {
      if (goal.body.isRunning(cells) && !passes(runtime, goal, goal.enabled)) stopGoal(runtime, goal, 'disabled');
    }
    const interval = this.rethink.dueInterval(runtime, this);
    if (interval > 0) this.chooseGoals(runtime, interval);
    for (const { body } of this.goals) body.tick(runtime);
  }

  handle(runtime: Runtime, event: string, payload: unknown): void {
    if (!this.isRunning(runtime.cells)) return;
    for (const { notices, body } of this.goals) {
      const notice = notices.get(event);
      if (notice) runtime.callHook(notice, body.scope, `notice.${event}`, payload);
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

  sendClipEvents(runtime: Runtime, clips: ClipTimings, clipWindow: ClipWindow): void {
    for (const { body } of this.goals) body.sendClipEvents(runtime, clips, clipWindow);
  }

  force(runtime: Runtime, [name, ...inner]: readonly string[]): void {
    const goal = this.find(name, 'argument');
    if (inner.length === 0 || !goal.body.isRunning(runtime.cells)) {
      const conflicts = this.goals.filter(
        (other) => other !== goal && other.holds.some((control) => goal.holds.includes(control)),
      );
      startGoal(runtime, goal, this.running(runtime.cells, [goal, ...conflicts]));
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

  redrawWaits(runtime: Runtime): void {
    for (const { body } of this.running(runtime.cells)) body.redrawWaits(runtime);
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

  currentAttack(runtime: Runtime): string | undefined {
    return this.running(runtime.cells)
      .map(({ body }) => body.scope.currentAttack(runtime))
      .find(Boolean);
  }

  elapsed({ cells, now }: Runtime): number {
    return this.isRunning(cells) ? toSeconds(now - cells[this.startedCell]) : 0;
  }

  finish(): void {
    refuse('definition', 'finish()', 'a selector does not finish. Call it from a goal.');
  }

  describe(values: ValueDescriber): GoalSelectorDescription {
    return {
      type: 'goals',
      rethink: values.span(this.rethink.seconds),
      goals: this.goals.map((goal) => ({
        name: goal.name,
        priority: goal.priority,
        holds: [...goal.holds],
        enabled: goal.enabled?.label ?? null,
        if: goal.ifGuard?.label ?? null,
        while: goal.whileGuard?.label ?? null,
        chance: values.optionalSpan(goal.chance),
        every: values.optionalSpan(goal.every),
        body: goal.body.describe(values) as StateDescription,
      })),
    };
  }

  /** Goals with nothing to save are left out. */
  save(runtime: Runtime): Stored | undefined {
    const { cells, now } = runtime;
    const goals = definedFields(Object.fromEntries(this.goals.map(({ name, body }) => [name, body.save(runtime)])));
    const isRunning = this.isRunning(cells);
    const phase = this.rethink.save(cells);
    if (!isRunning && phase === undefined && Object.keys(goals).length === 0) return undefined;
    return definedFields({ elapsed: isRunning ? saveTime(now - cells[this.startedCell]) : undefined, phase, goals });
  }

  load(runtime: Runtime, data: unknown, shouldRun?: boolean): void {
    const { cells, now } = runtime;
    const { place, byName } = this;
    const fields = ['elapsed', 'phase', 'goals'];
    const saved = inSave.record(data === undefined ? { goals: {} } : data, `${place} › behaviour`, fields);
    const isRunning = shouldRun ?? wasActive(saved);
    if (isRunning) cells[this.startedCell] = timeAgo(now, saved.elapsed ?? 0, `${place} › elapsed`);
    this.rethink.load(cells, saved.phase, isRunning);
    const names = this.goals.map(({ name }) => name);
    for (const [name, each] of Object.entries(inSave.record(saved.goals, `${place} › goals`))) {
      const { body } = byName.get(name) ?? refuseUnknown('goal', name, names, place);
      body.load(runtime, each, isRunning ? undefined : false);
    }
  }

  private chooseGoals(runtime: Runtime, interval: number): void {
    const { cells } = runtime;
    const { goals } = this;
    const held: HeldControls = [];
    for (let i = 0; i < goals.length; i++) {
      const goal = goals[i];
      if (!goal.body.isRunning(cells)) continue;
      if (passes(runtime, goal, goal.whileGuard)) this.addHolder(held, i);
      else stopGoal(runtime, goal, 'cannot continue');
    }
    for (let i = 0; i < goals.length; i++) {
      const goal = goals[i];
      if (goal.body.isRunning(cells)) continue;
      const holders = this.holdersAgainst(i, held, cells);
      const blockReason = goalBlockReason(runtime, goal, holders, interval);
      if (blockReason) runtime.onInactive?.(goal.body.scope, blockReason);
      else {
        startGoal(runtime, goal, holders);
        this.addHolder(held, i);
      }
    }
  }

  private addHolder(held: HeldControls, position: number): void {
    for (const control of this.controls[position]) {
      const positions = held[control];
      if (positions) positions.push(position);
      else held[control] = [position];
    }
  }

  /** The running goals that hold any control of the goal at this position, in the order of `goals`. */
  private holdersAgainst(position: number, held: HeldControls, cells: readonly number[]): readonly CompiledGoal[] {
    const { goals } = this;
    let found: number[] | undefined;
    for (const control of this.controls[position]) {
      const positions = held[control];
      if (!positions) continue;
      for (const other of positions) {
        if (!goals[other].body.isRunning(cells) || found?.includes(other)) continue;
        if (found) found.push(other);
        else found = [other];
      }
    }
    if (!found) return NO_GOALS;
    return found.length === 1 ? [goals[found[0]]] : this.goalsAt(found);
  }

  private goalsAt(positions: number[]): CompiledGoal[] {
    return positions.sort((a, b) => a - b).map((position) => this.goals[position]);
  }

  private running(cells: readonly number[], goals = this.goals): CompiledGoal[] {
    return goals.filter(({ body }) => body.isRunning(cells));
  }

  private find(name: unknown, errorKind: ErrorKind): CompiledGoal {
    const names = this.goals.map((goal) => goal.name);
    return this.byName.get(name as string) ?? refuse(errorKind, this.place, unknownName('goal', name, names));
  }
}
