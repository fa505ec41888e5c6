// What moving platforms do to a body: they carry it, and solid ones also push it and can crush it.

import { type Block, overlapsAlongX, overlapsArea } from './blocks.js';
import { type Box, type Level, Tile } from './level.js';
import { DROP_NUDGE, type SideViewBody } from './motion.js';
import { groundUnder, isInWall, sweepBox, walkBox } from './mover.js';
import { type PlatformTrack, platformsNear, withoutPlatforms } from './platforms.js';
import { SKIN } from './rectangles.js';

/** The name of the hit that a creature takes when a platform crushes it. */
export const CRUSH_ATTACK = 'crush';

interface PlatformMove {
  readonly platform: PlatformTrack;
  readonly before: Block;
  readonly after: Block;
}

/**
 * Moves a body as the platforms have moved since an earlier time. A rider that a wall or a ceiling stops is left behind.
 * Returns the solid platform that has squeezed the body against a wall, if one has. The body then overlaps it.
 *
 * @param canRide Whether the body can be carried. One that holds on to a ladder is only pushed.
 */
export function moveWithPlatforms(
  level: Level,
  body: SideViewBody,
  since: number,
  canRide = true,
): PlatformTrack | undefined {
  const { x, y, width, height } = body;
  const near = platformsNear(level, x - width / 2 - 1, y - height - 1, x + width / 2 + 1, y + 1);
  if (near.length === 0) return undefined;
  const fixed = withoutPlatforms(level);
  const moves = near.map((platform) => ({
    platform,
    before: platform.blockAt(since),
    after: platform.blockAt(level.time ?? 0),
  }));
  const carrier = canRide ? carrierAmong(moves, body) : undefined;
  if (carrier) carry(fixed, body, carrier);
  // A body that has just dropped through a platform goes down with it, or it would land on that platform again.
  const dropped = moves.find(({ before }) => isOnTopOf(before, { x, y: y - DROP_NUDGE, width, height }));
  if (dropped && !carrier) sweepBox(fixed, body, 0, Math.max(dropped.after.top - dropped.before.top, 0));

  let pusher: PlatformTrack | undefined;
  for (const move of moves) {
    if (move.after.isOneWay || !overlapsBox(move.after, body)) continue;
    push(fixed, body, move, { x, y, width, height });
    pusher = move.platform;
  }
  return pusher && isInWall(level, body) ? pusher : undefined;
}

/** Returns the highest platform that the body stands on, or that has risen past its feet. */
function carrierAmong(moves: readonly PlatformMove[], body: SideViewBody): PlatformMove | undefined {
  const { x, y, width } = body;
  let carrier: PlatformMove | undefined;
  for (const move of moves) {
    const { before, after } = move;
    const picksUp =
      y <= before.top + SKIN && y > after.top + SKIN && overlapsAlongX(after, x - width / 2, x + width / 2);
    if ((picksUp || (body.onFloor && isOnTopOf(before, body))) && after.top < (carrier?.after.top ?? Infinity))
      carrier = move;
  }
  return carrier;
}

function carry(fixed: Level, body: Box, { before, after }: PlatformMove): void {
  const drop = after.top - body.y;
  const isRising = drop < -SKIN;
  // A body that also has a foot on firm ground stays there, unless the platform lifts it off.
  if (!isRising && groundUnder(fixed, body) !== Tile.empty) return;
  if (isRising) sweepBox(fixed, body, 0, drop);
  sweepBox(fixed, body, after.left - before.left, 0);
  if (!isRising) sweepBox(fixed, body, 0, drop);
}

/** Pushes a body out of a platform, by the side that the body was on before either of them moved. */
function push(fixed: Level, body: Box, { before, after }: PlatformMove, start: Box): void {
  const half = body.width / 2;
  const wasBeside = !overlapsAlongX(before, start.x - half, start.x + half);
  if (wasBeside) walkBox(fixed, body, (start.x < before.left ? after.left - half : after.right + half) - body.x);
  else sweepBox(fixed, body, 0, (start.y <= before.top + SKIN ? after.top : after.bottom + body.height) - body.y);
}

/**
 * Moves a crushed body to the nearest side of the platform that has room for it, and that it can get to without passing
 * through a fixed wall. If there is no such side, the body stays where it is.
 */
export function escapeFromPlatform(level: Level, body: Box, platform: PlatformTrack): void {
  const { x, y, width, height } = body;
  const { left, top, right, bottom } = platform.blockAt(level.time ?? 0);
  const ways = [
    { dx: left - width / 2 - x, dy: 0 },
    { dx: right + width / 2 - x, dy: 0 },
    { dx: 0, dy: top - y },
    { dx: 0, dy: bottom + height - y },
  ].sort((a, b) => Math.abs(a.dx + a.dy) - Math.abs(b.dx + b.dy));
  const fixed = withoutPlatforms(level);
  for (const { dx, dy } of ways) {
    const box = { x, y, width, height };
    if (walkBox(fixed, box, dx) || sweepBox(fixed, box, 0, dy) || isInWall(level, box)) continue;
    body.x = box.x;
    body.y = box.y;
    return;
  }
}

/** Returns the moving platform that a box stands on. */
export function platformUnder(level: Level, box: Readonly<Box>): PlatformTrack | undefined {
  const { x, y, width } = box;
  const near = platformsNear(level, x - width / 2, y - SKIN, x + width / 2, y + SKIN);
  return near.find((platform) => isOnTopOf(platform.blockAt(level.time ?? 0), box));
}

export function isOnTopOf(block: Block, { x, y, width }: Readonly<Box>): boolean {
  return Math.abs(y - block.top) <= SKIN && overlapsAlongX(block, x - width / 2, x + width / 2);
}

function overlapsBox(block: Block, { x, y, width, height }: Box): boolean {
  return overlapsArea(block, x - width / 2, y - height, x + width / 2, y);
}
