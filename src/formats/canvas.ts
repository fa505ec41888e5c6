// The grid onto which an editor's layers and wall objects are painted.

import { type Point, Tile } from '../level/index.js';
import type { Terrain } from '../level/internal.js';
import { areaOfShape, FIRST_TERRAIN, normalizeName, rulesOf } from '../level/internal.js';
import type { Area, Dimensions } from './draft.js';
import type { SlopeName } from './names.js';
import { type Spend, type Strip, toleranceFor } from './shapes/outlines.js';
import { isWhole, partsInTile, type Shape, unionOf, WHOLE_TILE } from './shapes/parts.js';

/** A terrain that has no letter yet. */
export type DraftTerrain = Omit<Terrain, 'letter'>;

/** What is known of a cell besides its tile. These are bits, and are settled once everything has been painted. */
export const Mark = {
  /** A rectangle that is off the grid was rounded to this cell. */
  rounded: 1,
  /** The cell has a solid tile whose collision shape covers only a part of it. */
  partTile: 2,
  /** A polygon or a line passes through the cell. */
  outline: 4,
  /** A ladder is drawn in the cell, whatever covers it. */
  ladder: 8,
} as const;

/** A cell that is a slope by its name alone. */
export interface NamedSlope extends SlopeName {
  readonly name: string;
  /** Whether the tile would be solid even if it were no slope. */
  readonly isSolid: boolean;
}

/** Each tile covers those of a lower rank, and those of its own rank that were painted before it. */
const RANK = { plain: 0, hazard: 1, ladder: 2, oneWay: 3, solid: 4 } as const;
const MAX_CODES = 1 << 16;

export class TileCanvas {
  readonly width: number;
  readonly height: number;
  /** The level's top left in the editor, in pixels. */
  readonly origin: Point;
  readonly tolerance: number;
  /** `Tile.solid` here is a cell that is surely solid all over. There can be more terrains than a level has room for. */
  readonly tiles: Uint16Array;
  readonly marks: Uint8Array;
  readonly terrains: DraftTerrain[] = [];
  /** The solid parts of each cell that is partly covered. Equal shapes are the same object. */
  readonly shapes = new Map<number, Shape>();
  readonly namedSlopes = new Map<number, NamedSlope>();
  private readonly ranks: number[] = [RANK.plain, RANK.solid, RANK.oneWay];
  private readonly codes = new Map<string, Tile>();
  private readonly knownShapes = new Map<string, Shape>();

  constructor(
    bounds: Area,
    readonly tileSize: Dimensions,
    readonly spend: Spend,
  ) {
    this.width = bounds.width;
    this.height = bounds.height;
    this.origin = { x: bounds.x * tileSize.width, y: bounds.y * tileSize.height };
    this.tolerance = toleranceFor(tileSize);
    this.tiles = new Uint16Array(bounds.width * bounds.height);
    this.marks = new Uint8Array(this.tiles.length);
  }

  /** Returns a terrain's number on the canvas, or the empty tile if every number is taken. */
  tileFor(terrain: DraftTerrain): Tile {
    const key = `${normalizeName(terrain.name)} ${JSON.stringify(rulesOf(terrain))}`;
    if (!this.codes.has(key) && this.ranks.length < MAX_CODES) {
      this.codes.set(key, this.ranks.length);
      this.terrains.push(terrain);
      const { shape, ladder, damage } = terrain;
      this.ranks.push(shape ? RANK.oneWay : ladder ? RANK.ladder : damage ? RANK.hazard : RANK.plain);
    }
    return this.codes.get(key) ?? Tile.empty;
  }

  terrainAt(index: number): DraftTerrain | undefined {
    return this.tiles[index] < FIRST_TERRAIN ? undefined : this.terrains[this.tiles[index] - FIRST_TERRAIN];
  }

  /** Returns the index of the cell at a column and row, or -1 if it is outside the level. */
  indexOf(column: number, row: number): number {
    return column >= 0 && column < this.width && row >= 0 && row < this.height ? row * this.width + column : -1;
  }

  /** Returns the index of the cell that is some columns and rows from another, or -1. */
  beside(index: number, columns: number, rows: number): number {
    return this.indexOf((index % this.width) + columns, Math.floor(index / this.width) + rows);
  }

