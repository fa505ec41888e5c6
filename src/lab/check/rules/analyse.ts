import { destinations, type EdgeInfo, type KindInfo, type PartInfo } from '../../parts.js';
import type { Coverage } from '../coverage.js';
import type { Finding, StaticRule } from '../finding.js';
import { blockedGoals, shadowedBranches, unchosenNodes, unreachableNodes, zeroWeights } from './choices.js';
import { mismatchedClips, missingClipEvents } from './clips.js';
import { lateCues, neverDone, unhandledEnds } from './endings.js';
import { deadEnds, reachable, unreachableStates } from './reachability.js';
import { untelegraphed } from './telegraphs.js';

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
