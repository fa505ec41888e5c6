export { dungeonRows } from './output.js';
export { gridScatter } from './scatter.js';
