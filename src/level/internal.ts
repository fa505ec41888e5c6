export { MOST_FRAMES } from './clip.js';
export { hasHeadroom, isFoothold } from './footing.js';
export { codeAt, FIRST_TERRAIN, floorBelow, isGround, placeOf, tileNames, wallBeside } from './level.js';
export { applyGravity, DROP_NUDGE, moveInSideView, type SideViewBody, TOP_SPEED } from './motion.js';
export { firmestIn, groundUnder, isInWall } from './mover.js';
export { folded, Notes } from './notes.js';
export * from './obstacle.js';
export { LONGEST_SIDE, rowsOf } from './text.js';
