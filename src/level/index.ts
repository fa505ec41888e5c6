export { type Clip, type ClipBox, type ClipConfig, clip, frameAt } from './clip.js';
export { findTiles, type Level, type Point, type Spawn, setTile, Tile, tileAt } from './level.js';
export { Blocked, type Box, moveBox } from './mover.js';
export type { Note } from './notes.js';
export { castRay } from './ray.js';
export { withTerrain } from './terrain.js';
export { parseLevel } from './text.js';
