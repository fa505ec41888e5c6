// Finds the parts of a moving platform's round during which a body can stand on the platform.

import { type Box, type Level, type Point, Tile } from '../../level/index.js';
import {
  applyGravity,
  groundUnder,
  isInWall,
  isOnTopOf,
  moveInSideView,
  moveWithPlatforms,
  type PlatformTrack,
  withoutPlatforms,
} from '../../level/internal.js';
import { isInDanger, type JumperStats } from './jumper.js';
import type { Ride, Spot } from './tracks.js';

/** In seconds. A ride's spots are about this far apart, unless there would then be too many. */
const SPOT_INTERVAL = 0.25;
const MAX_SPOTS = 512;
/** In tiles. A ride is tested in steps that are no longer than this. */
const TEST_STEP = 0.25;
/** In tiles. A rider that is this near to a platform's middle counts as being there. */
const MIDDLE_TOLERANCE = 0.05;

export function middleOf(platform: PlatformTrack, time: number): Point {
  const { left, right, top } = platform.blockAt(time);
  return { x: (left + right) / 2, y: top };
}

export function rideOn(level: Level, stats: JumperStats, platform: PlatformTrack): Ride {
  const count = Math.min(Math.ceil(platform.period / SPOT_INTERVAL), MAX_SPOTS);
  const step = platform.period / count;
  const moving = { ...level, time: 0 };
  const isSafe = Array.from({ length: count }, (_, i) => staysOn(moving, stats, platform, i * step, step));
  const spots: Spot[] = [];
  const ride = { type: 'ride', platform, step, spots, isSafe, isEndless: isSafe.every(Boolean) } as const;
  for (let index = 0; index < count; index++)
    spots.push({ ...middleOf(platform, index * step), platform: platform.index, track: ride, index });
  return ride;
}

/** Whether a body stays at a platform's middle for some seconds. A wall, a ceiling or a floor may push it off. */
function staysOn(level: Level, stats: JumperStats, platform: PlatformTrack, from: number, seconds: number): boolean {
  const body = { ...middleOf(platform, from), width: stats.width, height: stats.height, vy: 0, onFloor: true };
  const steps = Math.ceil((seconds * platform.definition.speed) / TEST_STEP);
  level.time = from;
  if (isInWall(level, body)) return false;
  for (let step = 1; step <= steps; step++) {
    const since: number = level.time;
    level.time = from + (seconds * step) / steps;
    if (moveWithPlatforms(level, body, since)) return false;
    moveInSideView(level, body, 0, applyGravity(body, stats.gravity, seconds / steps));
    if (!isOnTopOf(platform.blockAt(level.time), body) || !isAtMiddle(platform, body, level.time)) return false;
    if (isInDanger(level, stats, body)) return false;
  }
  return true;
}

function isAtMiddle(platform: PlatformTrack, { x }: Point, time: number): boolean {
  return Math.abs(x - middleOf(platform, time).x) < MIDDLE_TOLERANCE;
}

/** Whether a body is well onto a platform, so that the platform will take it along. */
export function isAboard(level: Level, platform: PlatformTrack, body: Readonly<Box>): boolean {
  const time = level.time ?? 0;
  const block = platform.blockAt(time);
  if (!isOnTopOf(block, body) || body.x < block.left || body.x > block.right) return false;
  return isAtMiddle(platform, body, time) || groundUnder(withoutPlatforms(level), body) === Tile.empty;
}

/** Returns the first spot of a ride at or after a time. */
export function spotAfter({ platform, spots, step }: Ride, time: number): Spot {
  return spots[Math.ceil(platform.phaseAt(time) / step) % spots.length];
}

/** Returns each unbroken run of a ride's safe spots, in the order in which the platform passes them. */
export function safeRunsOf({ spots, isSafe, isEndless }: Ride): (readonly Spot[])[] {
  if (isEndless) return [spots];
  const runs: Spot[][] = [];
  const firstUnsafe = isSafe.indexOf(false);
  for (let i = firstUnsafe + 1; i < firstUnsafe + spots.length; i++) {
    if (!isSafe[i % spots.length]) continue;
    if (!isSafe[(i - 1) % spots.length]) runs.push([]);
    runs[runs.length - 1].push(spots[i % spots.length]);
  }
  return runs;
}
