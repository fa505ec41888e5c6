// What other folders may use of a brain's insides. None of this is published.

export { programOf } from './definition.js';
export { type BrainMigration, beginMigration, finishMigration } from './hot-reload.js';
export { type BrainPart, type Countdown, flattenParts, idWithin, partsOf, type Score } from './parts.js';
export type { Program } from './program.js';
export { renameInBrainState } from './renames.js';
export { type BrainHost, RunningBrain } from './running-brain.js';
export type { InactiveReason, Scope } from './runtime.js';
export type { Deed, StopReason } from './trace.js';
export { curveInput, curveOutput } from './tree/curves.js';
