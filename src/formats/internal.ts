export * from './art/index.js';
export { parseSheet } from './aseprite-sheet.js';
export { detectFormat } from './detect.js';
export { decodeText } from './files.js';
export { checkFileSize } from './limits.js';
export { parseAddress, readLevels } from './read-level.js';
