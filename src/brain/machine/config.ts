import type { Changes } from '../../core/index.js';
import type { BrainDefinition, Context, During, Hook, Runnable } from '../brain.js';
import type { Condition } from '../guard.js';
import type { Duration, Figure, Keyed } from '../value.js';

/** A list, or a single item without the brackets. */
export type OneOrMore<T> = T | readonly T[];

/** Where to go: to one state, or to a state that is drawn by weight. */
export interface Branch<S extends string, C, Payload = void> {
  /** A guard that must hold. In `on`, a plain function also receives the event's payload. */
  readonly if?: Condition<C, Payload>;
  /** The state to go to. */
  readonly to?: S;
  /** Weights by state, from which one state is drawn. They need not add up to anything, and 0 means never. */
  readonly pick?: { readonly [K in S]?: Figure<C> } & Keyed<S>;
  /** How many times in a row the pick can draw the same state. Give one number for all states, or a table. */
  readonly maxInARow?: Figure<C> | { readonly [K in S]?: Figure<C> };
  /** A state that the pick has missed this many times in a row is drawn next. Give one number, or a table. */
  readonly maxMisses?: Figure<C> | { readonly [K in S]?: Figure<C> };
}

/** A way out of a state. Say where it leads with one of `to`, `pick` and `choose`. */
export interface Route<S extends string, C, Payload = void> extends Branch<S, C, Payload> {
  /** Branches to try in order. The first whose guard holds is taken. */
  readonly choose?: readonly Branch<S, C, Payload>[];
  /** A cooldown: the route is closed until this long after the named state was last entered, or left. */
  readonly since?: ({ readonly entered: S } | { readonly left: S }) & { readonly seconds: Figure<C> };
  /** Lets the route interrupt a committed state. A forced `when` route is also checked first in each tick. */
  readonly force?: boolean;
  /** Runs when the route is taken, before any state is left. */
  readonly do?: (context: C, payload: Payload) => void;
}

/** A route that is taken when its guard holds. */
export interface When<S extends string, C> extends Route<S, C> {
  /** The guard must hold on every tick for this many seconds. */
  readonly for?: Figure<C>;
}

/** A route that is taken when its timer runs out. */
export interface After<S extends string, C> extends Route<S, C> {
  /** How long after the state is entered. The timer rounds up to a whole tick. */
  readonly seconds: Duration<C>;
}

/** A hook that runs at a set time after its state, goal or node begins. */
export interface Cue<C> {
  /** Seconds from the start until the hook runs. With `every`, the default is 0. */
  readonly seconds?: Duration<C>;
  /** Repeats the hook at this interval, in seconds. The minimum is 0.001. */
  readonly every?: Duration<C>;
  /** The hook to run. */
  readonly do: Hook<C>;
}

/** The code of a state, a goal or a node. A list of hooks runs in order. */
export interface Hooks<C> {
  /** Runs on entry, before any inner state is entered. */
  readonly enter?: OneOrMore<Hook<C>>;
  /** Runs on each tick, except the ticks of entry and exit. */
  readonly update?: OneOrMore<Hook<C>>;
  /** Runs exactly once for each entry, whatever the reason for leaving. */
  readonly exit?: OneOrMore<Hook<C>>;
  /** Reusable sets of hooks. They run before this `enter` and `update`, and after this `exit`. */
  readonly during?: OneOrMore<During<C>>;
  /** Cues: hooks that run at a set time after entry. */
  readonly at?: OneOrMore<Cue<C>>;
}

/** What machines, states and goals have in common. */
export interface ChartConfig<S extends string, C, Events> extends Hooks<C> {
  /** Inner states. Names are unique within the whole machine. */
  readonly states?: { readonly [K in S]?: StateConfig<S, C, Events> };
  /** The inner state that is entered first. */
  readonly initial?: NoInfer<S>;
  /** Makes all the inner states active together. Each is then called a region. */
  readonly parallel?: boolean;
  /** Routes with guards, which are checked on every tick. */
  readonly when?: OneOrMore<When<NoInfer<S>, C>>;
  /** Routes with timers. If a route's guard is false when its time is up, it is tried again on later ticks. */
  readonly after?: OneOrMore<After<NoInfer<S>, C>>;
  /** Routes for events. A route with only `do` leaves no state, and inner states still receive the event. */
  readonly on?: { readonly [Name in keyof Events]?: OneOrMore<NoInfer<S> | Route<NoInfer<S>, C, Events[Name]>> };
}

