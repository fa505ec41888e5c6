import { getOwn, nearestNames, show } from '../../../core/index.js';
import type { Clip } from '../../../level/index.js';
import type { WorldEvents } from '../../../world/index.js';
import { quoted } from '../finding.js';
import { areSideBySide, contains, type PartInfo } from '../parts.js';
import type { Subject } from '../subject.js';
import { rounded } from '../wording.js';
import { longestVisit } from './endings.js';
import type { Fault, ReadingRule } from './fault.js';

const CLIP_END: keyof WorldEvents = 'clipEnd';
const FROM_THE_WORLD: readonly string[] = ['hit', 'struck', 'broke'] satisfies (keyof WorldEvents)[];

export function clipOf({ clips }: Subject, { body }: PartInfo): Clip | undefined {
  return body.clip === null ? undefined : getOwn(clips, body.clip);
}

export function eventsHandledBy({ body }: PartInfo): string[] {
  return [...new Set(body.transitions.flatMap(({ event }) => event ?? []))];
}

/** Names that are among a kind's clips or its states', but not both. A kind with no clips is animated elsewhere. */
export const mismatchedClips: ReadingRule = (subject) => {
  const { name: kind, clips, parts } = subject;
  if (Object.keys(clips).length === 0) return [];
  const unused = Object.keys(clips).filter((name) => !parts.some(({ body }) => body.clip === name));
  const lacking = parts.filter((part) => part.body.clip !== null && !clipOf(subject, part));
  const slipsFor = ({ body }: PartInfo): string[] => nearestNames(body.clip as string, unused);
  const isWrong = (part: PartInfo): boolean => part.body.clip !== part.name || slipsFor(part).length > 0;

  const faults = lacking.filter(isWrong).map((part): Fault => {
    const [slip] = nearestNames(part.body.clip as string, unused.length > 0 ? unused : Object.keys(clips));
    const mend = slip === undefined ? 'Add it to "clips".' : `There is ${show(slip)}: spell both alike.`;
    const message = `it plays the clip ${show(part.body.clip)}, which its kind does not have. ${mend}`;
    return { rule: 'missing-clip', severity: 'error', where: part.where, message };
  });
  const bare = lacking.filter((part) => !isWrong(part)).map(({ name }) => name);
  if (bare.length > 0) {
    const message = `it has clips, but none for ${quoted(bare)}. Add one by that name, or say which to play with "clip".`;
    faults.push({ rule: 'missing-clip', severity: 'warning', where: kind, message });
  }
  const spare = unused.filter((name) => !lacking.some((part) => slipsFor(part).includes(name)));
  if (spare.length > 0) {
    const message = `no state plays ${quoted(spare)}. Name each clip after a state or in a state's "clip", or remove it.`;
    faults.push({ rule: 'unused-clip', severity: 'warning', where: kind, message });
  }
  return faults;
};

/** Events that a state handles, and that no clip sends while it is active. */
export const missingClipEvents: ReadingRule = (subject, seen) =>
  subject.parts.flatMap((part) =>
    eventsHandledBy(part).flatMap((event): Fault[] => {
      const closes = part.edges.filter(({ route }) => route.event === event);
      if (FROM_THE_WORLD.includes(event) || closes.some((way) => seen.taken.has(way))) return [];
      const silence = silenceOf(subject, part, event);
      const matters = closes.length > 0 || part.body.attack !== null;
      if (!silence || !(matters || silence.isCertain)) return [];
      return [
        {
          rule: 'missing-clip-event',
          severity: matters && silence.isCertain ? 'error' : 'warning',
          where: part.where,
          message: `it waits for ${show(event)}, but ${silence.reason}`,
          closes,
        },
      ];
    }),
  );

/** Why no clip sends an event. That is not certain to be a fault if the event may be one that a hook sends. */
function silenceOf(
  subject: Subject,
  part: PartInfo,
  event: string,
): { reason: string; isCertain: boolean } | undefined {
  const players = subject.parts.filter((other) => contains(part, other) || areSideBySide(part, other));
  const sendings = players.flatMap((player) =>
    (clipOf(subject, player)?.events ?? []).map((sending) => ({ ...sending, player })),
  );
  const wanted = sendings.filter(({ name }) => name === event);
  if (wanted.some(({ seconds, player }) => seconds <= longestVisit(player))) return undefined;
  const certain = (reason: string) => ({ reason, isCertain: true });
  if (wanted.length > 0) {
    const [{ seconds, player }] = wanted;
    return certain(
      `that comes ${rounded(seconds)} s into the clip, and a timer ends the state within ${rounded(longestVisit(player))} s. Lengthen the timer, or shorten the clip.`,
    );
  }

  const handled = subject.parts.flatMap(eventsHandledBy);
  const unheard = sendings.map(({ name }) => name).filter((name) => name !== CLIP_END && !handled.includes(name));
  const [slip] = nearestNames(event, unheard);
  if (slip !== undefined) return certain(`the clip sends ${show(slip)}. Spell both alike.`);

  const clip = clipOf(subject, part);
  const name = show(part.body.clip);
  if (event === CLIP_END) {
    if (clip) return certain(`the clip ${name} loops, and never ends. Turn its "loop" off, or leave by a timer.`);
    const lack = part.body.clip === null ? 'no clip that plays in it ends' : `its kind has no clip ${name}`;
    return certain(`${lack}. Add a clip that does not loop, or leave by a timer.`);
  }
  const isClipEvent = Object.values(subject.clips).some(({ events }) => events.some((each) => each.name === event));
  if (isClipEvent) return certain('no clip that plays in this state sends it. Add it to the "events" of that clip.');
  const reason = `the clip ${name} does not send it. Add it to that clip's "events", unless your code sends it.`;
  return clip && { reason, isCertain: false };
}
