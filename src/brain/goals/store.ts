import { definedFields, inSave, type Stored, saveTime } from '../../core/index.js';
import type { Runtime } from '../behaviour.js';
import { refuseUnknown, timeAgo, wasActive } from '../machine/store.js';
import type { SelectorBehaviour } from './behaviour.js';

/** Only the goals that have something to store are stored. */
export function saveSelector(runtime: Runtime, selector: SelectorBehaviour): Stored | undefined {
  const { cells, now } = runtime;
  const goals = definedFields(Object.fromEntries(selector.goals.map(({ name, body }) => [name, body.save(runtime)])));
  const isRunning = selector.isRunning(cells);
  const phase = selector.rethink.save(cells);
  if (!isRunning && phase === undefined && Object.keys(goals).length === 0) return undefined;
  return definedFields({ elapsed: isRunning ? saveTime(now - cells[selector.startedCell]) : undefined, phase, goals });
}

export function loadSelector(runtime: Runtime, selector: SelectorBehaviour, data: unknown, isRun?: boolean): void {
  const { cells, now } = runtime;
  const { place, byName } = selector;
  const fields = ['elapsed', 'phase', 'goals'];
  const saved = inSave.record(data === undefined ? { goals: {} } : data, `${place} › behaviour`, fields);
  const isRunning = isRun ?? wasActive(saved);
  if (isRunning) cells[selector.startedCell] = timeAgo(now, saved.elapsed ?? 0, `${place} › elapsed`);
  selector.rethink.load(cells, saved.phase, isRunning);
  const names = selector.goals.map(({ name }) => name);
  for (const [name, each] of Object.entries(inSave.record(saved.goals, `${place} › goals`))) {
    const { body } = byName.get(name) ?? refuseUnknown('goal', name, names, place);
    body.load(runtime, each, isRunning ? undefined : false);
  }
}
