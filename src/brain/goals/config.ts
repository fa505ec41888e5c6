import type { Changes } from '../../core/index.js';
import type { BrainDefinition, Context } from '../brain.js';
import type { Condition } from '../guard.js';
import type { ChartConfig, Runs, Traits } from '../machine/config.js';
import type { Figure } from '../value.js';

/** One thing that a creature may want to do. A goal has the hooks of a state, and may have states of its own. */
export interface GoalConfig<C, Events> extends ChartConfig<string, C, Events>, Traits, Runs<C> {
  /** A lower number wins. */
  readonly priority: number;
  /** The controls that the goal needs to itself, such as `move` and `look`. A goal with none runs beside all others. */
  readonly holds?: readonly string[];
  /** Checked on every tick. While it is false, the goal is stopped and cannot start. */
  readonly enabled?: Condition<C>;
  /** Checked at each rethink. The goal starts only if it holds. */
  readonly if?: Condition<C>;
  /**
   * Checked at each rethink. The goal stops unless it holds. The default is `if`. With `true`, the goal runs until it
   * ends or is interrupted.
   */
  readonly while?: Condition<C> | true;
  /** The probability, from 0 to 1, that the goal is tried at a rethink. Default 1. */
  readonly chance?: Figure<C>;
  /** An alternative to `chance`: the average seconds between tries. */
  readonly every?: Figure<C>;
  /** Event handlers that run whether or not the goal is running. */
  readonly notice?: { readonly [Name in keyof Events]?: (context: C, payload: Events[Name]) => void };
}

/** A set of goals that compete. */
export interface GoalSelectorConfig<Name extends string, C, Events> {
  /**
   * Seconds between rethinks, at which goals are started and stopped. Each brain has its own offset, so that a crowd
   * does not rethink on the same tick. Default 0.1.
   */
  readonly rethink?: Figure<C>;
  /** The goals by name. Goals of equal priority are tried in the order written. */
  readonly goals: { readonly [K in Name]: GoalConfig<C, Events> };
  /** Maps old names of goals to their current names, so that older saves still open. */
  readonly renamed?: Readonly<Record<string, NoInfer<Name>>>;
}

/** How a variant differs from its selector. */
export interface GoalSelectorVariantConfig<Name extends string, Added extends string, C, Events, Tuning> {
  /** The variant's name. The default is the original's. */
  readonly name?: string;
  /** New defaults for tunables. */
  readonly set?: Changes<Tuning>;
  /** Goals that take the place of the goals with the same names. */
  readonly replace?: { readonly [K in Name]?: GoalConfig<C, Events> };
  /** New goals. Their names must not be in use. */
  readonly add?: { readonly [K in Added]: GoalConfig<C, Events> };
}

/** A goal selector's definition. Its brains' `states` are the running goals, and the states inside them. */
export interface GoalSelector<Body, Tuning, Memory, Events, Name extends string>
  extends BrainDefinition<Body, Tuning, Memory, Events, string> {
  /** Makes a new selector from this one and some changes. This selector stays as it is. */
  variant<Added extends string = never>(
    changes: GoalSelectorVariantConfig<Name, Added, Context<Body, Tuning, Memory, Events>, Events, Tuning>,
  ): GoalSelector<Body, Tuning, Memory, Events, Name | Added>;
}
