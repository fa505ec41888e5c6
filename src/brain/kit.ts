import {
  declareTunables,
  inDefinition,
  type MemoryOf,
  MemoryShape,
  mapTunables,
  type TuningOf,
  type TuningSpec,
} from '../core/index.js';
import type { Context } from './brain.js';
import { defineGoalSelector } from './goals/behaviour.js';
import type { GoalSelector, GoalSelectorConfig } from './goals/config.js';
import { all, any, type Guard, guard, not } from './guard.js';
import { defineMachine } from './machine/behaviour.js';
import type { Machine, MachineConfig, StateConfig } from './machine/config.js';
import { defineTree, defineUtility } from './tree/behaviour.js';
import type { NodeConfig, Tree, TreeConfig, UtilityConfig } from './tree/config.js';
import { between, type Duration, either, type Figure, sum, type TunedTree } from './value.js';

/** The tools for writing one kind of brain, which know its body, tuning, memory and events. */
export interface Kit<Body, Tuning, Memory, Events, C = Context<Body, Tuning, Memory, Events>> {
  /** References to the tunables, for durations and weights. */
  readonly tuned: TunedTree<Tuning>;
  /** A state machine. */
  machine<State extends string>(config: MachineConfig<State, C, Events>): Machine<Body, Tuning, Memory, Events, State>;
  /** A set of goals that compete, by priority, for the controls that they hold. */
  goalSelector<Name extends string>(
    config: GoalSelectorConfig<Name, C, Events>,
  ): GoalSelector<Body, Tuning, Memory, Events, Name>;
  /** A behaviour tree. It is done when its outermost node is, unless that has `loop`. */
  tree(config: TreeConfig<C, Events>): Tree<Body, Tuning, Memory, Events>;
  /** A utility selector: it does whichever of its options scores highest, and then chooses again. */
  utility(config: UtilityConfig<C, Events>): Tree<Body, Tuning, Memory, Events>;
  /** A node written apart from its tree, which can then stand in any number of places. */
  node(config: NodeConfig<C, Events>): NodeConfig<C, Events>;
  /** A state written apart from its machine. Name the states that it leads to: `state<'idle'>({ … })`. */
  state<Target extends string = never>(
    config: NoInfer<StateConfig<Target, C, Events>>,
  ): Omit<StateConfig<Target, C, Events>, 'states'>;
  /** Labels a question, so that the inspector, the trace and diagrams can name it. */
  guard(label: string, test: (context: C) => boolean): Guard<C>;
  /** Holds when the guard does not. */
  not(guard: Guard<C>): Guard<C>;
  /** Holds when each of them does. They are asked in order, until one does not. */
  all(...guards: readonly Guard<C>[]): Guard<C>;
  /** Holds when one of them does. They are asked in order, until one does. */
  any(...guards: readonly Guard<C>[]): Guard<C>;
  /** A figure that is the sum of others. */
  sum(...parts: readonly Figure<C>[]): Figure<C>;
  /** A duration evenly drawn from a range. */
  between(shortest: Figure<C>, longest: Figure<C>): Duration<C>;
  /** One of two figures or durations, by a guard that is asked whenever it is read. */
  either(guard: Guard<C>, ifTrue: Figure<C>, ifFalse: Figure<C>): Figure<C>;
  either(guard: Guard<C>, ifTrue: Duration<C>, ifFalse: Duration<C>): Duration<C>;
}

export interface KitConfig<Tunables, Remembered> {
  /** Errors and saves carry it. */
  readonly name: string;
  /** The figures that a designer would turn, with their defaults. */
  readonly tuning?: Tunables;
  /** What each brain remembers, with first values. */
  readonly memory?: Remembered;
}

/**
 * Starts a brain for bodies of your own type. `Events` maps each event to its payload.
 * There are two calls so that you can name these two types and have the rest inferred.
 */
export function brainsFor<Body, Events = Record<never, never>>(): <
  Tunables extends TuningSpec = Record<never, never>,
  Remembered extends object = Record<never, never>,
>(
  config: KitConfig<Tunables, Remembered>,
) => Kit<Body, TuningOf<Tunables>, MemoryOf<Remembered>, Events> {
  return (config) => {
    inDefinition.record(config, 'brainsFor', ['name', 'tuning', 'memory']);
    const name = inDefinition.name(config.name, 'brainsFor › name');
    const tunables = declareTunables(config.tuning ?? {}, name);
    const memory = new MemoryShape(config.memory ?? {}, name);
    return {
      tuned: mapTunables(tunables, (tunable) =>
        Object.freeze({ $is: 'tuned', path: Object.freeze(tunable.name.split('.')) }),
      ) as never,
      machine: (machine) => defineMachine({ name, tunables, memory }, machine) as never,
      goalSelector: (selector) => defineGoalSelector({ name, tunables, memory }, selector) as never,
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
