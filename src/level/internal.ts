export * from './blocks.js';
export { MAX_CLIP_FRAMES } from './clip.js';
export * from './hit-shapes.js';
export * from './level.js';
export { applyGravity, DROP_NUDGE, moveInSideView, type SideViewBody, stepHeightIn, TOP_SPEED } from './motion.js';
export {
  BLOCKED_ALL_ROUND,
  groundUnder,
  isInWall,
  isPastTopOrBottom,
  mostSolidTileIn,
  nearestFreePlace,
  sweepBox,
} from './mover.js';
export { NoteList, normalizeName } from './notes.js';
export * from './obstacle.js';
export * from './passages.js';
export * from './platforms.js';
export * from './rectangles.js';
export * from './sweep.js';
export * from './terrain.js';
export {
  checkLevelSize,
  expectNotBuiltInTile,
  FIRST_SPARE_LETTER,
  isTerrainLetter,
  MAX_LEVEL_SIDE,
  MAX_TERRAINS,
  parseRows,
  rowsOf,
} from './text.js';
export * from './wall-cutter.js';
