// What an actor can do with its kind's bullet patterns.
import { getOwn, inArgument, refuse, unknownName } from '../../../core/index.js';
import { checkedPoint } from '../../../game/internal.js';
import type { PatternSpec } from '../../definitions/patterns.js';
import type { Stats } from '../../definitions/stats.js';
import type { PatternOptions } from '../../pattern-types.js';
import type { ActorState } from '../../state/state.js';
import { directionBetween, frontOf, middleOfActor } from '../../systems/shapes.js';
import { bulletSourceOf } from './actors.js';
import { startAlong } from './emitter.js';
import type { WorldBullets } from './host.js';

const OPTION_KEYS = ['at', 'toward'];

export function firePattern(shooter: ActorState, name: string, options?: PatternOptions): void {
  const { world, id, brain, spec, origin } = shooter;
  const pattern = patternNamed(name, shooter.kind, shooter.stats);
  const bullets = world.bullets as WorldBullets;
  if (options !== undefined) inArgument.record(options, 'firePattern', OPTION_KEYS);
  let at = options?.at === undefined ? undefined : checkedPoint(options.at, inArgument, 'firePattern › at');
  const toward =
    options?.toward === undefined ? undefined : checkedPoint(options.toward, inArgument, 'firePattern › toward');
  // An actor that a rewind or a change of level has left behind is not in the world.
  if (world.actor(id) !== shooter) return;
  const attack = brain?.attack ?? (spec.isProjectile ? origin.contactAttack : name);
  const source = bulletSourceOf(shooter, attack, world.motion.hasGravity ? shooter.facing : 1);

  // A dead shooter's pattern goes on without it, so that a `die` rule can fire one that takes time.
  const isOnItsOwn = !shooter.isAlive();
  let starts: Float64Array | undefined;
  if (toward || isOnItsOwn) {
    const from = at ?? middleOfActor(shooter);
    const ahead = (toward && directionBetween(from, toward)) ?? frontOf(shooter);
    starts = startAlong(ahead.x, ahead.y);
    if (isOnItsOwn) at = from;
  }
  bullets.pool.start(pattern, { source, name: isOnItsOwn ? undefined : name, at, starts });
}

export function stopPattern(shooter: ActorState, name: string): void {
  patternNamed(name, shooter.kind, shooter.stats);
  shooter.world.bullets?.pool.stop(shooter.id, name);
}

export function clearBullets({ world, id }: ActorState): void {
  world.bullets?.pool.removeAllOf(id);
}

/** Throws if the kind has no pattern of this name. */
export function patternNamed(name: string, kind: string, { patterns }: Stats): PatternSpec {
  return getOwn(patterns, name) ?? refuse('argument', kind, unknownName('pattern', name, Object.keys(patterns)));
}
