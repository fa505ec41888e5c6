// The public way to hot-reload a brain. It is a function and not a method, so that a game that never calls it ships none of it.
import { carriedOverrides, inArgument, type Overrides, refuse, renameKeys } from '../core/index.js';
import type { Brain, Runnable } from './brain.js';
import { migrateBrain } from './hot-reload.js';
import { programOf } from './program.js';
import type { RunningBrain } from './running-brain.js';

const PLACE = 'reloadBrain';

/**
 * Moves a brain to a new version of its definition, for hot reload. It keeps its states, timers, time, random stream and
 * listeners, and the memory and tuned values that still fit. Returns a sentence for each thing that it could not keep.
 * Snapshots from before belong to the old version. For the brain of a foe or an actor, reload its kind instead.
 */
export function reloadBrain(brain: Pick<Brain, 'states' | 'stop'>, definition: Runnable<never>): readonly string[] {
  // The brain may come from another copy of the package, so its class is not tested.
  const running = brain as RunningBrain;
  if (typeof running?.switchProgram !== 'function') inArgument.wrong(brain, PLACE, 'a brain from spawn() or restore()');
  const { name, overrides, behaviour } = running.program;
  const place = `${PLACE} › ${name}`;
  const next = programOf(definition, place);
  if (running.host)
    refuse('argument', place, 'this brain belongs to a kind. Reload that with reloadFoes() or timeline.reload().');
  running.expectNotInStep(PLACE);
  running.followEditsOf(definition);
  if (next.behaviour === behaviour) return [];
  const losses: string[] = [];
  const renamed = renameKeys(overrides, (old) => next.renamed.tunables.get(old)) as Overrides;
  const set = carriedOverrides(renamed, next.tunables, (values) => next.tuned(values), name, losses);
  migrateBrain(running, next.tuned(set), name, losses);
  return losses;
}
