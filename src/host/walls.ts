// Reads a game's tiles and walls as a level, and follows them as they change.
import { inArgument, refuse } from '../core/index.js';
import { type Box, type Level, Tile } from '../level/index.js';
import { type Block, BlockGrid, MAX_LEVEL_SIDE, WallCutter } from '../level/internal.js';
import type { Rect } from '../world/index.js';
import type { HostOptions, Tiles } from './api.js';
import { areaAround, grownTo, isSameArea, type OpenArea, USUAL_AREA } from './open-area.js';
import { checkedRect, type Grid } from './pixels.js';
import { TerrainTests } from './terrains.js';
import { blockOf, NO_WALL_CHANGES, type WallChanges, WallList } from './wall-list.js';

export type WallOptions = Pick<
  HostOptions<unknown>,
  'tiles' | 'walls' | 'terrains' | 'unit' | 'bounds' | 'perspective'
>;

/** Where a level lies, and how many tiles it has. */
interface Layout extends Grid {
  readonly columns: number;
  readonly rows: number;
}

export const DEFAULT_UNIT = 32;
/** Engines do not say when a tile changes. So each step reads this many tiles again, as well as those near each foe. */
const TILES_READ_PER_STEP = 8192;
/** How many tiles around a foe are read on each step. */
const NEAR_MARGIN = 2;
const TILE_NAMES = Object.keys(Tile);

