export type { Ruling, Scope } from './behaviour.js';
export { programOf } from './definition.js';
export { allWithin, type Countdown, idWithin, type Part, partsOf, type Score } from './parts.js';
export type { Program } from './program.js';
export { RunningBrain } from './running-brain.js';
export { bequeath, inherit, type Legacy } from './succession.js';
export type { Deed, StopReason } from './trace.js';
export { heightOf, shareOf } from './tree/curves.js';
