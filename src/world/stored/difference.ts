import { getOwn, isRecord, type Stored, show } from '../../core/index.js';
import type { Simulation } from '../simulation.js';
import { withDefaults } from './actor-store.js';
import { saveState } from './store.js';

/**
 * How a world differs from a recorded state, if it does. `opened` is that state as today's definitions read it, so that
 * a rename, a new parent, or a field that has come or gone since is no difference.
 */
export function differenceFrom(recorded: Stored, opened: Simulation, world: Simulation): string | undefined {
  for (const { id, kind, brain } of opened.actors) {
    const [now, then] = [world.actor(id)?.brain, brain].map((each) => each?.states.join('/') ?? 'nothing');
    if (now !== then && world.actor(id)?.kind === kind) return `${kind} ${id} is in ${now}, but was in ${then}`;
  }
  return firstDifference(filledIn(recorded), filledIn(saveState(opened)), filledIn(saveState(world)), 'world');
}

function filledIn(state: Stored): Stored {
  return { ...state, actors: (state.actors as Stored[]).map(withDefaults) };
}

function firstDifference(recorded: unknown, kept: unknown, present: unknown, path: string): string | undefined {
  let parts: Parameters<typeof firstDifference>[];
  if (Array.isArray(recorded) && Array.isArray(present)) {
    if (recorded.length !== present.length) return `${path} has ${present.length} items, but had ${recorded.length}`;
    const pathTo = (i: number): string =>
      path === 'world › actors' ? `${recorded[i].kind} ${recorded[i].id}` : `${path} › ${i}`;
    parts = recorded.map((item, i) => [item, (kept as unknown[] | undefined)?.[i], present[i], pathTo(i)]);
  } else if (isRecord(recorded) && isRecord(present)) {
    const stillRead = isRecord(kept) ? kept : {};
    parts = Object.keys(recorded)
      .filter((key) => Object.hasOwn(stillRead, key))
      .map((key) => [recorded[key], stillRead[key], getOwn(present, key), `${path} › ${key}`]);
  } else if (recorded === present) return undefined;
  else return `${path} is ${present === undefined ? 'missing' : show(present)}, but was ${show(recorded)}`;
  for (const part of parts) {
    const difference = firstDifference(...part);
    if (difference) return difference;
  }
  return undefined;
}
