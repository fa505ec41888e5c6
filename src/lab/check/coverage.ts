// Records which parts and edges of each brain were used in `check`'s runs.
import type { GameTraceEntry } from '../../game/internal.js';
import { type EdgeInfo, isTracedAs, type KindInfo, type PartInfo, withAncestors } from '../parts.js';
import { combatEventsOf } from './combat-events.js';
import { indexBy, memoized } from './lookup.js';

/** What was used, over all the runs. */
export class Coverage {
  /** The kinds that were spawned. */
  readonly kinds = new Set<string>();
  readonly entered = new Set<PartInfo>();
  /** The parts that ended while their creature still lived. */
  readonly exitedAlive = new Set<PartInfo>();
  /** The kinds whose brains were done while they still lived. */
  readonly finishedAlive = new Set<string>();
  /** The events of defences, poise and grabs that any brain was sent. */
  readonly combatEvents = new Set<string>();
  /** Each edge that was taken, with the names of the states that it led to. */
  readonly taken = new Map<EdgeInfo, Set<string>>();
}

/** The parts and edges that an entry of a trace is about. */
export interface TraceMatch {
  readonly parts: readonly PartInfo[];
  readonly edges: readonly EdgeInfo[];
}

/**
 * Adds one run's trace to the coverage. A name is unique only within its machine, and a path within its tree, so parts
 * are told apart by which parts around them are active. If several still fit, all are counted as used.
 */
export class CoverageTracker {
  /** For each actor, how many parts of each name are active. */
  private readonly activeByActor = new Map<number, Map<string, number>>();
  private readonly kindsByName = new Map<string, KindInfo>();

  constructor(
    private readonly kindInfos: readonly KindInfo[],
    private readonly coverage: Coverage,
  ) {}

  follow(entry: GameTraceEntry, isAlive: boolean): TraceMatch {
    const { coverage } = this;
    const active = this.activeByActor.get(entry.actor) ?? new Map<string, number>();
    this.activeByActor.set(entry.actor, active);
    const isActive = ({ name }: PartInfo): boolean => name === null || (active.get(name) ?? 0) > 0;
    const partsNamed = (name: string | null): PartInfo[] =>
      this.candidatesFor(entry, name).filter(
        // A goal's own routes are traced like those of a whole machine, with a `from` of null.
        (part) =>
          (part.name === name || (name === null && part.goal && isActive(part))) &&
          (entry.event === 'transition' && entry.cause.trigger === 'redirect'
            ? true
            : withAncestors(part).slice(1).every(isActive)),
      );

    switch (entry.event) {
      case 'hit':
        for (const event of combatEventsOf(entry)) coverage.combatEvents.add(event);
        break;
      case 'spawn':
        coverage.kinds.add(entry.kind);
        break;
      case 'enter':
      case 'start': {
        const parts = partsNamed(entry.name).filter((part) => isTracedAs(part, entry));
        active.set(entry.name, (active.get(entry.name) ?? 0) + 1);
        for (const part of parts) coverage.entered.add(part);
        return { parts, edges: [] };
      }
      case 'exit':
      case 'stop': {
        const parts = partsNamed(entry.name).filter((part) => isTracedAs(part, entry));
        active.set(entry.name, Math.max((active.get(entry.name) ?? 0) - 1, 0));
        if (isAlive) for (const part of parts) coverage.exitedAlive.add(part);
        return { parts, edges: [] };
      }
      case 'transition': {
        const edges = partsNamed(entry.from).flatMap((part) =>
          part.edges.filter((edge) => matchesTransition(edge, entry)),
        );
        for (const edge of edges)
          coverage.taken.set(edge, (coverage.taken.get(edge) ?? new Set<string>()).add(entry.name));
        return { parts: [], edges };
      }
    }
    return { parts: [], edges: [] };
  }

  private candidatesFor(entry: GameTraceEntry, name: string | null): readonly PartInfo[] {
    const { kindInfos, kindsByName } = this;
    // A user's game adds its kinds to the list as they appear.
    for (const added of kindInfos.slice(kindsByName.size)) kindsByName.set(added.name, added);
    const kindInfo = kindsByName.get(entry.kind);
    return (kindInfo && partsByTracedName(kindInfo).get(('path' in entry && entry.path) || name)) ?? [];
  }
}

/** Nodes are listed by their paths, and other parts by their names. A goal is listed under null too, for its routes. */
const partsByTracedName = memoized(({ parts }: KindInfo) =>
  indexBy(parts, ({ name, path, goal }) => (goal ? [name, null] : [path || name])),
);

function matchesTransition(
  { route, branch }: EdgeInfo,
  { name, cause }: GameTraceEntry & { event: 'transition' },
): boolean {
  const guards = [route.if, branch.if].filter((label) => label !== null);
  return (
    route.trigger === cause.trigger &&
    route.event === (cause.event ?? null) &&
    branch.targets.some(({ to }) => to === name) &&
    guards.length === cause.guards.length &&
    guards.every((label, i) => label === cause.guards[i])
  );
}
