// What other folders may use of a brain's insides. None of this is published.

export {
  type BrainMigration,
  beginMigration,
  describeMigration,
  finishMigration,
  migrateBrain,
  planMigration,
} from './hot-reload.js';
export { type BrainPart, type Countdown, flattenParts, idWithin, partsOf, type Score } from './parts.js';
export { type Program, programOf } from './program.js';
export { renameInBrainState } from './renames.js';
export { type BrainHost, RunningBrain } from './running-brain.js';
export type { InactiveReason, Scope } from './runtime.js';
export type { Deed, StopReason } from './trace.js';
export { curveInput, curveOutput } from './tree/curves.js';
