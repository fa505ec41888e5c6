// Reads and writes the files of other tools: Tiled, LDtk, Aseprite, TexturePacker and the Moving AI benchmarks.

export type { LevelOptions } from './conventions.js';
export { findMap } from './detect.js';
export type { FileContent, ReadFile } from './files.js';
export { type MapLevel, readLevel } from './read-level.js';
export type { AsepriteOptions, SheetOptions } from './sheets/options.js';
export { readAseprite, readSheet } from './sheets/read-sheet.js';
export type { Animations, SheetFrame } from './sheets/results.js';
export { type TiledMapOptions, tilesetImage, toTiledMap } from './tiled/writer.js';
