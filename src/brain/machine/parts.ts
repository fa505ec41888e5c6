import { isRecord, type Stored, toSeconds } from '../../core/index.js';
import type { Amount } from '../amount.js';
import type { Runtime } from '../behaviour.js';
import { type BrainPart, type Countdown, fitSave, idWithin, partsOf } from '../parts.js';
import type { MachineBehaviour } from './behaviour.js';
import { isRepeat, NEVER, type State, type Timed, UNWOUND } from './state.js';
import { VISIT_FIELDS, wasActive } from './store.js';
import { enter } from './visit.js';

export function stateParts({ chart }: MachineBehaviour, machineId: string): BrainPart {
  const partOf = (state: State): BrainPart => {
    const id = state.parent ? idWithin(machineId, state.name) : machineId;
    return {
      id,
      formerIds: [...chart.renamed].flatMap(([old, now]) => (now === state ? [idWithin(machineId, old)] : [])),
      name: state.parent && state.name,
      scope: state,
      children: state.run ? partsOf(state.run, idWithin(id)) : state.children.map(partOf),
      exitCode: state.exit.map((hook) => `${hook.name} ${hook}`).join(),
      isActive: (cells) => state.isActive(cells),
      countdowns: (runtime) => (state.isActive(runtime.cells) ? countdownsOf(state, runtime) : []),
      enter: (runtime) => enter(runtime, state),
      runHooks(runtime, which) {
        for (const hook of state[which]) runtime.call(hook, state, which);
      },
    };
  };
  return partOf(chart.root);
}

export function fitMachineSave({ chart }: MachineBehaviour, saved: unknown): unknown {
  if (!isRecord(saved)) return saved;
  const fit = ({ run }: State, each: Stored): Stored => ({ ...each, run: run && fitSave(run, each.run) });
  const states: Record<string, Stored> = {};
  const active: State[] = [];
  const known = Object.entries((saved.states ?? {}) as Record<string, Stored>).flatMap(([name, each]) => {
    const state = chart.states.get(name) ?? chart.renamed.get(name);
    return state ? [{ name, each, state }] : [];
  });
  // States that were active together may have been moved apart. The innermost wins.
  for (const { name, each, state } of known.reverse()) {
    const staysActive = wasActive(each) && active.every((other) => canCoexist(other, state));
    if (staysActive) active.push(state);
    const kept = Object.entries(each).filter(([field]) => staysActive || !VISIT_FIELDS.includes(field));
    states[name] = fit(state, Object.fromEntries(kept));
  }
  return { ...fit(chart.root, saved), states };
}

function canCoexist(a: State, b: State): boolean {
  let shared = a;
  while (!shared.contains(b)) shared = shared.parent as State;
  return shared === a || shared === b || shared.parallel;
}

/** The length in seconds of a deadline that runs from a state's entry. */
export function lengthOf({ cell }: Pick<Timed, 'cell'>, state: State, cells: readonly number[]): number | null {
  return cells[cell] === UNWOUND ? null : toSeconds(cells[cell] - cells[state.enteredCell]);
}

function countdownsOf(state: State, runtime: Runtime): Countdown[] {
  const { cells, tuning } = runtime;
  const pending = (type: Countdown['type'], { cell, seconds: { label } }: Timed): Countdown[] =>
    cells[cell] === NEVER
      ? []
      : [{ type, label, elapsed: state.elapsed(runtime), length: lengthOf({ cell }, state, cells) }];
  return [
    ...state.timers.flatMap(({ timed }) => pending('timer', timed)),
    ...state.cues.flatMap((cue) => (isRepeat(cue) ? toNextBeat(cue, runtime) : pending('cue', cue))),
    ...state.holds.map(
      ({ guard, timed }): Countdown => ({
        type: 'hold',
        label: guard?.label ?? '',
        elapsed: toSeconds(cells[timed.cell]),
        length: timed.seconds.range(tuning, 'tuning')?.max ?? null,
      }),
    ),
  ];
}

function toNextBeat({ cell, seconds }: Timed, runtime: Runtime): Countdown[] {
  const due = runtime.cells[cell];
  if (due === NEVER) return [];
  if (due === UNWOUND) return [{ type: 'cue', label: seconds.label, elapsed: 0, length: null }];
  return [countdownTo(due, 'cue', seconds, runtime)];
}

/** For one of which only the end is kept. If it was drawn from a range, it is shown as the longest, part run. */
export function countdownTo(
  due: number,
  type: Countdown['type'],
  seconds: Amount,
  { now, tuning }: Runtime,
): Countdown {
  const left = toSeconds(Math.max(due - now, 0));
  const length = Math.max(seconds.range(tuning, 'tuning')?.max ?? 0, left);
  return { type, label: seconds.label, elapsed: length - left, length };
}
