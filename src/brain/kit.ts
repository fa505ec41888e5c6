import {
  declareTunables,
  inDefinition,
  type MemoryOf,
  MemoryShape,
  type TuningOf,
  type TuningSpec,
  treeOf,
} from '../core/index.js';
import type { Context } from './context.js';
import {
  type Between,
  between,
  type Duration,
  type Either,
  either,
  type Figure,
  type Sum,
  sum,
  type TunedTree,
} from './figures.js';
import type { GoalSelectorConfig } from './goals/config.js';
import { defineSelector, type GoalSelector } from './goals/selector.js';
import { all, any, type Guard, guard, not } from './guard.js';
import type { MachineConfig, StateConfig } from './machine/config.js';
import { defineMachine, type Machine } from './machine/machine.js';
import type { ChoiceConfig, OptionConfig, TreeConfig, UtilityConfig } from './tree/config.js';
import { defineTree, defineUtility, type Tree } from './tree/tree.js';

/** The tools for writing one kind of brain, which know its body, tuning, memory and events. */
export interface Kit<Body, Tuning, Memory, Events, C = Context<Body, Tuning, Memory, Events>> {
  /** References to the tunables, for durations and weights. */
  readonly tuned: TunedTree<Tuning>;
  machine<State extends string>(config: MachineConfig<State, C, Events>): Machine<Body, Tuning, Memory, Events, State>;
  goalSelector<Name extends string>(
    config: GoalSelectorConfig<Name, C, Events>,
  ): GoalSelector<Body, Tuning, Memory, Events, Name>;
  /** A behaviour tree. It is done when its outermost node is, unless that has `loop`. */
  tree(config: TreeConfig<C, Events>): Tree<Body, Tuning, Memory, Events>;
  /** A utility selector: it does whichever of its options scores highest, and then chooses again. */
  utility(config: UtilityConfig<C, Events>): Tree<Body, Tuning, Memory, Events>;
  /** A node written apart from its tree, which can then stand in any number of places. */
  node(config: ChoiceConfig<C, Events> & OptionConfig<C, Events>): ChoiceConfig<C, Events> & OptionConfig<C, Events>;
  /** A state written apart from its machine. Name the states that it leads to: `state<'idle'>({ … })`. */
  state<Target extends string = never>(
    config: NoInfer<StateConfig<Target, C, Events>>,
  ): Omit<StateConfig<Target, C, Events>, 'states'>;
  guard(label: string, test: (context: C) => boolean): Guard<C>;
  not(guard: Guard<C>): Guard<C>;
  all(...guards: readonly Guard<C>[]): Guard<C>;
  any(...guards: readonly Guard<C>[]): Guard<C>;
  sum(...parts: readonly Figure<C>[]): Sum<C>;
  /** A duration evenly drawn from a range. */
  between(shortest: Figure<C>, longest: Figure<C>): Between<C>;
  /** One of two durations, by a guard that is asked when the state is entered. */
  either(guard: Guard<C>, ifTrue: Duration<C>, ifFalse: Duration<C>): Either<C>;
}

export interface KitConfig<Tunables, Remembered> {
  readonly name: string;
  /** The figures that a designer would turn, with their defaults. */
  readonly tuning?: Tunables;
  /** What each brain remembers, with first values. */
  readonly memory?: Remembered;
}

/** No tunables, memory or events. */
export type Nothing = Record<never, never>;

/**
 * Starts a brain for bodies of your own type. `Events` maps each event to its payload.
 * There are two calls so that you can name these two types and have the rest inferred.
 */
export function brainsFor<Body, Events = Nothing>(): <
  Tunables extends TuningSpec = Nothing,
  Remembered extends object = Nothing,
>(
  config: KitConfig<Tunables, Remembered>,
) => Kit<Body, TuningOf<Tunables>, MemoryOf<Remembered>, Events> {
  return (config) => {
    inDefinition.record(config, 'brainsFor', ['name', 'tuning', 'memory']);
    const name = inDefinition.name(config.name, 'brainsFor › name');
    const tunables = declareTunables(config.tuning ?? {}, name);
    const memory = new MemoryShape(config.memory ?? {}, name);
    return {
      tuned: treeOf(tunables, (tunable) =>
        Object.freeze({ $is: 'tuned', path: Object.freeze(tunable.name.split('.')) }),
      ) as never,
      machine: (machine) => defineMachine({ name, tunables, memory }, machine) as never,
      goalSelector: (selector) => defineSelector({ name, tunables, memory }, selector) as never,
      tree: (tree) => defineTree({ name, tunables, memory }, tree) as never,
      utility: (utility) => defineUtility({ name, tunables, memory }, utility) as never,
      node: (node) => node,
      state: (state) => state,
      guard,
      not,
      all,
      any,
      sum,
      between,
      either,
    };
  };
}

/** The context of a kit's hooks, for those that are written apart from the machine: `ContextOf<typeof kit>`. */
export type ContextOf<K> = K extends { guard(label: string, test: (context: infer C) => boolean): unknown } ? C : never;
