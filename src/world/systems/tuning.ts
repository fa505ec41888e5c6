// Changes the tuning of an actor that is already in a world.
import { RunningBrain } from '../../brain/internal.js';
import { checkOverrides, type TunableValue } from '../../core/index.js';
import type { TunedKind } from '../definitions/kind.js';
import { healthAfterTuning } from '../definitions/stats.js';
import type { ActorState } from '../state/state.js';
import { connectBrainTrace } from './events.js';

/** Gives an actor's body and its brain new values together. Edits and `brain.tune` both end here. */
export function retune(actor: ActorState, tunedKind: TunedKind): void {
  const { stats, program } = tunedKind;
  actor.rawHealth = healthAfterTuning(actor.health, actor.stats, stats);
  actor.tunedKind = tunedKind;
  if (actor.brain && program) actor.brain.program = program;
  actor.world.actorList.updateKind(actor);
}

/**
 * Gives an actor another version of its kind, and runs no hook. Its brain stays the same object if both versions have one,
 * but nothing in that brain is active.
 */
export function switchKind(actor: ActorState, tunedKind: TunedKind, randomState = 0): void {
  const { spec, program } = tunedKind;
  Object.assign(actor, { spec, tunedKind });
  if (actor.brain && program) actor.brain.switchProgram(program);
  else {
    actor.brain = program && new RunningBrain(program, actor, randomState, actor);
    connectBrainTrace(actor);
  }
}

/**
 * Tunes an actor's brain as a save says. In release 1.0.0 the body ignored these values, so a save may hold one that the
 * body cannot take, such as a width of 0. Such a value is left out, and the save still opens.
 */
export function loadBrainSet({ brain, spec }: ActorState, saved: unknown): void {
  if (!brain) return;
  const fitsBody = ([name, value]: [string, TunableValue]): boolean => {
    try {
      spec.statsWith({ [name]: value });
      return true;
    } catch {
      return false;
    }
  };
  const values = Object.entries(checkOverrides(brain.program.tunables, saved, brain.program.name));
  if (values.length > 0) brain.tune(Object.fromEntries(values.filter(fitsBody)));
}
