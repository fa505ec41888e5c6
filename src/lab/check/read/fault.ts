import type { Finding } from '../finding.js';
import type { EdgeInfo, PartInfo } from '../parts.js';
import type { Sightings } from '../run/coverage.js';
import type { Subject } from '../subject.js';

/** A finding in a description, with the ways, goals and nodes that it puts out of use. */
export interface Fault extends Finding {
  readonly closes?: readonly (EdgeInfo | PartInfo)[];
}

/** Hooks can do what no description shows, so a rule drops what the runs have proved wrong. */
export type ReadingRule = (subject: Subject, seen: Sightings) => Fault[];
