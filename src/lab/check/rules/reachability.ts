// Static rules about states that can never be entered, and states that can never be left.
import type { NodeDescription } from '../../../brain/index.js';
import {
  contains,
  destinations,
  type EdgeInfo,
  initialChildren,
  isInitial,
  type KindInfo,
  type PartInfo,
  withAncestors,
  withDescendants,
} from '../../parts.js';
import { quoted } from '../../text.js';
import type { Coverage } from '../coverage.js';
import type { StaticFinding, StaticRule } from '../finding.js';
import { edgesByPartEntered, indexBy, memoized } from '../lookup.js';
import { endsPart, isCompletion, outcomesOf, runsCode, scoreRange } from './outcomes.js';

/** The parts that can become active, if each edge leads where `leadsTo` says and no `excluded` part starts. */
export function reachable(
  root: PartInfo,
  leadsTo: (edge: EdgeInfo) => PartInfo[],
  excluded?: ReadonlySet<unknown>,
): Set<PartInfo> {
  const reached = new Set<PartInfo>();
  const entered = new Set([root]);
  const enter = (parts: readonly PartInfo[]): void => {
    for (const part of parts) if (!excluded?.has(part)) entered.add(part);
  };
  for (const part of entered) {
    enter(initialChildren(part));
    for (const outer of withAncestors(part).filter((each) => !reached.has(each))) {
      reached.add(outer);
      enter(outer.edges.flatMap(leadsTo));
      // A route into one region starts the others too.
      if (outer.body.parallel) enter(outer.children.filter((region) => !contains(region, part)));
    }
  }
  return reached;
}

/** Finds states that no route leads to. An edge counts here even if another rule has disabled it. */
export const unreachableStates: StaticRule = ({ root, parts }) => {
  const targetsOf = ({ targets }: EdgeInfo): PartInfo[] => targets.map(({ to }) => to);
  const reached = reachable(root, targetsOf);
  const unreached = parts.filter((part) => !reached.has(part) && reached.has(part.parent as PartInfo));
  if (unreached.length === 0) return [];
  const edgesInto = edgesByPartEntered(
    parts.flatMap(({ edges }) => edges),
    targetsOf,
  );
  return unreached.map((part) => {
    const sources = (edgesInto.get(part) ?? []).map(({ from }) => from);
    const cause =
      sources.length === 0
        ? 'no route leads to this state'
        : `it is reached only from ${quoted(sources.map(({ name }) => name))}, which cannot be reached either`;
    const message = `${cause}. Add a route to it, or remove it.`;
    return { rule: 'unreachable-state', severity: 'error', where: part.where, message };
  });
};

/** Finds states and leaves that only the creature's death can end. */
export function deadEnds({ isProjectile }: KindInfo, live: readonly PartInfo[], coverage: Coverage): StaticFinding[] {
  // A projectile's last state ends when it hits something.
  if (isProjectile) return [];
  const forcedInto = new Set(
    live.flatMap(({ edges }) => edges.filter(({ route }) => route.force)).flatMap(destinations),
  );
  return live
    .filter((part) => (part.node ? isStuckLeaf(part, coverage) : isTransientState(part)))
    .filter((part) => !coverage.exitedAlive.has(part) && !withAncestors(part).some(isWayOutOf(part)))
    .map((part) => {
      const { hooks, transitions } = part.body;
      const mayBeMeant = hooks.includes('update') || transitions.length > 0 || forcedInto.has(part);
      // A hook that never ran may be meant to remove its creature.
      const isUntried = runsCode(part) && !coverage.entered.has(part);
      return {
        rule: 'dead-end',
        severity: mayBeMeant || isUntried ? 'warning' : 'error',
        where: part.where,
        message: part.node
          ? 'once it starts, nothing ends it, so the nodes before it are never tried again. Give it a "wait", an "until" or a "while", or make the selector "reactive".'
          : 'once it is entered, nothing leads on from this state. Give it a route out, or mark it "final".',
      };
    });
}

/**
 * Whether a leaf is a selector's fallback that never ends. A hook could end it, so a leaf with hooks counts only if a
 * run entered it.
 */
function isStuckLeaf(part: PartInfo, coverage: Coverage): boolean {
  const { done, failed } = outcomesOf(part, false);
  if (part.children.length > 0 || done || (runsCode(part) && !coverage.entered.has(part))) return false;
  const isFallback = (each: PartInfo): boolean =>
    each.parent?.node?.kind === 'selector' && each.parent.children[0] !== each;
  // If a later node cannot be reached, the `unreachable-node` rule reports that instead.
  const isLast = (each: PartInfo): boolean =>
    each.parent?.node?.kind !== 'sequence' || each.parent.children.at(-1) === each;
  const loops = withAncestors(part).some(({ node }) => node?.again);
  return (
    loops &&
    withAncestors(part).some(isFallback) &&
    (runsCode(part) || (withAncestors(part).every(isLast) && (failed || part.parent?.children.at(-1) === part)))
  );
}

