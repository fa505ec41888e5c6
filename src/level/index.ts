export { type Clip, type ClipConfig, clip, frameAt } from './clip.js';
export { type Level, type Spawn, Tile, tileAt } from './level.js';
export { Blocked, type Box, groundUnder, moveBox } from './mover.js';
export { parseLevel } from './text.js';
