// The `never-entered` and `never-taken` rules, which compare a brain with the coverage of the runs.
import { branchText, edgeText, UNKNOWN_LABEL } from '../labels.js';
import {
  destinations,
  type EdgeInfo,
  isConditionOnly,
  isInitial,
  type KindInfo,
  mayNotStart,
  type PartInfo,
  withAncestors,
} from '../parts.js';
import { groupBy, listed, quoted } from '../text.js';
import type { Coverage } from './coverage.js';
import type { Finding, Remark } from './finding.js';
import { memoized } from './lookup.js';
import type { StaticAnalysis } from './rules/analyse.js';

/** Reports what could have happened in the runs but did not. A kind gets at most two findings and one note. */
export function findUnused(
  kindInfo: KindInfo,
  { live, open }: StaticAnalysis,
  enteredInAnyVariant: ReadonlySet<PartInfo>,
  coverage: Coverage,
): { findings: Finding[]; notes: Remark[] } {
  const { name: where, isHero } = kindInfo;
  const findings: Finding[] = [];
  // What the hero does depends more on the bots than on his brain.
  if (isHero) return { findings, notes: [] };
  if (!coverage.kinds.has(where))
    return { findings, notes: [{ where, message: 'it was in no run, so it was only read.' }] };

  const wasActive = (part: PartInfo): boolean =>
    withAncestors(part).every((each) => each.name === null || coverage.entered.has(each));
  const available = open.filter(({ from }) => wasActive(from));
  // Only the first missed part on each path is reported. A rare move that was never drawn is not a fault.
  const wasUnlucky = (edge: EdgeInfo, part: PartInfo): boolean =>
    coverage.taken.get(edge)?.has(part.name as string) === false;
  const offered = new Set(available.flatMap((edge) => destinations(edge).filter((part) => !wasUnlucky(edge, part))));
  const isNext = (part: PartInfo): boolean =>
    (isInitial(part) && wasActive(part.parent as PartInfo)) || offered.has(part);
  const wasEntered = (part: PartInfo): boolean => enteredInAnyVariant.has(part);
  const firstGapIn = memoized(({ children }: PartInfo): number => {
    const gap = children.find((child) => !wasEntered(child) && !(child.node && isConditionOnly(child.node)));
    return gap?.index ?? Infinity;
  });
  const unseen = live.filter(
    (part) => part.name !== null && !wasEntered(part) && isNext(part) && wasExpected(part, firstGapIn),
  );
  // A parry or a stance break that did happen, but never in the state that waits for it, is a matter of timing.
  const isMistimed = ({ route }: EdgeInfo): boolean => coverage.combatEvents.has(route.event as string);
  const mistimed = new Set(
    available.filter((edge) => isMistimed(edge) && !coverage.taken.has(edge)).flatMap(destinations),
  );
  const isSpare = (part: PartInfo): boolean => isFallbackNode(part) || mistimed.has(part);
  const missed = unseen.filter((part) => !isSpare(part));
  if (missed.length > 0) {
    const message = `no run came to ${quoted(missed.map(nameOf))}. See that the guards on the way can hold, or check with a level or tunables where they do.`;
    findings.push({ rule: 'never-entered', severity: 'warning', where, message });
  }

  const untaken = available.filter((edge) => !coverage.taken.has(edge) && destinations(edge).some(wasActive));
  const passedGuards = new Set(
    open.filter((edge) => coverage.taken.has(edge)).flatMap(({ route, branch }) => [route.if, branch.if]),
  );
  const isSuspect = (edge: EdgeInfo): boolean => {
    const { from, route, branch } = edge;
    if (isMistimed(edge)) return false;
    if (route.branches.length > 1)
      return branch.if === null || branch.if === UNKNOWN_LABEL || !passedGuards.has(branch.if);
    // A route with one branch, between two states that both work, is usually a fallback that is seldom needed.
    return from.children.length === 0 && route.trigger !== 'redirect' && !coverage.exitedAlive.has(from);
  };
  const [suspect, spare] = [true, false].map((wanted) =>
    untaken.filter((edge) => isSuspect(edge) === wanted).map((edge) => `${edge.from.name ?? where} ${edgeText(edge)}`),
  );
  if (suspect.length > 0) {
    const message = `no run took ${listed(suspect)}. See that each guard can hold when it is asked, or remove the branch.`;
    findings.push({ rule: 'never-taken', severity: 'warning', where, message });
  }
  spare.push(...unseen.filter(isSpare).map(nameOf));
  return { findings, notes: spare.length > 0 ? [{ where, message: `no run needed ${listed(spare)}.` }] : [] };
}

/**
 * Whether a node should have been entered. Conditions are not traced, and a sequence is reported only at its first
 * missed node.
 */
function wasExpected(part: PartInfo, firstGapIn: (sequence: PartInfo) => number): boolean {
  const { node, parent, index } = part;
  if (!node) return true;
  const isUndrawn = node.chance !== null && !mayNotStart(node);
  const followsGap = parent?.node?.kind === 'sequence' && firstGapIn(parent) < index;
  return !isConditionOnly(node) && !isUndrawn && !followsGap;
}

/** Whether a node is a selector's child that always starts once the children before it have failed. */
function isFallbackNode({ node, parent }: PartInfo): boolean {
  return node !== undefined && parent?.node?.kind === 'selector' && !mayNotStart(node);
}

function nameOf({ name, path }: PartInfo): string {
  return path ?? (name as string);
}

/** The parts that were entered, either themselves or in another variant of the same brain. */
export function partsEnteredInAnyVariant(kinds: readonly KindInfo[], { entered }: Coverage): Set<PartInfo> {
  const counterparts = groupBy(kinds, shapeOf).flatMap((variants) =>
    variants[0].parts.map((_, i) => variants.map(({ parts }) => parts[i])),
  );
  return new Set(counterparts.filter((parts) => parts.some((part) => entered.has(part))).flat());
}

/** A key that is equal for variants of one brain. */
function shapeOf({ parts }: KindInfo): string {
  return JSON.stringify(
    parts.map(({ name, goal, node, edges }) => [
      name,
      goal?.if,
      goal?.enabled,
      node?.if,
      node?.while,
      node?.condition,
      edges.map(branchText),
    ]),
  );
}
