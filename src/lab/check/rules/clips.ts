// Static rules about animation clips: clips that are missing or unused, clip events that never come, and doubtful sheets.
import { getOwn, nearestNames, show } from '../../../core/index.js';
import type { Clip } from '../../../level/index.js';
import type { WorldEvents } from '../../../world/index.js';
import { rounded } from '../../labels.js';
import { areConcurrent, type KindInfo, type PartInfo } from '../../parts.js';
import { quoted } from '../../text.js';
import { COMBAT_EVENTS } from '../combat-events.js';
import type { StaticFinding, StaticRule } from '../finding.js';
import { indexBy, memoized, PartSet } from '../lookup.js';
import { maxActiveSeconds } from './outcomes.js';

const CLIP_END: keyof WorldEvents = 'clipEnd';
const WORLD_EVENTS: readonly string[] = [
  ...(['hit', 'struck', 'broke'] satisfies (keyof WorldEvents)[]),
  ...COMBAT_EVENTS,
];

export function clipOf({ clips }: KindInfo, { body }: PartInfo): Clip | undefined {
  return body.clip === null ? undefined : getOwn(clips, body.clip);
}

export const eventsHandledBy = memoized(
  ({ body }: PartInfo): ReadonlySet<string> => new Set(body.transitions.flatMap(({ event }) => event ?? [])),
);

/**
 * Finds clips that no state plays, and states whose clip is missing. A kind with no clips at all is animated by other
 * means.
 */
export const mismatchedClips: StaticRule = (kindInfo) => {
  const { name: kind, clips, parts } = kindInfo;
  if (Object.keys(clips).length === 0) return [];
  const played = new Set(parts.flatMap(({ body }) => [body.clip, body.clipWhen?.clip]));
  const unused = Object.keys(clips).filter((name) => !played.has(name));
  const lacking = parts.filter((part) => part.body.clip !== null && !clipOf(kindInfo, part));
  const typosOf = memoized(({ body }: PartInfo): string[] => nearestNames(body.clip as string, unused));
  const isWrong = (part: PartInfo): boolean => part.body.clip !== part.name || typosOf(part).length > 0;

  const faults = lacking.filter(isWrong).map((part): StaticFinding => {
    const [typo] = nearestNames(part.body.clip as string, unused.length > 0 ? unused : Object.keys(clips));
    const advice = typo === undefined ? 'Add it to "clips".' : `There is ${show(typo)}: spell both alike.`;
    const message = `it plays the clip ${show(part.body.clip)}, which its kind does not have. ${advice}`;
    return { rule: 'missing-clip', severity: 'error', where: part.where, message };
  });
  for (const { body, where } of parts) {
    if (!body.clipWhen || getOwn(clips, body.clipWhen.clip)) continue;
    const message = `it plays the clip ${show(body.clipWhen.clip)} when ${body.clipWhen.if}, which its kind does not have. Add it to "clips".`;
    faults.push({ rule: 'missing-clip', severity: 'error', where, message });
  }
  const withoutClip = lacking.filter((part) => !isWrong(part)).map(({ name }) => name);
  if (withoutClip.length > 0) {
    const message = `it has clips, but none for ${quoted(withoutClip)}. Add one by that name, or say which to play with "clip".`;
    faults.push({ rule: 'missing-clip', severity: 'warning', where: kind, message });
  }
  const misspelt = new Set(lacking.flatMap(typosOf));
  const spare = unused.filter((name) => !misspelt.has(name));
  if (spare.length > 0) {
    const message = `no state plays ${quoted(spare)}. Name each clip after a state or in a state's "clip", or remove it.`;
    faults.push({ rule: 'unused-clip', severity: 'warning', where: kind, message });
  }
  return faults;
};

/** Repeats the warnings from reading the sheets that a kind's clips came from, because a scene seldom prints them. */
export const sheetWarnings: StaticRule = ({ name: where, clips }) => {
  const used = Object.values(clips).flatMap(({ source }) => source ?? []);
  const messages = [...indexBy(used, ({ warnings }) => [warnings])].flatMap(([warnings, ofSheet]) => {
    const tags = new Set(ofSheet.map(({ tag }) => tag));
    return warnings
      .filter(({ about, name }) => about !== 'tag' || name === '' || tags.has(name))
      .map(({ message }) => `${ofSheet[0].file} › ${message}`);
  });
  return messages.map((message) => ({ rule: 'sheet-warning', severity: 'warning', where, message }));
};

