// The preflight check. Before its first fight, a user's game is played with random inputs, to find out whether its
// snapshots and its random numbers can be trusted.
import { type Overrides, RandomStream, refuse } from '../../core/index.js';
import { mismatchError } from '../tools.js';
import { type OwnFight, type OwnFightSetup, type OwnGameSpec, startFight } from './fight.js';
import { haveSameHash, type Moment, pathTo } from './history.js';
import { playRandomly } from './verification.js';

const PREFLIGHT_SECONDS = 8;
/** The results are cached for this many sets of tunables. */
const MAX_CACHED_PREFLIGHTS = 256;
const OWN_RANDOM_NOTE =
  'The game takes something from its seed as it starts. If that is a random generator of its own, bots that look ahead know ' +
  'the draws, and play better than a person could. Give the game a "reseed" to prevent that.';

export type PreflightResult = Pick<OwnFightSetup, 'inexact' | 'notes'>;

export function cachedPreflight(
  game: OwnGameSpec,
  overrides: Overrides,
  preflights: Map<string, Promise<PreflightResult>>,
): Promise<PreflightResult> {
  const key = JSON.stringify(overrides);
  if (!preflights.has(key)) {
    if (preflights.size >= MAX_CACHED_PREFLIGHTS) preflights.clear();
    const preflight = runPreflight(game, overrides);
    preflights.set(key, preflight);
    preflight.catch(() => preflights.delete(key));
  }
  return preflights.get(key) as Promise<PreflightResult>;
}

/** Plays the preflight. The seed is fixed, so that every thread gets the same result. */
async function runPreflight(game: OwnGameSpec, overrides: Overrides): Promise<PreflightResult> {
  const fight = await startFight(game, { seed: 1, overrides });
  const brainsAtStart = fight.actors.map(({ brain }) => brain?.snapshot());
  let inexact: PreflightResult['inexact'];
  let path: Moment[];
  try {
    checkFirstTick(fight);
    fight.mute(true);
    playRandomly(fight, new RandomStream(1), PREFLIGHT_SECONDS);
    path = pathTo(fight.moment);
    inexact = await fight.findMismatch();
  } finally {
    fight.close();
  }
  if (inexact?.after === 'restart') throw mismatchError(game.name, inexact);
  if (inexact) await confirmRestart(game, overrides, path);
  const { instance, hasReadSeed, environment } = fight.copy;
  if (instance.reseed || (environment.hasDrawnInPlay && !hasReadSeed)) return { inexact };

  // If the seed passed to `start` affects play, the game has a random generator that foekit cannot reach. A game that
  // does not call Math.random during play may also have seeded a generator from Math.random or from the clock.
  const other = await startFight(game, { seed: environment.hasDrawnInPlay ? 1 : 2, reportedSeed: 2, overrides });
  other.mute(true);
  try {
    // A game that ignores its seed but starts differently may merely have placed its actors at random.
    if (!hasReadSeed && !haveSameHash(other.moment, path[0])) return { inexact };
    // A seed that only reaches foekit's brains does no harm, as bots reseed those.
    for (const [i, snapshot] of brainsAtStart.entries()) if (snapshot) other.actors[i]?.brain?.rewind(snapshot);
    other.moment = path[0];
    for (const moment of path.slice(1)) other.redo(moment);
    return { inexact };
  } catch {
    return { inexact, notes: [OWN_RANDOM_NOTE] };
  } finally {
    other.close();
  }
}

/**
 * Checks that a new start still plays the same. State that snapshots miss may also outlive a fight, and then the
 * preflight's other inputs have changed how the next fight starts.
 */
async function confirmRestart(game: OwnGameSpec, overrides: Overrides, path: readonly Moment[]): Promise<void> {
  const fight = await startFight(game, { seed: 1, overrides });
  fight.moment = path[path.length - 1];
  try {
    await fight.confirm();
  } finally {
    fight.close();
  }
}

/** Refuses a game whose fight is over before it begins, or whose actors have no stable ids. */
function checkFirstTick({ copy, actors, outcome, definition: { name } }: OwnFight): void {
  if (outcome)
    refuse('definition', name, `the fight is ${outcome} before its first tick. Check "actors" and "outcome".`);
  // An id that is made anew for each list would make every actor seem to die on every tick.
  const again = copy.listActors();
  const changed = actors.find(({ key }, i) => key !== again[i]?.id);
  if (changed)
    refuse(
      'definition',
      `${name} › actors`,
      `the id of a ${changed.kind} changes from one call to the next. Give a number, a text or an object that the game keeps.`,
    );
}
