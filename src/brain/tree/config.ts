import type { Changes } from '../../core/index.js';
import type { BrainDefinition, Context, Hook } from '../brain.js';
import type { Condition } from '../guard.js';
import type { Hooks, OneOrMore, Runs, Traits } from '../machine/config.js';
import type { Duration, Figure, Tuned } from '../value.js';
import type { CurveName } from './curves.js';

/** Nodes by name, in the order written. */
type Children<Node> = Readonly<Record<string, Node>>;

/** What a node does when an event arrives. */
interface Handler<C, Payload> {
  /** A guard that must hold for `do` to run. A plain function also receives the payload. */
  readonly if?: Condition<C, Payload>;
  /** Runs with the event's payload. It can call `finish` or `fail` to end the node. */
  readonly do: (context: C, payload: Payload) => void;
}

/** The decorators that any node can have. They apply in this order, outermost first. */
interface Decorators<C> {
  /** Checked before the node starts. The node fails if the guard is false. */
  readonly if?: Condition<C>;
  /** Checked before the node starts, and on every tick. The node fails as soon as the guard is false. */
  readonly while?: Condition<C>;
  /**
   * The node cannot start again until this many seconds after it has stopped. The cooldown can also be written as a
   * route's `since` is, to count from when this node or another was last entered or left. Give that node's name, or
   * `true` for this node. In that form, `seconds` is read again at each try.
   */
  readonly cooldown?:
    | Duration<C>
    | (({ readonly entered: string | true } | { readonly left: string | true }) & { readonly seconds: Figure<C> });
  /** Swaps success and failure. */
  readonly invert?: boolean;
  /** The node fails once it has run for this many seconds. */
  readonly timeout?: Duration<C>;
  /** Runs the node this many times, unless it fails. With `true`, the node runs until it fails. */
  readonly repeat?: Figure<C> | true;
  /** Gives the node this many tries in all to succeed. With `true`, there is no limit. */
  readonly retry?: Figure<C> | true;
  /** Runs the node again however it ends. */
  readonly loop?: boolean;
}

/** The keys that make a node a utility selector. */
interface Choosing<C, Events> {
  /** Runs the child that scores highest, and switches if another overtakes it. The node ends when that child does. */
  readonly options?: Children<OptionConfig<C, Events>>;
  /** Seconds between scorings of `options`. Default 0.1. */
  readonly rethink?: Figure<C>;
  /**
   * The fraction by which the running option's score is raised, so that close options do not alternate. Default 0.25.
   */
  readonly inertia?: Figure<C>;
}

/**
 * One node of a tree. A node without children or a `condition` is an action, which by default runs until a hook calls
 * `finish` or `fail`.
 */
interface BareNode<C, Events> extends Decorators<C>, Choosing<C, Events>, Hooks<C>, Traits, Runs<C> {
  /** Runs these children in turn, until one fails. */
  readonly sequence?: Children<BareNode<C, Events>>;
  /** Runs these children in turn, until one succeeds. */
  readonly selector?: Children<BareNode<C, Events>>;
  /** On every tick, a selector tries its earlier children again, and a sequence checks its earlier conditions again. */
  readonly reactive?: boolean;
  /** Runs these children together, until one fails or all have succeeded. */
  readonly parallel?: Children<BareNode<C, Events>>;
  /** Runs these children together. The first to end decides the result. */
  readonly race?: Children<BareNode<C, Events>>;
  /** Runs one of these children, drawn by weight from those that can start. */
  readonly pick?: Children<ChoiceConfig<C, Events>>;

  /** Makes the node succeed at once if this guard holds, and otherwise fail. */
  readonly condition?: Condition<C>;
  /** Makes the node an action that runs this hook once and succeeds, unless the hook calls `fail`. */
  readonly do?: Hook<C>;
  /** Makes an action succeed after this many seconds. */
  readonly wait?: Duration<C>;
  /** Makes an action succeed once this guard holds. */
  readonly until?: Condition<C>;
  /** Handlers for the events that arrive while the node runs. */
  readonly on?: { readonly [Name in keyof Events]?: OneOrMore<Handler<C, Events[Name]>> };
}

