// Static rules about choices that can never be made: a branch, goal, node or move that always loses to another.
import type { GoalDescription, NodeDescription } from '../../../brain/index.js';
import { show } from '../../../core/index.js';
import { branchText, edgeText, rounded, UNKNOWN_LABEL } from '../../labels.js';
import {
  destinations,
  type EdgeInfo,
  isEndless,
  mayNotStart,
  type PartInfo,
  withAncestors,
  withDescendants,
} from '../../parts.js';
import { quoted } from '../../text.js';
import type { StaticFinding, StaticRule } from '../finding.js';
import { isSureToEnd, outcomesOf, scoreRange } from './outcomes.js';

/** Finds branches and routes that an earlier one always beats. */
export const shadowedBranches: StaticRule = ({ parts }, coverage) =>
  parts.flatMap(({ edges }) =>
    edges.flatMap((edge): StaticFinding[] => {
      const winner = triedBefore(edge).find((earlier) => shadows(earlier, edge));
      // A run can disprove this, because two different guards can share a label, and a guard can be random.
      if (!winner || (coverage.taken.has(edge) && decidingGuards(winner, edge).some((label) => label !== null)))
        return [];
      const owner = winner.from.name === null ? 'the machine' : show(winner.from.name);
      const rival = edgeText(winner) + (winner.from === edge.from ? '' : ` of ${owner}`);
      const isCertain = isRepeatedIn(decidingGuards(winner, edge), decidingGuards(edge, winner));
      const severity = isCertain ? 'error' : 'warning';
      const message = `${edgeText(edge)} is never taken, because ${rival} always comes first. Give that one a narrower guard, reorder them, or remove this one.`;
      return [{ rule: 'shadowed-branch', severity, where: edge.from.where, message, disables: [edge] }];
    }),
  );

function triedBefore(edge: EdgeInfo): EdgeInfo[] {
  const { from, route } = edge;
  const earlier = from.edges.slice(0, from.edges.indexOf(edge));
  // Timers fire in order of their times, whatever order they are listed in.
  if (route.trigger === 'timer') return from.edges.filter((other) => other !== edge);
  if (route.trigger !== 'guard' && route.trigger !== 'event') return earlier;
  // After a route into one region, the other regions can go ahead of the states around them all. So only the parents
  // inside the region are sure to come first.
  const parents = withAncestors(from).slice(1);
  const regions = parents.findIndex(({ body }) => body.parallel);
  const outer = (regions < 0 ? parents : parents.slice(0, regions)).reverse();
  return [...outer.flatMap(({ edges }) => edges), ...earlier];
}

/**
 * The guards that decide between an edge and another. Two branches of one route share the route's own guard, so it is
 * left out.
 */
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
  // A forced guard is checked before all others.
  if ((b.force && !a.force) || !isSureToEnd(first.from, a, second.from)) return false;
  if (a.trigger !== 'timer') return a.seconds === null;
  const [latest, earliest] = [a.seconds?.max ?? Infinity, b.seconds?.min ?? -1];
  return latest < earliest || (latest === earliest && isListedFirst);
}

type GoalPart = PartInfo & { readonly goal: GoalDescription };

/** Finds goals that can never start. */
export const blockedGoals: StaticRule = ({ parts }, coverage) =>
  parts
    .filter(({ selector }) => selector)
    .flatMap(({ children }) => {
      const goals = children as GoalPart[];
      return goals
        .filter((part) => !coverage.entered.has(part))
        .flatMap((part) => blockedGoalFinding(part, goals) ?? []);
    });

function blockedGoalFinding(part: GoalPart, goals: readonly GoalPart[]): StaticFinding | undefined {
  const { goal, where } = part;
  const fault = { rule: 'blocked-goal', where, disables: [part] } as const;
  if (goal.chance?.max === 0)
    return {
      ...fault,
      severity: 'warning',
      message: 'its chance is 0, so it never runs. Raise it, or remove the goal.',
    };

  const winner = goals.slice(0, goals.indexOf(part)).find((rival) => alwaysBeats(rival, part, goals))?.goal;
  if (!winner) return undefined;
  return {
    ...fault,
    severity: isRepeatedIn(goalGuards(winner), goalGuards(goal)) ? 'error' : 'warning',
    message: `it never runs, because ${show(winner.name)} (priority ${winner.priority}) takes ${quoted(sharedControls(winner, goal))} whenever this could start. Give that goal a narrower "if", or this one a smaller priority number.`,
  };
}

/**
 * Whether a rival goal always keeps a goal out. Even if the rival stops, it is tried first at the next rethink and
 * starts again.
 */
function alwaysBeats({ goal: rival }: GoalPart, { goal }: GoalPart, goals: readonly GoalPart[]): boolean {
  const isAlwaysTried = rival.every === null && (rival.chance === null || (rival.chance.min ?? 0) >= 1);
  const keepsOutOnlyTheRival = (third: GoalPart): boolean =>
    sharedControls(third.goal, rival).length > 0 &&
    sharedControls(third.goal, goal).length === 0 &&
    (third.goal.priority <= rival.priority || withDescendants(third).some(({ body }) => body.committed));
  return (
    isAlwaysTried &&
    sharedControls(rival, goal).length > 0 &&
    isImpliedBy(goalGuards(rival), goalGuards(goal)) &&
    !goals.some(keepsOutOnlyTheRival)
  );
}

function goalGuards(goal: GoalDescription): (string | null)[] {
  return [goal.enabled, goal.if];
}

