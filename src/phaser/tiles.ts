// Presents Phaser's tilemap layers as one grid of tiles.
import { inArgument, listOf, refuse } from '../core/index.js';
import type { Tiles } from '../host/index.js';
import { MAX_LEVEL_SIDE } from '../level/internal.js';
import type { Rect } from '../world/index.js';
import type { TileLayer } from './api.js';

const PLACE = 'arcadeFoes › layers';
const ORTHOGONAL = 0;

export class LayerTiles implements Tiles {
  left = 0;
  top = 0;
  tileWidth = 1;
  tileHeight = 1;
  columns = 1;
  rows = 1;
  private readonly layers: readonly TileLayer[];
  /** The position, tile size and extent of each layer. A destroyed layer keeps its last layout. */
  private readonly layouts: LayerLayout[] = [];
  /** The column and row of the grid at which each layer begins. */
  private offsets: readonly { readonly column: number; readonly row: number }[] = [];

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

  /** Follows layers that have been moved or scaled. */
  update(): void {
    let hasMoved = false;
    this.layers.forEach((layer, i) => {
      if (!layer.layer) return;
      const layout = layoutOf(layer);
      hasMoved ||= !isSameLayout(layout, this.layouts[i]);
      this.layouts[i] = layout;
    });
    if (hasMoved) this.coverLayers();
  }

  at(column: number, row: number): ReturnType<Tiles['at']> {
    const { layers, offsets } = this;
    let isOneWay = false;
    for (let i = 0; i < layers.length; i++) {
      const tile = layers[i].layer?.data[row - offsets[i].row]?.[column - offsets[i].column];
      if (!tile || tile.index < 0) continue;
      if (tile.collideLeft || tile.collideRight || tile.collideDown) return 'solid';
      isOneWay ||= tile.collideUp;
    }
    return isOneWay ? 'oneWay' : 'empty';
  }

  /** Returns whether a rectangle in pixels overlaps any tile that collides. */
  hasTileIn({ left, top, width, height }: Rect): boolean {
    const [x, y] = [left - this.left, top - this.top];
    for (let row = Math.floor(y / this.tileHeight); row * this.tileHeight < y + height; row++)
      for (let column = Math.floor(x / this.tileWidth); column * this.tileWidth < x + width; column++)
        if (this.at(column, row) !== 'empty') return true;
    return false;
  }

  /** Makes the grid cover all the layers, which must line up with one another. */
  private coverLayers(): void {
    const { layouts } = this;
    const { x: firstX, y: firstY, tileWidth, tileHeight } = layouts[0];
    const name = this.layers[0].layer?.name ?? 'the first layer';
    const starts = layouts.map(({ x, y, tileWidth: width, tileHeight: height }, i) => {
      const place = `${PLACE} › ${this.layers[i].layer?.name ?? i}`;
      const [column, row] = [(x - firstX) / tileWidth, (y - firstY) / tileHeight];
      if (!(width > 0 && height > 0)) refuse('level', place, 'its scale must be above 0.');
      if (width !== tileWidth || height !== tileHeight) {
        const sizes = `${width}×${height} pixels, and those of "${name}" are ${tileWidth}×${tileHeight}`;
        refuse('level', place, `its tiles are ${sizes}. Give layers of one grid.`);
      }
      if ([column, row].some((tiles) => Math.abs(tiles - Math.round(tiles)) > 1e-9))
        refuse('level', place, `it is offset from "${name}" by part of a tile. Give layers of one grid.`);
      return { column: Math.round(column), row: Math.round(row) };
    });
    const firstColumn = Math.min(...starts.map(({ column }) => column));
    const firstRow = Math.min(...starts.map(({ row }) => row));
    const offsets = starts.map(({ column, row }) => ({ column: column - firstColumn, row: row - firstRow }));
    const columns = Math.max(...offsets.map(({ column }, i) => column + layouts[i].columns));
    const rows = Math.max(...offsets.map(({ row }, i) => row + layouts[i].rows));
    if (Math.max(columns, rows) > MAX_LEVEL_SIDE)
      refuse('level', PLACE, `they span ${columns}×${rows} tiles, and the limit is ${MAX_LEVEL_SIDE} a side.`);
    const [left, top] = [firstX + firstColumn * tileWidth, firstY + firstRow * tileHeight];
    Object.assign(this, { left, top, tileWidth, tileHeight, columns, rows, offsets });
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
