import { encode } from 'fast-png';
import { type Level, Tile } from '../level/index.js';
import { tileNames } from '../level/internal.js';

export const TILE_PIXELS = 16;

const COLOURS: Readonly<Record<number, number>> = {
  [Tile.empty]: 0xc9c3b2,
  [Tile.solid]: 0x2b3050,
  [Tile.oneWay]: 0x8a6a52,
};
const TERRAIN_COLOURS = [0x4a86c5, 0x6faa6a, 0xe8eef7, 0xd39a54, 0x9a7bd0, 0xc9687a];
const EDGE_SHADE = 0.88;

/** The PNG file that `toTiledMap` draws a level with: one row, with a plain tile for each kind that the level can have. */
export function tilesetImage(level: Level): Uint8Array {
  const width = tileNames(level).length * TILE_PIXELS;
  const data = new Uint8Array(width * TILE_PIXELS * 3);
  for (let y = 0; y < TILE_PIXELS; y++) {
    for (let x = 0; x < width; x++) {
      const tile = Math.floor(x / TILE_PIXELS);
      const colour = COLOURS[tile] ?? TERRAIN_COLOURS[(tile - Tile.oneWay - 1) % TERRAIN_COLOURS.length];
      const shade = y === 0 || x % TILE_PIXELS === 0 ? EDGE_SHADE : 1;
      const channels = [16, 8, 0].map((shift) => ((colour >> shift) & 0xff) * shade);
      data.set(channels, (y * width + x) * 3);
    }
  }
  return encode({ width, height: TILE_PIXELS, channels: 3, data });
}
