// What the playground and its server need in order to show a user's art. None of it is published.

export type { Area } from '../draft.js';
export { baseName } from '../files.js';
export { type LevelSource, onLevelRead } from '../level-listener.js';
export { isSheetData } from '../sheets/schema.js';
export { readKindSheet, type SheetArt, sheetOptionsOf } from './kind-sheet.js';
export { readLevelArt } from './level-art.js';
export { checkPicture, checkPictureLength, hasPictureName } from './pictures.js';
export { boundsOfTile } from './placed-tiles.js';
export type { ArtLayer, ArtPicture, ArtTile, LevelArt, PictureLayer, PlacedTile, TileLayer } from './types.js';
