// What `check` reports, and the names of its rules.
import type { EdgeInfo, KindInfo, PartInfo } from '../parts.js';
import { groupBy, listed, PATH_SEPARATOR } from '../text.js';
import type { Coverage } from './coverage.js';

/** The ids of all of `check`'s rules. */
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
  'sheet-warning',
  'no-telegraph',
  'never-entered',
  'never-taken',
  'flicker',
  'outside-state',
  'hook-threw',
] as const;

/** The id of one of `check`'s rules. */
export type CheckRule = (typeof RULES)[number];

/** A message about one place in a game. */
export interface Remark {
  /**
   * A kind and the path to its state, goal or node, as in `huntress › throwSilk`. It is the scene's name if the message
   * is about no one kind.
   */
  readonly where: string;
  /** One or more sentences, for people to read. */
  readonly message: string;
}

/** A fault that `check` found. Its message ends with how to fix it. */
export interface Finding extends Remark {
  /** The rule that found it. Give this to `ignore` to leave such findings out. */
  readonly rule: CheckRule;
  /** An error cannot be intended. A warning may be. */
  readonly severity: 'error' | 'warning';
  /** The seed of the run, if the fault happened in a run. */
  readonly seed?: number;
  /** The bot that played that run. */
  readonly bot?: string;
  /** The tick of the run at which the fault happened. */
  readonly tick?: number;
  /** For `hook-threw`, the error that was thrown. */
  readonly error?: unknown;
}

/**
 * Kinds that share a brain have the same faults. This reports each fault once, and names the other kinds in its
 * message.
 */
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

/** A finding that comes from reading a brain's description. */
export interface StaticFinding extends Finding {
  /** The edges, goals and nodes that can never be used because of this fault. */
  readonly disables?: readonly (EdgeInfo | PartInfo)[];
}

/**
 * A rule that reads a description. Hooks can do things that no description shows, so a rule drops any finding that the
 * runs have disproved.
 */
export type StaticRule = (kindInfo: KindInfo, coverage: Coverage) => StaticFinding[];
