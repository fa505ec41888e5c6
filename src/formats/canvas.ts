import { type Level, Tile } from '../level/index.js';
import { FIRST_TERRAIN, normalizeName } from '../level/internal.js';
import type { Area, Size } from './draft.js';

const MOST_TILE_KINDS = 256;
const FIRST_LETTER = 'a'.charCodeAt(0);
/** Past `z`, terrains take letters from here on, where there are enough in a row. */
const FIRST_SPARE_LETTER = 0x100;

/** A level's tiles, as an editor's layers are laid over each other. Solid covers one-way, and that covers terrain. */
export class Canvas {
  readonly tiles: Uint8Array;
  private readonly terrainNames: string[] = [];

  constructor(
    private readonly bounds: Area,
    private readonly tileSize: Size,
  ) {
    this.tiles = new Uint8Array(bounds.width * bounds.height);
  }

  get terrains(): NonNullable<Level['terrains']> {
    return this.terrainNames.map((name, i) => ({
      letter: String.fromCharCode(i + (i < 26 ? FIRST_LETTER : FIRST_SPARE_LETTER)),
      name,
    }));
  }

  /** A terrain's tile, or the empty one when all numbers are taken. */
  tileFor(terrain: string): Tile {
    const known = this.terrainNames.findIndex((name) => normalizeName(name) === normalizeName(terrain));
    if (known >= 0) return FIRST_TERRAIN + known;
    if (FIRST_TERRAIN + this.terrainNames.length === MOST_TILE_KINDS) return Tile.empty;
    return FIRST_TERRAIN + this.terrainNames.push(terrain) - 1;
  }

  /** Paints the tiles nearest to a rectangle of pixels, and at least one. Returns whether any was in the level. */
  paint(tile: Tile, x: number, y: number, { width, height }: Size): boolean {
    const { bounds, tileSize, tiles } = this;
    const left = Math.round(x / tileSize.width) - bounds.x;
    const top = Math.round(y / tileSize.height) - bounds.y;
    const right = Math.min(Math.max(Math.round((x + width) / tileSize.width) - bounds.x, left + 1), bounds.width);
    const bottom = Math.min(Math.max(Math.round((y + height) / tileSize.height) - bounds.y, top + 1), bounds.height);
    for (let row = Math.max(top, 0); row < bottom; row++) {
      for (let i = row * bounds.width + Math.max(left, 0); i < row * bounds.width + right; i++)
        if (tiles[i] !== Tile.solid && (tiles[i] !== Tile.oneWay || tile === Tile.solid)) tiles[i] = tile;
    }
    return Math.max(left, 0) < right && Math.max(top, 0) < bottom;
  }

  isOnGrid({ x, y, width, height }: Area): boolean {
    const { tileSize } = this;
    return [x / tileSize.width, width / tileSize.width, y / tileSize.height, height / tileSize.height].every(
      Number.isInteger,
    );
  }

  /** At most how many tiles the painting of so many pixels covers. */
  tilesUnder({ width, height }: Size): number {
    const { bounds, tileSize } = this;
    const across = Math.min(Math.ceil(width / tileSize.width), bounds.width);
    return across * Math.min(Math.ceil(height / tileSize.height), bounds.height);
  }
}
