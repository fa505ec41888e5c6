import { inSave, own, refuse, toFlicks, toSeconds, unknownName } from '../../core/index.js';
import type { Runtime } from '../behaviour.js';
import { type Chart, isRepeat, NEVER, NONE, type State, type Timed } from './state.js';
import { activate } from './visit.js';

/** One visit of a state. Times are seconds from its entry. */
interface SavedVisit {
  readonly elapsed: number;
  /** When each timer and cue is due, or null once it is spent; and how long each guard has held. */
  readonly times: Readonly<Record<string, number | null>>;
  readonly clipEvents: number;
  readonly finished: boolean | 'failed';
}

interface SavedMachine {
  /** Null once it is stopped. */
  readonly root: SavedVisit | null;
  readonly states: Readonly<Record<string, SavedVisit>>;
  /** The states that their parents would resume. */
  readonly history: readonly string[];
  /** Seconds since each state with a cooldown was last entered, or left. */
  readonly entered: Readonly<Record<string, number>>;
  readonly left: Readonly<Record<string, number>>;
  /** What its states run, by their names. A goal's own is under the empty name. */
  readonly runs: Readonly<Record<string, object | null>>;
  /** What the picks with rules have drawn, by the states that they leave. */
  readonly picks?: Readonly<Record<string, readonly object[]>>;
}

/** In the order of `Finished`. */
const FINISHES = [false, true, 'failed'] as const;
const MARKS = ['entered', 'left'] as const;
const UNUSED: SavedMachine = { root: null, states: {}, history: [], entered: {}, left: {}, runs: {} };

export function saveMachine(runtime: Runtime, chart: Chart): SavedMachine | null {
  const { cells, now } = runtime;
  const visitOf = (state: State): SavedVisit => {
    const enteredAt = cells[state.enteredCell];
    const due = state.deadlines.map(({ key, cell }) => [
      key,
      cells[cell] === NEVER ? null : toSeconds(cells[cell] - enteredAt),
    ]);
    const held = state.holds.map(({ timed }) => [timed.key, toSeconds(cells[timed.cell])]);
    return {
      elapsed: toSeconds(now - enteredAt),
      times: Object.fromEntries([...due, ...held]),
      clipEvents: state.clipEventsCell === NONE ? 0 : cells[state.clipEventsCell],
      finished: state.finishedCell !== NONE && FINISHES[cells[state.finishedCell]],
    };
  };
  const states = [...chart.states.values()];
  const [entered, left] = MARKS.map((mark) => {
    const marked = states.filter(
      ({ markCells }) => markCells[mark] !== NONE && Number.isFinite(cells[markCells[mark]]),
    );
    return Object.fromEntries(marked.map(({ name, markCells }) => [name, toSeconds(now - cells[markCells[mark]])]));
  });
  const resumed = states.filter(
    ({ parent, index }) => parent && parent.historyCell !== NONE && cells[parent.historyCell] === index,
  );
  const [root, ...active] = chart.root.activeWithin(cells);
  const runs = [chart.root, ...states].flatMap(({ parent, name, run }) =>
    run ? [[parent ? name : '', run.save(runtime)] as const] : [],
  );
  const picks = [chart.root, ...states].flatMap(({ parent, name, pickRules }) =>
    pickRules.length > 0 ? [[parent ? name : '', pickRules.map((rules) => rules.save(cells))] as const] : [],
  );
  if (!root && resumed.length + runs.length + picks.length + Object.keys({ ...entered, ...left }).length === 0)
    return null;
  return {
    root: root ? visitOf(root) : null,
    states: Object.fromEntries(active.map((state) => [state.name, visitOf(state)])),
    history: resumed.map(({ name }) => name).sort(),
    entered,
    left,
    runs: Object.fromEntries(runs),
    ...(picks.length > 0 && { picks: Object.fromEntries(picks) }),
  };
}

