export { type Abandoned, playWatched } from './batch.js';
export { PLAYTEST_DEFAULTS, PLAYTEST_LIMITS } from './plan.js';
export { MOST_ABANDONED_IN_A_ROW } from './playtest.js';
export { valuesIn } from './range.js';
export { sumOf, tidy } from './statistics.js';
