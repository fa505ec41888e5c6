// Reads a game's tiles and walls as a level, and follows them as they change.
import { inArgument, refuse } from '../core/index.js';
import { type Box, type Level, Tile } from '../level/index.js';
import { MAX_LEVEL_SIDE } from '../level/internal.js';
import type { Rect } from '../world/index.js';
import type { HostOptions, Tiles, Wall } from './api.js';
import { type Grid, rectInTiles } from './pixels.js';

export type WallOptions = Pick<HostOptions<unknown>, 'tiles' | 'walls' | 'unit' | 'bounds'>;

/** Where a level lies, and how many tiles it has. */
interface Layout extends Grid {
  readonly columns: number;
  readonly rows: number;
}

const DEFAULT_UNIT = 32;
/** In tiles. Without `bounds`, the level reaches this far beyond the game's origin, its heroes, its foes and its walls. */
const OPEN_MARGIN = 128;
/** Engines do not say when a tile changes. So each step reads this many tiles again, as well as those near each foe. */
const TILES_READ_PER_STEP = 8192;
/** How many tiles around a foe are read on each step. */
const NEAR_MARGIN = 2;
const TILE_NAMES = Object.keys(Tile);

export class Walls {
  layout!: Layout;
  level!: Level;
  /** What the game had on each tile when it was last read. A tile that a brain has set stays until this changes. */
  private lastRead!: Uint8Array;
  /** The tiles that `walls` cover. */
  private covered = new Map<number, Tile>();
  /** Where `update` goes on reading the game's tiles. */
  private nextIndex = 0;

  /**
   * @param place The function that was given the options, for errors.
   * @param listener Is told before each change to the level, and whenever a new level has taken its place.
   */
  constructor(
    private readonly options: WallOptions,
    private readonly place: string,
    private readonly listener: { beforeChange(): void; onNewLevel(level: Level): void },
  ) {
    const { tiles, walls, unit, bounds } = options;
    if (walls !== undefined && typeof walls !== 'function') inArgument.list(walls, `${place} › walls`);
    if (tiles === undefined) this.rebuild(this.openLayout());
    else if (unit !== undefined || bounds !== undefined)
      refuse('argument', place, 'a game with tiles takes its unit and its bounds from them. Leave those options out.');
    else inArgument.function(inArgument.record(tiles, `${place} › tiles`).at, `${place} › tiles.at`);
    this.update();
  }

  /** Follows a grid that has moved, and tiles and walls that have changed. */
  update(): void {
    const { tiles } = this.options;
    const layout = tiles ? layoutOf(tiles) : this.layout;
    if (!isSameLayout(layout, this.layout)) this.rebuild(checkedLayout(layout, `${this.place} › tiles`));
    else if (tiles) this.readSomeTiles(TILES_READ_PER_STEP);
    this.readWalls();
  }

  /** Reads the tiles that a box could meet or probe, on a move of up to `reach`. */
  readNear({ x, y, width, height }: Box, reach: number): void {
    if (!this.options.tiles) return;
    const margin = NEAR_MARGIN + reach;
    const right = Math.min(x + width / 2 + margin, this.level.width);
    const bottom = Math.min(y + margin, this.level.height);
    for (let row = Math.max(Math.floor(y - height - margin), 0); row < bottom; row++)
      for (let column = Math.max(Math.floor(x - width / 2 - margin), 0); column < right; column++)
        this.readTile(column, row);
  }

  /** Whether `update` reads every tile, so that `readNear` has nothing to add after it. */
  get isReadWhole(): boolean {
    return !this.options.tiles || this.lastRead.length <= TILES_READ_PER_STEP;
  }

  /** A level that has no set bounds grows to the right and down, so that a rectangle in pixels is well inside it. */
  makeRoomFor(rect: Rect): void {
    if (this.options.tiles || this.options.bounds) return;
    const { layout } = this;
    const { left, top, width, height } = rectInTiles(layout, rect);
    const grown = (side: number, end: number): number =>
      end + OPEN_MARGIN / 2 > side ? Math.min(Math.ceil(end) + OPEN_MARGIN, MAX_LEVEL_SIDE) : side;
    const wanted = { ...layout, columns: grown(layout.columns, left + width), rows: grown(layout.rows, top + height) };
    if (isSameLayout(wanted, layout)) return;
    this.rebuild(wanted);
    this.readWalls();
  }

  /** Changes a tile of the level, though the game's own tile may stay as it is. */
  put(index: number, tile: Tile): void {
    const { level } = this;
    if (level.tiles[index] === tile) return;
    this.listener.beforeChange();
    level.tiles[index] = tile;
    level.revision = (level.revision ?? 0) + 1;
  }