function sharedControls(a: GoalDescription, b: GoalDescription): string[] {
  return a.holds.filter((control) => b.holds.includes(control));
}

type NodePart = PartInfo & { readonly node: NodeDescription };

/**
 * Finds the children that come after one that cannot succeed in a sequence, or after one that cannot fail in a
 * selector.
 */
export const unreachableNodes: StaticRule = ({ parts }) =>
  parts.flatMap(({ node, children }): StaticFinding[] => {
    if (node?.kind !== 'sequence' && node?.kind !== 'selector') return [];
    const needed = node.kind === 'sequence' ? 'done' : 'failed';
    const index = children.slice(0, -1).findIndex((child) => !outcomesOf(child)[needed]);
    if (index < 0) return [];
    const [blocker, ...disables] = children.slice(index) as NodePart[];
    const others =
      disables.length > 1 ? ` Nor does its turn come to ${quoted(disables.slice(1).map(({ name }) => name))}.` : '';
    const [lack, advice] =
      needed === 'done'
        ? ['succeed', adviceToSucceed(blocker.node)]
        : ['fail', 'Give that an "if" or a "while", or put it last.'];
    const message = `the ${node.kind} never comes to this node, because ${show(blocker.name)} before it cannot ${lack}.${others} ${advice}`;
    return [{ rule: 'unreachable-node', severity: 'error', where: disables[0].where, message, disables }];
  });

function adviceToSucceed(node: NodeDescription): string {
  const { again, wait, timeout, kind } = node;
  if (isEndless(node)) return `Take its "${again?.rule}" away, or put it last.`;
  if (wait && timeout) return 'Make its "timeout" longer than its "wait".';
  return `Give ${kind === 'action' ? 'that' : 'the leaves in that'} a "wait" or an "until", or call finish() from a hook.`;
}

/** Finds a pick's children, and a utility selector's options, that are never chosen. */
export const unchosenNodes: StaticRule = ({ parts }) =>
  parts.flatMap((part): StaticFinding[] => {
    const { node, where } = part;
    if (!node?.chance && !node?.score) return [];
    const fault = { where, disables: [part] };
    if (node.chance?.odds === 0 || (node.score && scoreRange(node).max === 0)) {
      const cause =
        node.chance || node.score?.weight.max === 0 ? 'its weight is 0' : 'one of its curves is 0 throughout';
      const message = `it is never chosen, because ${cause}. Raise that, or remove the node.`;
      return [{ ...fault, rule: 'zero-weight', severity: 'warning', message }];
    }
    const winner = node.score && winnerOver(node, (part.parent as NodePart).node.children);
    if (!winner) return [];
    const message = `it scores at most ${rounded(scoreRange(node).max)} and never wins, because ${show(winner.name)} can always start and scores at least ${rounded(scoreRange(winner).min)}. Raise its weight, or lower that one's.`;
    return [{ ...fault, rule: 'outscored-option', severity: 'error', message }];
  });

/**
 * Finds an option that always outscores this one. Inertia cannot help an option that never runs, and a tie goes to the
 * first.
 */
function winnerOver(option: NodeDescription, options: readonly NodeDescription[]): NodeDescription | undefined {
  const { max } = scoreRange(option);
  return options.find((rival, i) => {
    const { min } = scoreRange(rival);
    return !mayNotStart(rival) && (min > max || (min === max && i < options.indexOf(option)));
  });
}

/**
 * Finds moves that a state lists but never picks. A weight of 0 in one phase is fine if another phase can pick the
 * move.
 */
export const zeroWeights: StaticRule = ({ parts }) =>
  parts.flatMap(({ edges, where }) => {
    const offered = edges.flatMap(destinations);
    return edges.flatMap((edge) =>
      edge.targets
        .filter(({ to }) => !offered.includes(to))
        .map(({ to }): StaticFinding => {
          const message = `it never picks ${show(to.name)} (${branchText(edge)}), whose weight is 0. Give it a weight, or take it out of the pick.`;
          return { rule: 'zero-weight', severity: 'warning', where, message };
        }),
    );
  });

type Labels = readonly (string | null)[];

/**
 * Whether every guard of `wider` must hold when every guard of `narrower` does, judging by their labels. A null label
 * always holds.
 */
function isImpliedBy(wider: Labels, narrower: Labels): boolean {
  const given = splitLabels(narrower, ' and ').filter((term) => !term.includes(UNKNOWN_LABEL));
  const isGiven = (term: string): boolean => given.includes(term);
  return splitLabels(wider, ' and ').every((term) => isGiven(term) || splitLabels([term], ' or ').some(isGiven));
}

/** Whether every label of `wider` is in `narrower` word for word, which makes a finding certain. */
function isRepeatedIn(wider: Labels, narrower: Labels): boolean {
  return wider.every((label) => label === null || narrower.includes(label));
}

/** Splits the labels that `all` and `any` made back into the labels of their guards. */
function splitLabels(labels: Labels, operator: string): string[] {
  return labels.flatMap((label) => {
    if (label === null) return [];
    const terms: string[] = [];
    for (const piece of label.split(operator)) {
      const last = terms.at(-1);
      const isOpen = last !== undefined && last.split('(').length > last.split(')').length;
      terms.push(isOpen ? terms.pop() + operator + piece : piece);
    }
    return terms.length > 1 ? terms.map((term) => term.replace(/^\((.*)\)$/s, '$1')) : terms;
  });
}