/** Finds events that a state handles, but that no clip sends while the state is active. */
export const missingClipEvents: StaticRule = (kindInfo, coverage) =>
  kindInfo.parts.flatMap((part) => {
    const edgesByEvent = indexBy(part.edges, ({ route }) => [route.event]);
    return [...eventsHandledBy(part)].flatMap((event): StaticFinding[] => {
      const disables = edgesByEvent.get(event) ?? [];
      if (WORLD_EVENTS.includes(event) || disables.some((edge) => coverage.taken.has(edge))) return [];
      const problem = whyNeverSent(kindInfo, part, event);
      // An attached part gets events from its owner's commands, which no description shows.
      if (kindInfo.owners.length > 0 && !problem?.isCertain) return [];
      const matters = disables.length > 0 || part.body.attack !== null;
      if (!problem || !(matters || problem.isCertain)) return [];
      const severity = matters && problem.isCertain ? 'error' : 'warning';
      const message = `it waits for ${show(event)}, but ${problem.reason}`;
      return [{ rule: 'missing-clip-event', severity, where: part.where, message, disables }];
    });
  });

/** For each event that a kind's clips send, the parts that play such a clip. */
const clipEventsOf = memoized((kindInfo: KindInfo) => {
  const eventsOf = (part: PartInfo): Clip['events'] => {
    const other = part.body.clipWhen && getOwn(kindInfo.clips, part.body.clipWhen.clip);
    return [...(clipOf(kindInfo, part)?.events ?? []), ...(other?.events ?? [])];
  };
  const playersByEvent = indexBy(kindInfo.parts, (part) => eventsOf(part).map(({ name }) => name));
  const senders = [...playersByEvent].map(([event, players]) => {
    const secondsIn = (player: PartInfo): number => eventsOf(player).find(({ name }) => name === event)?.seconds ?? 0;
    const inTime = players.filter((player) => secondsIn(player) <= maxActiveSeconds(player));
    return [event, { players, secondsIn, all: new PartSet(players), inTime: new PartSet(inTime) }] as const;
  });
  const handled = new Set(kindInfo.parts.flatMap((part) => [...eventsHandledBy(part)]));
  return {
    senders: new Map(senders),
    unhandled: senders.filter(([event]) => event !== CLIP_END && !handled.has(event)),
    /** The events of all the kind's clips, including the clips that no part plays. */
    known: new Set(Object.values(kindInfo.clips).flatMap(({ events }) => events.map(({ name }) => name))),
  };
});

/**
 * Explains why no clip sends an event, or returns undefined if one does. The fault is not certain if a hook may send
 * the event.
 */
function whyNeverSent(
  kindInfo: KindInfo,
  part: PartInfo,
  event: string,
): { reason: string; isCertain: boolean } | undefined {
  const { senders, unhandled, known } = clipEventsOf(kindInfo);
  const playsMeanwhile = (players: PartSet): boolean => players.has(part) || players.hasInsideOrBeside(part);
  const sender = senders.get(event);
  if (sender && playsMeanwhile(sender.inTime)) return undefined;
  const certain = (reason: string) => ({ reason, isCertain: true });
  if (sender && playsMeanwhile(sender.all)) {
    const within = sender.all.has(part) ? part : sender.all.inside(part)[0];
    const player = within ?? sender.players.find((other) => areConcurrent(part, other));
    const seconds = sender.secondsIn(player);
    return certain(
      `that comes ${rounded(seconds)} s into the clip, and a timer ends the state within ${rounded(maxActiveSeconds(player))} s. Lengthen the timer, or shorten the clip.`,
    );
  }

  const sentMeanwhile = unhandled.filter(([, { all }]) => playsMeanwhile(all)).map(([name]) => name);
  const [typo] = nearestNames(event, sentMeanwhile);
  if (typo !== undefined) return certain(`the clip sends ${show(typo)}. Spell both alike.`);

  const clip = clipOf(kindInfo, part);
  const name = show(part.body.clip);
  if (event === CLIP_END) {
    if (clip) return certain(`the clip ${name} loops, and never ends. Turn its "loop" off, or leave by a timer.`);
    const lack = part.body.clip === null ? 'no clip that plays in it ends' : `its kind has no clip ${name}`;
    return certain(`${lack}. Add a clip that does not loop, or leave by a timer.`);
  }
  if (known.has(event))
    return certain('no clip that plays in this state sends it. Add it to the "events" of that clip.');
  const reason = `the clip ${name} does not send it. Add it to that clip's "events", unless your code sends it.`;
  return clip && { reason, isCertain: false };
}
