// The plain data that `describe()` returns. The checker, the diagrams and the inspector read this instead of the code.
import type { Plain, Tunable } from '../core/index.js';
import type { Trigger } from './trace.js';

/** A definition as plain data, for tools. */
export interface Description {
  /** The definition's name. */
  readonly name: string;
  /** Every tunable, with its current value. */
  readonly tunables: readonly Tunable[];
  /** The initial value of each memory key. */
  readonly memory: Readonly<Record<string, Plain>>;
  /** The machine, goal selector or tree. */
  readonly root: BehaviourDescription;
}

/** A machine's outermost state, a goal selector, or the outermost node of a tree or utility selector. */
export type BehaviourDescription = StateDescription | GoalSelectorDescription | NodeDescription;

/** A node of a tree. Guards are given by their labels, and an option that the node lacks is null. */
export interface NodeDescription {
  /** Tells a node from a state or a goal selector. */
  readonly type: 'node';
  /**
   * The node's key in its parent. The outermost node is named after its definition, or the goal or node that runs it.
   */
  readonly name: string;
  /** How the node runs its children, or which sort of leaf it is. A node with `options` is a `utility`. */
  readonly kind: 'sequence' | 'selector' | 'parallel' | 'race' | 'pick' | 'utility' | 'condition' | 'action';
  /** Whether a sequence or selector looks at its earlier children again on every tick. */
  readonly reactive: boolean;
  /** The guard that must hold for the node to start. */
  readonly if: string | null;
  /** The guard that must hold for the node to start, and to keep running. */
  readonly while: string | null;
  /** Seconds before the node can start again. They count from when it stops, unless it has `cooldownSince`. */
  readonly cooldown: Span | null;
  /** For a cooldown that counts from when a node was entered or left: which of the two, and that node's name. */
  readonly cooldownSince: { readonly mark: 'entered' | 'left'; readonly node: string } | null;
  /** Whether success and failure are swapped. */
  readonly invert: boolean;
  /** Seconds after which the node fails. */
  readonly timeout: Span | null;
  /** How the node repeats. `times` is null if there is no limit. */
  readonly again: { readonly rule: 'repeat' | 'retry' | 'loop'; readonly times: Span | null } | null;
  /** For a condition: the guard that decides its result. */
  readonly condition: string | null;
  /** Whether the node has a `do`, and so ends in the step in which it starts. */
  readonly instant: boolean;
  /** For an action: seconds after which it succeeds. */
  readonly wait: Span | null;
  /** For an action: the guard that makes it succeed. */
  readonly until: string | null;
  /**
   * For a pick: whether it has rules or varying weights. If so, the odds hold only while no rule applies, each weight
   * is at its greatest, and every child can start.
   */
  readonly conditional: boolean;
  /** For a child of a pick: how likely it is to be drawn. */
  readonly chance: Chance | null;
  /** For a utility node: seconds between scorings. */
  readonly rethink: Span | null;
  /** For a utility node: the fraction by which the running option's score is raised. */
  readonly inertia: Span | null;
  /** For a child of a utility node: the weight and the factors that multiply to give its score. */
  readonly score: { readonly weight: Span; readonly factors: readonly FactorDescription[] } | null;
  /** For a child of a utility node: how many times its starting score another option must beat to interrupt it. */
  readonly interruptRatio: Span | null;
  /** The node's traits, hooks, cues and `run`, described as a state. */
  readonly body: StateDescription;
  /** The children, in the order written. A leaf has none. */
  readonly children: readonly NodeDescription[];
}

/** One factor in the score of a utility option. */
export interface FactorDescription {
  /** The factor's key in `score`. */
  readonly name: string;
  /** The measurement at the start of the curve. */
  readonly from: Span;
  /** The measurement at the end of the curve. */
  readonly to: Span;
  /** The curve's name, or its heights at even steps. */
  readonly curve: string | readonly number[];
}

/** A set of goals that compete. */
export interface GoalSelectorDescription {
  /** Tells a goal selector from a state or a node. */
  readonly type: 'goals';
  /** Seconds between rethinks, at which goals are started and stopped. */
  readonly rethink: Span;
  /** The goals in the order that they are tried: by priority, and then as written. */
  readonly goals: readonly GoalDescription[];
}

