import { toFlicks, toSeconds } from '../../core/index.js';
import type { Runtime } from '../behaviour.js';
import { destinationOf, redirectsOnTheWay, traceRedirects } from './redirect.js';
import { type Cue, Finished, isRepeat, NEVER, NONE, type State, type Timed, UNWOUND } from './state.js';

/** Enters a state, and then those inside it: toward `target` if that lies within, otherwise by history or default. */
export function enter(runtime: Runtime, state: State, target?: State, resuming = false): void {
  const { cells, now } = runtime;
  activate(cells, state, now);
  if (state.parent) runtime.listener?.({ event: 'enter', name: state.name, time: toSeconds(now) });
  for (const hook of state.enter) runtime.call(hook, state, 'enter');
  for (const { timed } of state.timers) wind(runtime, state, timed, now);
  for (const cue of state.cues) {
    if (isRepeat(cue)) cells[cue.cell] = NEVER;
    else wind(runtime, state, cue, now);
  }
  for (const cue of state.cues) if (cells[cue.cell] === now) fire(runtime, cue);
  if (state.final) runtime.completed = true;
  state.run?.start(runtime);

  const deep = resuming || state.history === 'deep';
  if (state.parallel) {
    for (const region of state.children) enter(runtime, region, target, deep);
  } else if (state.initial) {
    const last =
      (resuming || state.history) && cells[state.historyCell] !== NONE
        ? state.children[cells[state.historyCell]]
        : undefined;
    const wanted = state.childToward(target) ? (target as State) : (last ?? state.initial);
    const redirects = redirectsOnTheWay(runtime, state, wanted);
    traceRedirects(runtime, redirects);
    const destination = destinationOf(redirects, wanted);
    enter(runtime, state.childToward(destination) as State, destination, deep);
  }
}

/** Marks a state as active, and runs nothing. */
export function activate(cells: number[], state: State, enteredAt: number): void {
  const { parent, markCells } = state;
  if (parent && !parent.parallel) cells[parent.childCell] = state.index;
  cells[state.enteredCell] = enteredAt;
  cells[state.calmCell] = NONE;
  if (state.lineupCell !== NONE) cells[state.lineupCell] = NONE;
  if (state.childCell !== NONE) cells[state.childCell] = NONE;
  if (state.finishedCell !== NONE) cells[state.finishedCell] = Finished.no;
  if (state.clipEventsCell !== NONE) cells[state.clipEventsCell] = 0;
  if (markCells.entered !== NONE) cells[markCells.entered] = enteredAt;
  if (markCells.left !== NONE) cells[markCells.left] = NEVER;
  for (const { timed } of state.holds) cells[timed.cell] = 0;
  if (state.parallel) for (const region of state.children) cells[region.enteredCell] = NONE;
}

/** Leaves a state, after those inside it. */
export function leave(runtime: Runtime, state: State): void {
  const { cells, now } = runtime;
  const { parent, markCells } = state;
  const child = state.activeChild(cells);
  if (child) leave(runtime, child);
  state.run?.stop(runtime);
  if (state.parallel) for (let i = state.children.length - 1; i >= 0; i--) leave(runtime, state.children[i]);

  for (const hook of state.exit) runtime.call(hook, state, 'exit');
  if (parent) runtime.listener?.({ event: 'exit', name: state.name, time: toSeconds(now) });
  cells[state.enteredCell] = NONE;
  cells[state.calmCell] = NONE;
  if (markCells.left !== NONE) cells[markCells.left] = now;
  if (parent && !parent.parallel) cells[parent.childCell] = NONE;
  // A parent that ran to its end has nothing to resume.
  if (parent && parent.historyCell !== NONE) cells[parent.historyCell] = state.final ? NONE : state.index;
}

export function fire(runtime: Runtime, { cell, next, source, action }: Cue): void {
  const due = runtime.cells[cell];
  runtime.cells[cell] = NEVER;
  runtime.call(action, source, 'a cue');
  // Counting from when it was due, and not from this tick, keeps a rhythm from drifting.
  // Beats that were missed before this tick began are not made up.
  if (next) wind(runtime, source, next, Math.max(due, runtime.now - runtime.step));
}

/** Or up to the one that finishes the state. */
export function fireCuesUpTo(runtime: Runtime, state: State, time: number): void {
  const { cells } = runtime;
  const wasFinished = state.isFinished(cells);
  let until = time;
  for (let cue = firstDueBy(until, state.cues, cells); cue; cue = firstDueBy(until, state.cues, cells)) {
    const due = cells[cue.cell];
    fire(runtime, cue);
    if (!wasFinished && state.isFinished(cells)) until = due;
  }
}

function firstDueBy(time: number, cues: readonly Cue[], cells: readonly number[]): Cue | undefined {
  let first: Cue | undefined;
  for (const cue of cues) if (cells[cue.cell] <= time && (!first || cells[cue.cell] < cells[first.cell])) first = cue;
  return first;
}

function wind(runtime: Runtime, state: State, { cell, seconds }: Timed, from: number): void {
  runtime.cells[cell] = from + toFlicks(seconds.read(runtime, state));
}

/** Asks the functions that a restore could not. They count from the state's entry, and a cue that is past is spent. */
export function windLate(runtime: Runtime, states: readonly State[]): void {
  const { cells, now, step } = runtime;
  for (const state of states) {
    const enteredAt = cells[state.enteredCell];
    for (const { timed } of state.timers) if (cells[timed.cell] === UNWOUND) wind(runtime, state, timed, enteredAt);
    for (const cue of state.cues) {
      if (cells[cue.cell] !== UNWOUND) continue;
      wind(runtime, state, cue, isRepeat(cue) ? now - step : enteredAt);
      if (cells[cue.cell] > now - step) continue;
      cells[cue.cell] = NEVER;
      if (cue.next) cells[cue.next.cell] = UNWOUND;
    }
  }
}
