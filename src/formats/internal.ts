export { parseAddress } from './address.js';
export { sheetIn } from './aseprite/sheet.js';
export { checkFileSize } from './limits.js';
export { readLevels } from './read-levels.js';
export { recognise } from './recognise.js';
export { decodeText } from './text.js';
