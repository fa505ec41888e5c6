import { type Finding, listed, type Note, quoted } from '../finding.js';
import { around, destinations, firstIn, type Part, type Way } from '../parts.js';
import type { Reading } from '../read/read.js';
import type { Subject } from '../subject.js';
import { causeText, UNKNOWN, wayText } from '../wording.js';
import type { Sightings } from './coverage.js';

/** What could have happened in the runs and did not, as at most two findings and a note for a kind. */
export function unused(
  subject: Subject,
  { live, open }: Reading,
  everyone: readonly Subject[],
  seen: Sightings,
): { findings: Finding[]; notes: Note[] } {
  const { name: where, isHero } = subject;
  const findings: Finding[] = [];
  // What the hero does says more of the bots than of his brain.
  if (isHero) return { findings, notes: [] };
  if (!seen.kinds.has(where))
    return { findings, notes: [{ where, message: 'it was in no run, so it was only read.' }] };

  const wasActive = (part: Part): boolean => around(part).every((each) => each.name === null || seen.entered.has(each));
  const offered = open.filter(({ from }) => wasActive(from));
  // Only the first that was missed on each path is named, and a rare move that was never drawn is no fault.
  const wasUnlucky = (way: Way, part: Part): boolean => seen.taken.get(way)?.has(part.name as string) === false;
  const isNext = (part: Part): boolean =>
    (wasActive(part.parent as Part) && firstIn(part.parent as Part).includes(part)) ||
    offered.some((way) => destinations(way).includes(part) && !wasUnlucky(way, part));
  const alike = everyone.filter((other) => shapeOf(other) === shapeOf(subject));
  const wasShown = (part: Part): boolean =>
    alike.some(({ parts }) => seen.entered.has(parts[subject.parts.indexOf(part)]));
  const missed = live.filter((part) => part.name !== null && !wasShown(part) && isNext(part));
  if (missed.length > 0) {
    const message = `no run came to ${quoted(missed.map(({ name }) => name))}. See that the guards on the way can hold, or check with a level or tunables where they do.`;
    findings.push({ rule: 'never-entered', severity: 'warning', where, message });
  }

  const untaken = offered.filter((way) => !seen.taken.has(way) && destinations(way).some(wasActive));
  const held = open.filter((way) => seen.taken.has(way)).flatMap(({ route, branch }) => [route.if, branch.if]);
  const isSuspect = ({ from, route, branch }: Way): boolean => {
    if (route.branches.length > 1) return branch.if === null || branch.if === UNKNOWN || !held.includes(branch.if);
    // A lone route between two states that both work is most often a safety net.
    return from.inner.length === 0 && route.trigger !== 'redirect' && !seen.leftAlive.has(from);
  };
  const [suspect, spare] = [true, false].map((wanted) =>
    untaken.filter((way) => isSuspect(way) === wanted).map((way) => `${way.from.name ?? where} ${wayText(way)}`),
  );
  if (suspect.length > 0) {
    const message = `no run took ${listed(suspect)}. See that each guard can hold when it is asked, or remove the branch.`;
    findings.push({ rule: 'never-taken', severity: 'warning', where, message });
  }
  return { findings, notes: spare.length > 0 ? [{ where, message: `no run needed ${listed(spare)}.` }] : [] };
}

/** Variants of one brain have one shape, and what any of them did, the brain can do. */
function shapeOf({ parts }: Subject): string {
  return JSON.stringify(parts.map(({ name, goal, ways }) => [name, goal?.if, goal?.enabled, ways.map(causeText)]));
}
