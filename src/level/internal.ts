export { MAX_CLIP_FRAMES } from './clip.js';
export * from './level.js';
export { applyGravity, DROP_NUDGE, moveInSideView, type SideViewBody, TOP_SPEED } from './motion.js';
export { groundUnder, isInWall, mostSolidTileIn } from './mover.js';
export { NoteList, normalizeName } from './notes.js';
export * from './obstacle.js';
export { MAX_LEVEL_SIDE, rowsOf } from './text.js';
