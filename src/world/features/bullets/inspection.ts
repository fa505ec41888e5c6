// Shows what a pattern does, without a world.
import { checkOverrides, inArgument, RandomStream, streamFor, toFlicks, toSeconds } from '../../../core/index.js';
import { checkedPoint } from '../../../game/internal.js';
import type { Point } from '../../../level/index.js';
import { FLICKS_PER_TICK } from '../../constants.js';
import { specOf } from '../../definitions/kind.js';
import type { PatternSpec } from '../../definitions/patterns.js';
import type { BulletsView, InspectPatternOptions, PatternInspection } from '../../pattern-types.js';
import { RIGHTWARD } from '../../state/fields.js';
import type { Kind } from '../../types.js';
import { patternNamed } from './firing.js';
import { BulletPool } from './pool.js';
import { viewOfBullets } from './view.js';

const ORIGIN: Point = Object.freeze({ x: 0, y: 0 });
const DEFAULT_TARGET: Point = Object.freeze({ x: 10, y: 0 });

/**
 * Returns one of a kind's bullet patterns as plain numbers, with its totals and its bullets at any moment. It needs no
 * world, and changes nothing.
 *
 * @example
 * ```ts
 * import { creature, inspectPattern } from 'foekit/world';
 *
 * const patterns = { rings: { repeat: 3, every: 0.5, count: 12, bullet: { speed: 4 } } };
 * const turret = creature({ name: 'turret', width: 1, height: 1, health: 5, patterns });
 *
 * const { bullets, firingSeconds, at } = inspectPattern(turret, 'rings', { set: { 'patterns.rings.count': 20 } });
 * console.log(bullets, firingSeconds, at(0.75).count); // 60 1 40
 * ```
 */
export function inspectPattern(kind: Kind, name: string, options: InspectPatternOptions = {}): PatternInspection {
  const spec = specOf(kind, 'inspectPattern');
  const given = inArgument.record(options, 'inspectPattern', ['set', 'target', 'seed']);
  const target = checkedPoint(given.target ?? DEFAULT_TARGET, inArgument, 'inspectPattern › target');
  const seed = inArgument.number(given.seed ?? 1, 'inspectPattern › seed', { integer: true });
  const stats = spec.statsWith(checkOverrides(spec.tunablesByName, given.set ?? {}, spec.name));
  const pattern = patternNamed(name, spec.name, stats);
  const source = { shooter: 1, firedBy: 0, team: spec.team ?? 'foe', attack: name, mirror: 1, isSplit: false } as const;

  const at = (seconds: number): BulletsView => {
    const random = new RandomStream(streamFor(seed, name));
    const pool = new BulletPool({
      level: undefined,
      tick: 0,
      targetOf: () => target,
      draw: () => random.next(),
      middleOf: () => ORIGIN,
      aheadOf: () => RIGHTWARD,
      timeOf: (_, flicks) => flicks,
      findHits: () => undefined,
    });
    pool.start(pattern, { source, name, at: undefined, starts: undefined });
    const flicks = Math.min(toFlicks(inArgument.number(seconds, `${name} › at`, { min: 0 })), pattern.lastsFor);
    for (let left = flicks; left > 0; left -= FLICKS_PER_TICK) pool.step(Math.min(left, FLICKS_PER_TICK));
    return viewOfBullets(pool);
  };
  return { ...totalsOf(pattern), at };
}

function totalsOf({ data, total, firesFor, lastsFor }: PatternSpec): Omit<PatternInspection, 'at'> {
  return { pattern: data, bullets: total, firingSeconds: toSeconds(firesFor), seconds: toSeconds(lastsFor) };
}
