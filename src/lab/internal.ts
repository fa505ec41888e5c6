export { activeIn, around, type Part, partOf, within } from './check/parts.js';
export { causeText as branchText, secondsText } from './check/wording.js';
export { factorText, hasConditionalOdds, kindText, onlyAsks, rulesText, termsOfNode } from './nodes.js';
export * from './playtest/internal.js';
export * from './report/internal.js';
