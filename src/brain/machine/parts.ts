import { isRecord, toSeconds } from '../../core/index.js';
import type { Runtime } from '../behaviour.js';
import { type Countdown, fitSave, idWithin, type Part, partsOf } from '../parts.js';
import type { MachineBehaviour } from './behaviour.js';
import { NEVER, type State, type Timed } from './state.js';
import { enter } from './visit.js';

export function stateParts({ chart }: MachineBehaviour, machineId: string): Part {
  const partOf = (state: State): Part => {
    const id = state.parent ? idWithin(machineId, state.name) : machineId;
    return {
      id,
      formerIds: [...chart.renamed].flatMap(([old, now]) => (now === state ? [idWithin(machineId, old)] : [])),
      name: state.parent && state.name,
      scope: state,
      inner: state.run ? partsOf(state.run, idWithin(id)) : state.children.map(partOf),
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
  if (!isRecord(saved) || !Array.isArray(saved.history)) return saved;
  const find = (name: string): State | undefined =>
    name === '' ? chart.root : (chart.states.get(name) ?? chart.renamed.get(name));
  const known = (byName: unknown) => Object.entries(byName as object).filter(([name]) => find(name));
  const runs = known(saved.runs).flatMap(([name, run]) => {
    const behaviour = find(name)?.run;
    return behaviour ? [[name, fitSave(behaviour, run)]] : [];
  });
  // States that were active together may have been moved apart. The innermost wins.
  const visits: [name: string, visit: unknown][] = [];
  for (const [name, visit] of known(saved.states).reverse())
    if (visits.every(([other]) => canCoexist(find(other) as State, find(name) as State))) visits.push([name, visit]);
  return {
    ...saved,
    history: saved.history.filter(find),
    states: Object.fromEntries(visits),
    entered: Object.fromEntries(known(saved.entered)),
    left: Object.fromEntries(known(saved.left)),
    runs: Object.fromEntries(runs),
    picks: Object.fromEntries(known(saved.picks ?? {})),
  };
}

function canCoexist(a: State, b: State): boolean {
  let shared = a;
  while (!shared.contains(b)) shared = shared.parent as State;
  return shared === a || shared === b || shared.parallel;
}

function countdownsOf(state: State, runtime: Runtime): Countdown[] {
  const { cells, tuning } = runtime;
  const pending = (type: Countdown['type'], { cell, seconds: { label } }: Timed): Countdown[] =>
    cells[cell] === NEVER
      ? []
      : [{ type, label, elapsed: state.elapsed(runtime), length: toSeconds(cells[cell] - cells[state.enteredCell]) }];
  return [
    ...state.timers.flatMap(({ timed }) => pending('timer', timed)),
    ...state.cues.flatMap((cue) => pending('cue', cue)),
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
