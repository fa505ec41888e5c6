import type { ErrorKind } from '../../core/index.js';
import type { Behaviour, Horizon, Runtime } from '../behaviour.js';
import type { ClipPosition, ClipTimings } from '../brain.js';
import type { StateDescription } from '../description.js';
import { sendClipEvents } from './clip-events.js';
import { describeState } from './describe.js';
import { type Chart, NEVER, NONE, type State } from './state.js';
import { complete, handle, tick } from './step.js';
import { loadMachine, saveMachine } from './store.js';
import { enter, leave } from './visit.js';

/** A state machine, behind the life cycle that a brain drives. */
export class MachineBehaviour implements Behaviour {
  readonly scope: State;
  readonly names: readonly string[];

  constructor(private readonly chart: Chart) {
    this.scope = chart.root;
    this.names = [
      ...chart.states.keys(),
      ...[chart.root, ...chart.states.values()].flatMap(({ run }) => run?.names ?? []),
    ];
  }

  describe(tuning: object, blame: ErrorKind): StateDescription {
    return describeState(this.scope, tuning, blame);
  }

  start(runtime: Runtime): void {
    enter(runtime, this.scope);
  }

  tick(runtime: Runtime): void {
    tick(runtime, this.scope);
  }

  handle(runtime: Runtime, event: string, payload: unknown): void {
    handle(runtime, this.scope, event, payload);
  }

  complete(runtime: Runtime): void {
    complete(runtime, this.scope);
  }

  sendClipEvents(runtime: Runtime, clips: ClipTimings, horizon: Horizon): void {
    sendClipEvents(runtime, this.scope, clips, horizon);
  }

  stop(runtime: Runtime): void {
    if (this.scope.isActive(runtime.cells)) leave(runtime, this.scope);
  }

  isRunning(cells: readonly number[]): boolean {
    return cells[this.scope.enteredCell] !== NONE;
  }

  isDone(cells: readonly number[]): boolean {
    return !this.isRunning(cells) || this.scope.isComplete(cells);
  }

  isCommitted(cells: readonly number[]): boolean {
    return this.scope.activeWithin(cells).some((state) => state.isCommitted(cells));
  }

  states(runtime: Runtime): string[] {
    const names: string[] = [];
    for (const { parent, name, run } of this.scope.activeWithin(runtime.cells)) {
      if (parent) names.push(name);
      if (run) names.push(...run.states(runtime));
    }
    return names;
  }

  clips(runtime: Runtime): ClipPosition[] {
    const innermost = this.scope.activeWithin(runtime.cells).filter(({ children }) => children.length === 0);
    return innermost.flatMap(
      (state) => state.run?.clips(runtime) ?? { name: state.clip as string, time: state.elapsed(runtime) },
    );
  }

  telegraph(runtime: Runtime): string | undefined {
    const { cells } = runtime;
    const hasStruck = ({ attack, cues, clipEventsCell }: State): boolean =>
      attack !== undefined && (cues.some(({ cell }) => cells[cell] === NEVER) || cells[clipEventsCell] > 0);
    const telegraphs = this.scope
      .activeWithin(cells)
      .map((state) => state.run?.telegraph(runtime) ?? (hasStruck(state) ? undefined : state.telegraph));
    return telegraphs.findLast(Boolean);
  }

  save(runtime: Runtime): object | null {
    return saveMachine(runtime, this.chart);
  }

  load(runtime: Runtime, saved: unknown, isRun?: boolean): void {
    loadMachine(runtime, this.chart, saved, isRun);
  }
}
