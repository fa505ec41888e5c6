import { getOwn, inDefinition, isRecord, listOf, refuse, type Tunables, unknownName } from '../../core/index.js';
import { type Amount, compileAmount } from '../amount.js';
import { type AnyGuard, toGuard } from '../guard.js';
import { compileRules, type PickRules, RULE_KEYS } from '../pick.js';
import type { Trigger } from '../trace.js';
import {
  type AnyHook,
  type Branch,
  type Cue,
  NONE,
  type State,
  type Timed,
  type TimedTransition,
  type Transition,
} from './state.js';

type Config = Readonly<Record<string, unknown>>;
type MakeTimed = (family: string, seconds: Amount, label?: string) => Timed;

const GAPS = { min: 0.001, max: 1_000_000 };
const BRANCH_KEYS = ['if', 'to', 'pick', ...RULE_KEYS];
const ROUTE_KEYS = [...BRANCH_KEYS, 'choose', 'since', 'force', 'do'];
const KEYS: Record<Trigger, readonly string[]> = {
  guard: [...ROUTE_KEYS, 'for'],
  timer: [...ROUTE_KEYS, 'seconds'],
  event: ROUTE_KEYS,
  done: ROUTE_KEYS,
  failed: ROUTE_KEYS,
  redirect: ['if', 'to'],
};

/** Checks and compiles the routes and cues of a machine's states. */
export class RouteCompiler {
  constructor(
    private readonly states: ReadonlyMap<string, State>,
    private readonly tunables: Tunables,
    private readonly lastingCell: (initial: number) => number,
  ) {}

  find(name: unknown, place: string): State {
    return (
      this.states.get(name as string) ?? refuse('definition', place, unknownName('state', name, this.states.keys()))
    );
  }

  compile(state: State, config: Config, visitCell: () => number): void {
    const uses = new Map<string, number>();
    // Keys come from what is timed and not from its position, so that a save survives a reordering.
    const timed: MakeTimed = (family, seconds, label = seconds.label) => {
      const key = `${family} ${label}`;
      uses.set(key, (uses.get(key) ?? 0) + 1);
      return { seconds, cell: visitCell(), key: uses.get(key) === 1 ? key : `${key} #${uses.get(key)}` };
    };
    const routes = (source: unknown, trigger: Trigger, name: string, event?: string): Transition[] =>
      listOf(source).map((route) =>
        this.transition(route, { source: state, trigger, event }, `${state.place} › ${name}`, timed),
      );

    const guards = routes(config.when, 'guard', 'when');
    state.forced = guards.filter(({ force }) => force);
    state.guarded = guards.filter(({ force }) => !force);
    state.holds = guards.filter((guard) => guard.timed) as TimedTransition[];
    state.timers = routes(config.after, 'timer', 'after') as TimedTransition[];
    state.completions = routes(config.done, 'done', 'done');
    state.failures = routes(config.failed, 'failed', 'failed');
    state.redirects = routes(config.redirect, 'redirect', 'redirect');
    state.cues = listOf(config.at).flatMap((cue) => this.cue(state, cue, timed));
    const handlers = Object.entries(inDefinition.record(config.on ?? {}, `${state.place} › on`));
    state.handlers = new Map(handlers.map(([event, route]) => [event, routes(route, 'event', `on.${event}`, event)]));
  }

  /** A cue, and for one that repeats, a second that times its repeats. */
  private cue(source: State, cue: unknown, timed: MakeTimed): Cue[] {
    const place = `${source.place} › at`;
    const config = inDefinition.record(cue, place, ['seconds', 'every', 'do']);
    const action = inDefinition.function(config.do as AnyHook, `${place}.do`);
    const repeats = 'every' in config;
    const seconds = this.amount(repeats && !('seconds' in config) ? 0 : config.seconds, `${place}.seconds`, true);
    const first: Cue = { ...timed('at', seconds), source, action, next: undefined };
    if (!repeats) return [first];
    const every = compileAmount(config.every, {
      place: `${place}.every`,
      tunables: this.tunables,
      drawn: true,
      limits: GAPS,
    });
    const repeat: Cue = {
      ...timed('every', every, `${every.label} from ${seconds.label}`),
      source,
      action,
      next: undefined,
    };
    first.next = repeat.next = repeat;
    return [first, repeat];
  }

