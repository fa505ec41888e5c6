import type { AnyHook } from '../behaviour.js';
import { NONE } from '../cells.js';
import type { CompiledGuard } from '../guard.js';
import type { CompiledRoute, State } from './state.js';

/** Parallel regions multiply, so a machine keeps only so many. Any more are made afresh for each tick. */
const MAX_CACHED = 4096;

// Most ticks only ask guards and update. For those, all that is needed is chained, as that is the least to load.

/** A guarded route. Where it is not simply a matter of asking its guard, it has no `test`. */
class GuardCheck {
  readonly test: CompiledGuard['test'] | undefined;
  readonly label: string | undefined;
  readonly source: State;

  constructor(
    readonly route: CompiledRoute,
    readonly next: GuardCheck | undefined,
  ) {
    this.test = route.timer ? undefined : route.guard?.test;
    this.label = route.guard?.label;
    this.source = route.source;
  }
}

/** A state that has an update, or runs something. */
class StateUpdate {
  readonly update: AnyHook | undefined;
  readonly run: State['run'];

  constructor(
    readonly state: State,
    readonly next: StateUpdate | undefined,
  ) {
    this.update = state.update;
    this.run = state.run;
  }
}

/** States that are active together, outer ones first, sorted by what they have to do in a step. */
export class ActiveStates {
  /** Forced routes, and then the others. */
  readonly firstCheck: GuardCheck | undefined;
  readonly firstUpdate: StateUpdate | undefined;
  readonly withHolds: readonly State[] | undefined;
  readonly withForced: readonly State[];
  readonly withCues: readonly State[];
  readonly withRoutes: readonly State[];
  readonly withEvents: readonly State[];
  /** Whether more than one transition can be taken in a phase. */
  readonly hasRegions: boolean;
  /** Of its timers and cues. */
  readonly deadlineCells: readonly number[];
  /** The lineups that have one state more, by that state. */
  readonly extensions = new Map<State, ActiveStates>();

  constructor(
    readonly states: readonly State[],
    /** Its place among those that are kept, if it is. */
    readonly index: number,
  ) {
    const routes = [
      ...states.flatMap(({ forcedRoutes }) => forcedRoutes),
      ...states.flatMap(({ guardRoutes }) => guardRoutes),
    ];
    this.firstCheck = routes.reduceRight<GuardCheck | undefined>(
      (next, route) => new GuardCheck(route, next),
      undefined,
    );
    const updated = states.filter(({ update, run }) => update || run);
    this.firstUpdate = updated.reduceRight<StateUpdate | undefined>(
      (next, state) => new StateUpdate(state, next),
      undefined,
    );
    const withHolds = states.filter(({ holdRoutes }) => holdRoutes.length > 0);
    this.withHolds = withHolds.length > 0 ? withHolds : undefined;
    this.withForced = states.filter(({ forcedRoutes }) => forcedRoutes.length > 0);
    this.withCues = states.filter(({ cues }) => cues.length > 0);
    this.withRoutes = states.filter((state) => state.hasUnforcedRoutes);
    this.withEvents = states.filter(({ eventRoutes, run }) => run || eventRoutes.size > 0);
    this.hasRegions = states.some(({ parallel }) => parallel);
    this.deadlineCells = states.flatMap(({ deadlines }) => deadlines.map(({ cell }) => cell));
  }
}

/** The lineups that a machine's brains have been in. Each brain notes its own, so that a tick need not walk its states. */
export class ActiveStatesCache {
  private readonly cached: ActiveStates[];
  private readonly cell: number;

  constructor(private readonly root: State) {
    this.cell = root.activeStatesCell;
    this.cached = [new ActiveStates([root], 0)];
  }

  /** Only for a machine that is running, and between its transitions. */
  get(cells: number[]): ActiveStates {
    const index = this.cell === NONE ? 0 : cells[this.cell] | 0;
    return index === NONE ? this.find(cells) : this.cached[index];
  }

  private find(cells: number[]): ActiveStates {
    const { root, cached } = this;
    let active = cached[0];
    for (let state = root.nextActive(cells); state; state = state.nextActive(cells)) {
      let extended = active.extensions.get(state);
      if (!extended) {
        if (cached.length === MAX_CACHED) return new ActiveStates(root.activeWithin(cells), NONE);
        extended = new ActiveStates([...active.states, state], cached.length);
        active.extensions.set(state, extended);
        cached.push(extended);
      }
      active = extended;
    }
    cells[root.activeStatesCell] = active.index;
    return active;
  }
}
