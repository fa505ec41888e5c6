// Says how two playings of the same inputs differed, and how to mend the game.
import type { Mismatch } from '../tools.js';
import type { GameCopy } from './copy.js';
import { type ComparedFrame, firstDifference } from './frame.js';

const OUTSIDE_STATE =
  'Look for a variable of a closure or a module, a static field, or a singleton that "state" does not reach. ' +
  'Keep it in an object that is listed in "state", or give the game its own "snapshot" and "rewind".';

const NOT_DETERMINISTIC =
  'Look for a singleton or a module variable that outlives a fight, and reset it in "start". ' +
  'Also look for promises, crypto and other sources of time or chance: only Math.random, Date, performance.now, ' +
  'setTimeout and setInterval are simulated.';

/** A missing frame is one that was not kept, or one whose tick threw. */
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
      ? `some state is outside its snapshots, so the same inputs played differently after a rewind. ${where} ${mendForRewind(copy)}`
      : `it is not deterministic, as two starts with the same seed and inputs played differently. ${where} ${mendForRestart(copy)}`;
  return { after, tick, kind: difference?.kind, message };
}

function mendForRewind(copy: GameCopy): string {
  if (copy.instance.snapshot) return 'Make the game\'s "snapshot" and "rewind" cover whatever decides that value.';
  if (!copy.listsState) return 'List the objects that hold the game\'s state in "state", beside "step" and "actors".';
  const uncopied = copy.uncopied();
  if (uncopied.length === 0) return OUTSIDE_STATE;
  const hint = uncopied.some((each) => each.endsWith('#private fields'))
    ? ' The foekit command can reach #private fields, because it bundles the game.'
    : '';
  return `${OUTSIDE_STATE} A snapshot also cannot copy these: ${uncopied.join('; ')}.${hint}`;
}

function mendForRestart(copy: GameCopy): string {
  const timer = ' An async "start" left a timer running in real time: set it before the first "await", or in "step".';
  const hidden = ' Outside the foekit command, the #private fields of a singleton are not put back between fights.';
  const hasPrivate = copy.uncopied().some((each) => each.endsWith('#private fields'));
  return NOT_DETERMINISTIC + (copy.environment.hasRealTimers ? timer : '') + (hasPrivate ? hidden : '');
}
