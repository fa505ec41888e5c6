import type { Span } from '../../../brain/index.js';
import { show } from '../../../core/index.js';
import {
  areSideBySide,
  contains,
  destinations,
  type EdgeInfo,
  firstIn,
  type PartInfo,
  withAncestors,
  withDescendants,
} from '../parts.js';
import type { Subject } from '../subject.js';
import { UNKNOWN } from '../wording.js';
import { clipOf, eventsHandledBy } from './clips.js';
import { longestVisit } from './endings.js';
import type { Fault } from './fault.js';
import { earlierInSequence, INSTANT, isSureToWarn, shortestRun } from './wind-ups.js';

/** Attacks that can come with no telegraph and no delay. */
export function untelegraphed(subject: Subject, live: readonly PartInfo[], everyone: readonly Subject[]): Fault[] {
  if (subject.isOnHerosSide) return [];
  const shooters = subject.isProjectile ? everyone.filter((other) => other !== subject) : [];
  return live.flatMap((part): Fault[] => {
    const { attack } = part.body;
    if (attack === null || withAncestors(part).some((outer) => outer !== part && outer.body.attack === attack))
      return [];
    const blow = firstBlow(subject, part);
    if (blow && (blow.min ?? Infinity) > INSTANT) return [];

    const windUps = live.filter((other) => other !== part && other.body.telegraph === attack);
    const lasting = windUps.filter(
      (other) => longestVisit(other) > INSTANT && (!other.node || shortestRun(other.node) > INSTANT),
    );
    const isWarnedOf =
      lasting.some((other) => contains(part, other) || areSideBySide(part, other)) ||
      shooters.some(({ parts }) => parts.some(({ body }) => body.telegraph === attack));
    const surprise = isWarnedOf ? undefined : surpriseWayInto(part, live, lasting);
    if (!surprise) return [];
    return [
      {
        rule: 'no-telegraph',
        severity: 'warning',
        where: part.where,
        message: `the attack ${show(attack)} comes with no warning: ${lackOf(part, blow, windUps, surprise)}`,
      },
    ];
  });
}

/** When a state first does something after its entry, which is taken to be its blow. */
function firstBlow(subject: Subject, part: PartInfo): Span | undefined {
  const { cues, hooks, transitions } = part.body;
  const handled = withAncestors(part).flatMap(eventsHandledBy);
  const clip = clipOf(subject, part);
  const openings = Object.values(clip?.hitboxes ?? {})
    .flatMap((boxes) => clip?.frames[boxes.findIndex(Boolean)] ?? [])
    .map((seconds) => ({ label: String(seconds), min: seconds, max: seconds }));
  const clipEvents = (clip?.events ?? [])
    .filter(({ name }) => name !== 'clipEnd' && handled.includes(name))
    .map(({ name, seconds }) => ({ label: name, min: seconds, max: seconds }));
  const timers = transitions.flatMap(({ acts, seconds }) => (acts && seconds) || []);
  const [first] = [...cues, ...clipEvents, ...openings, ...timers].sort(
    (a, b) => (a.min ?? Infinity) - (b.min ?? Infinity),
  );
  // A state that says that it winds up, and decides for itself when to strike, is taken at its word.
  const timesItself = hooks.includes('update') || transitions.some(({ acts }) => acts);
  const isTrusted = part.body.telegraph === part.body.attack && timesItself;
  return first ?? (isTrusted ? { label: UNKNOWN, min: null, max: null } : undefined);
}

/** Walks back from an attack, and finds a way into it that no wind-up need come before. */
function surpriseWayInto(
  attacker: PartInfo,
  live: readonly PartInfo[],
  windUps: readonly PartInfo[],
): EdgeInfo | 'start' | undefined {
  const ways = live.flatMap((part) => part.edges);
  const waysInto = (part: PartInfo): EdgeInfo[] =>
    ways.filter((way) => !contains(part, way.from) && destinations(way).some((to) => contains(part, to)));
  const isWarning = (way: EdgeInfo): boolean => {
    const { from, route } = way;
    if (route.trigger === 'timer' && (route.seconds?.min ?? Infinity) <= INSTANT) return false;
    const shown = contains(from, attacker) ? withAncestors(from) : [...withAncestors(from), ...withDescendants(from)];
    return route.trigger !== 'redirect' && shown.some((part) => windUps.includes(part));
  };
  const visited = new Set<PartInfo>();
  const surprise = (part: PartInfo): EdgeInfo | 'start' | undefined => {
    if (visited.has(part)) return undefined;
    visited.add(part);
    const { parent } = part;
    if (earlierInSequence(part).some((earlier) => isSureToWarn(earlier, windUps))) return undefined;
    const way = waysInto(part).find((each) => !isWarning(each) && (each.from === attacker || surprise(each.from)));
    if (way || !parent) return way ?? 'start';
    return firstIn(parent).includes(part) ? surprise(parent) : undefined;
  };
  return surprise(attacker);
}

function lackOf(
  part: PartInfo,
  blow: Span | undefined,
  windUps: readonly PartInfo[],
  surprise: EdgeInfo | 'start',
): string {
  if (blow) return `its wind-up can be ${blow.min} s. ${lengthen(blow)}`;
  if (surprise !== 'start' && windUps.includes(surprise.from) && surprise.route.seconds) {
    const { seconds } = surprise.route;
    return `its wind-up, ${show(surprise.from.name)}, can last ${seconds.min} s. ${lengthen(seconds)}`;
  }
  const earlier = [
    ...withAncestors(part).flatMap(earlierInSequence).flatMap(withDescendants),
    ...withDescendants(part),
  ];
  const hasty = earlier.find((each) => windUps.includes(each) && each.node && shortestRun(each.node) <= INSTANT);
  if (hasty?.node) {
    const { wait } = hasty.node;
    return `its wind-up, ${show(hasty.name)}, can last ${shortestRun(hasty.node)} s. ${wait ? lengthen(wait) : 'Give it a "wait".'}`;
  }
  const source = surprise === 'start' ? null : surprise.from.name;
  const cause =
    windUps.length > 0 && source !== null ? `${show(source)} leads to it past` : 'it has neither a delay nor';
  const [what, where] = part.node ? ['node', ' in a sequence'] : ['state', ''];
  return `${cause} a wind-up. Put a ${what} with telegraph: ${show(part.body.attack)} before it${where}, or strike from a cue in "at".`;
}

function lengthen({ label }: Span): string {
  return /^[\d.,]+$/.test(label) ? 'Make it longer.' : `Raise ${show(label)}.`;
}
