// Levels: grids of tiles, and the rays, moving boxes and animation clips that the rest of foekit builds on.

export { type Clip, type ClipBox, type ClipConfig, type ClipSource, clip, frameAt } from './clip.js';
export { type Box, findTiles, type Level, type PatrolRoute, type Point, type Spawn, setTile, Tile } from './level.js';
export { Blocked, moveBox } from './mover.js';
export type { Note } from './notes.js';
export type { MovingPlatform } from './platforms.js';
export { tileAt } from './queries.js';
export { castRay } from './ray.js';
export { type Surface, withSurfaces } from './surfaces.js';
export { parseLevel, withTerrain } from './text.js';