/**
 * Finds utility options that are left to finish, but that have no end. If such an option starts with a high enough score,
 * no other option can ever take its place.
 */
export function endlessOptions(live: readonly PartInfo[], coverage: Coverage): StaticFinding[] {
  return live.flatMap((selector) => {
    if (selector.node?.kind !== 'utility') return [];
    const maxScoreOf = ({ node }: PartInfo): number => scoreRange(node as NodeDescription).max;
    const [best, second] = selector.children.toSorted((a, b) => maxScoreOf(b) - maxScoreOf(a));
    return selector.children.flatMap((option): StaticFinding[] => {
      const [ratio, rival] = [option.node?.interruptRatio?.min, option === best ? second : best];
      if (!ratio || !rival || maxScoreOf(rival) === Infinity) return [];
      if (maxScoreOf(rival) > maxScoreOf(option) * ratio || coverage.exitedAlive.has(option)) return [];
      // A hook may end the option, so only a run can show that an option with hooks goes on for good.
      const { done, failed } = outcomesOf(option, !coverage.entered.has(option));
      const isCutShort = hasOwnEnd(selector) || runsCode(selector);
      if (done || failed || isCutShort || withAncestors(selector).slice(1).some(isWayOutOf(option))) return [];
      const message = `nothing ends this option, and once it starts with a high score, no other can score ${ratio} times as much to interrupt it. Give it a "wait", an "until" or a "while", or remove its "interruptRatio".`;
      return [{ rule: 'dead-end', severity: 'warning', where: option.where, message }];
    });
  });
}

/** Whether the node `outer` can interrupt `part`, or can have another child take its place. */
function canCutShort(outer: PartInfo, part: PartInfo): boolean {
  const { node, body } = outer;
  if (!node) return false;
  if (hasOwnEnd(outer)) return true;
  return node.reactive || node.kind === 'utility' || body.parallel || (outer !== part && runsCode(outer));
}

/** Whether a guard or a timer of a node ends it, whatever its children do. */
function hasOwnEnd({ node }: PartInfo): boolean {
  return node !== undefined && [node.while, node.until, node.timeout, node.wait].some((end) => end !== null);
}

/**
 * Whether a state is meant to be left. A region, a goal and the one state that a creature spends its life in are not.
 */
function isTransientState(part: PartInfo): boolean {
  const { parent, children, body } = part;
  if (!parent || parent.body.parallel || children.length > 0 || body.final) return false;
  return !(isInitial(part) && parent.children.every((other) => other === part || leadsOnlyToEnd(other)));
}

function isWayOutOf(part: PartInfo): (outer: PartInfo) => boolean {
  const committed = withAncestors(part).find(({ body }) => body.committed);
  return (outer) => {
    const { goal } = outer;
    if (canCutShort(outer, part)) return true;
    if (goal && (goal.while !== null || goal.enabled !== null || outer.body.hooks.includes('update'))) return true;
    if (goal && outer.body.cues.length > 0) return true;
    return outer.edges.some((edge) => {
      const { trigger, force } = edge.route;
      const exits = destinations(edge).filter((target) => target !== part && endsPart(edge, target, part));
      if (trigger === 'redirect') return false;
      if (outer === part) return exits.length > 0;
      if (committed && !force && !contains(committed, outer)) return false;
      return (!isCompletion(trigger) || runsCode(outer)) && exits.some((target) => !force || !leadsOnlyToEnd(target));
    });
  };
}

/** Whether a state leads only to the creature's end, as `dying` leads to `dead`. */
function leadsOnlyToEnd(part: PartInfo): boolean {
  return partsThatOnlyEnd(withAncestors(part).at(-1) as PartInfo).has(part);
}

/** The parts from which no cycle, parallel state or `run` can be reached. They are found by working back from the ends. */
const partsThatOnlyEnd = memoized((root: PartInfo): ReadonlySet<PartInfo> => {
  const nextOf = ({ children, edges }: PartInfo): PartInfo[] => [...children, ...edges.flatMap(destinations)];
  const parts = withDescendants(root).filter(({ body }) => !body.run && !body.parallel);
  const unproved = new Map(parts.map((part) => [part, new Set(nextOf(part))]));
  const sourcesOf = indexBy(parts, nextOf);
  const ending = new Set(parts.filter((part) => unproved.get(part)?.size === 0));
  for (const part of ending) {
    for (const source of sourcesOf.get(part) ?? []) {
      const next = unproved.get(source) as Set<PartInfo>;
      next.delete(part);
      if (next.size === 0) ending.add(source);
    }
  }
  return ending;
});
