export { indexNoises } from './noise-index.js';
export { GridIndex } from './spatial-index.js';
