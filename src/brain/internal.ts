export { programOf } from './definition.js';
export type { Nothing } from './kit.js';
export type { Program } from './program.js';
export { RunningBrain } from './running-brain.js';
export type { StopReason } from './trace.js';
