export { type Animations, type AsepriteOptions, readAseprite } from './aseprite/clips.js';
export type { LevelOptions } from './conventions.js';
export type { ReadFile } from './files.js';
export { findMap } from './loose-files.js';
export { type MapLevel, readLevel } from './read-levels.js';
export type { FileContent } from './text.js';
export { tilesetImage } from './tile-art.js';
export { type TiledMapOptions, toTiledMap } from './tiled-writer.js';
