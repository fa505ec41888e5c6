import type { Plain, Tunable } from '../core/index.js';
import type { Trigger } from './trace.js';

/** A definition as plain data, for tools. */
export interface Description {
  readonly name: string;
  readonly tunables: readonly Tunable[];
  /** Its first values. */
  readonly memory: Readonly<Record<string, Plain>>;
  readonly root: BehaviourDescription;
}

/** A machine, as its outermost state; a goal selector; or a tree or utility selector, as its outermost node. */
export type BehaviourDescription = StateDescription | GoalSelectorDescription | NodeDescription;

/** A node of a tree. Guards are given by their labels. */
export interface NodeDescription {
  readonly type: 'node';
  readonly name: string;
  readonly kind: 'sequence' | 'selector' | 'parallel' | 'race' | 'pick' | 'utility' | 'condition' | 'action';
  readonly reactive: boolean;
  readonly if: string | null;
  readonly while: string | null;
  readonly cooldown: Span | null;
  readonly invert: boolean;
  readonly timeout: Span | null;
  /** `times` is null where there is no limit. */
  readonly again: { readonly rule: 'repeat' | 'retry' | 'loop'; readonly times: Span | null } | null;
  readonly condition: string | null;
  /** Whether it has a `do`, and so ends in the step that it starts. */
  readonly instant: boolean;
  readonly wait: Span | null;
  readonly until: string | null;
  /** For a pick: its odds hold only while none of its rules applies, each weight is at its greatest, and all its children can start. */
  readonly conditional: boolean;
  /** For a pick's child. */
  readonly chance: Chance | null;
  /** For a utility node. */
  readonly rethink: Span | null;
  readonly inertia: Span | null;
  /** For a utility node's child: its score is its weight times all its factors. */
  readonly score: { readonly weight: Span; readonly factors: readonly FactorDescription[] } | null;
  /** Its traits, hooks and cues, and what it runs. */
  readonly body: StateDescription;
  readonly children: readonly NodeDescription[];
}

export interface FactorDescription {
  readonly name: string;
  readonly from: Span;
  readonly to: Span;
  /** Its name, or its heights at even steps. */
  readonly curve: string | readonly number[];
}

/** A set of goals that compete. */
export interface GoalSelectorDescription {
  readonly type: 'goals';
  readonly rethink: Span;
  /** In the order that they are tried. */
  readonly goals: readonly GoalDescription[];
}

/** Guards are given by their labels. */
export interface GoalDescription {
  readonly name: string;
  readonly priority: number;
  readonly holds: readonly string[];
  readonly enabled: string | null;
  readonly if: string | null;
  readonly while: string | null;
  readonly chance: Span | null;
  readonly every: Span | null;
  readonly body: StateDescription;
}

/** A state, and those inside it. A machine is its outermost state. */
export interface StateDescription {
  readonly type: 'state';
  readonly name: string;
  readonly initial: string | null;
  readonly parallel: boolean;
  readonly history: 'shallow' | 'deep' | null;
  readonly final: boolean | 'failed';
  readonly committed: boolean;
  readonly attack: string | null;
  readonly telegraph: string | null;
  /** Only a state with no inner states plays a clip. */
  readonly clip: string | null;
  /** The hooks that it has, those of `during` among them. */
  readonly hooks: readonly ('enter' | 'update' | 'exit')[];
  /** When each cue first runs, and how far apart its repeats are. */
  readonly cues: readonly (Span & { readonly every: Span | null })[];
  readonly transitions: readonly TransitionDescription[];
  readonly states: readonly StateDescription[];
  readonly run: BehaviourDescription | null;
}

/** A figure, most often seconds. Its ends are null where a function decides. */
export interface Span {
  /** As it was written: a number, a tunable's name, or `unknown`. */
  readonly label: string;
  readonly min: number | null;
  readonly max: number | null;
}

/** One route out of a state. */
export interface TransitionDescription {
  readonly trigger: Trigger;
  readonly event: string | null;
  /** The guard's label. */
  readonly if: string | null;
  readonly force: boolean;
  /** Whether it has a `do`. */
  readonly acts: boolean;
  /** A timer's length, or how long a guard must hold. */
  readonly seconds: Span | null;
  readonly since: { readonly mark: 'entered' | 'left'; readonly state: string; readonly seconds: Span } | null;
  /** The first whose guard holds is taken. */
  readonly branches: readonly BranchDescription[];
}

/** One way that a route can go: to one state, or to one of several by chance. */
export interface BranchDescription {
  readonly if: string | null;
  /** Whether it is a pick with rules, or with a weight that a guard decides. Its odds then hold only while no rule applies, and each weight is at its greatest. */
  readonly conditional: boolean;
  readonly targets: readonly ({ readonly to: string } & Chance)[];
}

/** How likely a pick is to draw one of its choices. */
export interface Chance {
  /** From 0 to 1, and null where a function gives a weight. */
  readonly odds: number | null;
  readonly maxInARow: Span | null;
  readonly maxMisses: Span | null;
}
