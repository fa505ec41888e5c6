// Reads a game's rectangular walls on each step, and finds those that have come or gone since the last.
import { inArgument } from '../core/index.js';
import type { Block } from '../level/internal.js';
import type { Wall } from './api.js';
import { checkedRect, type Grid, roundTiles } from './pixels.js';

/** The walls that have changed, in tiles. A wall that has moved is in both lists. */
export interface WallChanges {
  readonly gone: readonly Block[];
  readonly come: readonly Block[];
}

/** A copy of one of the game's walls, because the game may change its own object. */
interface KnownWall extends Required<Wall> {
  block: Block;
}

export const NO_WALL_CHANGES: WallChanges = { gone: [], come: [] };

export class WallList {
  private readonly known: KnownWall[] = [];

  constructor(
    private readonly walls: readonly Wall[] | (() => Iterable<Wall>),
    private readonly place: string,
  ) {
    if (typeof walls !== 'function') inArgument.list(walls, place);
  }

  /** The walls as they were last read, in pixels. */
  get all(): readonly Wall[] {
    return this.known;
  }

  /** Reads the walls again. An unchanged wall costs five comparisons. If a wall is bad, this throws and changes nothing. */
  read(grid: Grid): WallChanges {
    const { known } = this;
    let differing: Map<number, KnownWall> | undefined;
    let count = 0;
    for (const wall of this.current()) {
      const index = count++;
      if (index < known.length && isSame(known[index], wall)) continue;
      differing ??= new Map();
      differing.set(index, this.copyOf(wall, index, grid));
    }
    return differing || count < known.length ? this.replace(differing ?? new Map(), count) : NO_WALL_CHANGES;
  }

  /** Converts every wall to another grid, and returns them all. */
  convertTo(grid: Grid): Block[] {
    for (const wall of this.known) wall.block = blockOf(wall, grid);
    return this.known.map(({ block }) => block);
  }

  private current(): Iterable<Wall> {
    const { walls } = this;
    const current = typeof walls === 'function' ? walls() : walls;
    if (typeof current !== 'object' || typeof current?.[Symbol.iterator] !== 'function')
      inArgument.wrong(current, `${this.place}()`, 'a list of rectangles');
    return current;
  }

  private copyOf(wall: Wall, index: number, grid: Grid): KnownWall {
    const place = `${this.place}[${index}]`;
    const { left, top, width, height } = checkedRect(wall, place);
    const oneWay = inArgument.flag(wall.oneWay ?? false, `${place}.oneWay`);
    return { left, top, width, height, oneWay, block: blockOf(wall, grid) };
  }

  /** When one wall leaves a list, all those after it get new indexes. They are matched by value, and count as unchanged. */
  private replace(differing: ReadonlyMap<number, KnownWall>, count: number): WallChanges {
    const { known } = this;
    const unmatched = new Map<string, Block[]>();
    for (const old of [...[...differing.keys()].flatMap((index) => known[index] ?? []), ...known.splice(count)]) {
      const key = keyOf(old);
      unmatched.set(key, [...(unmatched.get(key) ?? []), old.block]);
    }
    const come: Block[] = [];
    for (const [index, wall] of differing) {
      const block = unmatched.get(keyOf(wall))?.pop();
      if (block) wall.block = block;
      else come.push(wall.block);
      known[index] = wall;
    }
    return { gone: [...unmatched.values()].flat(), come };
  }
}

function isSame(known: KnownWall, wall: Wall): boolean {
  return (
    known.left === wall?.left &&
    known.top === wall.top &&
    known.width === wall.width &&
    known.height === wall.height &&
    known.oneWay === (wall.oneWay ?? false)
  );
}

function keyOf({ left, top, width, height, oneWay }: KnownWall): string {
  return `${left} ${top} ${width} ${height} ${oneWay}`;
}

/** Each edge is converted by itself, so walls that touch in pixels touch in tiles too. */
export function blockOf({ left, top, width, height, oneWay }: Wall, grid: Grid): Block {
  return {
    left: roundTiles((left - grid.left) / grid.tileWidth),
    top: roundTiles((top - grid.top) / grid.tileHeight),
    right: roundTiles((left + width - grid.left) / grid.tileWidth),
    bottom: roundTiles((top + height - grid.top) / grid.tileHeight),
    isOneWay: oneWay ?? false,
  };
}
