// Saves and loads a machine. States are stored by name, so that a save survives edits to the definition.

import {
  definedFields,
  getOwn,
  inSave,
  isRecord,
  loadTime,
  refuse,
  refuseUnknown,
  type Stored,
  saveTime,
  toFlicks,
  unlessEmpty,
} from '../../core/index.js';
import { NEVER, NONE, UNRESOLVED } from '../cells.js';
import { loadPicks, readDraws, savePicks } from '../pick.js';
import type { Runtime } from '../runtime.js';
import type { CompiledValue } from '../value.js';
import type { CompiledMachine } from './compile.js';
import { activate } from './enter-exit.js';
import { isRepeat, type State, type StateTimer } from './state.js';

/** The stored forms of `Finished`, in the same order. */
const COMPLETIONS = [undefined, 'done', 'failed'] as const;
const SINCE_FIELDS = { entered: 'sinceEntered', left: 'sinceLeft' } as const;
/** The fields that a state stores only while it is active. */
export const VISIT_FIELDS = ['elapsed', 'timers', 'clipEvents', 'otherClip', 'ended'];
const FIELDS = [...VISIT_FIELDS, 'resumes', ...Object.values(SINCE_FIELDS), 'picks', 'run'];

/** A machine is stored as its outermost state, plus a flat table of the other states that have anything to store. */
export function saveMachine(runtime: Runtime, { root, states }: CompiledMachine): Stored | undefined {
  const inner: Record<string, Stored> = {};
  for (const [name, state] of states) {
    const saved = unlessEmpty(saveState(runtime, state));
    if (saved) inner[name] = saved;
  }
  return unlessEmpty(definedFields({ ...saveState(runtime, root), states: unlessEmpty(inner) }));
}

function saveState(runtime: Runtime, state: State): Stored {
  const { cells, now } = runtime;
  const { parent, sinceCells } = state;
  const since = (cell: number) => (Number.isFinite(cells[cell]) ? saveTime(now - cells[cell]) : undefined);
  return definedFields({
    ...(state.isActive(cells) && saveVisit(runtime, state)),
    resumes: (parent && parent.historyCell !== NONE && cells[parent.historyCell] === state.index) || undefined,
    sinceEntered: sinceCells.entered === NONE ? undefined : since(sinceCells.entered),
    sinceLeft: sinceCells.left === NONE ? undefined : since(sinceCells.left),
    picks: savePicks(state.pickRules, cells),
    run: state.run?.save(runtime),
  });
}

function saveVisit({ cells, now }: Runtime, state: State): Stored {
  const timers: Record<string, number | null> = {};
  for (const { key, cell } of state.deadlines)
    if (cells[cell] !== UNRESOLVED) timers[key] = cells[cell] === NEVER ? null : saveTime(cells[cell] - now);
  for (const { timer } of state.holdRoutes) if (cells[timer.cell] > 0) timers[timer.key] = saveTime(cells[timer.cell]);
  return {
    elapsed: saveTime(now - cells[state.enteredCell]),
    timers: unlessEmpty(timers),
    clipEvents: (state.clipEventsCell !== NONE && cells[state.clipEventsCell]) || undefined,
    otherClip: (cells[state.clipEventsCell] > 0 && cells[state.otherClipCell] === 1) || undefined,
    ended: state.finishedCell === NONE ? undefined : COMPLETIONS[cells[state.finishedCell]],
  };
}

/** Whether a stored state, goal or node was active. */
export function wasActive(saved: unknown): boolean {
  return isRecord(saved) && saved.elapsed !== undefined;
}

/** Loads a save without running any hook. Whatever the definition has gained since the save starts from its default. */
export function loadMachine(runtime: Runtime, machine: CompiledMachine, data: unknown, shouldRun?: boolean): void {
  const { root } = machine;
  const outermost = inSave.record(data === undefined ? {} : data, `${root.place} › behaviour`, [...FIELDS, 'states']);
  const stored = storedStates(machine, outermost.states).set(root, outermost);
  for (const [state, saved] of stored) loadPersistent(runtime, machine, state, saved);

  const visited = [...stored.keys()].filter((state) => wasActive(stored.get(state)));
  const resume = (state: State): void => {
    loadVisit(runtime, state, stored.get(state) ?? {});
    const [first, second] = state.children.filter((child) => visited.some((each) => child.contains(each)));
    if (second && !state.parallel) {
      const problem = `the save is in both "${first.name}" and "${second.name}", which cannot be active together.`;
      refuse('save', state.place, problem);
    }
    if (state.parallel) state.children.forEach(resume);
    else if (state.initial) resume(first ?? state.initial);
  };
  if (shouldRun ?? visited.length > 0) resume(root);
  for (const state of [root, ...machine.states.values()])
    state.run?.load(runtime, stored.get(state)?.run, state.isActive(runtime.cells));
}

