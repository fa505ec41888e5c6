export { floorBelow, isGround, placeOf, tileNames, wallBeside } from './level.js';
export { isInWall } from './mover.js';
export * from './obstacle.js';
export { LONGEST_SIDE, rowsOf } from './text.js';
