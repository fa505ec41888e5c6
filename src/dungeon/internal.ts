export { gridScatter } from './scatter.js';
