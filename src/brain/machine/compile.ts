import { inDefinition, listOf, type RawConfig, refuse, show } from '../../core/index.js';
import type { Behaviour, CompileContext } from '../behaviour.js';
import { NONE } from '../cells.js';
import { compileGuard } from '../guard.js';
import { programOf } from '../program.js';
import type { AnyHook } from '../runtime.js';
import { ActiveStatesCache } from './active-states.js';
import { RouteCompiler } from './compile-routes.js';
import { State } from './state.js';

export const HOOK_KEYS = ['enter', 'update', 'exit'];
export const TRAIT_KEYS = ['committed', 'attack', 'telegraph', 'clip'];
const COMMON_KEYS = ['states', 'initial', 'parallel', ...HOOK_KEYS, 'during', 'at', 'when', 'after', 'on'];
const MACHINE_KEYS = [...COMMON_KEYS, 'renamed'];
export const GOAL_BODY_KEYS = [...MACHINE_KEYS, ...TRAIT_KEYS, 'run'];
const STATE_KEYS = [...COMMON_KEYS, ...TRAIT_KEYS, 'run', 'history', 'final', 'done', 'failed', 'redirect', 'clipWhen'];
const MAX_DEPTH = 32;

export interface CompiledMachine {
  readonly root: State;
  readonly activeStates: ActiveStatesCache;
  /** Every state but the root, by name. */
  readonly states: ReadonlyMap<string, State>;
  /** States by their former names. */
  readonly renamed: ReadonlyMap<string, State>;
}

/**
 * Checks a machine's configuration, and turns it into states with routes and cells. With `bodyName`, the machine is the
 * body of a goal or node, which may have traits and needs no inner states.
 */
export function compileMachine(rootSource: unknown, context: CompileContext, bodyName?: string): CompiledMachine {
  const { place, layout } = context;
  const rootKeys = bodyName === undefined ? MACHINE_KEYS : GOAL_BODY_KEYS;
  const states = new Map<string, State>();
  const configs = new Map<State, RawConfig>();

  // The first pass creates every state, so that the second can resolve the names in routes.
  const declare = (state: State, source: unknown, depth: number): State => {
    if (depth > MAX_DEPTH) refuse('definition', state.place, `states are nested more than ${MAX_DEPTH} deep.`);
    layout.countPart(state.place);
    const config = inDefinition.record(source, state.place, state.parent ? STATE_KEYS : rootKeys);
    configs.set(state, config);
    readTraits(state, config);
    readHooks(state, config);
    state.outerAttack = state.parent ? (state.parent.attack ?? state.parent.outerAttack) : context.attack;
    if ('run' in config) state.run = compileNested(config.run, state, context);
    const inner = Object.entries(inDefinition.record(config.states ?? {}, `${state.place} › states`));
    state.children = inner.map(([key, childConfig], index) => {
      const child = new State(inDefinition.name(key, `${state.place} › states`), `${place} › ${key}`, state, index);
      if (states.has(key)) refuse('definition', child.place, 'two states have this name. Rename one.');
      states.set(key, child);
      return declare(child, childConfig, depth + 1);
    });
    checkStructure(state, config);
    return state;
  };
  const root = declare(new State(bodyName ?? place, place, undefined, 0), rootSource, 0);
  if (bodyName === undefined && root.children.length === 0)
    refuse('definition', place, 'a machine needs at least one state in "states".');

  const routes = new RouteCompiler(states, context);
  const visitCells: number[] = [];
  // The second pass allocates cells and compiles routes. It returns the first visit cell that is still free.
  const link = (state: State, firstFree: number, isInDeepHistory: boolean): number => {
    let free = firstFree;
    // A state's visit cells are numbered from where its parent's end, so siblings share the same cells.
    const visitCell = (): number => {
      visitCells[free] ??= layout.addCell(NONE);
      return visitCells[free++];
    };
    const config = configs.get(state) as RawConfig;
    state.enteredCell = visitCell();
    if ((config.done ?? config.failed) !== undefined || (state.parent?.parallel ?? true))
      state.finishedCell = visitCell();
    if (state.children.length === 0) state.clipEventsCell = visitCell();
    else if (!state.parallel) state.childCell = visitCell();
    if (state.children.length === 0 && state.clipWhen) state.otherClipCell = visitCell();
    if (state.childCell !== NONE && (isInDeepHistory || state.history)) state.historyCell = layout.addCell(NONE);
    state.activeStatesCell =
      state.parent?.activeStatesCell ?? (state.children.length > 0 ? layout.addCell(NONE) : NONE);
    state.nextDueCell = state.parent?.nextDueCell ?? layout.addCell(NONE);
    routes.compile(state, config, visitCell);

    let end = free;
    for (const child of state.children) {
      child.nextRegion = (state.parallel ? state.children[child.index + 1] : undefined) ?? state.nextRegion;
      end = Math.max(end, link(child, state.parallel ? end : free, isInDeepHistory || state.history === 'deep'));
    }
    return end;
  };
  link(root, 0, false);

  const renamed = Object.entries(inDefinition.record(configs.get(root)?.renamed ?? {}, `${place} › renamed`));
  return {
    root,
    activeStates: new ActiveStatesCache(root),
    states,
    renamed: new Map(renamed.map(([old, now]) => [old, routes.find(now, `${place} › renamed`)])),
  };
}