  private openLayout(): Layout {
    const { place } = this;
    const unit = inArgument.number(this.options.unit ?? DEFAULT_UNIT, `${place} › unit`, { min: 1e-6 });
    const margin = OPEN_MARGIN * unit;
    const { bounds = { left: -margin, top: -margin, width: 2 * margin, height: 2 * margin } } = this.options;
    const { left, top, width, height } = checkedRect(bounds, `${place} › bounds`);
    const size = { columns: Math.ceil(width / unit), rows: Math.ceil(height / unit) };
    return checkedLayout({ left, top, tileWidth: unit, tileHeight: unit, ...size }, `${place} › bounds`);
  }

  private rebuild(layout: Layout): void {
    const { columns: width, rows: height } = layout;
    this.listener.beforeChange();
    this.layout = layout;
    this.level = { name: 'level', width, height, tiles: new Uint8Array(width * height), spawns: [], revision: 0 };
    this.lastRead = new Uint8Array(width * height);
    this.covered = new Map();
    if (this.options.tiles) this.readSomeTiles(Infinity);
    this.listener.onNewLevel(this.level);
  }

  private readSomeTiles(limit: number): void {
    const { width, tiles } = this.level;
    for (let left = Math.min(tiles.length, limit); left > 0; left--) {
      this.nextIndex = (this.nextIndex + 1) % tiles.length;
      this.readTile(this.nextIndex % width, Math.floor(this.nextIndex / width));
    }
  }

  private readTile(column: number, row: number): void {
    const index = row * this.level.width + column;
    const name = this.options.tiles?.at(column, row) ?? 'empty';
    const own = name === 'empty' ? Tile.empty : name === 'solid' ? Tile.solid : Tile.oneWay;
    if (own === Tile.oneWay && name !== 'oneWay')
      inArgument.oneOf(name, `${this.place} › tiles.at(${column}, ${row})`, TILE_NAMES);
    const tile = own === Tile.solid ? own : (this.covered.get(index) ?? own);
    if (this.lastRead[index] === tile) return;
    this.lastRead[index] = tile;
    this.put(index, tile);
  }

  private readWalls(): void {
    const { walls } = this.options;
    if (!walls) return;
    const { width: columns, height: rows } = this.level;
    const covered = new Map<number, Tile>();
    for (const wall of (typeof walls === 'function' ? walls() : walls) as Iterable<Wall>) {
      const { left, top, width, height } = rectInTiles(this.layout, checkedRect(wall, `${this.place} › walls`));
      const [firstColumn, firstRow] = [Math.round(left), Math.round(top)];
      const endColumn = Math.min(Math.max(Math.round(left + width), firstColumn + 1), columns);
      const endRow = Math.min(wall.oneWay ? firstRow + 1 : Math.max(Math.round(top + height), firstRow + 1), rows);
      for (let row = Math.max(firstRow, 0); row < endRow; row++)
        for (let column = Math.max(firstColumn, 0); column < endColumn; column++)
          if (covered.get(row * columns + column) !== Tile.solid)
            covered.set(row * columns + column, wall.oneWay ? Tile.oneWay : Tile.solid);
    }
    const before = this.covered;
    this.covered = covered;
    for (const index of [...before.keys(), ...covered.keys()])
      this.readTile(index % columns, Math.floor(index / columns));
  }
}

function layoutOf({ left = 0, top = 0, tileWidth, tileHeight, columns, rows }: Tiles): Layout {
  return { left, top, tileWidth, tileHeight, columns, rows };
}

function isSameLayout(a: Layout, b: Layout | undefined): boolean {
  return (Object.keys(a) as (keyof Layout)[]).every((key) => a[key] === b?.[key]);
}

function checkedLayout(layout: Layout, place: string): Layout {
  for (const key of ['left', 'top'] as const) inArgument.number(layout[key], `${place}.${key}`);
  for (const key of ['tileWidth', 'tileHeight'] as const)
    inArgument.number(layout[key], `${place}.${key}`, { min: 1e-6 });
  for (const key of ['columns', 'rows'] as const)
    inArgument.number(layout[key], `${place}.${key}`, { min: 1, integer: true });
  const { columns, rows } = layout;
  if (Math.max(columns, rows) > MAX_LEVEL_SIDE)
    refuse('level', place, `they span ${columns}×${rows} tiles, and the limit is ${MAX_LEVEL_SIDE} a side.`);
  return layout;
}

export function checkedRect(rect: Rect, place: string): Rect {
  if (Number.isFinite(rect?.left + rect?.top + rect?.width + rect?.height) && rect.width >= 0 && rect.height >= 0)
    return rect;
  inArgument.record(rect, place);
  for (const key of ['left', 'top'] as const) inArgument.number(rect[key], `${place}.${key}`);
  for (const key of ['width', 'height'] as const) inArgument.number(rect[key], `${place}.${key}`, { min: 0 });
  return rect;
}
