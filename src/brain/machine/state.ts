import { refuse, toSeconds } from '../../core/index.js';
import type { AnyHook, Behaviour, Completion, Runtime, Scope } from '../behaviour.js';
import { NONE } from '../cells.js';
import type { CompiledGuard } from '../guard.js';
import type { PickRules } from '../pick.js';
import type { Trigger } from '../trace.js';
import type { CompiledValue } from '../value.js';

/** What a state's `finishedCell` holds. */
export const Finished = { no: 0, done: 1, failed: 2 } as const;

export interface CompiledBranch {
  readonly guard: CompiledGuard | undefined;
  readonly targets: readonly State[];
  /** One for each target. A plain `to` has none. */
  readonly weights: readonly CompiledValue[] | undefined;
  readonly rules: PickRules | undefined;
}

/** Something that keeps a time for one visit of a state. */
export interface Deadline {
  readonly seconds: CompiledValue;
  readonly cell: number;
}

export interface StateTimer extends Deadline {
  /** Its name in a save. */
  readonly key: string;
}

export interface CompiledRoute {
  readonly source: State;
  readonly trigger: Trigger;
  readonly event: string | undefined;
  readonly guard: CompiledGuard | undefined;
  readonly since:
    | { readonly mark: 'entered' | 'left'; readonly state: State; readonly seconds: CompiledValue }
    | undefined;
  /** A timer's cell holds its due time, and a guard's how long it has held. */
  readonly timer: StateTimer | undefined;
  readonly force: boolean;
  readonly action: AnyHook | undefined;
  readonly branches: readonly CompiledBranch[];
}

export type TimedRoute = CompiledRoute & { readonly timer: StateTimer };

export interface CompiledCue extends StateTimer {
  readonly source: State;
  readonly action: AnyHook;
  /** What is wound when it fires: the cue that times its repeats, which winds itself. */
  next: CompiledCue | undefined;
}

export function isRepeat(cue: CompiledCue): boolean {
  return cue.next === cue;
}

/** A compiled state. It holds no brain's data, only the numbers of the cells that do. */
export class State implements Scope {
  children: readonly State[] = [];
  initial: State | undefined = undefined;
  parallel = false;
  history: 'shallow' | 'deep' | undefined = undefined;
  final: Completion | undefined = undefined;
  committed = false;
  attack: string | undefined = undefined;
  telegraph: string | undefined = undefined;
  clip: string | undefined = undefined;
  /** The attack of the nearest state or goal around it that has one. */
  outerAttack: string | undefined = undefined;
  run: Behaviour | undefined = undefined;

  enter: readonly AnyHook[] = [];
  exit: readonly AnyHook[] = [];
  update: AnyHook | undefined = undefined;
  cues: readonly CompiledCue[] = [];
  redirects: readonly CompiledRoute[] = [];
  forcedRoutes: readonly CompiledRoute[] = [];
  guardRoutes: readonly CompiledRoute[] = [];
  holdRoutes: readonly TimedRoute[] = [];
  timerRoutes: readonly TimedRoute[] = [];
  doneRoutes: readonly CompiledRoute[] = [];
  failedRoutes: readonly CompiledRoute[] = [];
  eventRoutes: ReadonlyMap<string, readonly CompiledRoute[]> = new Map();

  /** Where a walk goes once it is through this state and all inside it: the next parallel region, if any. */
  nextRegion: State | undefined = undefined;

  // These last for one visit. States that cannot be active together share them.
  enteredCell = NONE;
  childCell = NONE;
  finishedCell = NONE;
  clipEventsCell = NONE;
  // These outlast a visit, and exist only where history or a cooldown needs them.
  historyCell = NONE;
  readonly sinceCells = { entered: NONE, left: NONE };
  /** Its machine's: which lineup is active, or none since that last changed. */
  activeStatesCell = NONE;
  /** Its machine's: the time before which no timer, cue or completion can have work. */
  nextDueCell = NONE;
  /** The outcome of any route that enters it. */
  readonly enteredResult = { entered: this as State, blockedBy: undefined };

  constructor(
    readonly name: string,
    readonly place: string,
    readonly parent: State | undefined,
    /** Its position among its siblings. */
    readonly index: number,
  ) {}

  get routes(): CompiledRoute[] {
    const { redirects, forcedRoutes, guardRoutes, doneRoutes, failedRoutes, timerRoutes, eventRoutes } = this;
    return [
      ...redirects,
      ...forcedRoutes,
      ...guardRoutes,
      ...doneRoutes,
      ...failedRoutes,
      ...timerRoutes,
      ...[...eventRoutes.values()].flat(),
    ];
  }

  get hasUnforcedRoutes(): boolean {
    return this.guardRoutes.length + this.doneRoutes.length + this.failedRoutes.length + this.timerRoutes.length > 0;
  }

