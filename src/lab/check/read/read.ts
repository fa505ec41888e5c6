import type { Finding } from '../finding.js';
import { destinations, type EdgeInfo, type PartInfo } from '../parts.js';
import type { Coverage } from '../run/coverage.js';
import type { KindInfo } from '../subject.js';
import { mismatchedClips, missingClipEvents } from './clips.js';
import type { StaticRule } from './fault.js';
import { blockedGoals } from './goals.js';
import { deadEnds, reachable, unreachableStates } from './reach.js';
import { lateCues, neverDone, zeroWeights } from './routes.js';
import { shadowedBranches } from './shadows.js';
import { untelegraphed } from './telegraphs.js';
import { unchosenNodes, unreachableNodes } from './trees.js';
import { unhandledEnds } from './unheeded.js';

const STATIC_RULES: readonly StaticRule[] = [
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
export interface StaticAnalysis {
  readonly findings: readonly Finding[];
  /** The parts and ways that no finding has put out of use. Later rules keep to these, so that a fault is told once. */
  readonly live: readonly PartInfo[];
  readonly open: readonly EdgeInfo[];
}

export function analyseBrain(kindInfo: KindInfo, allKinds: readonly KindInfo[], coverage: Coverage): StaticAnalysis {
  const faults = STATIC_RULES.flatMap((rule) => rule(kindInfo, coverage));
  const disabled = new Set(faults.flatMap(({ disables }) => disables ?? []));
  const reached = reachable(kindInfo.root, (edge) => (disabled.has(edge) ? [] : destinations(edge)), disabled);
  const live = kindInfo.parts.filter((part) => reached.has(part));
  faults.push(
    ...deadEnds(kindInfo, live, coverage),
    ...unhandledEnds(kindInfo, live, coverage),
    ...untelegraphed(kindInfo, live, allKinds),
  );
  return {
    findings: faults.map(({ disables: _, ...finding }) => finding),
    live,
    open: live.flatMap(({ edges }) => edges).filter((edge) => !disabled.has(edge)),
  };
}
