// Reads and writes the files of other tools: Tiled, LDtk, Aseprite and the Moving AI benchmarks.

export { type Animations, type AsepriteOptions, readAseprite } from './aseprite.js';
export type { LevelOptions } from './conventions.js';
export { findMap } from './detect.js';
export type { FileContent, ReadFile } from './files.js';
export { type MapLevel, readLevel } from './read-level.js';
export { type TiledMapOptions, tilesetImage, toTiledMap } from './tiled/writer.js';
