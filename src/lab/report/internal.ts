export { rerunCommand, shellWord } from './commands.js';
export { damageByAttack, distinctFailures, progressOf } from './digest.js';
export { assignments, counted, percent, percentRange } from './words.js';
