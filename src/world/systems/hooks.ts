// Runs the user's code. An error in it is kept until the tick is over, so that a world is never left half stepped.
import { foekitError, hookError, immediateResult } from '../../core/index.js';
import { MAX_ACTORS } from '../constants.js';
import type { KindRule } from '../definitions/kind.js';
import type { SceneRule } from '../definitions/scene.js';
import type { ActorState, WorldState } from '../state/state.js';

/** This is enough for each actor to set off the next. */
const MAX_POSTPONED_ROUNDS = MAX_ACTORS;
const ENDLESS = "become, changeLevel or a projectile's die brings on another without end. Put a timer in that cycle.";

export function deferError(world: WorldState, error: unknown): void {
  world.deferredError ??= error;
}

export function throwDeferredError(world: WorldState): void {
  const error = world.deferredError;
  if (error === undefined) return;
  world.deferredError = undefined;
  throw error;
}

/** Runs some code of the scene's. `name` says which, in an error. */
export function runHook<Result>(world: WorldState, name: string, hook: () => Result): Result | undefined {
  try {
    return hook();
  } catch (error) {
    deferError(world, hookError(world.scene.name, name, error));
    return undefined;
  }
}

/** The world is also the context that a scene's rules are given. */
export function runSceneRule(world: WorldState, name: SceneRule): unknown {
  return runHook(world, name, () => world.scene.rules[name]?.(world));
}

/** Runs one of the scene's rules whose result is used, such as `caption`. */
export function askSceneRule(world: WorldState, name: SceneRule): unknown {
  return runHook(world, name, () => immediateResult(world.scene.rules[name]?.(world), name));
}

/** What a kind's own functions are given. */
export function contextOf(actor: ActorState): object {
  return actor.brain ?? { body: actor, tuning: {}, memory: {}, random: actor.world.random };
}

export function runKindRule(actor: ActorState, name: KindRule, detail?: unknown): unknown {
  // This does not use `runHook`, which would need a closure for every actor on every tick.
  const { world, spec } = actor;
  try {
    const rule = name === 'step' ? spec.rules.step : spec.rules[name];
    return rule?.(contextOf(actor), detail);
  } catch (error) {
    deferError(world, hookError(actor.kind, name, error));
    return undefined;
  }
}

/** Does some work at the end of the tick. Between ticks, it does the work at once. */
export function postpone(world: WorldState, work: () => void): void {
  if (world.isStepping) world.postponed.push(work);
  else work();
}

/** Does the postponed work, and then whatever that work has postponed, as when one mine sets off the next. */
export function runPostponed(world: WorldState): void {
  while (world.postponed.length > 0) {
    const round = world.postponed.splice(0);
    if (++world.postponedRounds > MAX_POSTPONED_ROUNDS) {
      deferError(world, foekitError('hook', world.scene.name, ENDLESS));
      return;
    }
    for (const work of round) {
      try {
        work();
      } catch (error) {
        deferError(world, error);
      }
    }
  }
}
