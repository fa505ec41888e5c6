// One step of a host: what is read from the game before each half of the world's tick, and what is written back after it.
import { refuse, toFlicks } from '../core/index.js';
import { boxAround, deferError, removeExpired } from '../world/internal.js';
import type { HostedFoe } from './foe.js';
import { carryOnWalls } from './lifts.js';
import type { ListedHost } from './roster.js';
import { boxOfSprite, deferringErrors, type Sprite } from './state.js';
import { NO_WALL_CHANGES, type WallChanges } from './wall-list.js';

export function thinkAndMove(host: ListedHost, seconds: number, elapsed: number): void {
  const { world, roster, walls } = host;
  if (world.isStepping) refuse('argument', 'foes.step', 'it cannot be called during a step.');
  // If the engine threw between the halves of the last step, that step is finished first.
  if (world.isInTick) findHits(host, 1);
  if (roster.hasStopped) return;
  const wallChanges = readWalls(host);
  roster.followSprites();
  world.actorList.mayHaveExpired ||= roster.releasedCount > 0;
  tidy(host);
  for (const puppet of roster.puppets) deferringErrors(host, () => puppet.read(elapsed));
  readSprites(host);
  deferringErrors(host, () => roster.readInput());
  carryFoes(host, wallChanges);
  if (!walls.isReadWhole)
    for (const { body } of host.roster.all)
      walls.readNear(boxAround(world.motion, body, body), (Math.abs(body.vx) + Math.abs(body.vy)) * seconds);
  let afterMoves: (() => void)[] = [];
  world.startTick(toFlicks(seconds), () => {
    afterMoves = host.roster.all.flatMap((foe) => foe.useGivenVelocity() ?? []);
  });
  for (const finish of afterMoves) finish();
  writeSprites(host);
}

/** @param share How much of the way to their sprites the puppets go in this step. */
export function findHits(host: ListedHost, share: number): void {
  const { world, roster } = host;
  if (world.isStepping || !world.isInTick) return;
  for (const puppet of roster.puppets) deferringErrors(host, () => puppet.move(share));
  forEachInFight(host, (foe) => foe.readCorrection());
  world.finishTick();
  writeSprites(host);
  tidy(host);
}

/** Reads the walls between two steps, and carries the foes that stand on any that have moved. */
export function takeInWalls(host: ListedHost): void {
  const changes = readWalls(host);
  readSprites(host);
  carryFoes(host, changes);
}

function readWalls(host: ListedHost): WallChanges {
  return followGrid(host, () => host.walls.update()) ?? NO_WALL_CHANGES;
}

function carryFoes(host: ListedHost, changes: WallChanges): void {
  if (changes.gone.length > 0 && host.world.motion.hasGravity)
    forEachInFight(host, ({ body }) => body.spec.isProjectile || carryOnWalls(body, changes));
}

/** Makes sure that the level reaches a sprite which is to be a foe. One that is switched off may be parked anywhere. */
export function makeRoomFor(host: ListedHost, sprite: Sprite, place: string): void {
  const { walls, engine, roster } = host;
  if (!walls.openArea || engine.isDisabled?.(sprite)) return;
  const box = boxOfSprite(host, sprite);
  if (roster.count === 0 && !host.world.isInTick) {
    const heroes = roster.puppets.filter((each) => each.isInFight).map((each) => boxOfSprite(host, each.sprite));
    const { left, top } = walls.layout;
    followGrid(host, () => walls.placeAround(box, heroes));
    if (walls.layout.left !== left || walls.layout.top !== top) host.world.bullets?.pool.clear();
  }
  walls.admit(box, place);
}

/** Changes the level. If its grid moves, every position in tiles has changed, so each actor is put at its sprite again. */
export function followGrid<Result>(host: ListedHost, change: () => Result): Result | undefined {
  const { walls } = host;
  const before = walls.layout;
  const result = deferringErrors(host, change);
  const keys = ['left', 'top', 'tileWidth', 'tileHeight'] as const;
  if (keys.every((key) => walls.layout[key] === before[key])) return result;
  for (const puppet of host.roster.puppets) deferringErrors(host, () => puppet.placeAtSprite());
  forEachInFight(host, (foe) => foe.placeAtSprite());
  return result;
}

export function readSprites(host: ListedHost): void {
  if (!host.world.isInTick) forEachInFight(host, (foe) => foe.read());
}

function writeSprites(host: ListedHost): void {
  for (const puppet of host.roster.puppets) deferringErrors(host, () => puppet.write());
  forEachInFight(host, (foe) => foe.write());
}

function forEachInFight(host: ListedHost, visit: (foe: HostedFoe) => void): void {
  for (const foe of host.roster.all) {
    try {
      if (foe.isInFight) visit(foe);
    } catch (error) {
      deferError(host.world, error);
    }
  }
}

/** Takes broken and released actors out of the world, and tells the game of deaths. */
export function tidy(host: ListedHost): void {
  const { world } = host;
  if (world.isInTick) return;
  if (world.actorList.mayHaveExpired) {
    host.roster.releasedCount = 0;
    removeExpired(world);
  }
  host.roster.reportDeaths();
}
