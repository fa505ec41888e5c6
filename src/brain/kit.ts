import {
  declareTunables,
  inDefinition,
  type MemoryOf,
  MemoryShape,
  makeDefinition,
  mapTunables,
  type TuningOf,
  type TuningSpec,
} from '../core/index.js';
import type { Context } from './brain.js';
import type { GoalSelector, GoalSelectorConfig } from './goals/config.js';
import { defineGoalSelector } from './goals/define.js';
import { all, any, type Guard, guard, not } from './guard.js';
import type { Machine, MachineConfig, StateConfig } from './machine/config.js';
import { defineMachine } from './machine/define.js';
import { type BrainRenamed, checkBrainRenames } from './renames.js';
import type { NodeConfig, Tree, TreeConfig, UtilityConfig } from './tree/config.js';
import { defineTree, defineUtility } from './tree/define.js';
import { between, type Duration, either, type Figure, sum, type TunedTree } from './value.js';

/** The functions for writing one kind of brain. They know the types of its body, tuning, memory and events. */
export interface Kit<Body, Tuning, Memory, Events, C = Context<Body, Tuning, Memory, Events>> {
  /** References to the tunables, to use as durations and weights: `after: { seconds: tuned.windUp, to: 'swing' }`. */
  readonly tuned: TunedTree<Tuning>;
  /** Defines a state machine. */
  machine<State extends string>(config: MachineConfig<State, C, Events>): Machine<Body, Tuning, Memory, Events, State>;
  /** Defines a set of goals that compete, by priority, for the controls that they hold. */
  goalSelector<Name extends string>(
    config: GoalSelectorConfig<Name, C, Events>,
  ): GoalSelector<Body, Tuning, Memory, Events, Name>;
  /** Defines a behaviour tree. The tree is done when its outermost node ends, unless that node has `loop`. */
  tree(config: TreeConfig<C, Events>): Tree<Body, Tuning, Memory, Events>;
  /** Defines a utility selector, which runs the option that scores highest, and chooses again when that option ends. */
  utility(config: UtilityConfig<C, Events>): Tree<Body, Tuning, Memory, Events>;
  /** Gives types to a node that is written outside its tree. The node can then be used in any number of places. */
  node(config: NodeConfig<C, Events>): NodeConfig<C, Events>;
  /**
   * Gives types to a state that is written outside its machine. Name the states that it leads to, as in
   * `state<'idle'>({ … })`.
   */
  state<Target extends string = never>(
    config: NoInfer<StateConfig<Target, C, Events>>,
  ): Omit<StateConfig<Target, C, Events>, 'states'>;
  /** Labels a test, so that the inspector, the trace and diagrams can name it. */
  guard(label: string, test: (context: C) => boolean): Guard<C>;
  /** A guard that holds when the given guard does not. */
  not(guard: Guard<C>): Guard<C>;
  /** A guard that holds when all the given guards do. They are checked in order, until one is false. */
  all(...guards: readonly Guard<C>[]): Guard<C>;
  /** A guard that holds when any of the given guards does. They are checked in order, until one is true. */
  any(...guards: readonly Guard<C>[]): Guard<C>;
  /** The sum of some values. */
  sum(...parts: readonly Figure<C>[]): Figure<C>;
  /** A duration that is drawn at random from a range. */
  between(shortest: Figure<C>, longest: Figure<C>): Duration<C>;
  /** One of two values, chosen by a guard that is checked whenever the value is read. */
  either(guard: Guard<C>, ifTrue: Figure<C>, ifFalse: Figure<C>): Figure<C>;
  /** One of two durations, chosen by a guard that is checked whenever the duration is read. */
  either(guard: Guard<C>, ifTrue: Duration<C>, ifFalse: Duration<C>): Duration<C>;
}

/** What all the definitions that are made with one kit share. */
export interface KitConfig<Tunables, Remembered> {
  /** The name of this kind of brain. Errors and saves carry it. */
  readonly name: string;
  /** The values that a designer can change, with their defaults. */
  readonly tuning?: Tunables;
  /** The keys that each brain remembers, with their initial values. */
  readonly memory?: Remembered;
  /** The old names of the brain, its tunables and its memory keys, so that older saves still open. */
  readonly renamed?: BrainRenamed;
}

/**
 * Makes a kit for writing brains that drive a `Body` of your own type. `Events` maps each event's name to its payload.
 * There are two calls so that you can name these two types, and have the tuning and memory inferred.
 *
 * @example
 * ```ts
 * import { brainsFor } from 'foekit';
 *
 * const { machine, guard, tuned } = brainsFor<{ distance: number }>()({ name: 'ogre', tuning: { windUp: 0.5 } });
 * const near = guard('near', ({ body }) => body.distance < 2);
 *
 * const ogre = machine({
 *   initial: 'idle',
 *   states: {
 *     idle: { when: { if: near, to: 'raise' } },
 *     raise: { telegraph: 'smash', after: { seconds: tuned.windUp, to: 'smash' } },
 *     smash: { attack: 'smash', after: { seconds: 0.3, to: 'idle' } },
 *   },
 * });
 *
 * const brain = ogre.spawn({ distance: 1 });
 * brain.tick(1 / 60);
 * console.log(brain.states); // ['raise']
 * ```
 */
export function brainsFor<Body, Events = Record<never, never>>(): <
  Tunables extends TuningSpec = Record<never, never>,
  Remembered extends object = Record<never, never>,
>(
  config: KitConfig<Tunables, Remembered>,
) => Kit<Body, TuningOf<Tunables>, MemoryOf<Remembered>, Events> {
  return (config) => {
    inDefinition.record(config, 'brainsFor', ['name', 'tuning', 'memory', 'renamed']);
    const name = inDefinition.name(config.name, 'brainsFor › name');
    const tunables = declareTunables(config.tuning ?? {}, name);
    const memory = new MemoryShape(config.memory ?? {}, name);
    const declared = { name, tunables, memory, renamed: checkBrainRenames(config.renamed, name, tunables, memory) };
    const definer = (define: typeof defineMachine) => (source: object) =>
      makeDefinition((given) => define(declared, given), source) as never;
    return {
      tuned: mapTunables(tunables, (tunable) =>
        Object.freeze({ $is: 'tuned', path: Object.freeze(tunable.name.split('.')) }),
      ) as never,
      machine: definer(defineMachine),
      goalSelector: definer(defineGoalSelector),
      tree: definer(defineTree),
      utility: definer(defineUtility),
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

/** The type that a kit's hooks receive, for hooks that are written outside a definition: `ContextOf<typeof kit>`. */
export type ContextOf<K> = K extends { guard(label: string, test: (context: infer C) => boolean): unknown } ? C : never;
