// Static rules about animation clips: clips that are missing or unused, and clip events that never come.
import { getOwn, nearestNames, show } from '../../../core/index.js';
import type { Clip } from '../../../level/index.js';
import type { WorldEvents } from '../../../world/index.js';
import { rounded } from '../../labels.js';
import { areConcurrent, contains, type KindInfo, type PartInfo } from '../../parts.js';
import { quoted } from '../../text.js';
import type { StaticFinding, StaticRule } from '../finding.js';
import { maxActiveSeconds } from './outcomes.js';

const CLIP_END: keyof WorldEvents = 'clipEnd';
const WORLD_EVENTS: readonly string[] = ['hit', 'struck', 'broke'] satisfies (keyof WorldEvents)[];

export function clipOf({ clips }: KindInfo, { body }: PartInfo): Clip | undefined {
  return body.clip === null ? undefined : getOwn(clips, body.clip);
}

export function eventsHandledBy({ body }: PartInfo): string[] {
  return [...new Set(body.transitions.flatMap(({ event }) => event ?? []))];
}

/**
 * Finds clips that no state plays, and states whose clip is missing. A kind with no clips at all is animated by other
 * means.
 */
export const mismatchedClips: StaticRule = (kindInfo) => {
  const { name: kind, clips, parts } = kindInfo;
  if (Object.keys(clips).length === 0) return [];
  const unused = Object.keys(clips).filter((name) => !parts.some(({ body }) => body.clip === name));
  const lacking = parts.filter((part) => part.body.clip !== null && !clipOf(kindInfo, part));
  const typosOf = ({ body }: PartInfo): string[] => nearestNames(body.clip as string, unused);
  const isWrong = (part: PartInfo): boolean => part.body.clip !== part.name || typosOf(part).length > 0;

  const faults = lacking.filter(isWrong).map((part): StaticFinding => {
    const [typo] = nearestNames(part.body.clip as string, unused.length > 0 ? unused : Object.keys(clips));
    const advice = typo === undefined ? 'Add it to "clips".' : `There is ${show(typo)}: spell both alike.`;
    const message = `it plays the clip ${show(part.body.clip)}, which its kind does not have. ${advice}`;
    return { rule: 'missing-clip', severity: 'error', where: part.where, message };
  });
  const withoutClip = lacking.filter((part) => !isWrong(part)).map(({ name }) => name);
  if (withoutClip.length > 0) {
    const message = `it has clips, but none for ${quoted(withoutClip)}. Add one by that name, or say which to play with "clip".`;
    faults.push({ rule: 'missing-clip', severity: 'warning', where: kind, message });
  }
  const spare = unused.filter((name) => !lacking.some((part) => typosOf(part).includes(name)));
  if (spare.length > 0) {
    const message = `no state plays ${quoted(spare)}. Name each clip after a state or in a state's "clip", or remove it.`;
    faults.push({ rule: 'unused-clip', severity: 'warning', where: kind, message });
  }
  return faults;
};

/** Finds events that a state handles, but that no clip sends while the state is active. */
export const missingClipEvents: StaticRule = (kindInfo, coverage) =>
  kindInfo.parts.flatMap((part) =>
    eventsHandledBy(part).flatMap((event): StaticFinding[] => {
      const disables = part.edges.filter(({ route }) => route.event === event);
      if (WORLD_EVENTS.includes(event) || disables.some((edge) => coverage.taken.has(edge))) return [];
      const problem = whyNeverSent(kindInfo, part, event);
      const matters = disables.length > 0 || part.body.attack !== null;
      if (!problem || !(matters || problem.isCertain)) return [];
      const severity = matters && problem.isCertain ? 'error' : 'warning';
      const message = `it waits for ${show(event)}, but ${problem.reason}`;
      return [{ rule: 'missing-clip-event', severity, where: part.where, message, disables }];
    }),
  );

/**
 * Explains why no clip sends an event, or returns undefined if one does. The fault is not certain if a hook may send
 * the event.
 */
function whyNeverSent(
  kindInfo: KindInfo,
  part: PartInfo,
  event: string,
): { reason: string; isCertain: boolean } | undefined {
  const players = kindInfo.parts.filter((other) => contains(part, other) || areConcurrent(part, other));
  const clipEvents = players.flatMap((player) =>
    (clipOf(kindInfo, player)?.events ?? []).map((clipEvent) => ({ ...clipEvent, player })),
  );
  const wanted = clipEvents.filter(({ name }) => name === event);
  if (wanted.some(({ seconds, player }) => seconds <= maxActiveSeconds(player))) return undefined;
  const certain = (reason: string) => ({ reason, isCertain: true });
  if (wanted.length > 0) {
    const [{ seconds, player }] = wanted;
    return certain(
      `that comes ${rounded(seconds)} s into the clip, and a timer ends the state within ${rounded(maxActiveSeconds(player))} s. Lengthen the timer, or shorten the clip.`,
    );
  }

  const handled = kindInfo.parts.flatMap(eventsHandledBy);
  const unhandled = clipEvents.map(({ name }) => name).filter((name) => name !== CLIP_END && !handled.includes(name));
  const [typo] = nearestNames(event, unhandled);
  if (typo !== undefined) return certain(`the clip sends ${show(typo)}. Spell both alike.`);

  const clip = clipOf(kindInfo, part);
  const name = show(part.body.clip);
  if (event === CLIP_END) {
    if (clip) return certain(`the clip ${name} loops, and never ends. Turn its "loop" off, or leave by a timer.`);
    const lack = part.body.clip === null ? 'no clip that plays in it ends' : `its kind has no clip ${name}`;
    return certain(`${lack}. Add a clip that does not loop, or leave by a timer.`);
  }
  const isClipEvent = Object.values(kindInfo.clips).some(({ events }) => events.some((each) => each.name === event));
  if (isClipEvent) return certain('no clip that plays in this state sends it. Add it to the "events" of that clip.');
  const reason = `the clip ${name} does not send it. Add it to that clip's "events", unless your code sends it.`;
  return clip && { reason, isCertain: false };
}
