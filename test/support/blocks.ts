// Levels whose walls are rectangles off the grid, for the tests of the mover, the senses and paths.
import fc from 'fast-check';
import { BlockGrid, WallCutter } from '../../src/level/internal.js';

export const wall = (left, top, width, height, isOneWay = false) => ({
  left,
  top,
  right: left + width,
  bottom: top + height,
  isOneWay,
});

/** Makes a level of rectangles, as a host does. */
export function levelOfWalls(width, height, walls) {
  const [cutter, blocks, tiles] = [new WallCutter(width, height), new BlockGrid(width), new Uint8Array(width * height)];
  for (const each of walls) cutter.add(each);
  for (const [index, cut] of cutter.takeChanges()) {
    tiles[index] = cut.tile;
    blocks.set(index, cut.blocks);
  }
  return { name: 'level', width, height, tiles, spawns: [], blocks };
}

/** Numbers from `min` to `max`, in steps of one part of a tile. */
export const inParts = (parts, min, max) =>
  fc.integer({ min: Math.ceil(min * parts), max: Math.floor(max * parts) }).map((n) => n / parts);

/** Lists of walls inside a square level. Many of the walls are thin. */
export function wallsIn(side, parts, maxLength = 8) {
  const size = fc.oneof(inParts(parts, 0.01, 0.3), inParts(parts, 0.3, side / 2));
  const at = inParts(parts, 0, side - 0.3);
  const one = fc
    .tuple(at, at, size, size, fc.nat(3))
    .map(([x, y, width, height, sort]) =>
      wall(x, y, Math.min(width, side - x), Math.min(height, side - y), sort === 0),
    );
  return fc.array(one, { minLength: 1, maxLength, size: 'max' });
}
