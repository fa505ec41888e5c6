export { GridIndex } from './spatial-index.js';
