export * from './art/index.js';
export { NAME_RULES } from './conventions.js';
export { detectFormat } from './detect.js';
export { decodeText } from './files.js';
export { checkFileSize } from './limits.js';
export { parseAddress, readLevels } from './read-level.js';
export { readAnimations } from './sheets/clips.js';
export { isSheetData } from './sheets/schema.js';
