import { isConditionOnly, mayNotStart } from '../../nodes.js';
import { listed } from '../../words.js';
import { type Finding, quoted, type Remark } from '../finding.js';
import { destinations, type EdgeInfo, firstIn, type PartInfo, withAncestors } from '../parts.js';
import type { Reading } from '../read/read.js';
import { earlierInSequence } from '../read/wind-ups.js';
import type { Subject } from '../subject.js';
import { branchText, UNKNOWN, wayText } from '../wording.js';
import type { Sightings } from './coverage.js';

/** What could have happened in the runs and did not, as at most two findings and a note for a kind. */
export function unused(
  subject: Subject,
  { live, open }: Reading,
  everyone: readonly Subject[],
  seen: Sightings,
): { findings: Finding[]; notes: Remark[] } {
  const { name: where, isHero } = subject;
  const findings: Finding[] = [];
  // What the hero does says more of the bots than of his brain.
  if (isHero) return { findings, notes: [] };
  if (!seen.kinds.has(where))
    return { findings, notes: [{ where, message: 'it was in no run, so it was only read.' }] };

  const wasActive = (part: PartInfo): boolean =>
    withAncestors(part).every((each) => each.name === null || seen.entered.has(each));
  const offered = open.filter(({ from }) => wasActive(from));
  // Only the first that was missed on each path is named, and a rare move that was never drawn is no fault.
  const wasUnlucky = (way: EdgeInfo, part: PartInfo): boolean =>
    seen.taken.get(way)?.has(part.name as string) === false;
  const isNext = (part: PartInfo): boolean =>
    (wasActive(part.parent as PartInfo) && firstIn(part.parent as PartInfo).includes(part)) ||
    offered.some((way) => destinations(way).includes(part) && !wasUnlucky(way, part));
  const alike = everyone.filter((other) => shapeOf(other) === shapeOf(subject));
  const wasShown = (part: PartInfo): boolean =>
    alike.some(({ parts }) => seen.entered.has(parts[subject.parts.indexOf(part)]));
  const unseen = live.filter((part) => part.name !== null && !wasShown(part) && isNext(part) && isDue(part, wasShown));
  const missed = unseen.filter((part) => !isSafetyNet(part));
  if (missed.length > 0) {
    const message = `no run came to ${quoted(missed.map(nameOf))}. See that the guards on the way can hold, or check with a level or tunables where they do.`;
    findings.push({ rule: 'never-entered', severity: 'warning', where, message });
  }

  const untaken = offered.filter((way) => !seen.taken.has(way) && destinations(way).some(wasActive));
  const held = open.filter((way) => seen.taken.has(way)).flatMap(({ route, branch }) => [route.if, branch.if]);
  const isSuspect = ({ from, route, branch }: EdgeInfo): boolean => {
    if (route.branches.length > 1) return branch.if === null || branch.if === UNKNOWN || !held.includes(branch.if);
    // A lone route between two states that both work is most often a safety net.
    return from.children.length === 0 && route.trigger !== 'redirect' && !seen.leftAlive.has(from);
  };
  const [suspect, spare] = [true, false].map((wanted) =>
    untaken.filter((way) => isSuspect(way) === wanted).map((way) => `${way.from.name ?? where} ${wayText(way)}`),
  );
  if (suspect.length > 0) {
    const message = `no run took ${listed(suspect)}. See that each guard can hold when it is asked, or remove the branch.`;
    findings.push({ rule: 'never-taken', severity: 'warning', where, message });
  }
  spare.push(...unseen.filter(isSafetyNet).map(nameOf));
  return { findings, notes: spare.length > 0 ? [{ where, message: `no run needed ${listed(spare)}.` }] : [] };
}

/** Whether a node should have been seen. Conditions are not traced, and a sequence stops at its first gap. */
function isDue(part: PartInfo, wasShown: (part: PartInfo) => boolean): boolean {
  const { node } = part;
  if (!node) return true;
  const isUndrawn = node.chance !== null && !mayNotStart(node);
  const isGap = (earlier: PartInfo): boolean => !wasShown(earlier) && !(earlier.node && isConditionOnly(earlier.node));
  return !isConditionOnly(node) && !isUndrawn && !earlierInSequence(part).some(isGap);
}

/** A selector's child that only waits for the others to fail. */
function isSafetyNet({ node, parent }: PartInfo): boolean {
  return node !== undefined && parent?.node?.kind === 'selector' && !mayNotStart(node);
}

function nameOf({ name, path }: PartInfo): string {
  return path ?? (name as string);
}

/** Variants of one brain have one shape, and what any of them did, the brain can do. */
function shapeOf({ parts }: Subject): string {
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