  /** Whether anything solid has been painted in a cell, over all of it or a part. */
  hasWall(index: number): boolean {
    return this.tiles[index] === Tile.solid || (this.marks[index] & Mark.rounded) !== 0 || this.shapes.has(index);
  }

  /** Converts a point from the editor's pixels to the level's tiles. */
  inTiles({ x, y }: Point): Point {
    return { x: (x - this.origin.x) / this.tileSize.width, y: (y - this.origin.y) / this.tileSize.height };
  }

  put(index: number, tile: Tile): void {
    if (this.ranks[tile] === RANK.ladder) this.marks[index] |= Mark.ladder;
    if (this.ranks[tile] >= this.ranks[this.tiles[index]]) this.tiles[index] = tile;
  }

  /** Visits the cells nearest to a rectangle of pixels, at least one. Returns whether any of them was in the level. */
  forCellsNear(x: number, y: number, { width, height }: Dimensions, visit: (index: number) => void): boolean {
    const { origin, tileSize } = this;
    const left = Math.round((x - origin.x) / tileSize.width);
    const top = Math.round((y - origin.y) / tileSize.height);
    const right = Math.min(Math.max(Math.round((x + width - origin.x) / tileSize.width), left + 1), this.width);
    const bottom = Math.min(Math.max(Math.round((y + height - origin.y) / tileSize.height), top + 1), this.height);
    for (let row = Math.max(top, 0); row < bottom; row++)
      for (let column = Math.max(left, 0); column < right; column++) visit(row * this.width + column);
    return Math.max(left, 0) < right && Math.max(top, 0) < bottom;
  }

  /** Cuts strips along the rows, and visits each cell that they touch with what they cover of it. */
  forCellsUnder(strips: Iterable<Strip>, visit: (index: number, parts: Shape) => void): void {
    for (const strip of strips) {
      const column = Math.floor(strip.left);
      const [first, end] = [Math.floor(Math.min(...strip.top)), Math.ceil(Math.max(...strip.bottom))];
      const [firstFull, endFull] = [Math.max(...strip.top), Math.min(...strip.bottom)];
      for (let row = Math.max(first, 0); row < Math.min(end, this.height); row++) {
        const isFull = strip.right - strip.left === 1 && row >= firstFull && row + 1 <= endFull;
        if (!isFull) this.spend(1);
        const parts = isFull ? WHOLE_TILE : partsInTile(strip, column, row);
        if (parts.length > 0) visit(row * this.width + column, parts);
      }
    }
  }

  /** Returns the one object that stands for all shapes that are equal to this one. */
  known(shape: Shape): Shape {
    const key = shape.map(({ left, right, top, bottom }) => [left, right, ...top, ...bottom]).join(' ');
    if (!this.knownShapes.has(key)) this.knownShapes.set(key, shape);
    return this.knownShapes.get(key) as Shape;
  }

  /** Adds solid parts to a cell. They must not overlap each other. */
  addShape(index: number, parts: Shape, mark = 0): void {
    this.marks[index] |= mark;
    if (this.tiles[index] === Tile.solid || areaOfShape(parts) === 0) return;
    const old = this.shapes.get(index);
    const shape = old && old !== parts && parts !== WHOLE_TILE ? unionOf([...old, ...parts], this.spend) : parts;
    if (isWhole(shape)) this.makeSolid(index);
    else {
      this.spend(1);
      this.shapes.set(index, shape);
    }
  }

  addNamedSlope(index: number, slope: NamedSlope): void {
    this.spend(1);
    this.namedSlopes.set(index, slope);
  }

  private makeSolid(index: number): void {
    this.tiles[index] = Tile.solid;
    this.shapes.delete(index);
  }

  isOnGrid({ x, y, width, height }: Area): boolean {
    const { tileSize } = this;
    const inTiles = [x / tileSize.width, width / tileSize.width, y / tileSize.height, height / tileSize.height];
    return inTiles.every(Number.isInteger);
  }

  /** Returns an upper bound on the cells that painting a rectangle of this many pixels covers. */
  cellsUnder({ width, height }: Dimensions): number {
    const columns = Math.min(Math.ceil(width / this.tileSize.width), this.width);
    return columns * Math.min(Math.ceil(height / this.tileSize.height), this.height);
  }
}
