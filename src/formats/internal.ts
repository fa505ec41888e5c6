export { parseAddress } from './address.js';
export { parseSheet } from './aseprite/sheet.js';
export { checkFileSize } from './limits.js';
export { readLevels } from './read-levels.js';
export { detectFormat } from './recognise.js';
export { decodeText } from './text.js';
