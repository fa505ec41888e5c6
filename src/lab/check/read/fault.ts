import type { Finding } from '../finding.js';
import type { EdgeInfo, PartInfo } from '../parts.js';
import type { Coverage } from '../run/coverage.js';
import type { KindInfo } from '../subject.js';

/** A finding in a description, with the ways, goals and nodes that it puts out of use. */
export interface StaticFinding extends Finding {
  readonly disables?: readonly (EdgeInfo | PartInfo)[];
}

/** Hooks can do what no description shows, so a rule drops what the runs have proved wrong. */
export type StaticRule = (kindInfo: KindInfo, coverage: Coverage) => StaticFinding[];
