import { toSeconds } from '../../core/index.js';
import type { Runtime } from '../behaviour.js';
import { offerTo, takeCompletion } from './offers.js';
import { type Chart, NONE, type State } from './state.js';
import { takeFirst } from './transition.js';

export function handle(runtime: Runtime, { root, lineups }: Chart, event: string, payload: unknown): void {
  const { cells } = runtime;
  if (cells[root.enteredCell] === NONE || root.isComplete(cells)) return;
  const lineup = lineups.of(cells);
  let heldBy: State | undefined;
  const isTaken = offerTo(runtime, lineup, lineup.listeners, (_, state) => {
    const routes = state.handlers.get(event);
    const outcome = routes && takeFirst(runtime, routes, payload);
    heldBy ??= outcome?.heldBy;
    if (!outcome?.entered) state.run?.handle(runtime, event, payload);
    return outcome;
  });
  if (heldBy && !isTaken)
    runtime.listener?.({ event: 'drop', name: event, committed: heldBy.name, time: toSeconds(runtime.now) });
}

export function complete(runtime: Runtime, { root, lineups }: Chart): void {
  const { cells } = runtime;
  if (cells[root.enteredCell] === NONE) return;
  const lineup = lineups.of(cells);
  cells[root.calmCell] = NONE;
  for (const { run } of lineup.states) run?.complete(runtime);
  if (!root.isComplete(cells)) offerTo(runtime, lineup, lineup.deciders, takeCompletion);
}
