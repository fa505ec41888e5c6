// The `no-telegraph` rule, which finds attacks that give the player no warning.
import type { NodeDescription, Span } from '../../../brain/index.js';
import { show } from '../../../core/index.js';
import { TICKS_PER_SECOND } from '../../../world/index.js';
import { UNKNOWN_LABEL } from '../../labels.js';
import {
  contains,
  destinations,
  type EdgeInfo,
  isInitial,
  type KindInfo,
  type PartInfo,
  withAncestors,
} from '../../parts.js';
import type { StaticFinding } from '../finding.js';
import { edgesByPartEntered, indexBy, memoized, PartSet } from '../lookup.js';
import { clipOf, eventsHandledBy } from './clips.js';
import { maxActiveSeconds } from './outcomes.js';

type Parts = readonly PartInfo[];

/** How an attack is reached: by an edge, or by the start of the brain. */
type Approach = EdgeInfo | 'start';

/** Finds attacks that can come with no telegraph and no delay. */
export function untelegraphed(kindInfo: KindInfo, live: Parts, allKinds: readonly KindInfo[]): StaticFinding[] {
  if (kindInfo.isOnHerosSide) return [];
  const edgesInto = edgesByPartEntered(
    live.flatMap(({ edges }) => edges),
    destinations,
  );
  const windUpsByAttack = new Map<string | null, WindUps>();
  for (const [attack, parts] of indexBy(live, ({ body }) => (body.telegraph === null ? [] : [body.telegraph])))
    windUpsByAttack.set(attack, new WindUps(parts, edgesInto));
  return live.flatMap((part): StaticFinding[] => {
    const { attack } = part.body;
    if (attack === null || withAncestors(part).some((outer) => outer !== part && outer.body.attack === attack))
      return [];
    const strike = firstStrike(kindInfo, part);
    if (strike && (strike.min ?? Infinity) > ONE_TICK) return [];

    const shooters = kindInfo.isProjectile ? kindsByTelegraph(allKinds).get(attack) : undefined;
    if (shooters?.some((other) => other !== kindInfo)) return [];
    // An attached part may strike when its owner has wound up, and `dodge` finds out whether it waits for that.
    if (
      kindsByTelegraph(allKinds)
        .get(attack)
        ?.some((other) => isRelated(kindInfo, other))
    )
      return [];
    if (isMarkerBeforeBlow(part)) return [];
    const windUps = windUpsByAttack.get(attack);
    const unwarned = windUps ? windUps.findUnwarnedEntry(part) : 'start';
    if (!unwarned) return [];
    const message = `the attack ${show(attack)} comes with no warning: ${describeMissingWarning(part, strike, windUps, unwarned)}`;
    return [{ rule: 'no-telegraph', severity: 'warning', where: part.where, message }];
  });
}

/** Whether a state that is named for an attack only shows its marker, and leaves the blow to a later state. */
function isMarkerBeforeBlow(part: PartInfo): boolean {
  const { warnings, attack } = part.body;
  const leadsToBlow = (): boolean =>
    part.edges.flatMap(destinations).some((next) => next !== part && next.body.attack === attack);
  return warnings !== undefined && maxActiveSeconds(part) > ONE_TICK && leadsToBlow();
}

/** Whether one of two kinds is a part of the other. */
function isRelated(a: KindInfo, b: KindInfo): boolean {
  return a.owners.includes(b.name) || b.owners.includes(a.name);
}

const kindsByTelegraph = memoized((kinds: readonly KindInfo[]) =>
  indexBy(kinds, ({ parts }) => parts.map(({ body }) => body.telegraph)),
);

