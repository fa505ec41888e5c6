// Enters and leaves states, and follows the redirects on the way in.

import { foekitError, toSeconds } from '../../core/index.js';
import { NEVER, NONE } from '../cells.js';
import type { Runtime } from '../runtime.js';
import { type CompiledRoute, Finished, isRepeat, type State } from './state.js';
import { fireCue, schedule } from './timers.js';

/**
 * Enters a state and then its inner states: toward `target` if that is inside, and otherwise by history or `initial`.
 * `resuming` is true inside a state with deep history.
 */
export function enterState(runtime: Runtime, state: State, target?: State, resuming = false): void {
  const { cells, now } = runtime;
  activate(cells, state, now);
  if (state.parent) runtime.listener?.({ event: 'enter', name: state.name, time: toSeconds(now) });
  for (const hook of state.enter) runtime.callHook(hook, state, 'enter');
  for (const { timer } of state.timerRoutes) schedule(runtime, state, timer, now);
  for (const cue of state.cues) {
    if (isRepeat(cue)) cells[cue.cell] = NEVER;
    else schedule(runtime, state, cue, now);
  }
  for (const cue of state.cues) if (cells[cue.cell] === now) fireCue(runtime, cue);
  if (state.final) runtime.hasCompletion = true;
  state.run?.start(runtime);

  const deep = resuming || state.history === 'deep';
  if (state.parallel) {
    for (const region of state.children) enterState(runtime, region, target, deep);
  } else if (state.initial) {
    const last =
      (resuming || state.history) && cells[state.historyCell] !== NONE
        ? state.children[cells[state.historyCell]]
        : undefined;
    const wanted = state.childToward(target) ? (target as State) : (last ?? state.initial);
    const redirects = redirectsToward(runtime, state, wanted);
    traceRedirects(runtime, redirects);
    const destination = destinationOf(redirects, wanted);
    enterState(runtime, state.childToward(destination) as State, destination, deep);
  }
}

/** Marks a state as active and resets its cells, without running any hook. */
export function activate(cells: number[], state: State, enteredAt: number): void {
  const { parent, sinceCells } = state;
  if (parent && !parent.parallel) cells[parent.childCell] = state.index;
  cells[state.enteredCell] = enteredAt;
  cells[state.nextDueCell] = NONE;
  if (state.activeStatesCell !== NONE) cells[state.activeStatesCell] = NONE;
  if (state.childCell !== NONE) cells[state.childCell] = NONE;
  if (state.finishedCell !== NONE) cells[state.finishedCell] = Finished.no;
  if (state.clipEventsCell !== NONE) cells[state.clipEventsCell] = 0;
  if (state.otherClipCell !== NONE) cells[state.otherClipCell] = 0;
  if (sinceCells.entered !== NONE) cells[sinceCells.entered] = enteredAt;
  if (sinceCells.left !== NONE) cells[sinceCells.left] = NEVER;
  for (const { timer } of state.holdRoutes) cells[timer.cell] = 0;
  if (state.parallel) for (const region of state.children) cells[region.enteredCell] = NONE;
}

/** Leaves the states inside a state, and then the state itself. */
export function exitState(runtime: Runtime, state: State): void {
  const { cells, now } = runtime;
  const { parent, sinceCells } = state;
  const child = state.activeChild(cells);
  if (child) exitState(runtime, child);
  state.run?.stop(runtime);
  if (state.parallel) for (let i = state.children.length - 1; i >= 0; i--) exitState(runtime, state.children[i]);

  for (const hook of state.exit) runtime.callHook(hook, state, 'exit');
  if (parent) runtime.listener?.({ event: 'exit', name: state.name, time: toSeconds(now) });
  cells[state.enteredCell] = NONE;
  cells[state.nextDueCell] = NONE;
  if (sinceCells.left !== NONE) cells[sinceCells.left] = now;
  if (parent && !parent.parallel) cells[parent.childCell] = NONE;
  // A parent that reached a final state has nothing to resume.
  if (parent && parent.historyCell !== NONE) cells[parent.historyCell] = state.final ? NONE : state.index;
}

/** The chain of redirects that the children of `parent` take when the machine heads for `target`. */
export function redirectsToward(runtime: Runtime, parent: State, target: State): readonly CompiledRoute[] {
  const { redirects } = parent.childToward(target) as State;
  return redirects.length === 0 ? redirects : followRedirects(runtime, parent, target);
}

function followRedirects(runtime: Runtime, parent: State, target: State): CompiledRoute[] {
  const taken: CompiledRoute[] = [];
  for (;;) {
    const child = parent.childToward(destinationOf(taken, target)) as State;
    const redirect = child.redirects.find(({ guard }) => guard && runtime.checkGuard(guard, child));
    if (!redirect) return taken;
    const before = taken.indexOf(redirect);
    taken.push(redirect);
    if (before >= 0) {
      const cycle = taken.slice(before).map(({ source }) => source.name);
      const problem = `redirects bounce without end: ${cycle.join(' → ')}. Change one of their guards.`;
      runtime.deferError(foekitError('hook', child.place, problem));
      return [];
    }
  }
}

export function destinationOf(redirects: readonly CompiledRoute[], target: State): State {
  return redirects.length === 0 ? target : redirects[redirects.length - 1].branches[0].targets[0];
}

export function traceRedirects({ listener, now }: Runtime, redirects: readonly CompiledRoute[]): void {
  for (const { source, guard, branches } of redirects) {
    const cause = { trigger: 'redirect', guards: guard ? [guard.label] : [] } as const;
    listener?.({
      event: 'transition',
      from: source.name,
      name: branches[0].targets[0].name,
      cause,
      time: toSeconds(now),
    });
  }
}