  get deadlines(): StateTimer[] {
    return [...this.timerRoutes.map(({ timer }) => timer), ...this.cues];
  }

  /** The rules of those of its picks that have any. */
  get pickRules(): PickRules[] {
    return this.routes.flatMap(({ branches }) => branches.flatMap(({ rules }) => rules ?? []));
  }

  contains(other: State): boolean {
    let state: State | undefined = other;
    while (state && state !== this) state = state.parent;
    return state === this;
  }

  /** The child that is `inner` or holds it. */
  childToward(inner: State | undefined): State | undefined {
    let state = inner;
    while (state && state.parent !== this) state = state.parent;
    return state;
  }

  isActive(cells: readonly number[]): boolean {
    const { parent } = this;
    if (parent && !(parent.isActive(cells) && (parent.parallel || cells[parent.childCell] === this.index)))
      return false;
    return cells[this.enteredCell] !== NONE;
  }

  activeChild(cells: readonly number[]): State | undefined {
    if (this.childCell === NONE) return undefined;
    const index = cells[this.childCell];
    return index === NONE ? undefined : this.children[index];
  }

  /** The active state after this active one, outer before inner and then in declared order. */
  nextActive(cells: readonly number[]): State | undefined {
    let next = this.parallel ? this.children[0] : this.activeChild(cells);
    next ??= this.nextRegion;
    // While a parallel state is being entered or left, some of its regions are not active.
    while (next && cells[next.enteredCell] === NONE) next = next.nextRegion;
    return next;
  }

  /** This state and the active ones inside it, or none if it is not active. */
  activeWithin(cells: readonly number[]): State[] {
    const active: State[] = [];
    let state: State | undefined = this.isActive(cells) ? this : undefined;
    for (; state && this.contains(state); state = state.nextActive(cells)) active.push(state);
    return active;
  }

  /** Whether `finish` or `fail` has been called on this visit. */
  isFinished(cells: readonly number[]): boolean {
    return this.finishedCell !== NONE && cells[this.finishedCell] !== Finished.no;
  }

  isComplete(cells: readonly number[]): boolean {
    if (this.isFinished(cells)) return true;
    if (this.run) return this.run.isDone(cells);
    return this.parallel
      ? this.children.every((region) => region.isComplete(cells))
      : this.activeChild(cells)?.final !== undefined;
  }

  hasFailed(cells: readonly number[]): boolean {
    const finished = this.finishedCell === NONE ? Finished.no : cells[this.finishedCell];
    if (finished !== Finished.no) return finished === Finished.failed;
    if (this.run) return this.run.hasFailed(cells);
    return this.parallel
      ? this.isComplete(cells) && this.children.some((region) => region.hasFailed(cells))
      : this.activeChild(cells)?.final === 'failed';
  }

  isCommitted(cells: readonly number[]): boolean {
    return this.committed || this.run?.isCommitted(cells) === true;
  }

  elapsed({ cells, now }: Runtime): number {
    return this.isActive(cells) ? toSeconds(now - cells[this.enteredCell]) : 0;
  }

  finish(runtime: Runtime, completion: Completion): void {
    const { cells } = runtime;
    const hasRoute =
      (this.parent?.parallel ?? true) ||
      this.doneRoutes.length > 0 ||
      (completion === 'failed' && this.failedRoutes.length > 0);
    if (!hasRoute)
      refuse(
        'definition',
        completion === 'done' ? 'finish()' : 'fail()',
        `this state has no "${completion}" route. Give it one.`,
      );
    if (!this.isActive(cells)) return;
    cells[this.finishedCell] ||= Finished[completion];
    cells[this.nextDueCell] = NONE;
    runtime.hasCompletion = true;
  }

  currentAttack(runtime: Runtime): string | undefined {
    const attacks = this.activeWithin(runtime.cells).map(
      ({ run, attack }) => run?.scope.currentAttack(runtime) ?? attack,
    );
    return attacks.findLast(Boolean) ?? this.outerAttack;
  }
}

/** The state that ends when the machine goes to `target`. */
export function stateToExit(target: State, cells: readonly number[]): State {
  if (target.isActive(cells)) return target;
  let outer = target.parent as State;
  while (!outer.isActive(cells)) outer = outer.parent as State;
  return outer.activeChild(cells) as State;
}

/** The committed state, if any, that keeps a route from ending `ended`. */
export function blockerOf(
  { source, force }: CompiledRoute,
  exited: State,
  cells: readonly number[],
): State | undefined {
  if (force) return undefined;
  for (let state: State | undefined = exited; state && exited.contains(state); state = state.nextActive(cells)) {
    if (state.committed && !state.contains(source)) return state;
    if (state.run?.isCommitted(cells)) return state;
  }
  return undefined;
}
