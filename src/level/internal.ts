export { floorBelow, wallBeside } from './level.js';
export { isInWall } from './mover.js';
export { rowsOf } from './text.js';