/** The time at which a state first does something after it is entered. That is taken to be when it strikes. */
function firstStrike(kindInfo: KindInfo, part: PartInfo): Span | undefined {
  const { cues, hooks, transitions } = part.body;
  const isHandled = (event: string): boolean => withAncestors(part).some((outer) => eventsHandledBy(outer).has(event));
  const clip = clipOf(kindInfo, part);
  const hitboxStarts = Object.values(clip?.hitboxes ?? {})
    .flatMap((boxes) => clip?.frames[boxes.findIndex(Boolean)] ?? [])
    .map((seconds) => ({ label: String(seconds), min: seconds, max: seconds }));
  const clipEvents = (clip?.events ?? [])
    .filter(({ name }) => name !== 'clipEnd' && isHandled(name))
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

/** The parts that wind up one attack, and the search for a way into that attack which passes none of them. */
class WindUps {
  readonly all: PartSet;
  /** The wind-ups that last long enough to be seen. */
  private readonly lasting: PartSet;
  private readonly tooShortNodes: PartSet;
  /**
   * For the attackers under each parent, the parts that an earlier search showed to come only after a wind-up. A chain of
   * attacks that follow one wind-up is then walked only once.
   */
  private readonly warnedUnder = memoized((_parent: PartInfo) => new Set<PartInfo>());

  constructor(
    parts: Parts,
    private readonly edgesInto: ReadonlyMap<PartInfo, readonly EdgeInfo[]>,
  ) {
    const isTooShortNode = ({ node }: PartInfo): boolean => node !== undefined && minRunSeconds(node) <= ONE_TICK;
    this.all = new PartSet(parts);
    this.lasting = new PartSet(parts.filter((part) => maxActiveSeconds(part) > ONE_TICK && !isTooShortNode(part)));
    this.tooShortNodes = new PartSet(parts.filter(isTooShortNode));
  }

  /** Walks back from an attack, to find a way into it that passes through no wind-up. */
  findUnwarnedEntry(attacker: PartInfo): Approach | undefined {
    const { lasting } = this;
    if (lasting.hasInsideOrBeside(attacker)) return undefined;
    const earlier = this.warnedUnder(attacker.parent ?? attacker);
    // An earlier search says nothing of a cycle through an attacker that it passed, or that it took for a wind-up.
    const warned = earlier.has(attacker) || lasting.has(attacker) ? new Set<PartInfo>() : earlier;
    const visited = new Set([attacker]);
    const isUnwarned = (first: PartInfo): boolean => {
      const queue = [first];
      for (const part of queue) {
        if (visited.has(part) || warned.has(part)) continue;
        visited.add(part);
        if (this.followsWindUp(part)) continue;
        if (this.startsWithBrain(part)) return true;
        if (isInitial(part)) queue.push(part.parent as PartInfo);
        for (const edge of this.edgesInto.get(part) ?? []) {
          if (this.isWarning(edge, attacker)) continue;
          if (edge.from === attacker) return true;
          queue.push(edge.from);
        }
      }
      return false;
    };

    // The way in is an edge into the attacker, or into a part that the attacker starts with, or else the brain's start.
    for (let part = attacker; !this.followsWindUp(part); part = part.parent) {
      visited.add(part);
      const edge = this.edgesInto.get(part)?.find((each) => !this.isWarning(each, attacker) && isUnwarned(each.from));
      if (edge || !part.parent) return edge ?? 'start';
      if (!isInitial(part)) break;
    }
    for (const part of visited) warned.add(part);
    return undefined;
  }

  /** The nearest wind-up node that comes before an attack or is inside it, and that is too short to be seen. */
  findTooShortNode(attacker: PartInfo): PartInfo | undefined {
    for (const { parent, index } of withAncestors(attacker)) {
      const [first] = parent?.node?.kind === 'sequence' ? this.tooShortNodes.inside(parent) : [];
      if (first && childToward(parent as PartInfo, first).index < index) return first;
    }
    return this.tooShortNodes.inside(attacker)[0];
  }

  /** Whether a wind-up has been shown by the time that an edge is taken. An attacker is not its own wind-up here. */
  private isWarning({ from, route }: EdgeInfo, attacker: PartInfo): boolean {
    const { lasting } = this;
    if (route.trigger === 'redirect' || (route.trigger === 'timer' && (route.seconds?.min ?? Infinity) <= ONE_TICK))
      return false;
    if (withAncestors(from).some((part) => part !== attacker && lasting.has(part))) return true;
    return !contains(from, attacker) && lasting.inside(from).length > 0;
  }

  /** Whether a part can be active as soon as the brain starts, with no wind-up before it. */
  private startsWithBrain(part: PartInfo): boolean {
    return withAncestors(part).every((each) => !each.parent || (isInitial(each) && !this.followsWindUp(each)));
  }

  /** Whether a part is a node of a sequence in which an earlier node is sure to show a wind-up. */
  private followsWindUp({ parent, index }: PartInfo): boolean {
    return parent?.node?.kind === 'sequence' && this.firstWarningIn(parent) < index;
  }

  /** The position of the first child of a sequence that is sure to show a wind-up, or Infinity if there is none. */
  private readonly firstWarningIn = memoized((sequence: PartInfo): number => {
    const { lasting } = this;
    const candidates = withAncestors(sequence).some((outer) => lasting.has(outer))
      ? sequence.children
      : [...new Set(lasting.inside(sequence).map((windUp) => childToward(sequence, windUp)))];
    return candidates.find((child) => this.isSureToWarn(child))?.index ?? Infinity;
  });

  /** Whether a node is sure to show a wind-up before it succeeds. */
  private isSureToWarn(part: PartInfo): boolean {
    const { node, children } = part;
    const { lasting } = this;
    if (node && withAncestors(part).some((outer) => lasting.has(outer)) && minRunSeconds(node) > ONE_TICK) return true;
    if (!node || node.children.length === 0) return lasting.inside(part).length > 0;
    const warns = (child: PartInfo): boolean => this.isSureToWarn(child);
    return node.kind === 'sequence' || part.body.parallel ? children.some(warns) : children.every(warns);
  }
}

/** The child of `outer` that is `inner` or contains it. */
function childToward(outer: PartInfo, inner: PartInfo): PartInfo {
  return withAncestors(inner).find(({ parent }) => parent === outer) as PartInfo;
}

function describeMissingWarning(
  part: PartInfo,
  strike: Span | undefined,
  windUps: WindUps | undefined,
  unwarned: Approach,
): string {
  if (strike) return `its wind-up can be ${strike.min} s. ${adviceToLengthen(strike)}`;
  if (unwarned !== 'start' && unwarned.from !== part && windUps?.all.has(unwarned.from) && unwarned.route.seconds) {
    const { seconds } = unwarned.route;
    return `its wind-up, ${show(unwarned.from.name)}, can last ${seconds.min} s. ${adviceToLengthen(seconds)}`;
  }
  const tooShort = windUps?.findTooShortNode(part);
  if (tooShort?.node) {
    const { wait } = tooShort.node;
    return `its wind-up, ${show(tooShort.name)}, can last ${minRunSeconds(tooShort.node)} s. ${wait ? adviceToLengthen(wait) : 'Give it a "wait".'}`;
  }
  const source = unwarned === 'start' ? null : unwarned.from.name;
  const hasWindUp = windUps !== undefined && windUps.all.size > Number(windUps.all.has(part));
  const cause = hasWindUp && source !== null ? `${show(source)} leads to it past` : 'it has neither a delay nor';
  const [what, where] = part.node ? ['node', ' in a sequence'] : ['state', ''];
  return `${cause} a wind-up. Put a ${what} with telegraph: ${show(part.body.attack)} before it${where}, or strike from a cue in "at".`;
}

function adviceToLengthen({ label }: Span): string {
  return /^[\d.,]+$/.test(label) ? 'Make it longer.' : `Raise ${show(label)}.`;
}

/** In seconds. A wind-up of one tick counts as none. Whether a longer one is long enough is a question for `dodge`. */
const ONE_TICK = 1 / TICKS_PER_SECOND + 1e-6;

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