export class Walls {
  layout!: Layout;
  /** The level has `blocks` only while some wall is off its grid, so walls on the grid act exactly as tiles do. */
  level!: Level & { blocks: BlockGrid | undefined };
  /** The area that the level covers, if the game has neither tiles nor `bounds`. */
  openArea: OpenArea | undefined = undefined;
  private readonly list: WallList;
  private readonly terrains: TerrainTests;
  private cutter!: WallCutter;
  private blocks!: BlockGrid;
  /** What the game had on each tile when it was last read. A tile that a brain has set stays until this changes. */
  private lastRead!: Uint8Array;
  /** The tiles that `walls` cover completely. */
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
    this.list = new WallList(walls ?? [], `${place} › walls`);
    this.terrains = new TerrainTests(options.terrains, `${place} › terrains`);
    if (tiles === undefined) this.layOutWithoutTiles();
    else if (unit !== undefined || bounds !== undefined)
      refuse('argument', place, 'a game with tiles takes its unit and its bounds from them. Leave those options out.');
    else inArgument.function(inArgument.record(tiles, `${place} › tiles`).at, `${place} › tiles.at`);
    this.update();
  }

  /** Follows a grid that has moved, and tiles and walls that have changed. Returns the walls that have changed. */
  update(): WallChanges {
    const { tiles } = this.options;
    const layout = tiles ? layoutOf(tiles) : this.layout;
    if (!isSameLayout(layout, this.layout)) this.rebuild(checkedLayout(layout, `${this.place} › tiles`));
    else if (this.hasTilesToRead) this.readSomeTiles(TILES_READ_PER_STEP);

    const changes = this.list.read(this.layout);
    if (changes === NO_WALL_CHANGES) return changes;
    this.cutWalls(changes);
    this.makeRoomForWalls(changes.come);
    return changes;
  }

  /** Reads the tiles that a box could meet or probe, on a move of up to `reach`. */
  readNear({ x, y, width, height }: Box, reach: number): void {
    if (!this.hasTilesToRead) return;
    const margin = NEAR_MARGIN + reach;
    const right = Math.min(x + width / 2 + margin, this.level.width);
    const bottom = Math.min(y + margin, this.level.height);
    for (let row = Math.max(Math.floor(y - height - margin), 0); row < bottom; row++)
      for (let column = Math.max(Math.floor(x - width / 2 - margin), 0); column < right; column++)
        this.readTile(column, row);
  }

  /** Whether `update` reads every tile, so that `readNear` has nothing to add after it. */
  get isReadWhole(): boolean {
    return !this.hasTilesToRead || this.lastRead.length <= TILES_READ_PER_STEP;
  }

  /** An open area grows to the right and down, so that a rectangle in pixels is well inside it. */
  makeRoomFor({ left, top, width, height }: Rect): void {
    const { openArea, layout } = this;
    if (openArea)
      this.setOpenArea(grownTo(openArea, (left + width) / layout.tileWidth, (top + height) / layout.tileHeight));
  }

  /** Puts an open area around the walls, the heroes and the first foe. This may change every position in tiles. */
  placeAround(firstFoe: Rect, heroes: readonly Rect[]): void {
    if (!this.openArea) return;
    this.update();
    const inTiles = (rect: Rect): Block => blockOf(rect, { ...this.layout, left: 0, top: 0 });
    const area = areaAround(inTiles(firstFoe), [...heroes, ...this.list.all].map(inTiles));
    const hasMoved = area.column !== this.openArea.column || area.row !== this.openArea.row;
    if (hasMoved) this.setOpenArea(area);
  }

  /** Makes room for a new foe, or throws if an open area cannot reach it. */
  admit(foe: Rect, place: string): void {
    if (!this.openArea) return;
    const { left, top, right, bottom } = blockOf(foe, this.layout);
    if (Math.min(left, top) < 0 || Math.max(right, bottom) > MAX_LEVEL_SIDE) {
      const cause = `it is at x ${foe.left}, y ${foe.top}, which is too far from the heroes, the walls and the first foe.`;
      refuse('argument', place, `${cause} Give ${this.place}() the \`bounds\` of the whole level.`);
    }
    this.makeRoomFor(foe);
  }

  /** Makes an open area cover other tiles. It does nothing in a game that has tiles or `bounds`. */
  setOpenArea(area: OpenArea): void {
    const { openArea, layout } = this;
    if (!openArea || isSameArea(area, openArea)) return;
    this.openArea = area;
    this.makeRoomForWalls(this.rebuild(layoutOfArea(area, layout.tileWidth)));
  }

  /** Changes a tile of the level, though the game's own tile may stay as it is. */
  put(index: number, tile: Tile): void {
    const { level } = this;
    if (level.tiles[index] === tile) return;
    this.listener.beforeChange();
    level.tiles[index] = tile;
    level.revision = (level.revision ?? 0) + 1;
  }

  private get hasTilesToRead(): boolean {
    return this.options.tiles !== undefined || this.terrains.list.length > 0;
  }

  private layOutWithoutTiles(): void {
    const { options, place } = this;
    const unit = inArgument.number(options.unit ?? DEFAULT_UNIT, `${place} › unit`, { min: 1e-6 });
    if (options.bounds === undefined) {
      this.openArea = USUAL_AREA;
      this.rebuild(layoutOfArea(USUAL_AREA, unit));
      return;
    }
    const bounds = checkedRect(options.bounds, `${place} › bounds`);
    for (const key of ['width', 'height'] as const)
      inArgument.number(bounds[key], `${place} › bounds.${key}`, { min: 1e-6 });
    const grid = { left: bounds.left, top: bounds.top, tileWidth: unit, tileHeight: unit };
    const { right, bottom } = blockOf(bounds, grid);
    const [columns, rows] = [Math.ceil(right), Math.ceil(bottom)];
    this.rebuild(checkedLayout({ ...grid, columns, rows }, `${place} › bounds`));
    // A level has whole tiles, so walls fill what is beyond the bounds. In a side view the bottom is open.
    const come = [{ left: right, top: 0, right: columns, bottom: rows, isOneWay: false }];
    if (options.perspective === 'top-down') come.push({ ...come[0], left: 0, top: bottom, bottom: rows });
    this.cutWalls({ gone: [], come });
  }

  /** Makes a new level, and returns the walls as they lie in it. */
  private rebuild(layout: Layout): readonly Block[] {
    const { columns: width, rows: height } = layout;
    this.listener.beforeChange();
    this.layout = layout;
    const tiles = new Uint8Array(width * height);
    this.level = {
      name: 'level',
      width,
      height,
      tiles,
      terrains: this.terrains.list,
      spawns: [],
      revision: 0,
      blocks: undefined,
    };
    this.lastRead = new Uint8Array(width * height);
    this.covered = new Map();
    this.cutter = new WallCutter(width, height);
    this.blocks = new BlockGrid(width);
    const walls = this.list.convertTo(layout);
    try {
      this.cutWalls({ gone: [], come: walls });
      if (this.hasTilesToRead) this.readSomeTiles(Infinity);
    } finally {
      this.listener.onNewLevel(this.level);
    }
    return walls;
  }

  private cutWalls({ gone, come }: WallChanges): void {
    const { cutter, blocks, covered, level } = this;
    for (const wall of gone) cutter.remove(wall);
    for (const wall of come) cutter.add(wall);
    const changes = [...cutter.takeChanges()];
    if (changes.length === 0) return;
    this.listener.beforeChange();
    for (const [index, cut] of changes) {
      blocks.set(index, cut.blocks);
      if (cut.tile === Tile.empty) covered.delete(index);
      else covered.set(index, cut.tile);
    }
    level.blocks = blocks.isEmpty ? undefined : blocks;
    level.revision = (level.revision ?? 0) + 1;
    for (const [index] of changes) this.readTile(index % level.width, Math.floor(index / level.width));
  }

  /** Only the top left corner of each wall counts, so that an endless floor does not make the level as large as can be. */
  private makeRoomForWalls(walls: readonly Block[]): void {
    let area = this.openArea;
    if (!area) return;
    for (const { left, top } of walls) area = grownTo(area, area.column + left, area.row + top);
    this.setOpenArea(area);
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
    const wall = own === Tile.solid ? own : (this.covered.get(index) ?? own);
    const tile = wall === Tile.empty ? this.terrains.tileAt(this.layout, column, row) : wall;
    if (this.lastRead[index] === tile) return;
    this.lastRead[index] = tile;
    this.put(index, tile);
  }
}

function layoutOfArea({ column, row, columns, rows }: OpenArea, unit: number): Layout {
  return { left: column * unit, top: row * unit, tileWidth: unit, tileHeight: unit, columns, rows };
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
