// Caches what each combination of active states has to do in a step, so that a tick need not walk the machine.
//
// Most ticks only check guards and run updates. What they need is copied into two linked lists, which take the fewest
// memory loads to walk.

import { NONE } from '../cells.js';
import type { CompiledGuard } from '../guard.js';
import type { AnyHook } from '../runtime.js';
import type { CompiledRoute, State } from './state.js';

/** Parallel regions multiply the combinations, so the cache has a limit. Further ones are rebuilt on each tick. */
const MAX_CACHED = 4096;

/** A `when` route in a linked list. `test` is undefined if the route has no guard, or if its guard has a `for`. */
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

/** A state with an `update` hook or a `run`, in a linked list. */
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

/** States that are active together, outer ones first, with a list of the states that take part in each phase. */
export class ActiveStates {
  /** The forced routes come first in this list. */
  readonly firstCheck: GuardCheck | undefined;
  readonly firstUpdate: StateUpdate | undefined;
  readonly withHolds: readonly State[] | undefined;
  readonly withForced: readonly State[];
  readonly withCues: readonly State[];
  readonly withRoutes: readonly State[];
  readonly withEvents: readonly State[];
  /** Whether any state is parallel, in which case one phase can take several transitions. */
  readonly hasRegions: boolean;
  /** The cells that hold the due times of these states' timers and cues. */
  readonly deadlineCells: readonly number[];

  constructor(
    readonly states: readonly State[],
    /** The position in the cache, or NONE if this combination is not cached. */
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

/** One step of a walk through the active states. A walk that ends here has the combination `active`. */
class TrieNode {
  active: ActiveStates | undefined = undefined;
  readonly next = new Map<State, TrieNode>();
}

/** The combinations that any brain of a machine has been in. Each brain keeps the index of its own in a cell. */
export class ActiveStatesCache {
  private readonly cached: ActiveStates[];
  private readonly cell: number;
  /** Made on first use, because the bodies of most goals and nodes have no inner states. */
  private trie: TrieNode | undefined = undefined;
  private trieSize = 1;

  constructor(private readonly root: State) {
    this.cell = root.activeStatesCell;
    this.cached = [new ActiveStates([root], 0)];
  }

  /** Call this only while the machine is running, and never in the middle of a transition. */
  get(cells: number[]): ActiveStates {
    const index = this.cell === NONE ? 0 : cells[this.cell] | 0;
    return index === NONE ? this.find(cells) : this.cached[index];
  }

  private find(cells: number[]): ActiveStates {
    const { root, cached } = this;
    this.trie ??= Object.assign(new TrieNode(), { active: cached[0] });
    let node: TrieNode = this.trie;
    for (let state = root.nextActive(cells); state; state = state.nextActive(cells)) {
      let next = node.next.get(state);
      if (!next) {
        if (this.trieSize === MAX_CACHED) return new ActiveStates(root.activeWithin(cells), NONE);
        next = new TrieNode();
        node.next.set(state, next);
        this.trieSize++;
      }
      node = next;
    }
    if (!node.active) {
      node.active = new ActiveStates(root.activeWithin(cells), cached.length);
      cached.push(node.active);
    }
    cells[root.activeStatesCell] = node.active.index;
    return node.active;
  }
}
