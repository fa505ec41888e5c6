import type { Changes } from '../../core/index.js';
import type { BrainDefinition, Context } from '../brain.js';
import type { Condition } from '../guard.js';
import type { ChartConfig, Runs, Traits } from '../machine/config.js';
import type { Figure } from '../value.js';

/** One thing that a creature may want to do. It has the hooks of a state, and may have states of its own. */
export interface GoalConfig<C, Events> extends ChartConfig<string, C, Events>, Traits, Runs<C> {
  /** A lower number wins. */
  readonly priority: number;
  /** The controls that it needs to itself, such as `move` and `look`. One that holds none runs beside all others. */
  readonly holds?: readonly string[];
  /** Asked on every tick. While it does not hold, the goal is as good as not there. */
  readonly enabled?: Condition<C>;
  /** Asked at a rethink, to start. */
  readonly if?: Condition<C>;
  /** Asked at a rethink, to go on. The default is `if`. With `true`, it goes on until it ends or is interrupted. */
  readonly while?: Condition<C> | true;
  /** The chance, from 0 to 1, that it is tried at a rethink. */
  readonly chance?: Figure<C>;
  /** The same, as the average seconds between tries. */
  readonly every?: Figure<C>;
  /** Hears events whether it is running or not. */
  readonly notice?: { readonly [Name in keyof Events]?: (context: C, payload: Events[Name]) => void };
}

/** A set of goals that compete. */
export interface GoalSelectorConfig<Name extends string, C, Events> {
  /** Seconds between rethinks. Each brain has its own offset, so that a crowd does not rethink at once. Default 0.1. */
  readonly rethink?: Figure<C>;
  readonly goals: { readonly [K in Name]: GoalConfig<C, Events> };
  /** Old names of goals, so that older saves still open. */
  readonly renamed?: Readonly<Record<string, NoInfer<Name>>>;
}

/** How a variant differs from its selector. */
export interface GoalSelectorVariantConfig<Name extends string, Added extends string, C, Events, Tuning> {
  readonly name?: string;
  /** New defaults. */
  readonly set?: Changes<Tuning>;
  readonly replace?: { readonly [K in Name]?: GoalConfig<C, Events> };
  readonly add?: { readonly [K in Added]: GoalConfig<C, Events> };
}

/** A goal selector's definition. Its brains' `states` are the running goals, and the states inside them. */
export interface GoalSelector<Body, Tuning, Memory, Events, Name extends string>
  extends BrainDefinition<Body, Tuning, Memory, Events, string> {
  /** Another selector, made of this one and some changes. */
  variant<Added extends string = never>(
    changes: GoalSelectorVariantConfig<Name, Added, Context<Body, Tuning, Memory, Events>, Events, Tuning>,
  ): GoalSelector<Body, Tuning, Memory, Events, Name | Added>;
}
