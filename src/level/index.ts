// Levels: grids of tiles, and the rays, moving boxes and animation clips that the rest of foekit builds on.

export { type Clip, type ClipBox, type ClipConfig, clip, frameAt } from './clip.js';
export { findTiles, type Level, type Point, type Spawn, setTile, Tile, tileAt } from './level.js';
export { Blocked, type Box, moveBox } from './mover.js';
export type { Note } from './notes.js';
export type { MovingPlatform } from './platforms.js';
export { castRay } from './ray.js';
export { parseLevel, withTerrain } from './text.js';
