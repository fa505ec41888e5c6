// The `no-telegraph` rule, which finds attacks that give the player no warning.
import type { NodeDescription, Span } from '../../../brain/index.js';
import { show } from '../../../core/index.js';
import { TICKS_PER_SECOND } from '../../../world/index.js';
import { UNKNOWN_LABEL } from '../../labels.js';
import {
  areConcurrent,
  contains,
  destinations,
  type EdgeInfo,
  initialChildren,
  type KindInfo,
  type PartInfo,
  withAncestors,
  withDescendants,
} from '../../parts.js';
import type { StaticFinding } from '../finding.js';
import { clipOf, eventsHandledBy } from './clips.js';
import { maxActiveSeconds } from './outcomes.js';

type Parts = readonly PartInfo[];

/** How an attack is reached: by an edge, or by the start of the brain. */
type Approach = EdgeInfo | 'start';

/** Finds attacks that can come with no telegraph and no delay. */
export function untelegraphed(kindInfo: KindInfo, live: Parts, allKinds: readonly KindInfo[]): StaticFinding[] {
  if (kindInfo.isOnHerosSide) return [];
  const shooters = kindInfo.isProjectile ? allKinds.filter((other) => other !== kindInfo) : [];
  return live.flatMap((part): StaticFinding[] => {
    const { attack } = part.body;
    if (attack === null || withAncestors(part).some((outer) => outer !== part && outer.body.attack === attack))
      return [];
    const strike = firstStrike(kindInfo, part);
    if (strike && (strike.min ?? Infinity) > ONE_TICK) return [];

    const windUps = live.filter((other) => other !== part && other.body.telegraph === attack);
    const lasting = windUps.filter(
      (other) => maxActiveSeconds(other) > ONE_TICK && (!other.node || minRunSeconds(other.node) > ONE_TICK),
    );
    const isWarnedOf =
      lasting.some((other) => contains(part, other) || areConcurrent(part, other)) ||
      shooters.some(({ parts }) => parts.some(({ body }) => body.telegraph === attack));
    const unwarned = isWarnedOf ? undefined : findUnwarnedEntry(part, live, lasting);
    if (!unwarned) return [];
    const message = `the attack ${show(attack)} comes with no warning: ${describeMissingWarning(part, strike, windUps, unwarned)}`;
    return [{ rule: 'no-telegraph', severity: 'warning', where: part.where, message }];
  });
}

/** The time at which a state first does something after it is entered. That is taken to be when it strikes. */
function firstStrike(kindInfo: KindInfo, part: PartInfo): Span | undefined {
  const { cues, hooks, transitions } = part.body;
  const handled = withAncestors(part).flatMap(eventsHandledBy);
  const clip = clipOf(kindInfo, part);
  const hitboxStarts = Object.values(clip?.hitboxes ?? {})
    .flatMap((boxes) => clip?.frames[boxes.findIndex(Boolean)] ?? [])
    .map((seconds) => ({ label: String(seconds), min: seconds, max: seconds }));
  const clipEvents = (clip?.events ?? [])
    .filter(({ name }) => name !== 'clipEnd' && handled.includes(name))
    .map(({ name, seconds }) => ({ label: name, min: seconds, max: seconds }));
  const timers = transitions.flatMap(({ acts, seconds }) => (acts && seconds) || []);
  const [first] = [...cues, ...clipEvents, ...hitboxStarts, ...timers].sort(
    (a, b) => (a.min ?? Infinity) - (b.min ?? Infinity),
  );
  // A state that is its own telegraph, and whose code decides when to strike, is trusted to wind up.
  const timesItself = hooks.includes('update') || transitions.some(({ acts }) => acts);
  const isTrusted = part.body.telegraph === part.body.attack && timesItself;
  return first ?? (isTrusted ? { label: UNKNOWN_LABEL, min: null, max: null } : undefined);
}

