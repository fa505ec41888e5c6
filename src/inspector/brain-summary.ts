import type { Description, GoalDescription, NodeDescription, StateDescription } from '../brain/index.js';
import { type BrainPart, flattenParts, type Program, partsOf, type Scope } from '../brain/internal.js';
import { activeParts, type PartInfo, toPartInfo, withAncestors, withDescendants } from '../lab/internal.js';

/** What a state means to the player: harm, a warning of harm, or neither. */
export type ThreatLevel = 'attack' | 'telegraph' | 'plain';

/** Lookup tables for one brain definition. `summaryOf` builds them once for each program. */
class BrainSummary {
  readonly description: Description;
  readonly parts: readonly BrainPart[];
  /** The goals by name. A name that two goals share maps to undefined. */
  readonly goals = new Map<string, GoalDescription | undefined>();
  /** The tree nodes by path. A path that two trees share maps to undefined, unless both have the same node there. */
  readonly nodes = new Map<string, NodeDescription | undefined>();
  private readonly ids: ReadonlyMap<Scope, string>;
  private readonly root: PartInfo;

  constructor(program: Program) {
    this.description = program.describe();
    this.parts = flattenParts(partsOf(program.behaviour));
    this.ids = new Map(this.parts.map(({ scope, id }) => [scope, id]));
    this.root = toPartInfo(this.description.root, '');
    for (const { goal, node, path } of withDescendants(this.root)) {
      if (goal) this.goals.set(goal.name, this.goals.has(goal.name) ? undefined : goal);
      if (!path) continue;
      const isShared = this.nodes.has(path) && JSON.stringify(this.nodes.get(path)) !== JSON.stringify(node);
      this.nodes.set(path, isShared ? undefined : node);
    }
  }

  idOf(scope: Scope): string {
    return this.ids.get(scope) as string;
  }

  /** A short label for the active states, with the most recently entered first. */
  captionOf(states: readonly string[]): { label: string; threat: ThreatLevel } {
    const active = activeParts(this.root, states).sort((a, b) => b.position - a.position);
    const named = active.map(({ part }) => part).filter(belongsInCaption);
    const threats = named.map(inheritedThreatOf);
    return {
      label: named.map((part) => this.labelOf(part)).join(' + ') || (states[0] ?? ''),
      threat: (['attack', 'telegraph'] as const).find((threat) => threats.includes(threat)) ?? 'plain',
    };
  }

  /** A leaf whose name is not unique is labelled with its parent's name too. */
  private labelOf({ name, node, parent }: PartInfo): string | null {
    const isAmbiguous = node && this.parts.filter((other) => other.name === name).length > 1;
    return isAmbiguous && parent?.name ? `${name} (${parent.name})` : name;
  }
}

/**
 * A caption names goals, tree leaves, innermost states, and states that attack or telegraph. It leaves out a parallel
 * state's regions, which are always active.
 */
function belongsInCaption({ name, goal, node, body, children, parent }: PartInfo): boolean {
  if (name === null) return false;
  if (node) return node.children.length === 0;
  return goal !== undefined || threatOf(body) !== 'plain' || (children.length === 0 && !parent?.body.parallel);
}

/** A tree leaf also takes the threat level of the nodes that contain it. */
function inheritedThreatOf(part: PartInfo): ThreatLevel {
  const candidates = part.node ? withAncestors(part).filter(({ node }) => node) : [part];
  return candidates.map(({ body }) => threatOf(body)).find((threat) => threat !== 'plain') ?? 'plain';
}

export function threatOf({ attack, telegraph }: StateDescription): ThreatLevel {
  return attack !== null ? 'attack' : telegraph !== null ? 'telegraph' : 'plain';
}

const summaries = new WeakMap<Program, BrainSummary>();

export function summaryOf(program: Program): BrainSummary {
  const summary = summaries.get(program) ?? new BrainSummary(program);
  summaries.set(program, summary);
  return summary;
}
