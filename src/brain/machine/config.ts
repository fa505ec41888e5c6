import type { Changes } from '../../core/index.js';
import type { BrainDefinition, Context, During, Hook, Runnable } from '../brain.js';
import type { Condition } from '../guard.js';
import type { Duration, Figure, Keyed } from '../value.js';

export type OneOrMore<T> = T | readonly T[];

/** A way to go: to one state, or to one drawn by weight. */
export interface Branch<S extends string, C, Payload = void> {
  readonly if?: Condition<C, Payload>;
  readonly to?: S;
  /** Weights need not add up to anything. 0 means never. */
  readonly pick?: { readonly [K in S]?: Figure<C> } & Keyed<S>;
  /** The most times running that this pick draws one state: for each of its states, or for some. */
  readonly maxInARow?: Figure<C> | { readonly [K in S]?: Figure<C> };
  /** A state that this pick has passed over so many times running is drawn next. */
  readonly maxMisses?: Figure<C> | { readonly [K in S]?: Figure<C> };
}

export interface Route<S extends string, C, Payload = void> extends Branch<S, C, Payload> {
  /** The first branch whose guard holds is taken. */
  readonly choose?: readonly Branch<S, C, Payload>[];
  /** A cooldown: closed until this long after a state was last entered, or left. */
  readonly since?: ({ readonly entered: S } | { readonly left: S }) & { readonly seconds: Figure<C> };
  /** Interrupts a committed state. A forced guard is also asked before all else in a tick. */
  readonly force?: boolean;
  /** Runs when the route is taken, before any state is left. */
  readonly do?: (context: C, payload: Payload) => void;
}

export interface When<S extends string, C> extends Route<S, C> {
  /** The guard must hold on every tick for this many seconds. */
  readonly for?: Figure<C>;
}

export interface After<S extends string, C> extends Route<S, C> {
  readonly seconds: Duration<C>;
}

export interface Cue<C> {
  /** How far into its state it runs. With `every`, the default is 0. */
  readonly seconds?: Duration<C>;
  /** It runs again and again, this far apart. At least 0.001. */
  readonly every?: Duration<C>;
  readonly do: Hook<C>;
}

/** The code of a state, a goal or a node. A list of hooks runs in order. */
export interface Hooks<C> {
  readonly enter?: OneOrMore<Hook<C>>;
  /** Runs on each tick that it is active from start to end. */
  readonly update?: OneOrMore<Hook<C>>;
  /** Runs once for each entry, however it is left. */
  readonly exit?: OneOrMore<Hook<C>>;
  /** Shared sets of hooks. Theirs run before its own `enter` and `update`, and after its `exit`. */
  readonly during?: OneOrMore<During<C>>;
  /** Cues: hooks that run at a time into it. */
  readonly at?: OneOrMore<Cue<C>>;
}

/** What a machine and a state have in common. */
export interface ChartConfig<S extends string, C, Events> extends Hooks<C> {
  /** Inner states. Names are unique within the whole machine. */
  readonly states?: { readonly [K in S]?: StateConfig<S, C, Events> };
  /** The inner state that is entered first. */
  readonly initial?: NoInfer<S>;
  /** All inner states are active together, each a region. */
  readonly parallel?: boolean;
  /** Guarded routes, asked on every tick. */
  readonly when?: OneOrMore<When<NoInfer<S>, C>>;
  /** Timers. One whose guards do not hold stays due. */
  readonly after?: OneOrMore<After<NoInfer<S>, C>>;
  /** Routes for events. One with only `do` leaves no state, and inner states still get the event. */
  readonly on?: { readonly [Name in keyof Events]?: OneOrMore<NoInfer<S> | Route<NoInfer<S>, C, Events[Name]>> };
}

/** What a state, a goal or a node says of itself. */
export interface Traits {
  /** It is not interrupted: other states' routes that would end it wait, unless they have `force`, and so do other goals and nodes. */
  readonly committed?: boolean;
  /** The attack that it makes. Hitboxes and projectiles inherit the name. */
  readonly attack?: string;
  /** The attack that it winds up. If it makes the attack too, the wind-up ends at its first cue or clip event. */
  readonly telegraph?: string;
  /** Its animation. The default is the nearest parent's, or else its own name. */
  readonly clip?: string;
}

export interface Runs<C> {
  /** Another definition to run in place of inner states. It shares this brain's memory and tuning. */
  readonly run?: Runnable<C>;
}

/** One state. `S` is the names of all states of the machine, and `C` its context. */
export interface StateConfig<S extends string, C, Events> extends ChartConfig<S, C, Events>, Traits, Runs<C> {
  /** Entering it resumes the inner state that was left, and with `deep` the ones inside that too. */
  readonly history?: 'shallow' | 'deep';
  /** Entering it completes its parent. At the top level, the brain is done for good. With `failed`, the parent has failed. */
  readonly final?: boolean | 'failed';
  /** Where to go once a hook calls `finish`, an inner final state is entered, or what it runs is done. */
  readonly done?: OneOrMore<NoInfer<S> | Route<NoInfer<S>, C>>;
  /** Where to go if it has failed. Without this, it leaves by `done` either way. */
  readonly failed?: OneOrMore<NoInfer<S> | Route<NoInfer<S>, C>>;
  /** Asked before it is entered. If the guard holds, the other state is entered instead. */
  readonly redirect?: OneOrMore<{ readonly if: Condition<C>; readonly to: NoInfer<S> }>;
}

/** A whole machine. It is the outermost state, so its routes apply everywhere. */
export interface MachineConfig<S extends string, C, Events> extends ChartConfig<S, C, Events> {
  readonly states: { readonly [K in S]?: StateConfig<S, C, Events> };
  /** Old names of states, so that older saves still open. */
  readonly renamed?: Readonly<Record<string, NoInfer<S>>>;
}

/** How a variant differs from its machine. `S` is the machine's states, and `Added` the new ones. */
export interface VariantConfig<S extends string, Added extends string, C, Events, Tuning> {
  readonly name?: string;
  /** New defaults. */
  readonly set?: Changes<Tuning>;
  readonly replace?: { readonly [K in S]?: StateConfig<S | Added, C, Events> };
  /** New states at the top level. */
  readonly add?: { readonly [K in Added]?: StateConfig<S | Added, C, Events> };
  /** Adds to a state. Routes and cues go before its own, hooks after its own, inner states join its own, and the rest overwrites. */
  readonly extend?: { readonly [K in S]?: StateConfig<S | Added, C, Events> };
  /** Routes that go before the machine's own. */
  readonly when?: ChartConfig<NoInfer<S | Added>, C, Events>['when'];
  readonly on?: ChartConfig<NoInfer<S | Added>, C, Events>['on'];
}

/** A state machine's definition. */
export interface Machine<Body, Tuning, Memory, Events, State extends string>
  extends BrainDefinition<Body, Tuning, Memory, Events, State> {
  /** Another machine, made of this one and some changes. */
  variant<Added extends string = never>(
    changes: VariantConfig<State, Added, Context<Body, Tuning, Memory, Events>, Events, Tuning>,
  ): Machine<Body, Tuning, Memory, Events, State | Added>;
}
