// The compiled form of states, routes and cues, and the questions that can be asked of them. Goals and tree nodes use a
// state for their hooks too. A visit is the time from a state's entry to its exit.

import { refuse, toSeconds } from '../../core/index.js';
import type { Behaviour } from '../behaviour.js';
import { NONE } from '../cells.js';
import type { CompiledGuard } from '../guard.js';
import type { PickRules } from '../pick.js';
import type { AnyHook, Completion, Runtime, Scope } from '../runtime.js';
import type { Trigger } from '../trace.js';
import type { CompiledValue } from '../value.js';

/** The values of a state's `finishedCell`. */
export const Finished = { no: 0, done: 1, failed: 2 } as const;

export interface CompiledBranch {
  readonly guard: CompiledGuard | undefined;
  readonly targets: readonly State[];
  /** One weight for each target. Undefined for a plain `to`. */
  readonly weights: readonly CompiledValue[] | undefined;
  readonly rules: PickRules | undefined;
}

/** A length of time, and the cell that holds when it runs out. */
export interface Deadline {
  readonly seconds: CompiledValue;
  readonly cell: number;
}

/** The timer of an `after` route, a cue or a guard with `for`. It lasts for one visit. */
export interface StateTimer extends Deadline {
  /** The timer's name in a save. */
  readonly key: string;
}

/** A cooldown that counts from when a state was last entered or left. */
export interface Since {
  readonly mark: 'entered' | 'left';
  readonly state: State;
  readonly seconds: CompiledValue;
}

export interface CompiledRoute {
  readonly source: State;
  readonly trigger: Trigger;
  readonly event: string | undefined;
  readonly guard: CompiledGuard | undefined;
  readonly since: Since | undefined;
  /**
   * For an `after` route, the cell holds the due time. For a guard with `for`, it holds how long the guard has held.
   */
  readonly timer: StateTimer | undefined;
  readonly force: boolean;
  readonly action: AnyHook | undefined;
  readonly branches: readonly CompiledBranch[];
}

export type TimedRoute = CompiledRoute & { readonly timer: StateTimer };

export interface CompiledCue extends StateTimer {
  readonly source: State;
  readonly action: AnyHook;
  /**
   * The cue to schedule when this one fires. A cue with `every` is compiled as two: one for the first time, and a
   * repeat, which is its own `next`.
   */
  next: CompiledCue | undefined;
}

export function isRepeat(cue: CompiledCue): boolean {
  return cue.next === cue;
}

/** A compiled state. It holds none of a brain's data, only the indexes of the cells that do. */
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
  clipWhen: { readonly guard: CompiledGuard; readonly clip: string } | undefined = undefined;
  /** The attack of the nearest enclosing state, goal or node that has one. */
  outerAttack: string | undefined = undefined;
  run: Behaviour | undefined = undefined;

  enter: readonly AnyHook[] = [];
  exit: readonly AnyHook[] = [];
  update: AnyHook | undefined = undefined;
  cues: readonly CompiledCue[] = [];
  redirects: readonly CompiledRoute[] = [];
  /** The `when` routes with `force`. */
  forcedRoutes: readonly CompiledRoute[] = [];
  /** The `when` routes without `force`. */
  guardRoutes: readonly CompiledRoute[] = [];
  /** The `when` routes with `for`, whose guards must hold for a time. Each is also in one of the two lists above. */
  holdRoutes: readonly TimedRoute[] = [];
  timerRoutes: readonly TimedRoute[] = [];
  doneRoutes: readonly CompiledRoute[] = [];
  failedRoutes: readonly CompiledRoute[] = [];
  eventRoutes: ReadonlyMap<string, readonly CompiledRoute[]> = new Map();

  /** The parallel region that a walk of the active states visits after this state and its descendants, if any. */
  nextRegion: State | undefined = undefined;

  // These cells last for one visit, so states that cannot be active together share them.
  enteredCell = NONE;
  childCell = NONE;
  finishedCell = NONE;
  clipEventsCell = NONE;
  /** For a state with `clipWhen`: holds 1 if the events were counted in that clip, and 0 if in the state's own. */
  otherClipCell = NONE;
  // These cells outlast a visit. They exist only where `history` or a route's `since` needs them.
  historyCell = NONE;
  readonly sinceCells = { entered: NONE, left: NONE };
  /** Shared by the whole machine. Holds the index of the cached `ActiveStates`, or NONE after a state is entered. */
  activeStatesCell = NONE;
  /**
   * Shared by the whole machine. Holds the time before which no timer, cue or completion can need attention. Any code
   * that can make work due sooner must set it to NONE.
   */
  nextDueCell = NONE;
  /** The result of any route that enters this state, made in advance so that a transition need not allocate it. */
  readonly enteredResult = { entered: this as State, blockedBy: undefined };

  constructor(
    readonly name: string,
    readonly place: string,
    readonly parent: State | undefined,
    /** The state's position among its siblings. */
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

  /** The rules of the picks in this state's routes. */
  get pickRules(): PickRules[] {
    return this.routes.flatMap(({ branches }) => branches.flatMap(({ rules }) => rules ?? []));
  }

  /** Whether `other` is this state or a state inside it. */
  contains(other: State): boolean {
    let state: State | undefined = other;
    while (state && state !== this) state = state.parent;
    return state === this;
  }

  /** Whether the two states are in different regions of one parallel state. */
  isInOtherRegion(other: State): boolean {
    let shared: State = this;
    while (!shared.contains(other)) shared = shared.parent as State;
    return shared.parallel && shared !== this && shared !== other;
  }

  /** The child that is `inner` or contains it. */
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

  /** The next state in a walk of the active states: outer before inner, and then in the order written. */
  nextActive(cells: readonly number[]): State | undefined {
    let next = this.parallel ? this.children[0] : this.activeChild(cells);
    next ??= this.nextRegion;
    // While a parallel state is being entered or left, some of its regions are not active.
    while (next && cells[next.enteredCell] === NONE) next = next.nextRegion;
    return next;
  }

  /** This state and the active states inside it. The list is empty if this state is not active. */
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

  /** Whether a hook has finished the state, or whatever is inside it has reached its end. */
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

  /** The clip that an innermost state plays at this moment. */
  currentClip(runtime: Runtime): string {
    const { clipWhen } = this;
    return clipWhen && runtime.peekGuard(clipWhen.guard, this) ? clipWhen.clip : (this.clip as string);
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
    if (!hasRoute) {
      const method = completion === 'done' ? 'finish()' : 'fail()';
      refuse('definition', method, `this state has no "${completion}" route. Give it one.`);
    }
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

/** The outermost state that is left when the machine goes to `target`. */
export function stateToExit(target: State, cells: readonly number[]): State {
  if (target.isActive(cells)) return target;
  let outer = target.parent as State;
  while (!outer.isActive(cells)) outer = outer.parent as State;
  return outer.activeChild(cells) as State;
}

/** The committed state, if any, that keeps a route from leaving `exited`. */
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