/** Walks back from an attack, to find a way into it that passes through no wind-up. */
function findUnwarnedEntry(attacker: PartInfo, live: Parts, windUps: Parts): Approach | undefined {
  const edges = live.flatMap((part) => part.edges);
  const edgesInto = (part: PartInfo): EdgeInfo[] =>
    edges.filter((edge) => !contains(part, edge.from) && destinations(edge).some((to) => contains(part, to)));
  const isWarning = (edge: EdgeInfo): boolean => {
    const { from, route } = edge;
    if (route.trigger === 'timer' && (route.seconds?.min ?? Infinity) <= ONE_TICK) return false;
    const shown = contains(from, attacker) ? withAncestors(from) : [...withAncestors(from), ...withDescendants(from)];
    return route.trigger !== 'redirect' && shown.some((part) => windUps.includes(part));
  };
  const visited = new Set<PartInfo>();
  const unwarned = (part: PartInfo): Approach | undefined => {
    if (visited.has(part)) return undefined;
    visited.add(part);
    const { parent } = part;
    if (earlierInSequence(part).some((earlier) => isSureToWarn(earlier, windUps))) return undefined;
    const edge = edgesInto(part).find((each) => !isWarning(each) && (each.from === attacker || unwarned(each.from)));
    if (edge || !parent) return edge ?? 'start';
    return initialChildren(parent).includes(part) ? unwarned(parent) : undefined;
  };
  return unwarned(attacker);
}

function describeMissingWarning(part: PartInfo, strike: Span | undefined, windUps: Parts, unwarned: Approach): string {
  if (strike) return `its wind-up can be ${strike.min} s. ${adviceToLengthen(strike)}`;
  if (unwarned !== 'start' && windUps.includes(unwarned.from) && unwarned.route.seconds) {
    const { seconds } = unwarned.route;
    return `its wind-up, ${show(unwarned.from.name)}, can last ${seconds.min} s. ${adviceToLengthen(seconds)}`;
  }
  const earlier = [...withAncestors(part).flatMap(earlierInSequence), part].flatMap(withDescendants);
  const tooShort = earlier.find((each) => windUps.includes(each) && each.node && minRunSeconds(each.node) <= ONE_TICK);
  if (tooShort?.node) {
    const { wait } = tooShort.node;
    return `its wind-up, ${show(tooShort.name)}, can last ${minRunSeconds(tooShort.node)} s. ${wait ? adviceToLengthen(wait) : 'Give it a "wait".'}`;
  }
  const source = unwarned === 'start' ? null : unwarned.from.name;
  const cause =
    windUps.length > 0 && source !== null ? `${show(source)} leads to it past` : 'it has neither a delay nor';
  const [what, where] = part.node ? ['node', ' in a sequence'] : ['state', ''];
  return `${cause} a wind-up. Put a ${what} with telegraph: ${show(part.body.attack)} before it${where}, or strike from a cue in "at".`;
}

function adviceToLengthen({ label }: Span): string {
  return /^[\d.,]+$/.test(label) ? 'Make it longer.' : `Raise ${show(label)}.`;
}

/** In seconds. A wind-up of one tick counts as none. Whether a longer one is long enough is a question for `dodge`. */
const ONE_TICK = 1 / TICKS_PER_SECOND + 1e-6;

/** The nodes that must have succeeded just before this one starts. */
export function earlierInSequence(part: PartInfo): PartInfo[] {
  const { parent } = part;
  return parent?.node?.kind === 'sequence' ? parent.children.slice(0, parent.children.indexOf(part)) : [];
}

/** Whether a node is sure to show one of these wind-ups before it succeeds. */
function isSureToWarn(part: PartInfo, windUps: Parts): boolean {
  const { node, children } = part;
  const isWindUp = (each: PartInfo): boolean => windUps.includes(each);
  if (node && withAncestors(part).some(isWindUp) && minRunSeconds(node) > ONE_TICK) return true;
  if (!node || node.children.length === 0) return withDescendants(part).slice(1).some(isWindUp);
  const warns = (child: PartInfo): boolean => isSureToWarn(child, windUps);
  return node.kind === 'sequence' || part.body.parallel ? children.some(warns) : children.every(warns);
}

/** The fewest seconds in which a node can succeed. A time that only code or a guard decides is taken to be long. */
function minRunSeconds(node: NodeDescription): number {
  const { kind, wait, instant, again, invert, timeout } = node;
  if (invert && timeout) return timeout.min ?? Infinity;
  const inner = node.children.map(minRunSeconds);
  let lap = Math.min(wait?.min ?? Infinity, ...inner);
  if (instant || kind === 'condition') lap = 0;
  else if (kind === 'sequence') lap = inner.reduce((sum, seconds) => sum + seconds);
  else if (kind === 'parallel') lap = Math.max(...inner);
  // Each lap takes a tick at least.
  const more = again?.rule === 'repeat' ? (again.times?.min ?? Infinity) - 1 : 0;
  return more > 0 ? lap + more * Math.max(lap, 1 / TICKS_PER_SECOND) : lap;
}