/** Finds a state by its current or former name. */
export function stateNamed({ states, renamed }: CompiledMachine, name: string): State | undefined {
  return states.get(name) ?? renamed.get(name);
}

function storedStates(machine: CompiledMachine, data: unknown = {}): Map<State, Stored> {
  const { place } = machine.root;
  const stored = new Map<State, Stored>();
  for (const [name, each] of Object.entries(inSave.record(data, `${place} › states`))) {
    const state = stateNamed(machine, name) ?? refuseUnknown('state', name, machine.states.keys(), place);
    const saved = inSave.record(each, state.place, FIELDS);
    // Two saved states may have been renamed to one. The fields of the active one win.
    stored.set(state, wasActive(saved) ? { ...stored.get(state), ...saved } : { ...saved, ...stored.get(state) });
  }
  return stored;
}

function loadPersistent({ cells, now }: Runtime, machine: CompiledMachine, state: State, saved: Stored): void {
  const { parent, place, sinceCells } = state;
  if (inSave.flag(saved.resumes ?? false, `${place} › resumes`) && parent && parent.historyCell !== NONE)
    cells[parent.historyCell] = state.index;
  for (const mark of ['entered', 'left'] as const) {
    const ago = saved[SINCE_FIELDS[mark]];
    if (ago !== undefined && sinceCells[mark] !== NONE)
      cells[sinceCells[mark]] = timeAgo(now, ago, `${place} › ${SINCE_FIELDS[mark]}`);
  }
  if (saved.picks === undefined) return;
  const picks = inSave
    .list(saved.picks, `${place} › picks`)
    .map((draws) => readDraws(draws, `${place} › picks`, (name) => stateNamed(machine, name)?.name));
  loadPicks(state.pickRules, cells, picks);
}

function loadVisit(runtime: Runtime, state: State, visit: Stored): void {
  const { cells, now } = runtime;
  const { place } = state;
  const enteredAt = wasActive(visit) ? timeAgo(now, visit.elapsed, `${place} › elapsed`) : now;
  const timers = inSave.record(visit.timers ?? {}, `${place} › timers`);
  const savedDue = ({ key }: StateTimer): number | undefined => {
    const left = getOwn(timers, key);
    if (left === undefined) return undefined;
    return left === null ? NEVER : now + loadTime(left, `${place} › ${key}`, true);
  };

  activate(cells, state, enteredAt);
  for (const { timer } of state.timerRoutes)
    cells[timer.cell] = savedDue(timer) ?? earliestDue(runtime, timer.seconds, enteredAt);
  for (const cue of state.cues) {
    if (isRepeat(cue)) continue;
    const due = earliestDue(runtime, cue.seconds, enteredAt);
    cells[cue.cell] = savedDue(cue) ?? (due > now ? due : NEVER);
    const repeat = cue.next;
    if (!repeat) continue;
    const hasBegun = cells[cue.cell] === NEVER;
    cells[repeat.cell] = hasBegun
      ? (savedDue(repeat) ?? nextRepeatDue(runtime, repeat.seconds, Math.min(due, now)))
      : NEVER;
  }
  for (const { timer } of state.holdRoutes)
    cells[timer.cell] = Math.min(loadTime(getOwn(timers, timer.key) ?? 0, `${place} › ${timer.key}`), now - enteredAt);
  const clipEvents = inSave.number(visit.clipEvents ?? 0, `${place} › clipEvents`, { min: 0, integer: true });
  const isOtherClip = inSave.flag(visit.otherClip ?? false, `${place} › otherClip`);
  const completion = inSave.oneOf(visit.ended, `${place} › ended`, COMPLETIONS);
  if (state.clipEventsCell !== NONE) cells[state.clipEventsCell] = clipEvents;
  if (state.otherClipCell !== NONE) cells[state.otherClipCell] = Number(isOtherClip);
  if (state.finishedCell !== NONE) cells[state.finishedCell] = COMPLETIONS.indexOf(completion);
}

/** The earliest due time of a timer that the save lacks, or UNRESOLVED if a function decides its length. */
export function earliestDue({ tuning }: Runtime, seconds: CompiledValue, enteredAt: number): number {
  const range = seconds.range(tuning, 'tuning');
  return range ? enteredAt + toFlicks(range.min) : UNRESOLVED;
}

/** When a repeating cue that the save lacks would next be due, if it had been repeating since `first`. */
function nextRepeatDue(runtime: Runtime, every: CompiledValue, first: number): number {
  const { now } = runtime;
  const gap = earliestDue(runtime, every, 0);
  return gap === UNRESOLVED ? UNRESOLVED : now + gap - ((now - first) % gap);
}

/** Converts a stored number of seconds ago to the brain's time. */
export function timeAgo(now: number, seconds: unknown, place: string): number {
  return Math.max(now - loadTime(seconds, place), 0);
}