  private transition(
    route: unknown,
    { source, trigger, event }: Pick<Transition, 'source' | 'trigger' | 'event'>,
    place: string,
    makeTimed: MakeTimed,
  ): Transition {
    const config = inDefinition.record(typeof route === 'string' ? { to: route } : route, place, KEYS[trigger]);
    const guard = this.guard(config, place);
    const action = config.do === undefined ? undefined : inDefinition.function(config.do as AnyHook, `${place}.do`);
    const onlyActs = trigger === 'event' && action && !('to' in config || 'pick' in config || 'choose' in config);
    refuseStrayRule(config, place);
    const branches = onlyActs ? [] : this.branches(source, config, place);
    const targets = branches.flatMap((branch) => branch.targets);

    let timed: Timed | undefined;
    if (trigger === 'timer') timed = makeTimed('after', this.amount(config.seconds, `${place}.seconds`, true));
    if (config.for !== undefined) {
      if (!guard) refuse('definition', place, '"for" needs a guard in "if".');
      timed = makeTimed('held', this.amount(config.for, `${place}.for`, false), guard.label);
    }
    if (trigger === 'redirect' && !(guard && source.parent?.childToward(targets[0]) && !source.contains(targets[0]))) {
      refuse('definition', place, 'a redirect needs a guard in "if", and must lead to a sibling state or into one.');
    }
    const since = config.since === undefined ? undefined : this.since(config.since, `${place}.since`);
    const force = inDefinition.flag(config.force ?? false, `${place}.force`);
    return { source, trigger, event, guard, since, timed, force, action, branches };
  }

  private branches(source: State, config: Config, place: string): Branch[] {
    if (config.choose === undefined) return [{ ...this.branch(source, config, place), guard: undefined }];
    if (config.to !== undefined || config.pick !== undefined)
      refuse('definition', place, 'give only one of "to", "pick" and "choose".');
    const choices = inDefinition.list(config.choose, `${place}.choose`);
    if (choices.length === 0) inDefinition.wrong(choices, `${place}.choose`, 'at least one branch');
    return choices.map((choice) =>
      this.branch(source, inDefinition.record(choice, `${place}.choose`, BRANCH_KEYS), place),
    );
  }

  private branch(source: State, config: Config, place: string): Branch {
    if ((config.to === undefined) === (config.pick === undefined)) {
      refuse('definition', place, 'say where to go, with one of "to", "pick" and "choose".');
    }
    const guard = this.guard(config, place);
    if (config.pick === undefined) {
      refuseStrayRule(config, place);
      return { guard, targets: [this.target(source, config.to)], weights: undefined, rules: undefined };
    }
    const table = Object.entries(inDefinition.record(config.pick, `${place}.pick`));
    return {
      guard,
      targets: table.map(([name]) => this.target(source, name)),
      weights: table.map(([name, weight]) => this.amount(weight, `${place} › the weight of ${name}`, false)),
      rules: this.rules(
        table.map(([name]) => name),
        config,
        place,
      ),
    };
  }

  /** A rule is one figure for all of a pick's states, or a table of them. */
  private rules(names: readonly string[], config: Config, place: string): PickRules | undefined {
    const limitsOf = (name: string, key: string): [string, unknown] => {
      const rule = config[key];
      if (!isRecord(rule) || '$is' in rule) return [key, rule];
      const stray = Object.keys(rule).find((each) => !names.includes(each));
      if (stray !== undefined) refuse('definition', `${place}.${key}`, unknownName('picked state', stray, names));
      return [key, getOwn(rule, name)];
    };
    const choices = names.map(
      (name) => [name, Object.fromEntries(RULE_KEYS.map((key) => limitsOf(name, key)))] as const,
    );
    return compileRules(choices, place, this.tunables, this.lastingCell);
  }

  private target(source: State, name: unknown): State {
    const target = this.find(name, source.place);
    let shared = source;
    while (!shared.contains(target)) shared = shared.parent as State;
    if (shared.parallel && shared !== source && shared !== target) {
      refuse(
        'definition',
        source.place,
        `"${target.name}" is in another parallel region. Send an event that it handles instead.`,
      );
    }
    return target;
  }

  private since(source: unknown, place: string): Transition['since'] {
    const config = inDefinition.record(source, place, ['entered', 'left', 'seconds']);
    if ('entered' in config === 'left' in config)
      refuse('definition', place, 'name a state in either "entered" or "left".');
    const mark = 'entered' in config ? 'entered' : 'left';
    const state = this.find(config[mark], place);
    if (state.markCells[mark] === NONE) state.markCells[mark] = this.lastingCell(-Infinity);
    return { mark, state, seconds: this.amount(config.seconds, `${place}.seconds`, false) };
  }

  private guard(config: Config, place: string): AnyGuard | undefined {
    // A misspelt import is undefined, and must not turn into a route that is always open.
    return 'if' in config ? toGuard(config.if, `${place}.if`) : undefined;
  }

  private amount(source: unknown, place: string, drawn: boolean): Amount {
    return compileAmount(source, { place, tunables: this.tunables, drawn });
  }
}

function refuseStrayRule(config: Config, place: string): void {
  const rule = RULE_KEYS.find((key) => config[key] !== undefined);
  if (rule && config.pick === undefined) refuse('definition', place, `"${rule}" belongs beside a "pick".`);
}
