import { refuse, toSeconds } from '../../core/index.js';
import type { Amount } from '../amount.js';
import type { Behaviour, Ending, Runtime, Scope } from '../behaviour.js';
import type { AnyGuard } from '../guard.js';
import type { PickRules } from '../pick.js';
import type { Trigger } from '../trace.js';
import type { Lineups } from './lineup.js';

/** In place of a cell's number: there is no such cell. In a cell: no time, or no child. */
export const NONE = -1;
/** The due time of a timer or cue that is spent. */
export const NEVER = Infinity;
/** The due time of one that a save lacked, until a tick has asked its function how long it is. */
export const UNWOUND = Number.MAX_VALUE;

/** What a state's `finishedCell` holds. */
export const Finished = { no: 0, done: 1, failed: 2 } as const;

/** What a state has to do in a step, as bits. */
export const Work = { holds: 1, forced: 2, cues: 4, routes: 8, update: 16, events: 32 } as const;

export type AnyHook = (context: never, payload?: unknown) => unknown;

export interface Branch {
  readonly guard: AnyGuard | undefined;
  readonly targets: readonly State[];
  /** One for each target. A plain `to` has none. */
  readonly weights: readonly Amount[] | undefined;
  readonly rules: PickRules | undefined;
}

/** Something that keeps a time for one visit of a state. */
export interface Timed {
  readonly seconds: Amount;
  readonly cell: number;
  /** Its name in a save. */
  readonly key: string;
}

export interface Transition {
  readonly source: State;
  readonly trigger: Trigger;
  readonly event: string | undefined;
  readonly guard: AnyGuard | undefined;
  readonly since: { readonly mark: 'entered' | 'left'; readonly state: State; readonly seconds: Amount } | undefined;
  /** A timer's cell holds its due time, and a guard's how long it has held. */
  readonly timed: Timed | undefined;
  readonly force: boolean;
  readonly action: AnyHook | undefined;
  readonly branches: readonly Branch[];
}

export type TimedTransition = Transition & { readonly timed: Timed };

export interface Cue extends Timed {
  readonly source: State;
  readonly action: AnyHook;
  /** What is wound when it fires: the cue that times its repeats, which winds itself. */
  next: Cue | undefined;
}

export function isRepeat(cue: Cue): boolean {
  return cue.next === cue;
}

/** A compiled state. It holds no brain's data, only the numbers of the cells that do. */
export class State implements Scope {
  children: readonly State[] = [];
  initial: State | undefined = undefined;
  parallel = false;
  history: 'shallow' | 'deep' | undefined = undefined;
  final: Ending | undefined = undefined;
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
  cues: readonly Cue[] = [];
  redirects: readonly Transition[] = [];
  forced: readonly Transition[] = [];
  guarded: readonly Transition[] = [];
  holds: readonly TimedTransition[] = [];
  timers: readonly TimedTransition[] = [];
  completions: readonly Transition[] = [];
  failures: readonly Transition[] = [];
  handlers: ReadonlyMap<string, readonly Transition[]> = new Map();

  work = 0;
  /** Where a walk goes once it is through this state and all inside it: the next parallel region, if any. */
  following: State | undefined = undefined;

  // These last for one visit. States that cannot be active together share them.
  enteredCell = NONE;
  childCell = NONE;
  finishedCell = NONE;
  clipEventsCell = NONE;
  // These outlast a visit, and exist only where history or a cooldown needs them.
  historyCell = NONE;
  readonly markCells = { entered: NONE, left: NONE };
  /** Its machine's: which lineup is active, or none since that last changed. */
  lineupCell = NONE;
  /** Its machine's: the time before which no timer, cue or completion can have work. */
  calmCell = NONE;
  /** The outcome of any route that enters it. */
  readonly entry = { entered: this as State, heldBy: undefined };

  constructor(
    readonly name: string,
    readonly place: string,
    readonly parent: State | undefined,
    /** Its position among its siblings. */
    readonly index: number,
  ) {}

  get transitions(): Transition[] {
    const { redirects, forced, guarded, completions, failures, timers, handlers } = this;
    return [
      ...redirects,
      ...forced,
      ...guarded,
      ...completions,
      ...failures,
      ...timers,
      ...[...handlers.values()].flat(),
    ];
  }

  get deadlines(): Timed[] {
    return [...this.timers.map(({ timed }) => timed), ...this.cues];
  }

  /** The rules of those of its picks that have any. */
  get pickRules(): PickRules[] {
    return this.transitions.flatMap(({ branches }) => branches.flatMap(({ rules }) => rules ?? []));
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
  next(cells: readonly number[]): State | undefined {
    let next = this.parallel ? this.children[0] : this.activeChild(cells);
    next ??= this.following;
    // While a parallel state is being entered or left, some of its regions are not active.
    while (next && cells[next.enteredCell] === NONE) next = next.following;
    return next;
  }

  /** This state and the active ones inside it, or none if it is not active. */
  activeWithin(cells: readonly number[]): State[] {
    const active: State[] = [];
    let state: State | undefined = this.isActive(cells) ? this : undefined;
    for (; state && this.contains(state); state = state.next(cells)) active.push(state);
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

  finish(runtime: Runtime, ending: Ending): void {
    const { cells } = runtime;
    const isHeeded =
      (this.parent?.parallel ?? true) ||
      this.completions.length > 0 ||
      (ending === 'failed' && this.failures.length > 0);
    if (!isHeeded)
      refuse(
        'definition',
        ending === 'done' ? 'finish()' : 'fail()',
        `this state has no "${ending}" route. Give it one.`,
      );
    if (!this.isActive(cells)) return;
    cells[this.finishedCell] ||= Finished[ending];
    cells[this.calmCell] = NONE;
    runtime.completed = true;
  }

  attackNow(runtime: Runtime): string | undefined {
    const attacks = this.activeWithin(runtime.cells).map(({ run, attack }) => run?.scope.attackNow(runtime) ?? attack);
    return attacks.findLast(Boolean) ?? this.outerAttack;
  }
}

export interface Chart {
  readonly root: State;
  readonly lineups: Lineups;
  /** Every state but the root, by name. */
  readonly states: ReadonlyMap<string, State>;
  readonly renamed: ReadonlyMap<string, State>;
}