/** One goal of a selector. Guards are given by their labels, and an option that the goal lacks is null. */
export interface GoalDescription {
  /** The goal's key in `goals`. */
  readonly name: string;
  /** A lower number wins. */
  readonly priority: number;
  /** The controls that the goal needs to itself. */
  readonly holds: readonly string[];
  /** The guard that is checked on every tick. The goal cannot run while it is false. */
  readonly enabled: string | null;
  /** The guard that must hold at a rethink for the goal to start. */
  readonly if: string | null;
  /** The guard that must hold at a rethink for the goal to continue. It is the `if` guard by default. */
  readonly while: string | null;
  /** The probability that the goal is tried at a rethink. */
  readonly chance: Span | null;
  /** The average seconds between tries. */
  readonly every: Span | null;
  /** The goal's traits, hooks, cues and inner states, described as a state. */
  readonly body: StateDescription;
}

/** A state and the states inside it. A whole machine is described as its outermost state. */
export interface StateDescription {
  /** Tells a state from a goal selector or a node. */
  readonly type: 'state';
  /** The state's key in `states`. The outermost state is named after its definition, goal or node. */
  readonly name: string;
  /** The inner state that is entered first. Null if the state is parallel or has no inner states. */
  readonly initial: string | null;
  /** Whether all the inner states are active together. */
  readonly parallel: boolean;
  /** Whether entering the state resumes the inner state that was left, and to what depth. */
  readonly history: 'shallow' | 'deep' | null;
  /** Whether entering the state completes its parent, and whether as a failure. */
  readonly final: boolean | 'failed';
  /** Whether only its own routes, and forced routes, can end the state. */
  readonly committed: boolean;
  /** The name of the attack that the state makes. */
  readonly attack: string | null;
  /** The name of the attack that the state winds up. */
  readonly telegraph: string | null;
  /** The hitboxes that the state shows with `during: warning(name)`. It is left out if there are none. */
  readonly warnings?: readonly string[];
  /** The animation that the state plays. Null if it has inner states or a `run`. */
  readonly clip: string | null;
  /** The clip that plays in place of `clip` while a guard holds, with that guard's label. */
  readonly clipWhen: { readonly if: string; readonly clip: string } | null;
  /** Which hooks the state has, including those from `during`. */
  readonly hooks: readonly ('enter' | 'update' | 'exit')[];
  /** When each cue first runs, and the interval of its repeats, in seconds. */
  readonly cues: readonly (Span & { readonly every: Span | null })[];
  /** The state's routes, of every trigger. */
  readonly transitions: readonly TransitionDescription[];
  /** The inner states, in the order written. */
  readonly states: readonly StateDescription[];
  /** The definition that the state runs in place of inner states. */
  readonly run: BehaviourDescription | null;
}

/** The range of a value in a definition, most often a number of seconds. */
export interface Span {
  /** The value as written: a number, a tunable's name or a formula. A function is `unknown`. */
  readonly label: string;
  /** The smallest that the value can be, or null if a function decides. */
  readonly min: number | null;
  /** The largest that the value can be, or null if a function decides. */
  readonly max: number | null;
}

/** One route out of a state. */
export interface TransitionDescription {
  /** What sets the route off. */
  readonly trigger: Trigger;
  /** The event's name, for a route in `on`. */
  readonly event: string | null;
  /** The guard's label. */
  readonly if: string | null;
  /** Whether the route can interrupt a committed state. */
  readonly force: boolean;
  /** Whether the route has a `do`. */
  readonly acts: boolean;
  /** A timer's length, or how long the guard must hold. */
  readonly seconds: Span | null;
  /** A cooldown: the route is closed until this long after the named state was entered or left. */
  readonly since: { readonly mark: 'entered' | 'left'; readonly state: string; readonly seconds: Span } | null;
  /** Where the route leads. The first branch whose guard holds is taken. A route with only a `do` has none. */
  readonly branches: readonly BranchDescription[];
}

/** One way that a route can go: to one state, or to one of several at random. */
export interface BranchDescription {
  /** The label of the branch's guard. */
  readonly if: string | null;
  /**
   * Whether this is a pick with rules or varying weights. If so, the odds hold only while no rule applies and each
   * weight is at its greatest.
   */
  readonly conditional: boolean;
  /** The states that the branch can lead to, each with its odds. */
  readonly targets: readonly ({ readonly to: string } & Chance)[];
}

/** How likely a pick is to draw one of its choices. */
export interface Chance {
  /** A probability from 0 to 1, or null if a function gives any of the pick's weights. */
  readonly odds: number | null;
  /** How many times in a row this choice can be drawn. */
  readonly maxInARow: Span | null;
  /** How many draws in a row can pass this choice over before it must be drawn. */
  readonly maxMisses: Span | null;
}
