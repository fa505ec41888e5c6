import type { ErrorKind } from '../../core/index.js';
import type { Behaviour, Horizon, Runtime } from '../behaviour.js';
import type { ClipPosition, ClipTimings } from '../brain.js';
import type { StateDescription } from '../description.js';
import { sendClipEvents } from './clip-events.js';
import { describeState } from './describe.js';
import { complete, handle } from './events.js';
import type { Lineups } from './lineup.js';
import { type Chart, isRepeat, NEVER, NONE, type State } from './state.js';
import { loadMachine, saveMachine } from './store.js';
import { calmTick, tick } from './tick.js';
import { endedBy } from './transition.js';
import { enter, leave } from './visit.js';

/** A state machine, behind the life cycle that a brain drives. */
export class MachineBehaviour implements Behaviour {
  readonly type = 'state';
  readonly scope: State;
  readonly names: readonly string[];
  private readonly lineups: Lineups;
  private readonly calmCell: number;
  /** Those that outlast a visit. */
  private readonly lastingCells: readonly number[];

  constructor(readonly chart: Chart) {
    this.scope = chart.root;
    this.lineups = chart.lineups;
    this.calmCell = chart.root.calmCell;
    this.names = [
      ...chart.states.keys(),
      ...[chart.root, ...chart.states.values()].flatMap(({ run }) => run?.names ?? []),
    ];
    this.lastingCells = [chart.root, ...chart.states.values()]
      .flatMap(({ markCells, historyCell, pickRules }) => [
        markCells.entered,
        markCells.left,
        historyCell,
        ...pickRules.flatMap(({ cells }) => cells),
      ])
      .filter((cell) => cell !== NONE);
  }

  describe(tuning: object, blame: ErrorKind): StateDescription {
    return describeState(this.scope, tuning, blame);
  }

  start(runtime: Runtime): void {
    enter(runtime, this.scope);
  }

  tick(runtime: Runtime): void {
    const { cells } = runtime;
    if (runtime.now < cells[this.calmCell] && runtime.step > 0) calmTick(runtime, this.chart, this.lineups.of(cells));
    else tick(runtime, this.chart);
  }

  handle(runtime: Runtime, event: string, payload: unknown): void {
    handle(runtime, this.chart, event, payload);
  }

  complete(runtime: Runtime): void {
    complete(runtime, this.chart);
  }

  sendClipEvents(runtime: Runtime, clips: ClipTimings, horizon: Horizon): void {
    sendClipEvents(runtime, this.scope, clips, horizon);
  }

  force(runtime: Runtime, path: readonly string[]): void {
    let target = this.scope;
    let depth = 0;
    for (; depth < path.length && !target.run; depth++) target = this.chart.states.get(path[depth]) as State;
    if (target.parent && (depth === path.length || !target.isActive(runtime.cells))) {
      const ended = endedBy(target, runtime.cells);
      leave(runtime, ended);
      enter(runtime, ended.parent?.childToward(target) as State, target);
    }
    if (depth < path.length) target.run?.force(runtime, path.slice(depth));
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

  hasFailed(cells: readonly number[]): boolean {
    return this.isRunning(cells) && this.scope.hasFailed(cells);
  }

  isCommitted(cells: readonly number[]): boolean {
    return this.scope.activeWithin(cells).some((state) => state.isCommitted(cells));
  }

  stateKey(cells: readonly number[]): number[] {
    const numbers = this.lastingCells.map((cell) => cells[cell]);
    for (const { index, timers, holds, cues, run } of this.scope.activeWithin(cells)) {
      numbers.push(index);
      for (const { timed } of timers) numbers.push(cells[timed.cell]);
      for (const { timed } of holds) numbers.push(cells[timed.cell]);
      for (const { cell } of cues) numbers.push(cells[cell]);
      if (run) numbers.push(...run.stateKey(cells));
    }
    return numbers;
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
      attack !== undefined &&
      (cues.some((cue) => !isRepeat(cue) && cells[cue.cell] === NEVER) || cells[clipEventsCell] > 0);
    const telegraphs = this.scope
      .activeWithin(cells)
      .map((state) => state.run?.telegraph(runtime) ?? (hasStruck(state) ? undefined : state.telegraph));
    return telegraphs.findLast(Boolean);
  }

  save(runtime: Runtime): object | undefined {
    return saveMachine(runtime, this.chart);
  }

  load(runtime: Runtime, saved: unknown, isRun?: boolean): void {
    loadMachine(runtime, this.chart, saved, isRun);
  }
}
