import type { Finding } from '../finding.js';
import { destinations, type EdgeInfo, type PartInfo } from '../parts.js';
import type { Sightings } from '../run/coverage.js';
import type { Subject } from '../subject.js';
import { mismatchedClips, missingClipEvents } from './clips.js';
import type { ReadingRule } from './fault.js';
import { blockedGoals } from './goals.js';
import { deadEnds, reachable, unreachableStates } from './reach.js';
import { lateCues, neverDone, zeroWeights } from './routes.js';
import { shadowedBranches } from './shadows.js';
import { untelegraphed } from './telegraphs.js';
import { unchosenNodes, unreachableNodes } from './trees.js';
import { unheededEnds } from './unheeded.js';

const READING_RULES: readonly ReadingRule[] = [
  unreachableStates,
  unreachableNodes,
  unchosenNodes,
  shadowedBranches,
  zeroWeights,
  neverDone,
  lateCues,
  blockedGoals,
  mismatchedClips,
  missingClipEvents,
];

/** What a description shows. */
export interface Reading {
  readonly findings: readonly Finding[];
  /** The parts and ways that no finding has put out of use. Later rules keep to these, so that a fault is told once. */
  readonly live: readonly PartInfo[];
  readonly open: readonly EdgeInfo[];
}

export function read(subject: Subject, everyone: readonly Subject[], seen: Sightings): Reading {
  const faults = READING_RULES.flatMap((rule) => rule(subject, seen));
  const closed = new Set(faults.flatMap(({ closes }) => closes ?? []));
  const reached = reachable(subject.root, (way) => (closed.has(way) ? [] : destinations(way)), closed);
  const live = subject.parts.filter((part) => reached.has(part));
  faults.push(
    ...deadEnds(subject, live, seen),
    ...unheededEnds(subject, live, seen),
    ...untelegraphed(subject, live, everyone),
  );
  return {
    findings: faults.map(({ closes: _, ...finding }) => finding),
    live,
    open: live.flatMap(({ edges }) => edges).filter((way) => !closed.has(way)),
  };
}