/** Whatever the definition has gained since the save starts from its default. No hook runs. */
export function loadMachine(runtime: Runtime, chart: Chart, data: unknown, isRun: boolean | undefined): void {
  const { cells, now } = runtime;
  const { place } = chart.root;
  const saved = inSave.record(data === null ? UNUSED : data, `${place} › behaviour`);
  const find = (name: unknown): State =>
    chart.states.get(name as string) ??
    chart.renamed.get(name as string) ??
    refuse(
      'save',
      place,
      `${unknownName('state', name, chart.states.keys())} The save names it. If it was renamed, say so in "renamed".`,
    );

  for (const { parent, index } of inSave.list(saved.history, `${place} › history`).map(find)) {
    if (parent && parent.historyCell !== NONE) cells[parent.historyCell] = index;
  }
  for (const mark of MARKS) {
    for (const [name, ago] of Object.entries(inSave.record(saved[mark], `${place} › ${mark}`))) {
      const cell = find(name).markCells[mark];
      if (cell !== NONE) cells[cell] = now - flicksUpTo(now, ago, `${place} › ${mark}.${name}`);
    }
  }

  for (const [name, picks] of Object.entries(inSave.record(saved.picks ?? {}, `${place} › picks`))) {
    const { pickRules } = name === '' ? chart.root : find(name);
    for (const [i, pick] of inSave.list(picks, `${place} › picks`).entries()) pickRules[i]?.load(cells, pick);
  }

  const visits = new Map(
    Object.entries(inSave.record(saved.states, `${place} › states`)).map(([name, visit]) => [find(name), visit]),
  );
  if (saved.root !== null) visits.set(chart.root, saved.root);
  const resume = (state: State): void => {
    loadVisit(runtime, state, visits.has(state) ? inSave.record(visits.get(state), state.place) : undefined);
    const active = state.children.filter((child) => [...visits.keys()].some((each) => child.contains(each)));
    if (active.length > 1 && !state.parallel) {
      refuse(
        'save',
        state.place,
        `the save is in both "${active[0].name}" and "${active[1].name}", which cannot be active together.`,
      );
    }
    if (state.parallel) state.children.forEach(resume);
    else if (state.initial) resume(active[0] ?? state.initial);
  };
  if (isRun ?? saved.root !== null) resume(chart.root);

  const runs = new Map(
    Object.entries(inSave.record(saved.runs, `${place} › runs`)).map(([name, run]) => [
      name === '' ? chart.root : find(name),
      run,
    ]),
  );
  for (const state of [chart.root, ...chart.states.values()])
    state.run?.load(runtime, runs.get(state) ?? null, state.isActive(cells));
}

/** A damaged save cannot make a repeating cue catch up on more than this. */
const LONGEST_ARREARS = toFlicks(10);

function loadVisit(runtime: Runtime, state: State, visit: Readonly<Record<string, unknown>> | undefined): void {
  const { cells, now } = runtime;
  const { place } = state;
  const elapsed = visit ? flicksUpTo(now, visit.elapsed, `${place} › elapsed`) : 0;
  const times = visit ? inSave.record(visit.times, `${place} › times`) : {};
  const savedTime = ({ key }: Timed): number | undefined => {
    const time = own(times, key);
    if (time === undefined) return undefined;
    return time === null ? NEVER : toFlicks(inSave.number(time, `${place} › ${key}`, { min: 0, max: 1e12 }));
  };
  // A function cannot be asked, because restoring runs none of the user's code.
  const shortest = ({ seconds }: Timed): number => toFlicks(seconds.range(runtime.tuning, 'tuning')?.min ?? 0);

  activate(cells, state, now - elapsed);
  for (const { timed } of state.timers) cells[timed.cell] = now - elapsed + (savedTime(timed) ?? shortest(timed));
  for (const cue of state.cues) {
    if (isRepeat(cue)) continue;
    cells[cue.cell] = now - elapsed + (savedTime(cue) ?? (shortest(cue) > elapsed ? shortest(cue) : NEVER));
    const repeat = cue.next;
    if (!repeat) continue;
    const hasBegun = cells[cue.cell] === NEVER;
    cells[repeat.cell] = hasBegun ? now - elapsed + (savedTime(repeat) ?? elapsed + shortest(repeat)) : NEVER;
    for (const { cell } of [cue, repeat]) cells[cell] = Math.max(cells[cell], now - LONGEST_ARREARS);
  }
  for (const { timed } of state.holds) cells[timed.cell] = Math.min(savedTime(timed) ?? 0, elapsed);
  if (!visit) return;
  const clipEvents = inSave.number(visit.clipEvents, `${place} › clipEvents`, { min: 0, integer: true });
  const finished = inSave.oneOf(visit.finished, `${place} › finished`, FINISHES);
  if (state.clipEventsCell !== NONE) cells[state.clipEventsCell] = clipEvents;
  if (state.finishedCell !== NONE) cells[state.finishedCell] = FINISHES.indexOf(finished);
}

function flicksUpTo(now: number, seconds: unknown, place: string): number {
  return Math.min(now, toFlicks(inSave.number(seconds, place, { min: 0, max: toSeconds(now) })));
}
