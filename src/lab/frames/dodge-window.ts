// Measures a dodge window with the search of `dodge`, on smaller budgets.
import { TrialJudge } from '../dodge/judge.js';
import type { SearchSettings } from '../dodge/settings.js';
import type { DodgeTrial } from '../dodge/trial.js';

/** A window in ticks, which is 0 if no escape was found. It is `safe` if a hero who does nothing is not hit. */
export type DodgeWindow = number | 'safe';

/** Plays one use of an attack, and measures its dodge window. */
export type DodgeTest = (settings: SearchSettings) => DodgeWindow;

/** The widest window of any escape that is found. */
export function dodgeWindowIn(trial: DodgeTrial, settings: SearchSettings): DodgeWindow {
  const { game } = trial;
  const idle = trial.playIdle();
  game.verifier?.relyOnPresent();
  if (!idle) return 'safe';
  // Leaving the lookahead plays the idle ticks again, which shows whether the rewinds have changed a user's game.
  const lookahead = game.staging ? undefined : game.lookahead();
  lookahead?.enter();
  try {
    const { widestWindow } = new TrialJudge(trial, idle, settings).judge();
    return Math.round((widestWindow ?? 0) * game.definition.ticksPerSecond);
  } finally {
    lookahead?.leave(trial.start.snapshot);
  }
}
