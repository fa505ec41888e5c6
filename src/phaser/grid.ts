// Reads Phaser's tilemap layers as a level.
import { inArgument, listOf, refuse } from '../core/index.js';
import { type Box, type Level, type Point, Tile } from '../level/index.js';
import { MAX_LEVEL_SIDE } from '../level/internal.js';
import type { Gizmo, Rect } from '../world/index.js';
import type { TileLayer } from './api.js';

const PLACE = 'arcadeFoes › layers';
const ORTHOGONAL = 0;
/**
 * Phaser does not say when a tile changes. So each step reads this many tiles again, as well as the tiles near each
 * foe.
 */
const TILES_READ_PER_STEP = 8192;
/** How many tiles around a foe are read on each step. */
const NEAR_MARGIN = 2;

/** Removes the rounding error of a conversion to pixels and back, so that feet on a floor are at a whole number. */
export function roundTiles(tiles: number): number {
  return Math.round(tiles * 1e10) / 1e10;
}

/** Presents tilemap layers as one level, and converts between its tiles and the scene's pixels. */
export class TileGrid {
  level!: Level;
  left = 0;
  top = 0;
  tileWidth = 1;
  tileHeight = 1;
  private readonly layers: readonly TileLayer[];
  /** The position, tile size and extent of each layer. A destroyed layer keeps its last layout. */
  private readonly layouts: LayerLayout[] = [];
  /** The column and row of the level at which each layer begins. */
  private layerOffsets: readonly { readonly column: number; readonly row: number }[] = [];
  /** Where `update` goes on reading the level's tiles. */
  private nextIndex = 0;

  constructor(layers: TileLayer | readonly TileLayer[]) {
    this.layers = [...listOf(layers)];
    if (this.layers.length === 0) inArgument.wrong(layers, PLACE, 'a tilemap layer, or a list of them');
    for (const layer of this.layers) {
      if (!layer?.layer || (layer.layer.tilemapLayer as TileLayer) !== layer)
        inArgument.wrong(layer, PLACE, 'a layer made by map.createLayer()');
      if (Number(layer.layer.orientation) !== ORTHOGONAL)
        refuse('level', PLACE, `"${layer.layer.name}" is not orthogonal. Foes need a grid of rectangles.`);
    }
    this.update();
  }

  /** Follows layers that have moved, and tiles that have changed. */
  update(): void {
    let hasMoved = false;
    this.layers.forEach((layer, i) => {
      if (!layer.layer) return;
      const layout = layoutOf(layer);
      hasMoved ||= !isSameLayout(layout, this.layouts[i]);
      this.layouts[i] = layout;
    });
    if (hasMoved) this.rebuildLevel();
    const { width, tiles } = this.level;
    const count = hasMoved ? tiles.length : Math.min(tiles.length, TILES_READ_PER_STEP);
    for (let i = 0; i < count; i++) {
      this.nextIndex = (this.nextIndex + 1) % tiles.length;
      this.readTile(this.nextIndex % width, Math.floor(this.nextIndex / width));
    }
  }

  /** Reads the tiles that a box could meet or probe, on a move of up to `reach`. */
  readNear({ x, y, width, height }: Box, reach: number): void {
    const margin = NEAR_MARGIN + reach;
    const right = Math.min(x + width / 2 + margin, this.level.width);
    const bottom = Math.min(y + margin, this.level.height);
    for (let row = Math.max(Math.floor(y - height - margin), 0); row < bottom; row++)
      for (let column = Math.max(Math.floor(x - width / 2 - margin), 0); column < right; column++)
        this.readTile(column, row);
  }

  /** Converts a rectangle in pixels to a box in tiles. */
  boxOf(left: number, top: number, width: number, height: number): Box {
    return {
      x: roundTiles((left + width / 2 - this.left) / this.tileWidth),
      y: roundTiles((top + height - this.top) / this.tileHeight),
      width: roundTiles(width / this.tileWidth),
      height: roundTiles(height / this.tileHeight),
    };
  }

  pixelAt({ x, y }: Point): Point {
    return { x: this.left + x * this.tileWidth, y: this.top + y * this.tileHeight };
  }

  pixelsOf({ x, y, width, height }: Box): Rect {
    return {
      left: this.left + (x - width / 2) * this.tileWidth,
      top: this.top + (y - height) * this.tileHeight,
      width: width * this.tileWidth,
      height: height * this.tileHeight,
    };
  }

