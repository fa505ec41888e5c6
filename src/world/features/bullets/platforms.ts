// Finds the bullets that solid moving platforms stop. Fixed walls are traced ahead, but a platform is tested in each tick,
// and the bullets that it stops are removed as those that hit a creature are.
import { toSeconds } from '../../../core/index.js';
import type { Level } from '../../../level/index.js';
import { fractionToReach, type PlatformTrack, platformsNear } from '../../../level/internal.js';
import type { Volley } from './volley.js';

/** For each volley, the age at which a platform stops each of its bullets, by the bullet's index. */
export type PlatformStops = Map<Volley, Map<number, number>>;

/** The times are those of the pool's clock, in flicks. The level's own time must be that of `until`. */
export function findPlatformStops(
  level: Level,
  volleys: readonly Volley[],
  from: number,
  until: number,
): PlatformStops | undefined {
  if (!level.platforms?.some(({ solid }) => solid)) return undefined;
  let stops: PlatformStops | undefined;
  for (const volley of volleys) {
    const { bullet, firedAt, x, y } = volley;
    const [firstAge, lastAge] = [Math.max(from - firedAt, 0), Math.min(until - firedAt, bullet.lifetime)];
    if (bullet.passesWalls || firstAge >= bullet.lifetime) continue;
    const reach = volley.maxOffset + volley.maxScale * bullet.path.topSpeed * toSeconds(lastAge);
    const timeOfFiring = (level.time ?? 0) - toSeconds(until - firedAt);
    for (const platform of platformsNear(level, x - reach, y - reach, x + reach, y + reach)) {
      if (!platform.definition.solid) continue;
      let age = firstAge;
      do {
        const nextAge = Math.min(bullet.path.endOfStretch(age), lastAge);
        for (const [index, stop] of stopsInStretch(volley, platform, timeOfFiring, age, nextAge)) {
          stops ??= new Map();
          const known = stops.get(volley) ?? new Map<number, number>();
          stops.set(volley, known.set(index, Math.min(stop, known.get(index) ?? Infinity)));
        }
        age = nextAge;
      } while (age < lastAge);
    }
  }
  return stops;
}

/** Tests one straight stretch of each bullet's path, as it is seen from the platform. */
function stopsInStretch(
  volley: Volley,
  platform: PlatformTrack,
  timeOfFiring: number,
  fromAge: number,
  toAge: number,
): [index: number, age: number][] {
  const { path } = volley.bullet;
  const { mirror } = volley.source;
  const before = platform.blockAt(timeOfFiring + toSeconds(fromAge));
  const after = platform.blockAt(timeOfFiring + toSeconds(toAge));
  path.locate(fromAge);
  const [fromX, fromY] = [path.x, path.y * mirror];
  path.locate(toAge);
  const [toX, toY] = [path.x, path.y * mirror];
  const stops: [number, number][] = [];
  for (let index = 0; index < volley.size; index++) {
    const x = volley.xOf(index, fromX, fromY);
    const y = volley.yOf(index, fromX, fromY);
    const dx = volley.xOf(index, toX, toY) - x - (after.left - before.left);
    const dy = volley.yOf(index, toX, toY) - y - (after.top - before.top);
    const share = fractionToReach(before, x, y, dx, dy);
    if (share <= 1) stops.push([index, fromAge + (toAge - fromAge) * share]);
  }
  return stops;
}
