// Tests whether a game plays the same after a restart and after a rewind, and describes any difference and its fix.
import type { Snapshot } from '../../brain/index.js';
import { isFoekitError, RandomStream } from '../../core/index.js';
import { type Coroutine, runCoroutine } from '../coroutine.js';
import type { Input } from '../game.js';
import type { LiveGame, Mismatch } from '../tools.js';
import type { GameCopy } from './copy.js';
import { type ComparedFrame, firstDifference } from './frame.js';
import { type Moment, pathTo } from './history.js';

/** A fight that throws when a moment comes out differently from the time before. */
interface CheckedFight extends LiveGame {
  readonly moment: Moment;
  restart(): Coroutine<void>;
  redo(child: Moment): void;
}

/** The test rewinds to the start of a fight, and to this many later moments. */
const LATER_REWINDS = 4;
/** After each rewind, the test plays other inputs for this many seconds. */
const DETOUR_SECONDS = 1.5;
/**
 * The test then plays the original inputs again: all of them from the start, and this many seconds from a later moment.
 */
const REPLAYED_SECONDS = 3;
const INPUT_CHANGES_PER_SECOND = 5;
const CHANCE_OF_HOLDING = 0.35;

/** Holds random controls, as a player might. It stops early at an outcome, or where the game throws. */
export function playRandomly(fight: CheckedFight, random: RandomStream, seconds: number): void {
  const { controls, ticksPerSecond } = fight.definition;
  let input: Input = {};
  for (let i = 0; i < seconds * ticksPerSecond && !fight.outcome; i++) {
    if (i === 0 || random.chance(INPUT_CHANGES_PER_SECOND / ticksPerSecond))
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
    // Promises could not settle between the ticks of the first run. Letting them settle here exposes a game that relies
    // on them.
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

const OUTSIDE_STATE =
  'Look for a variable of a closure or a module, a static field, or a singleton that "state" does not reach. ' +
  'Keep it in an object that is listed in "state", or give the game its own "snapshot" and "rewind".';

const NOT_DETERMINISTIC =
  'Look for a singleton or a module variable that outlives a fight, and reset it in "start". ' +
  'Also look for promises, crypto and other sources of time or chance: only Math.random, Date, performance.now, ' +
  'setTimeout and setInterval are simulated.';

/** Describes how two runs differed. A frame is undefined if it was not kept, or if its tick threw. */
export function describeMismatch(
  after: Mismatch['after'],
  tick: number,
  [expected, found]: readonly (ComparedFrame | undefined)[],
  copy: GameCopy,
): Mismatch {
  const difference = expected && found && firstDifference(expected, found);
  const where = `At tick ${tick}, ${difference?.text ?? (found ? 'the actors differ' : 'the game threw')}.`;
  const message =
    after === 'rewind'
      ? `some state is outside its snapshots, so the same inputs played differently after a rewind. ${where} ${fixForRewind(copy)}`
      : `it is not deterministic, as two starts with the same seed and inputs played differently. ${where} ${fixForRestart(copy)}`;
  return { after, tick, kind: difference?.kind, message };
}

const isPrivate = (uncopied: string): boolean => uncopied.endsWith('#private fields');

function fixForRewind(copy: GameCopy): string {
  if (copy.instance.snapshot) return 'Make the game\'s "snapshot" and "rewind" cover whatever decides that value.';
  if (!copy.listsState) return 'List the objects that hold the game\'s state in "state", beside "step" and "actors".';
  const uncopied = copy.uncopied();
  if (uncopied.length === 0) return OUTSIDE_STATE;
  const hint =
    ' The foekit command can reach #private fields, because it bundles the game. So can the plug-in "foekit/vite".';
  return `${OUTSIDE_STATE} A snapshot also cannot copy these: ${uncopied.join('; ')}.${uncopied.some(isPrivate) ? hint : ''}`;
}

function fixForRestart(copy: GameCopy): string {
  const timer = ' An async "start" left a timer running in real time: set it before the first "await", or in "step".';
  const hidden = ' Outside the foekit command, the #private fields of a singleton are not put back between fights.';
  const hasPrivate = copy.uncopied().some(isPrivate);
  return NOT_DETERMINISTIC + (copy.environment.hasRealTimers ? timer : '') + (hasPrivate ? hidden : '');
}
