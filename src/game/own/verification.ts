// Tests whether a game plays the same after a restart and after a rewind.
import type { Snapshot } from '../../brain/index.js';
import { isFoekitError, RandomStream } from '../../core/index.js';
import { type Coroutine, runCoroutine } from '../coroutine.js';
import type { Input } from '../game.js';
import type { LiveGame } from '../tools.js';
import { type Moment, pathTo } from './history.js';

/** A fight that throws when a moment comes out differently from the time before. */
interface CheckedFight extends LiveGame {
  readonly moment: Moment;
  restart(): Coroutine<void>;
  redo(child: Moment): void;
}

/** The test rewinds to the start of a fight, and to this many later moments. */
const LATER_REWINDS = 4;
/** After each rewind it plays other inputs for this many seconds. */
const DETOUR_SECONDS = 1.5;
/** It then plays the first inputs again: all of them from the start, and this many seconds from a later moment. */
const REPLAYED_SECONDS = 3;
const CHANGES_A_SECOND = 5;
const CHANCE_OF_HOLDING = 0.35;

/** Holds random controls, as a player might. It stops early at an outcome, or where the game throws. */
export function playRandomly(fight: CheckedFight, random: RandomStream, seconds: number): void {
  const { controls, ticksPerSecond } = fight.definition;
  let input: Input = {};
  for (let i = 0; i < seconds * ticksPerSecond && !fight.outcome; i++) {
    if (i === 0 || random.chance(CHANGES_A_SECOND / ticksPerSecond))
      input = Object.fromEntries(controls.map((control) => [control, random.chance(CHANCE_OF_HOLDING)]));
    try {
      fight.step(input);
    } catch (error) {
      if (isFoekitError(error) && error.kind === 'hook') return;
      throw error;
    }
  }
}

/** Plays a fight again after a restart, and then after rewinds. The fight throws at the first tick that differs. */
export async function playAgain(fight: CheckedFight): Promise<void> {
  const path = pathTo(fight.moment);
  const spacing = Math.ceil(path.length / (LATER_REWINDS + 1));
  const snapshots = new Map<number, Snapshot>();
  await runCoroutine(fight.restart());
  for (const [i, moment] of path.entries()) {
    if (i > 0) fight.redo(moment);
    if (i % spacing === 0) snapshots.set(i, fight.snapshot());
    // Promises could not settle between the ticks of the first playing. A game that relies on them now plays differently.
    await Promise.resolve();
  }

  const random = new RandomStream(fight.seed);
  for (const [i, snapshot] of snapshots) {
    const length = i === 0 ? path.length : REPLAYED_SECONDS * fight.definition.ticksPerSecond;
    fight.rewind(snapshot);
    playRandomly(fight, random, DETOUR_SECONDS);
    fight.rewind(snapshot);
    for (const moment of path.slice(i + 1, i + 1 + length)) fight.redo(moment);
  }
}
