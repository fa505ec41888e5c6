import type { Behaviour, ClipWindow } from '../behaviour.js';
import type { ClipPosition, ClipTimings } from '../brain.js';
import { NEVER, NONE } from '../cells.js';
import type { StateDescription } from '../description.js';
import type { Runtime } from '../runtime.js';
import type { ValueDescriber } from '../value.js';
import type { ActiveStatesCache } from './active-states.js';
import { sendClipEvents } from './clip-events.js';
import type { CompiledMachine } from './compile.js';
import { describeState } from './describe.js';
import { enterState, exitState } from './enter-exit.js';
import { isRepeat, type State, stateToExit } from './state.js';
import { fastTick, fullTick, handleCompletions, handleEvent } from './step.js';
import { loadMachine, saveMachine } from './store.js';
import { redrawWait } from './timers.js';

/** Runs a state machine. Each goal and each tree node also has one of these, for its hooks. */
export class MachineBehaviour implements Behaviour {
  readonly type = 'state';
  readonly scope: State;
  readonly names: ReadonlySet<string>;
  private readonly activeStates: ActiveStatesCache;
  private readonly nextDueCell: number;
  /** The cells that outlast a visit: history, `since` times and the streaks of picks. */
  private readonly persistentCells: readonly number[];

  constructor(readonly machine: CompiledMachine) {
    this.scope = machine.root;
    this.activeStates = machine.activeStates;
    this.nextDueCell = machine.root.nextDueCell;
    this.names = new Set([
      ...machine.states.keys(),
      ...[machine.root, ...machine.states.values()].flatMap(({ run }) => [...(run?.names ?? [])]),
    ]);
    this.persistentCells = [machine.root, ...machine.states.values()]
      .flatMap(({ sinceCells, historyCell, pickRules }) => [
        sinceCells.entered,
        sinceCells.left,
        historyCell,
        ...pickRules.flatMap(({ cells }) => cells),
      ])
      .filter((cell) => cell !== NONE);
  }

  describe(values: ValueDescriber): StateDescription {
    return describeState(this.scope, values);
  }

  start(runtime: Runtime): void {
    enterState(runtime, this.scope);
  }

  tick(runtime: Runtime): void {
    const { cells } = runtime;
    if (runtime.now < cells[this.nextDueCell] && runtime.tickFlicks > 0)
      fastTick(runtime, this.machine, this.activeStates.get(cells));
    else fullTick(runtime, this.machine);
  }

  handle(runtime: Runtime, event: string, payload: unknown): void {
    handleEvent(runtime, this.machine, event, payload);
  }

  complete(runtime: Runtime): void {
    handleCompletions(runtime, this.machine);
  }

  sendClipEvents(runtime: Runtime, clips: ClipTimings, clipWindow: ClipWindow): void {
    sendClipEvents(runtime, this.scope, clips, clipWindow);
  }

  force(runtime: Runtime, path: readonly string[]): void {
    let target = this.scope;
    let depth = 0;
    for (; depth < path.length && !target.run; depth++) target = this.machine.states.get(path[depth]) as State;
    if (target.parent && (depth === path.length || !target.isActive(runtime.cells))) {
      const exited = stateToExit(target, runtime.cells);
      exitState(runtime, exited);
      enterState(runtime, exited.parent?.childToward(target) as State, target);
    }
    if (depth < path.length) target.run?.force(runtime, path.slice(depth));
  }

  stop(runtime: Runtime): void {
    if (this.scope.isActive(runtime.cells)) exitState(runtime, this.scope);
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
    const numbers = this.persistentCells.map((cell) => cells[cell]);
    for (const { index, timerRoutes, holdRoutes, cues, run } of this.scope.activeWithin(cells)) {
      numbers.push(index);
      for (const { timer } of timerRoutes) numbers.push(cells[timer.cell]);
      for (const { timer } of holdRoutes) numbers.push(cells[timer.cell]);
      for (const { cell } of cues) numbers.push(cells[cell]);
      if (run) numbers.push(...run.stateKey(cells));
    }
    return numbers;
  }

  redrawWaits(runtime: Runtime): void {
    for (const state of this.scope.activeWithin(runtime.cells)) {
      for (const { timer } of state.timerRoutes) redrawWait(runtime, state, timer);
      for (const cue of state.cues) if (!isRepeat(cue)) redrawWait(runtime, state, cue);
      state.run?.redrawWaits(runtime);
    }
    runtime.cells[this.nextDueCell] = NONE;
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
      (state) => state.run?.clips(runtime) ?? { name: state.currentClip(runtime), time: state.elapsed(runtime) },
    );
  }

  telegraph(runtime: Runtime): string | undefined {
    const { cells } = runtime;
    const hasAttacked = ({ attack, cues, clipEventsCell }: State): boolean =>
      attack !== undefined &&
      (cues.some((cue) => !isRepeat(cue) && cells[cue.cell] === NEVER) || cells[clipEventsCell] > 0);
    const telegraphs = this.scope
      .activeWithin(cells)
      .map((state) => state.run?.telegraph(runtime) ?? (hasAttacked(state) ? undefined : state.telegraph));
    return telegraphs.findLast(Boolean);
  }

  save(runtime: Runtime): object | undefined {
    return saveMachine(runtime, this.machine);
  }

  load(runtime: Runtime, saved: unknown, shouldRun?: boolean): void {
    loadMachine(runtime, this.machine, saved, shouldRun);
  }
}
