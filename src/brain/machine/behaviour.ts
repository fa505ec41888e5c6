import { type ErrorKind, refuse, unknownName } from '../../core/index.js';
import type { Behaviour, Runtime } from '../behaviour.js';
import type { ClipPosition, ClipTimings } from '../brain.js';
import type { StateDescription } from '../description.js';
import { sendClipEvents } from './clip-events.js';
import { describeState } from './describe.js';
import { type Chart, NEVER, type State } from './state.js';
import { complete, handle, tick } from './step.js';
import { loadMachine, saveMachine } from './store.js';
import { enter, leave } from './visit.js';

/** A state machine, behind the life cycle that a brain drives. */
export class MachineBehaviour implements Behaviour {
  readonly scope: State;
  readonly blank: readonly number[];

  constructor(private readonly chart: Chart) {
    this.scope = chart.root;
    this.blank = chart.blank;
  }

  check(tuning: object, blame: ErrorKind): void {
    describeState(this.scope, tuning, blame);
  }

  describe(tuning: object): StateDescription {
    return describeState(this.scope, tuning, 'tuning');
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

  sendClipEvents(runtime: Runtime, clips: ClipTimings): void {
    sendClipEvents(runtime, this.scope, clips);
  }

  stop(runtime: Runtime): void {
    if (this.scope.isActive(runtime.cells)) leave(runtime, this.scope);
  }

  isDone({ cells }: Runtime): boolean {
    return !this.scope.isActive(cells) || this.scope.isComplete(cells);
  }

  isIn({ cells }: Runtime, name: string): boolean {
    const { states } = this.chart;
    return (
      states.get(name) ?? refuse('argument', this.scope.place, unknownName('state', name, states.keys()))
    ).isActive(cells);
  }

  states({ cells }: Runtime): string[] {
    return this.scope
      .activeWithin(cells)
      .slice(1)
      .map(({ name }) => name);
  }

  clips(runtime: Runtime): ClipPosition[] {
    const innermost = this.scope.activeWithin(runtime.cells).filter(({ children }) => children.length === 0);
    return innermost.map((state) => ({ name: state.clip as string, time: state.elapsed(runtime) }));
  }

  telegraph({ cells }: Runtime): string | undefined {
    const hasStruck = ({ attack, cues }: State): boolean =>
      attack !== undefined && cues.some(({ cell }) => cells[cell] === NEVER);
    return this.scope.activeWithin(cells).findLast((state) => state.telegraph && !hasStruck(state))?.telegraph;
  }

  save(runtime: Runtime): unknown {
    return saveMachine(runtime, this.chart);
  }

  load(runtime: Runtime, saved: unknown): void {
    loadMachine(runtime, this.chart, saved);
  }
}
