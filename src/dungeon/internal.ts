export { gridScatter } from './scatter.js';
export { dungeonRows } from './text.js';
