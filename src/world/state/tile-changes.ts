// The tiles that a world has changed. A snapshot holds only the changes, and each world applies them to one copy of its
// level, so neither a change nor a rewind copies the whole level.
import type { Level, Tile } from '../../level/index.js';
import { markAsChanging, tileNames } from '../../level/internal.js';

export type TileChange = readonly [column: number, row: number, tile: string];

/**
 * A set of changed tiles, which is replaced and never changed. It is a tree in which each hexadecimal digit of a tile's
 * index chooses a branch. A new set shares all but one path of branches with the set that it was made from.
 */
export interface TileChanges {
  readonly root: Branch;
  readonly count: number;
}

interface ChangedTile {
  readonly index: number;
  readonly tile: Tile;
  /** How many other tiles had been changed when this one was first changed. A save lists the tiles in this order. */
  readonly order: number;
}

type Branch = readonly (Branch | ChangedTile | undefined)[];

const BITS_PER_DIGIT = 4;
const DIGITS = 1 << BITS_PER_DIGIT;
const EMPTY_BRANCH: Branch = new Array(DIGITS).fill(undefined);

export const NO_TILE_CHANGES: TileChanges = { root: EMPTY_BRANCH, count: 0 };

/** Returns a set in which one more tile of a level has been changed. */
export function withTileChange(changes: TileChanges, level: Level, index: number, tile: Tile): TileChanges {
  let { count } = changes;
  const changed = (branch: Branch, shift: number): Branch => {
    const digit = (index >>> shift) % DIGITS;
    const copy = branch.slice();
    if (shift > 0) copy[digit] = changed((branch[digit] as Branch) ?? EMPTY_BRANCH, shift - BITS_PER_DIGIT);
    else copy[digit] = { index, tile, order: (branch[digit] as ChangedTile)?.order ?? count++ };
    return copy;
  };
  const root = changed(changes.root, shiftOfRoot(level));
  return { root, count };
}

/** Lists the changes to a level, in the order in which the tiles were first changed. */
export function listTileChanges({ root, count }: TileChanges, level: Level): TileChange[] {
  const list = new Array<TileChange>(count);
  if (count === 0) return list;
  const names = tileNames(level);
  forEachDifference(EMPTY_BRANCH, root, shiftOfRoot(level), (index, change) => {
    const { tile, order } = change as ChangedTile;
    list[order] = [index % level.width, Math.floor(index / level.width), names[tile]];
  });
  return list;
}

/** One world's own copy of a level's tiles. */
export class LevelCopy {
  private level: Level;
  private applied = NO_TILE_CHANGES;

  constructor(readonly original: Level) {
    this.level = { ...original, tiles: original.tiles.slice() };
    markAsChanging(this.level.tiles);
  }

  /**
   * Writes the tiles that differ between the last set of changes and this one, and returns the level. If the set is
   * another one, the level is a new object with a revision that these tiles have never had, so no cache can go stale.
   */
  apply(changes: TileChanges): Level {
    const { level: before, applied, original } = this;
    if (changes === applied) return before;
    writeDifferences(before.tiles, original, applied, changes);
    this.applied = changes;
    this.level = { ...before, revision: (before.revision ?? 0) + 1 };
    keepOldTiles(before, original, applied);
    return this.level;
  }
}

/** A program may still hold a level that has been replaced. Its tiles are made again as they were, if they are ever read. */
function keepOldTiles(level: Level, original: Level, changes: TileChanges): void {
  let tiles: Uint8Array | undefined;
  const get = (): Uint8Array =>
    (tiles ??= writeDifferences(original.tiles.slice(), original, NO_TILE_CHANGES, changes));
  // This does not throw if the program has frozen the level.
  Reflect.defineProperty(level, 'tiles', { get });
}

/** Takes a copy of a level's tiles from one set of changes to another, and returns that copy. */
function writeDifferences(tiles: Uint8Array, original: Level, from: TileChanges, to: TileChanges): Uint8Array {
  forEachDifference(from.root, to.root, shiftOfRoot(original), (index, change) => {
    tiles[index] = change?.tile ?? original.tiles[index];
  });
  return tiles;
}

/** How far a tile's index is shifted to the right to leave its first digit. */
function shiftOfRoot({ tiles }: Level): number {
  let shift = 0;
  while (tiles.length >>> shift >= DIGITS) shift += BITS_PER_DIGIT;
  return shift;
}

/** Visits each tile that differs between two trees, with its change in the second. It skips the branches that they share. */
function forEachDifference(
  from: Branch,
  to: Branch,
  shift: number,
  visit: (index: number, change: ChangedTile | undefined) => void,
): void {
  for (let digit = 0; digit < DIGITS; digit++) {
    const [before, after] = [from[digit], to[digit]];
    if (before === after) continue;
    if (shift === 0) visit(((after ?? before) as ChangedTile).index, after as ChangedTile | undefined);
    else
      forEachDifference(
        (before as Branch) ?? EMPTY_BRANCH,
        (after as Branch) ?? EMPTY_BRANCH,
        shift - BITS_PER_DIGIT,
        visit,
      );
  }
}