/** What a state, a goal or a node declares about itself. */
export interface Traits {
  /**
   * Prevents interruption. Other states' routes that would end it must wait, unless they have `force`. Other goals and
   * nodes must wait too.
   */
  readonly committed?: boolean;
  /** The name of the attack that it makes. Its hitboxes and projectiles inherit the name. */
  readonly attack?: string;
  /**
   * The name of the attack that it winds up. If it also has `attack`, the wind-up ends at its first cue or clip event.
   */
  readonly telegraph?: string;
  /** The animation to play. The default is the nearest parent's `clip`, or else its own name. */
  readonly clip?: string;
}

/** Lets a state, a goal or a node run another definition. */
export interface Runs<C> {
  /** Another definition to run in place of inner states. It shares this brain's memory and tuning. */
  readonly run?: Runnable<C>;
}

/** One state. `S` is the union of the machine's state names, and `C` is the context that hooks receive. */
export interface StateConfig<S extends string, C, Events> extends ChartConfig<S, C, Events>, Traits, Runs<C> {
  /** Makes the state resume the inner state that was last active. With `deep`, this applies at every level inside. */
  readonly history?: 'shallow' | 'deep';
  /**
   * Plays another clip in place of the state's own while a guard holds, such as `idle` while the body stands still. The
   * guard is checked whenever the clip is read, so it must change nothing.
   */
  readonly clipWhen?: { readonly if: Condition<C>; readonly clip: string };
  /** Entering this state completes its parent, or at the top level ends the brain. With `failed`, the parent fails. */
  readonly final?: boolean | 'failed';
  /** Where to go once a hook calls `finish`, a final inner state is entered, or the definition in `run` is done. */
  readonly done?: OneOrMore<NoInfer<S> | Route<NoInfer<S>, C>>;
  /** Where to go if the state fails. Without this, a failure takes the `done` route too. */
  readonly failed?: OneOrMore<NoInfer<S> | Route<NoInfer<S>, C>>;
  /** Checked just before entry. If the guard holds, `to` is entered instead: a sibling, or a state inside one. */
  readonly redirect?: OneOrMore<{ readonly if: Condition<C>; readonly to: NoInfer<S> }>;
}

/** A whole machine. The machine is the outermost state, so its routes apply in every state. */
export interface MachineConfig<S extends string, C, Events> extends ChartConfig<S, C, Events> {
  /** The states by name. Names are unique within the whole machine, at any depth. */
  readonly states: { readonly [K in S]?: StateConfig<S, C, Events> };
  /** Maps old names of states to their current names, so that older saves still open. */
  readonly renamed?: Readonly<Record<string, NoInfer<S>>>;
}

/** How a variant differs from its machine. `S` is the machine's states, and `Added` the new ones. */
export interface VariantConfig<S extends string, Added extends string, C, Events, Tuning> {
  /** The variant's name. The default is the original's. */
  readonly name?: string;
  /** New defaults for tunables. */
  readonly set?: Changes<Tuning>;
  /** States that take the place of the states with the same names, at any depth. */
  readonly replace?: { readonly [K in S]?: StateConfig<S | Added, C, Events> };
  /** New states at the top level. */
  readonly add?: { readonly [K in Added]?: StateConfig<S | Added, C, Events> };
  /**
   * Additions to existing states. Routes and cues go before the state's own, hooks go after its own, inner states are
   * added, and other keys overwrite.
   */
  readonly extend?: { readonly [K in S]?: StateConfig<S | Added, C, Events> };
  /** Guarded routes that go before the machine's own. */
  readonly when?: ChartConfig<NoInfer<S | Added>, C, Events>['when'];
  /** Routes for events that go before the machine's own. */
  readonly on?: ChartConfig<NoInfer<S | Added>, C, Events>['on'];
}

/** A state machine's definition. */
export interface Machine<Body, Tuning, Memory, Events, State extends string>
  extends BrainDefinition<Body, Tuning, Memory, Events, State> {
  /** Makes a new machine from this one and some changes. This machine stays as it is. */
  variant<Added extends string = never>(
    changes: VariantConfig<State, Added, Context<Body, Tuning, Memory, Events>, Events, Tuning>,
  ): Machine<Body, Tuning, Memory, Events, State | Added>;
}
