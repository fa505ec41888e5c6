import type { Changes } from '../../core/index.js';
import type { BrainDefinition, Context, Hook } from '../brain.js';
import type { Condition } from '../guard.js';
import type { Hooks, OneOrMore, Runs, Traits } from '../machine/config.js';
import type { Duration, Figure, Tuned } from '../value.js';
import type { CurveName } from './curves.js';

/** Nodes by name, in the order written. */
type Children<Node> = Readonly<Record<string, Node>>;

interface Handler<C, Payload> {
  readonly if?: Condition<C, Payload>;
  readonly do: (context: C, payload: Payload) => void;
}

/** What any node can have around it, outermost first. */
interface Decorators<C> {
  /** Asked before it starts. It fails if this does not hold. */
  readonly if?: Condition<C>;
  /** Asked before it starts and on every tick. It fails once this does not hold. */
  readonly while?: Condition<C>;
  /** It cannot start again until this long after it has stopped. */
  readonly cooldown?: Duration<C>;
  /** It succeeds where it would fail, and fails where it would succeed. */
  readonly invert?: boolean;
  /** It fails once it has run for this long. */
  readonly timeout?: Duration<C>;
  /** It runs this many times, unless it fails. With `true`, until it fails. */
  readonly repeat?: Figure<C> | true;
  /** It has this many tries in all to succeed. With `true`, any number. */
  readonly retry?: Figure<C> | true;
  /** It runs again however it ends. */
  readonly loop?: boolean;
}

interface Choosing<C, Events> {
  /** Runs the child that scores highest, and goes over to another that overtakes it. It ends as that child does. */
  readonly options?: Children<OptionConfig<C, Events>>;
  /** Seconds between scorings of `options`. Default 0.1. */
  readonly rethink?: Figure<C>;
  /** By what share the running option's score is raised, against dithering. Default 0.25. */
  readonly inertia?: Figure<C>;
}

/** One node of a tree. Without children or a `condition` it is an action, which runs until it calls `finish` or `fail`. */
interface BareNode<C, Events> extends Decorators<C>, Choosing<C, Events>, Hooks<C>, Traits, Runs<C> {
  /** Runs its children in turn, until one fails. */
  readonly sequence?: Children<BareNode<C, Events>>;
  /** Runs its children in turn, until one succeeds. */
  readonly selector?: Children<BareNode<C, Events>>;
  /** On every tick, a selector tries its earlier children again, and a sequence asks its earlier conditions again. */
  readonly reactive?: boolean;
  /** Runs its children together, until one fails or all have succeeded. */
  readonly parallel?: Children<BareNode<C, Events>>;
  /** Runs its children together, and ends as the first to end does. */
  readonly race?: Children<BareNode<C, Events>>;
  /** Runs one child, drawn by weight from those that can start. */
  readonly pick?: Children<ChoiceConfig<C, Events>>;

  /** Succeeds or fails at once, by this guard. */
  readonly condition?: Condition<C>;
  /** An action that runs this once and succeeds, unless it calls `fail`. */
  readonly do?: Hook<C>;
  /** An action succeeds after this long. */
  readonly wait?: Duration<C>;
  /** An action succeeds once this holds. */
  readonly until?: Condition<C>;
  /** Handlers for the events that come while it runs. */
  readonly on?: { readonly [Name in keyof Events]?: OneOrMore<Handler<C, Events[Name]>> };
}

/** A child of a `pick`. */
interface ChoiceConfig<C, Events> extends BareNode<C, Events> {
  /** Default 1. 0 means never. */
  readonly weight?: Figure<C>;
  /** The most times running that it is drawn. */
  readonly maxInARow?: Figure<C>;
  /** Once it has been passed over so many times running, it is drawn next. */
  readonly maxMisses?: Figure<C>;
}

/** One reason for or against an option, from 0 to 1. */
export interface Factor<C> {
  /** What it measures. */
  readonly of: (context: C) => number;
  /** The measures at the start and end of the curve. For less to be better, let `from` be the larger. Default 0 and 1. */
  readonly from?: Figure<C>;
  readonly to?: Figure<C>;
  /** A shape, or heights from 0 to 1 at even steps. Default `linear`. */
  readonly curve?: CurveName | readonly number[] | Tuned<readonly number[]>;
}

/** A child of `options`. Its score is its weight times all its factors, and at 0 it does not run. */
interface OptionConfig<C, Events> extends BareNode<C, Events> {
  /** Default 1. */
  readonly weight?: Figure<C>;
  /** Its factors, by name. */
  readonly score?: Readonly<Record<string, Factor<C>>>;
}

/** Any node of a tree, with what it needs as a child of a `pick` or of `options`. */
export interface NodeConfig<C, Events> extends ChoiceConfig<C, Events>, OptionConfig<C, Events> {}

interface Renames {
  /** Old paths of nodes, such as `strike.crouch`, and their new ones, so that older saves still open. */
  readonly renamed?: Readonly<Record<string, string>>;
}

/** A whole tree. It is the outermost node. */
export interface TreeConfig<C, Events> extends BareNode<C, Events>, Renames {}

/** A whole utility selector. */
export interface UtilityConfig<C, Events>
  extends Choosing<C, Events>,
    Hooks<C>,
    Pick<BareNode<C, Events>, 'on'>,
    Renames {
  readonly options: Children<OptionConfig<C, Events>>;
  /** With `false`, it ends when its first option does. */
  readonly loop?: boolean;
}

/** How a variant differs from its tree. */
export interface TreeVariantConfig<C, Events, Tuning> {
  readonly name?: string;
  /** New defaults. */
  readonly set?: Changes<Tuning>;
  /** Nodes by path, such as `strike.crouch`. */
  readonly replace?: Children<NodeConfig<C, Events>>;
  /** New children of the outermost node. They go before its own. */
  readonly add?: Children<NodeConfig<C, Events>>;
}

/** A behaviour tree's or a utility selector's definition. Its brains' `states` are the running nodes. */
export interface Tree<Body, Tuning, Memory, Events> extends BrainDefinition<Body, Tuning, Memory, Events, string> {
  /** Another tree, made of this one and some changes. */
  variant(
    changes: TreeVariantConfig<Context<Body, Tuning, Memory, Events>, Events, Tuning>,
  ): Tree<Body, Tuning, Memory, Events>;
}