/** Compiles the definition in a state's `run` again, with cells in this brain. */
function compileNested(definition: unknown, state: State, context: CompileContext): Behaviour {
  const place = `${state.place} › run`;
  const { memory, compileBehaviour } = programOf(definition, place);
  const missing = Object.keys(memory.initial).find((key) => !Object.hasOwn(context.memory.initial, key));
  if (missing) refuse('definition', place, `it needs "${missing}" in this brain's memory. Make both with one kit.`);
  return compileBehaviour({ ...context, attack: state.attack ?? state.outerAttack });
}

function readTraits(state: State, config: RawConfig): void {
  const flag = (key: string): boolean => inDefinition.flag(config[key] ?? false, `${state.place} › ${key}`);
  const text = (key: string): string | undefined =>
    config[key] === undefined ? undefined : inDefinition.text(config[key], `${state.place} › ${key}`);
  state.parallel = flag('parallel');
  const final = inDefinition.oneOf<unknown>(config.final ?? false, `${state.place} › final`, [true, false, 'failed']);
  if (final) state.final = final === true ? 'done' : 'failed';
  state.committed = flag('committed');
  state.attack = text('attack');
  state.telegraph = text('telegraph');
  state.clip = text('clip') ?? state.parent?.clip;
  if (config.clipWhen !== undefined) {
    const place = `${state.place} › clipWhen`;
    const { if: guard, clip } = inDefinition.record(config.clipWhen, place, ['if', 'clip']);
    state.clipWhen = { guard: compileGuard(guard, `${place}.if`), clip: inDefinition.text(clip, `${place}.clip`) };
  } else if (config.clip === undefined) state.clipWhen = state.parent?.clipWhen;
  if (config.history !== undefined) {
    state.history = inDefinition.oneOf(config.history, `${state.place} › history`, ['shallow', 'deep'] as const);
  }
}

function readHooks(state: State, config: RawConfig): void {
  const { place } = state;
  const hooksIn = (owner: RawConfig, name: string, prefix = ''): AnyHook[] =>
    listOf(owner[name]).map((hook) => inDefinition.function(hook as AnyHook, `${place} › ${prefix}${name}`));
  const during = listOf(config.during).map((hooks) => inDefinition.record(hooks, `${place} › during`, HOOK_KEYS));
  const shared = (name: string): AnyHook[] => during.flatMap((hooks) => hooksIn(hooks, name, 'during.'));
  state.enter = [...shared('enter'), ...hooksIn(config, 'enter')];
  state.exit = [...hooksIn(config, 'exit'), ...shared('exit').reverse()];
  state.update = chainHooks([...shared('update'), ...hooksIn(config, 'update')]);
}

function chainHooks(hooks: readonly AnyHook[]): AnyHook | undefined {
  if (hooks.length <= 1) return hooks[0];
  return (context) => {
    for (const hook of hooks) hook(context);
  };
}

function checkStructure(state: State, config: RawConfig): void {
  const { children, parent, place } = state;
  const forbid = (keys: readonly string[], reason: string): void => {
    const key = keys.find((each) => config[each] !== undefined && config[each] !== false);
    if (key) refuse('definition', place, `${reason}, so it cannot have "${key}".`);
  };
  if (parent?.parallel) forbid(['final', 'redirect'], 'it is a region of a parallel state');
  if (state.run) forbid(['states', 'final'], 'it has "run"');
  if (state.final) forbid(['states', 'when', 'after', 'on', 'done', 'failed'], 'it is final');
  if (children.length === 0) {
    forbid(['initial', 'parallel', 'history'], 'it has no inner states');
    state.clip ??= state.name;
  } else if (state.parallel) {
    forbid(state.history === 'deep' ? ['initial'] : ['initial', 'history'], 'all its regions start together');
  } else {
    const names = children.map(({ name }) => name);
    if (config.initial === undefined)
      refuse('definition', place, `say which state comes first, as in initial: ${show(names[0])}.`);
    inDefinition.known(config.initial, `${place} › initial`, 'inner state', names);
    state.initial = children.find(({ name }) => name === config.initial);
  }
}