  /** Makes an empty level that covers all the layers. They must share one grid. */
  private rebuildLevel(): void {
    const { layouts } = this;
    const { x: firstX, y: firstY, tileWidth, tileHeight } = layouts[0];
    const name = this.layers[0].layer?.name ?? this.level.name;
    const offsets = layouts.map(({ x, y, tileWidth: width, tileHeight: height }, i) => {
      const place = `${PLACE} › ${this.layers[i].layer?.name ?? i}`;
      const [column, row] = [roundTiles((x - firstX) / tileWidth), roundTiles((y - firstY) / tileHeight)];
      if (!(width > 0 && height > 0)) refuse('level', place, 'its scale must be above 0.');
      if (width !== tileWidth || height !== tileHeight) {
        const sizes = `${width}×${height} pixels, and those of "${name}" are ${tileWidth}×${tileHeight}`;
        refuse('level', place, `its tiles are ${sizes}. Give layers of one grid.`);
      }
      if (!Number.isInteger(column) || !Number.isInteger(row))
        refuse('level', place, `it is offset from "${name}" by part of a tile. Give layers of one grid.`);
      return { column, row };
    });
    const firstColumn = Math.min(...offsets.map(({ column }) => column));
    const firstRow = Math.min(...offsets.map(({ row }) => row));
    const layerOffsets = offsets.map(({ column, row }) => ({ column: column - firstColumn, row: row - firstRow }));
    const width = Math.max(...layerOffsets.map(({ column }, i) => column + layouts[i].columns));
    const height = Math.max(...layerOffsets.map(({ row }, i) => row + layouts[i].rows));
    if (Math.max(width, height) > MAX_LEVEL_SIDE)
      refuse('level', PLACE, `they span ${width}×${height} tiles, and the limit is ${MAX_LEVEL_SIDE} a side.`);
    const [left, top] = [firstX + firstColumn * tileWidth, firstY + firstRow * tileHeight];
    const level = { name, width, height, tiles: new Uint8Array(width * height), spawns: [], revision: 0 };
    Object.assign(this, { left, top, tileWidth, tileHeight, layerOffsets, level });
  }

  private readTile(column: number, row: number): void {
    const { level, layers, layerOffsets } = this;
    let mostSolid: Tile = Tile.empty;
    for (let i = 0; i < layers.length && mostSolid !== Tile.solid; i++) {
      const tile = layers[i].layer?.data[row - layerOffsets[i].row]?.[column - layerOffsets[i].column];
      if (!tile || tile.index < 0) continue;
      if (tile.collideLeft || tile.collideRight || tile.collideDown) mostSolid = Tile.solid;
      else if (tile.collideUp) mostSolid = Tile.oneWay;
    }
    const index = row * level.width + column;
    if (level.tiles[index] === mostSolid) return;
    level.tiles[index] = mostSolid;
    level.revision = (level.revision ?? 0) + 1;
  }
}

type LayerLayout = ReturnType<typeof layoutOf>;

function layoutOf({ x, y, scaleX, scaleY, layer }: TileLayer) {
  const [tileWidth, tileHeight] = [layer.baseTileWidth * scaleX, layer.baseTileHeight * scaleY];
  return { x, y, tileWidth, tileHeight, columns: layer.width, rows: layer.height };
}

function isSameLayout(a: LayerLayout, b: LayerLayout | undefined): boolean {
  return (Object.keys(a) as (keyof LayerLayout)[]).every((key) => a[key] === b?.[key]);
}

/** Converts a gizmo from tiles to the scene's pixels. Where tiles are not square, a radius is scaled by their width. */
export function gizmoInPixels(gizmo: Gizmo, grid: TileGrid): Gizmo {
  switch (gizmo.shape) {
    case 'line':
      return { ...gizmo, points: gizmo.points.map((point) => grid.pixelAt(point)) };
    case 'circle':
      return { ...gizmo, centre: grid.pixelAt(gizmo.centre), radius: gizmo.radius * grid.tileWidth };
    case 'box': {
      const { x: left, y: top } = grid.pixelAt({ x: gizmo.left, y: gizmo.top });
      return { ...gizmo, left, top, width: gizmo.width * grid.tileWidth, height: gizmo.height * grid.tileHeight };
    }
  }
}
