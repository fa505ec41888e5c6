// Before its first fight, a game is played with random inputs, to find out what the tools can trust in it.

import { type Overrides, RandomStream, refuse } from '../../core/index.js';
import { mismatchError } from '../tools.js';
import { type OwnFightSetup, type OwnGameSpec, startFight } from './fight.js';
import { type Moment, pathTo } from './history.js';
import { playRandomly } from './verification.js';

const TRIAL_SECONDS = 8;
/** What the trial finds is remembered for this many sets of tunables. */
const REMEMBERED_TRIALS = 256;
const OWN_RANDOM =
  'The game uses its seed itself. If it keeps a random generator of its own, bots that look ahead know the draws, and ' +
  'play better than a person could. Give the game a "reseed" to prevent that.';

export type Findings = Pick<OwnFightSetup, 'inexact' | 'notes'>;

export function findingsFor(
  game: OwnGameSpec,
  overrides: Overrides,
  trials: Map<string, Promise<Findings>>,
): Promise<Findings> {
  const key = JSON.stringify(overrides);
  if (!trials.has(key)) {
    if (trials.size >= REMEMBERED_TRIALS) trials.clear();
    const trial = runTrial(game, overrides);
    trials.set(key, trial);
    trial.catch(() => trials.delete(key));
  }
  return trials.get(key) as Promise<Findings>;
}

/** Finds out whether a game can be trusted. Its seed is fixed, so that every thread finds the same. */
async function runTrial(game: OwnGameSpec, overrides: Overrides): Promise<Findings> {
  const fight = await startFight(game, { seed: 1, overrides });
  const brainsAtStart = fight.actors.map(({ brain }) => brain?.snapshot());
  let inexact: Findings['inexact'];
  let path: Moment[];
  try {
    if (fight.outcome)
      refuse(
        'definition',
        game.name,
        `the fight is ${fight.outcome} before its first tick. Check "actors" and "outcome".`,
      );
    fight.mute(true);
    playRandomly(fight, new RandomStream(1), TRIAL_SECONDS);
    path = pathTo(fight.moment);
    inexact = await fight.findMismatch();
  } finally {
    fight.close();
  }
  if (inexact?.after === 'restart') throw mismatchError(game.name, inexact);
  if (inexact) await confirmRestart(game, overrides, path);
  if (fight.copy.instance.reseed || !fight.copy.hasReadSeed) return { inexact };

  // If the seed that the game is told of matters, it has a generator that foekit cannot reach.
  const other = await startFight(game, { seed: 1, toldSeed: 2, overrides });
  other.mute(true);
  try {
    // A seed that only reaches foekit's brains does no harm, as bots reseed those.
    for (const [i, snapshot] of brainsAtStart.entries()) if (snapshot) other.actors[i]?.brain?.rewind(snapshot);
    other.moment = path[0];
    for (const moment of path.slice(1)) other.redo(moment);
    return { inexact };
  } catch {
    return { inexact, notes: [OWN_RANDOM] };
  } finally {
    other.close();
  }
}

/** State that snapshots miss may also outlive a fight. Then the other inputs of the trial have changed how the next starts. */
async function confirmRestart(game: OwnGameSpec, overrides: Overrides, path: readonly Moment[]): Promise<void> {
  const fight = await startFight(game, { seed: 1, overrides });
  fight.moment = path[path.length - 1];
  try {
    await fight.confirm();
  } finally {
    fight.close();
  }
}
