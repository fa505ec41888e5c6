// Applies all the static rules, which find faults by reading a brain's description.
import { destinations, type EdgeInfo, type KindInfo, type PartInfo } from '../../parts.js';
import type { Coverage } from '../coverage.js';
import type { Finding, StaticRule } from '../finding.js';
import { blockedGoals, shadowedBranches, unchosenNodes, unreachableNodes, zeroWeights } from './choices.js';
import { mismatchedClips, missingClipEvents, sheetWarnings } from './clips.js';
import { lateCues, neverDone, unhandledEnds } from './endings.js';
import { deadEnds, endlessOptions, reachable, unreachableStates } from './reachability.js';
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
  sheetWarnings,
];

/** What the static rules found in one brain. */
export interface StaticAnalysis {
  readonly findings: readonly Finding[];
  /** The parts that no finding has disabled. Later rules look only at these, so that each fault is reported once. */
  readonly live: readonly PartInfo[];
  /** The edges of those parts that no finding has disabled. */
  readonly open: readonly EdgeInfo[];
}

export function analyseBrain(kindInfo: KindInfo, allKinds: readonly KindInfo[], coverage: Coverage): StaticAnalysis {
  const faults = STATIC_RULES.flatMap((rule) => rule(kindInfo, coverage));
  const disabled = new Set(faults.flatMap(({ disables }) => disables ?? []));
  const reached = reachable(kindInfo.root, (edge) => (disabled.has(edge) ? [] : destinations(edge)), disabled);
  const live = kindInfo.parts.filter((part) => reached.has(part));
  faults.push(
    ...deadEnds(kindInfo, live, coverage),
    ...endlessOptions(live, coverage),
    ...unhandledEnds(kindInfo, live, coverage),
    ...untelegraphed(kindInfo, live, allKinds),
  );
  return {
    findings: faults.map(({ disables: _, ...finding }) => finding),
    live,
    open: live.flatMap(({ edges }) => edges).filter((edge) => !disabled.has(edge)),
  };
}
