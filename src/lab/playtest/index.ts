export { type Batch, playBatch, type Runner } from './batch.js';
export type { FightOptions, PlaytestOptions, Progress } from './plan.js';
export { playtest } from './playtest.js';
export type { TunableRange } from './range.js';
export type * from './result.js';
export type { Tally } from './tally.js';
export { type Probe, type TuneOptions, type TuneResult, tune } from './tune.js';
