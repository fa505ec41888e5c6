// Records which parts and edges of each brain were used in `check`'s runs.
import type { GameTraceEntry } from '../../game/internal.js';
import { type EdgeInfo, isTracedAs, type KindInfo, type PartInfo, withAncestors } from '../parts.js';

/** What was used, over all the runs. */
export class Coverage {
  /** The kinds that were spawned. */
  readonly kinds = new Set<string>();
  readonly entered = new Set<PartInfo>();
  /** The parts that ended while their creature still lived. */
  readonly exitedAlive = new Set<PartInfo>();
  /** The kinds whose brains were done while they still lived. */
  readonly finishedAlive = new Set<string>();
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
  private readonly activeByActor = new Map<number, string[]>();

  constructor(
    private readonly kindInfos: readonly KindInfo[],
    private readonly coverage: Coverage,
  ) {}

  follow(entry: GameTraceEntry, isAlive: boolean): TraceMatch {
    const { coverage } = this;
    const active = this.activeByActor.get(entry.actor) ?? [];
    this.activeByActor.set(entry.actor, active);
    const isActive = ({ name }: PartInfo): boolean => name === null || active.includes(name);
    const partsNamed = (name: string | null): PartInfo[] =>
      (this.kindInfos.find((kindInfo) => kindInfo.name === entry.kind)?.parts ?? []).filter(
        // A goal's own routes are traced like those of a whole machine, with a `from` of null.
        (part) =>
          (part.name === name || (name === null && part.goal && isActive(part))) &&
          (entry.event === 'transition' && entry.cause.trigger === 'redirect'
            ? true
            : withAncestors(part).slice(1).every(isActive)),
      );

    switch (entry.event) {
      case 'spawn':
        coverage.kinds.add(entry.kind);
        break;
      case 'enter':
      case 'start': {
        const parts = partsNamed(entry.name).filter((part) => isTracedAs(part, entry));
        active.push(entry.name);
        for (const part of parts) coverage.entered.add(part);
        return { parts, edges: [] };
      }
      case 'exit':
      case 'stop': {
        const parts = partsNamed(entry.name).filter((part) => isTracedAs(part, entry));
        active.splice(active.lastIndexOf(entry.name), 1);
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
}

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
