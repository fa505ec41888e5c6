import { getOwn, inDefinition, isRecord, listOf, type RawConfig, refuse, unknownName } from '../../core/index.js';
import type { CompileContext } from '../behaviour.js';
import { optionalGuard } from '../guard.js';
import { compileRules, type PickRules, RULE_KEYS } from '../pick.js';
import type { AnyHook } from '../runtime.js';
import type { Trigger } from '../trace.js';
import { type CompiledValue, compileValue, type ValueOptions } from '../value.js';
import { compileSince } from './since.js';
import type { CompiledBranch, CompiledCue, CompiledRoute, State, StateTimer, TimedRoute } from './state.js';

type AddTimer = (family: string, seconds: CompiledValue, label?: string) => StateTimer;

const DURATION: ValueOptions = { allowRandom: true };
const REPEAT_INTERVAL: ValueOptions = { allowRandom: true, limits: { min: 0.001, max: 1_000_000 } };
const BRANCH_KEYS = ['if', 'to', 'pick', ...RULE_KEYS];
const ROUTE_KEYS = [...BRANCH_KEYS, 'choose', 'since', 'force', 'do'];
const KEYS_BY_TRIGGER: Record<Trigger, readonly string[]> = {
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
    private readonly context: CompileContext,
  ) {}

  find(name: unknown, place: string): State {
    return (
      this.states.get(name as string) ?? refuse('definition', place, unknownName('state', name, this.states.keys()))
    );
  }

  /** Fills in a state's routes and cues. `visitCell` allocates a cell that lasts for one visit of the state. */
  compile(state: State, config: RawConfig, visitCell: () => number): void {
    const uses = new Map<string, number>();
    // A timer's key comes from its label and not its position, so that a save survives a reordering of routes.
    const addTimer: AddTimer = (family, seconds, label = seconds.label) => {
      const key = `${family} ${label}`;
      uses.set(key, (uses.get(key) ?? 0) + 1);
      return { seconds, cell: visitCell(), key: uses.get(key) === 1 ? key : `${key} #${uses.get(key)}` };
    };
    const routes = (source: unknown, trigger: Trigger, name: string, event?: string): CompiledRoute[] =>
      listOf(source).map((route) =>
        this.route(route, { source: state, trigger, event }, `${state.place} › ${name}`, addTimer),
      );

    const guards = routes(config.when, 'guard', 'when');
    state.forcedRoutes = guards.filter(({ force }) => force);
    state.guardRoutes = guards.filter(({ force }) => !force);
    state.holdRoutes = guards.filter((guard) => guard.timer) as TimedRoute[];
    state.timerRoutes = routes(config.after, 'timer', 'after') as TimedRoute[];
    state.doneRoutes = routes(config.done, 'done', 'done');
    state.failedRoutes = routes(config.failed, 'failed', 'failed');
    state.redirects = routes(config.redirect, 'redirect', 'redirect');
    state.cues = listOf(config.at).flatMap((cue) => this.cue(state, cue, addTimer));
    const events = Object.entries(inDefinition.record(config.on ?? {}, `${state.place} › on`));
    state.eventRoutes = new Map(events.map(([event, route]) => [event, routes(route, 'event', `on.${event}`, event)]));
  }

  /** Returns one cue or, with `every`, a first cue and its repeat. */
  private cue(source: State, cue: unknown, addTimer: AddTimer): CompiledCue[] {
    const place = `${source.place} › at`;
    const config = inDefinition.record(cue, place, ['seconds', 'every', 'do']);
    const action = inDefinition.function(config.do as AnyHook, `${place}.do`);
    const repeats = 'every' in config;
    const seconds = this.value(repeats && !('seconds' in config) ? 0 : config.seconds, `${place}.seconds`, DURATION);
    const first: CompiledCue = { ...addTimer('at', seconds), source, action, next: undefined };
    if (!repeats) return [first];
    const every = this.value(config.every, `${place}.every`, REPEAT_INTERVAL);
    const repeatTimer = addTimer('every', every, `${every.label} from ${seconds.label}`);
    const repeat: CompiledCue = { ...repeatTimer, source, action, next: undefined };
    first.next = repeat.next = repeat;
    return [first, repeat];
  }

  private route(
    route: unknown,
    { source, trigger, event }: Pick<CompiledRoute, 'source' | 'trigger' | 'event'>,
    place: string,
    addTimer: AddTimer,
  ): CompiledRoute {
    const written = typeof route === 'string' ? { to: route } : route;
    const config = inDefinition.record(written, place, KEYS_BY_TRIGGER[trigger]);
    const guard = optionalGuard(config, 'if', `${place}.if`);
    const action = config.do === undefined ? undefined : inDefinition.function(config.do as AnyHook, `${place}.do`);
    const onlyActs = trigger === 'event' && action && !('to' in config || 'pick' in config || 'choose' in config);
    refuseRuleWithoutPick(config, place);
    const branches = onlyActs ? [] : this.branches(source, config, place);
    const targets = branches.flatMap((branch) => branch.targets);

    let timer: StateTimer | undefined;
    if (trigger === 'timer') timer = addTimer('after', this.value(config.seconds, `${place}.seconds`, DURATION));
    if (config.for !== undefined) {
      if (!guard) refuse('definition', place, '"for" needs a guard in "if".');
      timer = addTimer('held', this.value(config.for, `${place}.for`), guard.label);
    }
    if (trigger === 'redirect' && !(guard && source.parent?.childToward(targets[0]) && !source.contains(targets[0]))) {
      refuse('definition', place, 'a redirect needs a guard in "if", and must lead to a sibling state or into one.');
    }
    const since = config.since === undefined ? undefined : this.since(config.since, `${place}.since`);
    const force = inDefinition.flag(config.force ?? false, `${place}.force`);
    return { source, trigger, event, guard, since, timer, force, action, branches };
  }

  private branches(source: State, config: RawConfig, place: string): CompiledBranch[] {
    if (config.choose === undefined) return [{ ...this.branch(source, config, place), guard: undefined }];
    if (config.to !== undefined || config.pick !== undefined)
      refuse('definition', place, 'give only one of "to", "pick" and "choose".');
    const choices = inDefinition.list(config.choose, `${place}.choose`);
    if (choices.length === 0) inDefinition.wrong(choices, `${place}.choose`, 'at least one branch');
    return choices.map((choice) =>
      this.branch(source, inDefinition.record(choice, `${place}.choose`, BRANCH_KEYS), place),
    );
  }

  private branch(source: State, config: RawConfig, place: string): CompiledBranch {
    if ((config.to === undefined) === (config.pick === undefined)) {
      refuse('definition', place, 'say where to go, with one of "to", "pick" and "choose".');
    }
    const guard = optionalGuard(config, 'if', `${place}.if`);
    if (config.pick === undefined) {
      refuseRuleWithoutPick(config, place);
      return { guard, targets: [this.target(source, config.to)], weights: undefined, rules: undefined };
    }
    const table = Object.entries(inDefinition.record(config.pick, `${place}.pick`));
    const names = table.map(([name]) => name);
    return {
      guard,
      targets: names.map((name) => this.target(source, name)),
      weights: table.map(([name, weight]) => this.value(weight, `${place} › the weight of ${name}`)),
      rules: this.rules(names, config, place),
    };
  }

  /** Each rule is either one value for all the pick's states, or a table by state. */
  private rules(names: readonly string[], config: RawConfig, place: string): PickRules | undefined {
    const picked = new Set(names);
    const isTable = (rule: unknown): rule is RawConfig => isRecord(rule) && !('$is' in rule);
    for (const key of RULE_KEYS) {
      const rule = config[key];
      const stray = isTable(rule) ? Object.keys(rule).find((name) => !picked.has(name)) : undefined;
      if (stray !== undefined) refuse('definition', `${place}.${key}`, unknownName('picked state', stray, names));
    }
    const limitsOf = (name: string, key: string): [string, unknown] => {
      const rule = config[key];
      return [key, isTable(rule) ? getOwn(rule, name) : rule];
    };
    const choices = names.map(
      (name) => [name, Object.fromEntries(RULE_KEYS.map((key) => limitsOf(name, key)))] as const,
    );
    return compileRules(choices, place, this.context);
  }

  private target(source: State, name: unknown): State {
    const target = this.find(name, source.place);
    if (source.isInOtherRegion(target)) {
      const problem = `"${target.name}" is in another parallel region. Send an event that it handles instead.`;
      refuse('definition', source.place, problem);
    }
    return target;
  }

  private since(source: unknown, place: string): CompiledRoute['since'] {
    return compileSince(source, place, this.context, 'state', (name) => this.find(name, place));
  }

  private value(source: unknown, place: string, options?: ValueOptions): CompiledValue {
    return compileValue(source, place, this.context.tunables, options);
  }
}

function refuseRuleWithoutPick(config: RawConfig, place: string): void {
  const rule = RULE_KEYS.find((key) => config[key] !== undefined);
  if (rule && config.pick === undefined) refuse('definition', place, `"${rule}" belongs beside a "pick".`);
}
