export { type Clip, type ClipBox, type ClipConfig, clip, frameAt } from './clip.js';
export { type Level, type Spawn, setTile, Tile, terrainAt, tileAt } from './level.js';
export { Blocked, type Box, groundUnder, moveBox } from './mover.js';
export type { Note } from './notes.js';
export { castRay, type Point } from './ray.js';
export { withTerrain } from './terrain.js';
export { parseLevel } from './text.js';
