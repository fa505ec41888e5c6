import type { AnyGuard } from '../guard.js';
import { type AnyHook, NONE, type State, type Transition, Work } from './state.js';

/** Parallel regions multiply, so a machine keeps only so many. Any more are made afresh for each tick. */
const MOST_KEPT = 4096;

// Most ticks only ask guards and update. For those, all that is needed is chained, as that is the least to load.

/** A guarded route. Where it is not simply a matter of asking its guard, it has no `test`. */
class Question {
  readonly test: AnyGuard['test'] | undefined;
  readonly label: string | undefined;
  readonly source: State;

  constructor(
    readonly route: Transition,
    readonly next: Question | undefined,
  ) {
    this.test = route.timed ? undefined : route.guard?.test;
    this.label = route.guard?.label;
    this.source = route.source;
  }
}

/** A state that has an update, or runs something. */
class Chore {
  readonly update: AnyHook | undefined;
  readonly run: State['run'];

  constructor(
    readonly state: State,
    readonly next: Chore | undefined,
  ) {
    this.update = state.update;
    this.run = state.run;
  }
}

/** States that are active together, outer ones first, sorted by what they have to do in a step. */
export class Lineup {
  /** Forced routes, and then the others. */
  readonly questions: Question | undefined;
  readonly chores: Chore | undefined;
  readonly holders: readonly State[] | undefined;
  readonly forcers: readonly State[];
  readonly cued: readonly State[];
  readonly deciders: readonly State[];
  readonly listeners: readonly State[];
  /** Whether more than one transition can be taken in a phase. */
  readonly hasRegions: boolean;
  /** Of its timers and cues. */
  readonly deadlineCells: readonly number[];
  /** The lineups that have one state more, by that state. */
  readonly longer = new Map<State, Lineup>();

  constructor(
    readonly states: readonly State[],
    /** Its place among those that are kept, if it is. */
    readonly index: number,
  ) {
    const having = (work: number): State[] => states.filter((state) => state.work & work);
    const routes = [...states.flatMap(({ forced }) => forced), ...states.flatMap(({ guarded }) => guarded)];
    this.questions = routes.reduceRight<Question | undefined>((next, route) => new Question(route, next), undefined);
    this.chores = having(Work.update).reduceRight<Chore | undefined>(
      (next, state) => new Chore(state, next),
      undefined,
    );
    this.holders = having(Work.holds).length > 0 ? having(Work.holds) : undefined;
    this.forcers = having(Work.forced);
    this.cued = having(Work.cues);
    this.deciders = having(Work.routes);
    this.listeners = having(Work.events);
    this.hasRegions = states.some(({ parallel }) => parallel);
    this.deadlineCells = states.flatMap(({ deadlines }) => deadlines.map(({ cell }) => cell));
  }
}

/** The lineups that a machine's brains have been in. Each brain notes its own, so that a tick need not walk its states. */
export class Lineups {
  private readonly kept: Lineup[];
  private readonly cell: number;

  constructor(private readonly root: State) {
    this.cell = root.lineupCell;
    this.kept = [new Lineup([root], 0)];
  }

  /** Only for a machine that is running, and between its transitions. */
  of(cells: number[]): Lineup {
    const index = this.cell === NONE ? 0 : cells[this.cell] | 0;
    return index === NONE ? this.find(cells) : this.kept[index];
  }

  private find(cells: number[]): Lineup {
    const { root, kept } = this;
    let lineup = kept[0];
    for (let state = root.next(cells); state; state = state.next(cells)) {
      let longer = lineup.longer.get(state);
      if (!longer) {
        if (kept.length === MOST_KEPT) return new Lineup(root.activeWithin(cells), NONE);
        longer = new Lineup([...lineup.states, state], kept.length);
        lineup.longer.set(state, longer);
        kept.push(longer);
      }
      lineup = longer;
    }
    cells[root.lineupCell] = lineup.index;
    return lineup;
  }
}
