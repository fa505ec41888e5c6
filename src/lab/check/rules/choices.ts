// Static rules about choices that can never be made: a branch, goal, node or move that always loses to another.
import type { GoalDescription, NodeDescription } from '../../../brain/index.js';
import { show } from '../../../core/index.js';
import { branchText, edgeText, rounded } from '../../labels.js';
import { destinations, type EdgeInfo, isEndless, mayNotStart, type PartInfo, withAncestors } from '../../parts.js';
import { groupBy, quoted } from '../../text.js';
import type { StaticFinding, StaticRule } from '../finding.js';
import { indexBy, memoized } from '../lookup.js';
import { GuardIndex, isImpliedBy, isRepeatedIn } from './guard-labels.js';
import { committedPartsAround, isSureToEnd, outcomesOf, scoreRange } from './outcomes.js';

/** Finds branches and routes that an earlier one always beats. */
export const shadowedBranches: StaticRule = ({ parts }, coverage) =>
  parts.flatMap(({ edges }) =>
    edges.flatMap((edge): StaticFinding[] => {
      const winner = findShadowingEdge(edge);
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

/** Finds the first edge, in the order in which edges are tried, that always beats this one. */
function findShadowingEdge(edge: EdgeInfo): EdgeInfo | undefined {
  const { from, route, branch } = edge;
  const [trigger, guards] = [triggerKeyOf(edge), [route.if, branch.if]];
  const beats = (other: EdgeInfo): boolean => other !== edge && shadows(other, edge);
  if (route.trigger === 'guard' || route.trigger === 'event') {
    // After a route into one region, the other regions can go ahead of the states around them all. So only the parents
    // inside the region are sure to come first.
    const parents = withAncestors(from).slice(1);
    const regions = parents.findIndex(({ body }) => body.parallel);
    for (const outer of (regions < 0 ? parents : parents.slice(0, regions)).reverse()) {
      const winner = edgeIndexesOf(outer).byTrigger.first([trigger], guards, Infinity, beats);
      if (winner) return winner;
    }
  }
  const { byTrigger, byRoute } = edgeIndexesOf(from);
  const inRoute = byRoute.first([route], [branch.if], edge.index, beats);
  // Timers fire in order of their times, whatever order they are listed in.
  const before = inRoute?.index ?? (route.trigger === 'timer' ? Infinity : edge.index);
  return byTrigger.first([trigger], guards, before, beats) ?? inRoute;
}

function triggerKeyOf({ route }: EdgeInfo): string {
  return `${route.trigger} ${route.event}`;
}

/** A route with a cooldown can beat only its own later branches, so it is left out of `byTrigger`. */
const edgeIndexesOf = memoized(({ edges }: PartInfo) => ({
  byTrigger: new GuardIndex(
    edges,
    (edge) => (edge.route.since ? [] : [triggerKeyOf(edge)]),
    ({ route, branch }) => [route.if, branch.if],
  ),
  byRoute: new GuardIndex(
    edges,
    ({ route }) => [route],
    ({ branch }) => [branch.if],
  ),
}));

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
  const isListedFirst = first.from !== second.from || first.index < second.index;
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
    .flatMap(({ children }) => children as GoalPart[])
    .filter((part) => !coverage.entered.has(part))
    .flatMap((part) => blockedGoalFinding(part) ?? []);

function blockedGoalFinding(part: GoalPart): StaticFinding | undefined {
  const { goal, where } = part;
  const fault = { rule: 'blocked-goal', where, disables: [part] } as const;
  if (goal.chance?.max === 0)
    return {
      ...fault,
      severity: 'warning',
      message: 'its chance is 0, so it never runs. Raise it, or remove the goal.',
    };

  const { alwaysTried } = goalIndexesOf(part.parent as PartInfo);
  const winner = alwaysTried.first(goal.holds, goalGuards(goal), part.index, (rival) => alwaysBeats(rival, part))?.goal;
  if (!winner) return undefined;
  return {
    ...fault,
    severity: isRepeatedIn(goalGuards(winner), goalGuards(goal)) ? 'error' : 'warning',
    message: `it never runs, because ${show(winner.name)} (priority ${winner.priority}) takes ${quoted(sharedControls(winner, goal))} whenever this could start. Give that goal a narrower "if", or this one a smaller priority number.`,
  };
}

/**
 * Whether an earlier goal that is always tried, and that shares a control with this goal, always keeps it out. Even if
 * the rival stops, it is tried first at the next rethink and starts again.
 */
function alwaysBeats({ goal: rival }: GoalPart, { goal, parent }: GoalPart): boolean {
  const { groupsByControl } = goalIndexesOf(parent as PartInfo);
  const keepsOutOnlyTheRival = ({ first, canCommit }: GoalGroup): boolean =>
    sharedControls(first, goal).length === 0 && (first.priority <= rival.priority || canCommit);
  return (
    isImpliedBy(goalGuards(rival), goalGuards(goal)) &&
    !rival.holds.some(
      (control) => !goal.holds.includes(control) && groupsByControl.get(control)?.some(keepsOutOnlyTheRival),
    )
  );
}

/** The goals of one selector that hold the same controls. */
interface GoalGroup {
  /** The goal that is tried first, which has the smallest priority number. */
  readonly first: GoalDescription;
  /** Whether any of the goals is committed, or has a committed part inside it. */
  readonly canCommit: boolean;
}

const goalIndexesOf = memoized((selector: PartInfo) => {
  const goals = selector.children as GoalPart[];
  const committed = committedPartsAround(selector);
  const groups = groupBy(goals, ({ goal }) => JSON.stringify(goal.holds)).map(
    (group): GoalGroup => ({
      first: group[0].goal,
      canCommit: group.some((part) => committed.has(part) || committed.inside(part).length > 0),
    }),
  );
  const alwaysTried = goals.filter(
    ({ goal: { every, chance } }) => every === null && (chance === null || (chance.min ?? 0) >= 1),
  );
  return {
    alwaysTried: new GuardIndex(
      alwaysTried,
      ({ goal }) => goal.holds,
      ({ goal }) => goalGuards(goal),
    ),
    groupsByControl: indexBy(groups, ({ first }) => first.holds),
  };
});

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
    const winner = node.score && winnerOver(part as NodePart);
    if (!winner) return [];
    const message = `it scores at most ${rounded(scoreRange(node).max)} and never wins, because ${show(winner.name)} can always start and scores at least ${rounded(scoreRange(winner).min)}. Raise its weight, or lower that one's.`;
    return [{ ...fault, rule: 'outscored-option', severity: 'error', message }];
  });

/**
 * Finds an option that always outscores this one. Inertia cannot help an option that never runs, and a tie goes to the
 * first.
 */
function winnerOver({ node, index, parent }: NodePart): NodeDescription | undefined {
  const { max } = scoreRange(node);
  const rivals = risingRivalsOf(parent as PartInfo);
  let [low, high] = [0, rivals.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    const { min, option } = rivals[middle];
    if (min > max || (min === max && option.index < index)) high = middle;
    else low = middle + 1;
  }
  return rivals[low]?.option.node;
}

/** The options that can always start, and whose lowest score is above that of every such option before them. */
const risingRivalsOf = memoized(({ children }: PartInfo) => {
  const rivals: { option: NodePart; min: number }[] = [];
  for (const option of children as NodePart[]) {
    const { min } = scoreRange(option.node);
    if (!mayNotStart(option.node) && min > (rivals.at(-1)?.min ?? -1)) rivals.push({ option, min });
  }
  return rivals;
});

/**
 * Finds moves that a state lists but never picks. A weight of 0 in one phase is fine if another phase can pick the
 * move.
 */
export const zeroWeights: StaticRule = ({ parts }) =>
  parts.flatMap(({ edges, where }) => {
    const offered = new Set(edges.flatMap(destinations));
    return edges.flatMap((edge) =>
      edge.targets
        .filter(({ to }) => !offered.has(to))
        .map(({ to }): StaticFinding => {
          const message = `it never picks ${show(to.name)} (${branchText(edge)}), whose weight is 0. Give it a weight, or take it out of the pick.`;
          return { rule: 'zero-weight', severity: 'warning', where, message };
        }),
    );
  });
