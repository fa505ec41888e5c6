import type { EdgeInfo, KindInfo, PartInfo } from '../parts.js';
import { groupBy, listed, PATH_SEPARATOR } from '../text.js';
import type { Coverage } from './coverage.js';

export const RULES = [
  'unreachable-state',
  'unreachable-node',
  'dead-end',
  'never-done',
  'unheeded-end',
  'shadowed-branch',
  'zero-weight',
  'late-cue',
  'blocked-goal',
  'outscored-option',
  'missing-clip',
  'unused-clip',
  'missing-clip-event',
  'no-telegraph',
  'never-entered',
  'never-taken',
  'flicker',
  'outside-state',
  'hook-threw',
] as const;

/** The id of one of `check`'s rules. */
export type CheckRule = (typeof RULES)[number];

/** Something to say of one place. */
export interface Remark {
  /** A kind and the way down to its state, goal or node, as in `huntress › throwSilk`; or else the scene. */
  readonly where: string;
  readonly message: string;
}

/** One fault. Its message ends with the mend. */
export interface Finding extends Remark {
  readonly rule: CheckRule;
  /** An error cannot be what was meant. A warning can. */
  readonly severity: 'error' | 'warning';
  /** For what happened at one moment of a run: which run, and when. */
  readonly seed?: number;
  readonly bot?: string;
  readonly tick?: number;
  /** What a hook threw. */
  readonly error?: unknown;
}

/** Kinds that share a brain share its faults, which are told once. */
export function mergeAcrossKinds<T extends Remark>(notes: readonly T[]): T[] {
  const withoutKind = ({ where, message }: T): string =>
    JSON.stringify([where.split(PATH_SEPARATOR).slice(1), message]);
  return groupBy(notes, withoutKind).map((group) => {
    const [first] = group;
    const [, ...others] = new Set(group.map(({ where }) => where.split(PATH_SEPARATOR)[0]));
    return others.length > 0 ? { ...first, message: `${first.message} The same goes for ${listed(others)}.` } : first;
  });
}

/** A finding about one moment of a run. */
export type RunFinding = Finding & { readonly tick: number };

/** A finding in a description, with the ways, goals and nodes that it puts out of use. */
export interface StaticFinding extends Finding {
  readonly disables?: readonly (EdgeInfo | PartInfo)[];
}

/** Hooks can do what no description shows, so a rule drops what the runs have proved wrong. */
export type StaticRule = (kindInfo: KindInfo, coverage: Coverage) => StaticFinding[];
