import type { Plain, Tunable } from '../core/index.js';
import type { Trigger } from './trace.js';

/** A definition as plain data, for tools. */
export interface Description {
  readonly name: string;
  readonly tunables: readonly Tunable[];
  readonly memory: Readonly<Record<string, Plain>>;
  readonly root: BehaviourDescription;
}

/** A machine, as its outermost state, or a goal selector. */
export type BehaviourDescription = StateDescription | SelectorDescription;

export interface SelectorDescription {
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

export interface StateDescription {
  readonly type: 'state';
  readonly name: string;
  readonly initial: string | null;
  readonly parallel: boolean;
  readonly history: 'shallow' | 'deep' | null;
  readonly final: boolean;
  readonly committed: boolean;
  readonly attack: string | null;
  readonly telegraph: string | null;
  /** Only a state with no inner states plays a clip. */
  readonly clip: string | null;
  /** The hooks that it has. A `during` pair is an `enter` and an `exit`. */
  readonly hooks: readonly ('enter' | 'update' | 'exit')[];
  readonly cues: readonly Span[];
  readonly transitions: readonly TransitionDescription[];
  readonly states: readonly StateDescription[];
  readonly run: BehaviourDescription | null;
}

/** A figure, most often seconds. Its ends are null where a function decides. */
export interface Span {
  readonly label: string;
  readonly min: number | null;
  readonly max: number | null;
}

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

export interface BranchDescription {
  readonly if: string | null;
  /** Odds are from 0 to 1, and null where a function gives a weight. */
  readonly targets: readonly { readonly to: string; readonly odds: number | null }[];
}
