export * from './blocks.js';
export * from './carrying.js';
export { MAX_CLIP_FRAMES } from './clip.js';
export * from './hazards.js';
export * from './hit-shapes.js';
export * from './ladders.js';
export * from './level.js';
export * from './level-blocks.js';
export {
  applyGravity,
  canClimbAt,
  DROP_NUDGE,
  moveInSideView,
  moveOnLadder,
  placeBesideLadder,
  type SideViewBody,
  TOP_SPEED,
} from './motion.js';
export {
  BLOCKED_ALL_ROUND,
  groundUnder,
  isInWall,
  isPastTopOrBottom,
  mostSolidTileIn,
  nearestFreePlace,
  sweepBox,
  walkBox,
} from './mover.js';
export { NoteList, normalizeName } from './notes.js';
export * from './object-names.js';
export * from './obstacle.js';
export * from './passages.js';
export * from './platforms.js';
export * from './queries.js';
export * from './rectangles.js';
export * from './slivers.js';
export * from './surfaces.js';
export * from './sweep.js';
export * from './terrain.js';
export {
  addTerrain,
  checkLevelSize,
  expectNotBuiltInTile,
  FIRST_SPARE_LETTER,
  isTerrainLetter,
  MAX_LEVEL_SIDE,
  MAX_TERRAINS,
  parseRows,
  rowsOf,
} from './text.js';
export * from './walking.js';
export * from './wall-cutter.js';
