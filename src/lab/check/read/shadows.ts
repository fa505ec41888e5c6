import { show } from '../../../core/index.js';
import { type EdgeInfo, withAncestors } from '../parts.js';
import { edgeText } from '../wording.js';
import { isImpliedBy, isRepeatedIn } from './conditions.js';
import { isSureToEnd } from './endings.js';
import type { StaticFinding, StaticRule } from './fault.js';

/** Branches and routes that an earlier one always beats. */
export const shadowedBranches: StaticRule = ({ parts }, coverage) =>
  parts.flatMap(({ edges }) =>
    edges.flatMap((edge): StaticFinding[] => {
      const winner = triedBefore(edge).find((earlier) => shadows(earlier, edge));
      // Two guards can share a label, and one guard can answer at random.
      if (!winner || (coverage.taken.has(edge) && decidingGuards(winner, edge).some((label) => label !== null))) return [];
      const owner = winner.from.name === null ? 'the machine' : show(winner.from.name);
      const rival = edgeText(winner) + (winner.from === edge.from ? '' : ` of ${owner}`);
      return [
        {
          rule: 'shadowed-branch',
          severity: isRepeatedIn(decidingGuards(winner, edge), decidingGuards(edge, winner)) ? 'error' : 'warning',
          where: edge.from.where,
          message: `${edgeText(edge)} is never taken, because ${rival} always comes first. Give that one a narrower guard, reorder them, or remove this one.`,
          disables: [edge],
        },
      ];
    }),
  );

function triedBefore(edge: EdgeInfo): EdgeInfo[] {
  const { from, route } = edge;
  const earlier = from.edges.slice(0, from.edges.indexOf(edge));
  // Timers go by their times, not by their order.
  if (route.trigger === 'timer') return from.edges.filter((other) => other !== edge);
  if (route.trigger !== 'guard' && route.trigger !== 'event') return earlier;
  // A route into one region lets the others go ahead of the states around them all, so those need not come first.
  const parents = withAncestors(from).slice(1);
  const regions = parents.findIndex(({ body }) => body.parallel);
  const outer = (regions < 0 ? parents : parents.slice(0, regions)).reverse();
  return [...outer.flatMap(({ edges }) => edges), ...earlier];
}

/** The guards that decide between two ways. Those of one route share its own. */
function decidingGuards({ route, branch }: EdgeInfo, other: EdgeInfo): (string | null)[] {
  return route === other.route ? [branch.if] : [route.if, branch.if];
}

function shadows(first: EdgeInfo, second: EdgeInfo): boolean {
  const [a, b] = [first.route, second.route];
  if (a.trigger !== b.trigger || a.event !== b.event) return false;
  if (!isImpliedBy(decidingGuards(first, second), decidingGuards(second, first))) return false;
  const isListedFirst = first.from.edges.indexOf(first) < first.from.edges.indexOf(second);
  if (a === b) return isListedFirst;
  if (a.trigger === 'redirect') return true;
  // A forced guard is asked before all others.
  if ((b.force && !a.force) || !isSureToEnd(first.from, a, second.from)) return false;
  if (a.trigger !== 'timer') return a.seconds === null;
  const [latest, earliest] = [a.seconds?.max ?? Infinity, b.seconds?.min ?? -1];
  return latest < earliest || (latest === earliest && isListedFirst);
}
