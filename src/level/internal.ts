export { floorBelow, isGround, tileNames, wallBeside } from './level.js';
export { isInWall } from './mover.js';
export { LONGEST_SIDE, rowsOf } from './text.js';
