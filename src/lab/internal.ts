export { causeText as branchText, secondsText } from './check/wording.js';
export * from './playtest/internal.js';
export * from './report/internal.js';
