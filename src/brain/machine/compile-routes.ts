import { getOwn, inDefinition, isRecord, listOf, refuse, type Tunables, unknownName } from '../../core/index.js';
import type { AnyHook } from '../behaviour.js';
import { NONE } from '../cells.js';
import { optionalGuard } from '../guard.js';
import { compileRules, type PickRules, RULE_KEYS } from '../pick.js';
import type { RawConfig } from '../program.js';
import type { Trigger } from '../trace.js';
import { type CompiledValue, compileValue } from '../value.js';
import type { CompiledBranch, CompiledCue, CompiledRoute, State, StateTimer, TimedRoute } from './state.js';

type AddTimer = (family: string, seconds: CompiledValue, label?: string) => StateTimer;

const REPEAT_LIMITS = { min: 0.001, max: 1_000_000 };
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
    private readonly tunables: Tunables,
    private readonly persistentCell: (initial: number) => number,
  ) {}

  find(name: unknown, place: string): State {
    return (
      this.states.get(name as string) ?? refuse('definition', place, unknownName('state', name, this.states.keys()))
    );
  }

  compile(state: State, config: RawConfig, visitCell: () => number): void {
    const uses = new Map<string, number>();
    // Keys come from what is timed and not from its position, so that a save survives a reordering.
    const timer: AddTimer = (family, seconds, label = seconds.label) => {
      const key = `${family} ${label}`;
      uses.set(key, (uses.get(key) ?? 0) + 1);
      return { seconds, cell: visitCell(), key: uses.get(key) === 1 ? key : `${key} #${uses.get(key)}` };
    };
    const routes = (source: unknown, trigger: Trigger, name: string, event?: string): CompiledRoute[] =>
      listOf(source).map((route) =>
        this.route(route, { source: state, trigger, event }, `${state.place} › ${name}`, timer),
      );

    const guards = routes(config.when, 'guard', 'when');
    state.forcedRoutes = guards.filter(({ force }) => force);
    state.guardRoutes = guards.filter(({ force }) => !force);
    state.holdRoutes = guards.filter((guard) => guard.timer) as TimedRoute[];
    state.timerRoutes = routes(config.after, 'timer', 'after') as TimedRoute[];
    state.doneRoutes = routes(config.done, 'done', 'done');
    state.failedRoutes = routes(config.failed, 'failed', 'failed');
    state.redirects = routes(config.redirect, 'redirect', 'redirect');
    state.cues = listOf(config.at).flatMap((cue) => this.cue(state, cue, timer));
    const handlers = Object.entries(inDefinition.record(config.on ?? {}, `${state.place} › on`));
    state.eventRoutes = new Map(
      handlers.map(([event, route]) => [event, routes(route, 'event', `on.${event}`, event)]),
    );
  }

  /** A cue, and for one that repeats, a second that times its repeats. */
  private cue(source: State, cue: unknown, timer: AddTimer): CompiledCue[] {
    const place = `${source.place} › at`;
    const config = inDefinition.record(cue, place, ['seconds', 'every', 'do']);
    const action = inDefinition.function(config.do as AnyHook, `${place}.do`);
    const repeats = 'every' in config;
    const seconds = this.value(repeats && !('seconds' in config) ? 0 : config.seconds, `${place}.seconds`, true);
    const first: CompiledCue = { ...timer('at', seconds), source, action, next: undefined };
    if (!repeats) return [first];
    const every = compileValue(config.every, `${place}.every`, this.tunables, {
      allowRandom: true,
      limits: REPEAT_LIMITS,
    });
    const repeat: CompiledCue = {
      ...timer('every', every, `${every.label} from ${seconds.label}`),
      source,
      action,
      next: undefined,
    };
    first.next = repeat.next = repeat;
    return [first, repeat];
  }

  private route(
    route: unknown,
    { source, trigger, event }: Pick<CompiledRoute, 'source' | 'trigger' | 'event'>,
    place: string,
    addTimer: AddTimer,
  ): CompiledRoute {
    const config = inDefinition.record(
      typeof route === 'string' ? { to: route } : route,
      place,
      KEYS_BY_TRIGGER[trigger],
    );
    const guard = optionalGuard(config, 'if', `${place}.if`);
    const action = config.do === undefined ? undefined : inDefinition.function(config.do as AnyHook, `${place}.do`);
    const onlyActs = trigger === 'event' && action && !('to' in config || 'pick' in config || 'choose' in config);
    refuseStrayRule(config, place);
    const branches = onlyActs ? [] : this.branches(source, config, place);
    const targets = branches.flatMap((branch) => branch.targets);

    let timer: StateTimer | undefined;
    if (trigger === 'timer') timer = addTimer('after', this.value(config.seconds, `${place}.seconds`, true));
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
      refuseStrayRule(config, place);
      return { guard, targets: [this.target(source, config.to)], weights: undefined, rules: undefined };
    }
    const table = Object.entries(inDefinition.record(config.pick, `${place}.pick`));
    return {
      guard,
      targets: table.map(([name]) => this.target(source, name)),
      weights: table.map(([name, weight]) => this.value(weight, `${place} › the weight of ${name}`)),
      rules: this.rules(
        table.map(([name]) => name),
        config,
        place,
      ),
    };
  }

  /** A rule is one figure for all of a pick's states, or a table of them. */
  private rules(names: readonly string[], config: RawConfig, place: string): PickRules | undefined {
    const limitsOf = (name: string, key: string): [string, unknown] => {
      const rule = config[key];
      if (!isRecord(rule) || '$is' in rule) return [key, rule];
      const unknown = Object.keys(rule).find((each) => !names.includes(each));
      if (unknown !== undefined) refuse('definition', `${place}.${key}`, unknownName('picked state', unknown, names));
      return [key, getOwn(rule, name)];
    };
    const choices = names.map(
      (name) => [name, Object.fromEntries(RULE_KEYS.map((key) => limitsOf(name, key)))] as const,
    );
    return compileRules(choices, place, this.tunables, this.persistentCell);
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

  private since(source: unknown, place: string): CompiledRoute['since'] {
    const config = inDefinition.record(source, place, ['entered', 'left', 'seconds']);
    if ('entered' in config === 'left' in config)
      refuse('definition', place, 'name a state in either "entered" or "left".');
    const mark = 'entered' in config ? 'entered' : 'left';
    const state = this.find(config[mark], place);
    if (state.sinceCells[mark] === NONE) state.sinceCells[mark] = this.persistentCell(-Infinity);
    return { mark, state, seconds: this.value(config.seconds, `${place}.seconds`) };
  }

  private value(source: unknown, place: string, allowRandom = false): CompiledValue {
    return compileValue(source, place, this.tunables, { allowRandom });
  }
}

function refuseStrayRule(config: RawConfig, place: string): void {
  const rule = RULE_KEYS.find((key) => config[key] !== undefined);
  if (rule && config.pick === undefined) refuse('definition', place, `"${rule}" belongs beside a "pick".`);
}