/** A child of a `pick`. */
interface ChoiceConfig<C, Events> extends BareNode<C, Events> {
  /** How likely this child is, relative to its siblings. Default 1, and 0 means never. */
  readonly weight?: Figure<C>;
  /** How many times in a row this child can be drawn. */
  readonly maxInARow?: Figure<C>;
  /** Once the pick has missed this child so many times in a row, the child is drawn next. */
  readonly maxMisses?: Figure<C>;
}

/** One consideration in an option's score: a measurement, which a curve turns into a number from 0 to 1. */
export interface Factor<C> {
  /** Takes the measurement, such as the distance to the hero. */
  readonly of: (context: C) => number;
  /** The measurement at the start of the curve. Default 0. If less is better, make `from` larger than `to`. */
  readonly from?: Figure<C>;
  /** The measurement at the end of the curve. Default 1. */
  readonly to?: Figure<C>;
  /** A curve's name, or its heights from 0 to 1 at even steps. Default `linear`. */
  readonly curve?: CurveName | readonly number[] | Tuned<readonly number[]>;
}

/** A child of `options`. Its score is its weight times all its factors. An option that scores 0 does not run. */
interface OptionConfig<C, Events> extends BareNode<C, Events> {
  /** Multiplies the score. Default 1. */
  readonly weight?: Figure<C>;
  /** The factors of the score, by name. */
  readonly score?: Readonly<Record<string, Factor<C>>>;
  /**
   * Lets the option run to its end, even if its own score falls. Another option interrupts it only by scoring more than
   * this many times what it scored when it started. The minimum is 1.
   */
  readonly interruptRatio?: Figure<C>;
}

/** Any node of a tree, including the keys for a child of a `pick` or of `options`. */
export interface NodeConfig<C, Events> extends ChoiceConfig<C, Events>, OptionConfig<C, Events> {}

/** Lets a tree open saves from before its nodes were renamed or moved. */
interface Renames {
  /** Maps old paths of nodes, such as `strike.crouch`, to their current paths, so that older saves still open. */
  readonly renamed?: Readonly<Record<string, string>>;
}

/** A whole tree, which is written as its outermost node. */
export interface TreeConfig<C, Events> extends BareNode<C, Events>, Renames {}

/** A whole utility selector. */
export interface UtilityConfig<C, Events>
  extends Choosing<C, Events>,
    Hooks<C>,
    Pick<BareNode<C, Events>, 'on'>,
    Renames {
  /** The options by name. The one that scores highest runs. */
  readonly options: Children<OptionConfig<C, Events>>;
  /** Whether to choose again when an option ends. Default true. With `false`, the brain is then done. */
  readonly loop?: boolean;
}

/** How a variant differs from its tree. */
export interface TreeVariantConfig<C, Events, Tuning> {
  /** The variant's name. The default is the original's. */
  readonly name?: string;
  /** New defaults for tunables. */
  readonly set?: Changes<Tuning>;
  /** Nodes that take the place of the nodes at these paths, such as `strike.crouch`. */
  readonly replace?: Children<NodeConfig<C, Events>>;
  /** New children of the outermost node, which go before its own. */
  readonly add?: Children<NodeConfig<C, Events>>;
}

/** A behaviour tree's or a utility selector's definition. Its brains' `states` are the running nodes. */
export interface Tree<Body, Tuning, Memory, Events> extends BrainDefinition<Body, Tuning, Memory, Events, string> {
  /** Makes a new tree from this one and some changes. This tree stays as it is. */
  variant(
    changes: TreeVariantConfig<Context<Body, Tuning, Memory, Events>, Events, Tuning>,
  ): Tree<Body, Tuning, Memory, Events>;
}
