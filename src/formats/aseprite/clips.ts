import { getOwn, inArgument, listOf, refuse, show, unknownName } from '../../core/index.js';
import { type Clip, type ClipBox, clip, type Note, type Point } from '../../level/index.js';
import { MAX_CLIP_FRAMES, NoteList } from '../../level/internal.js';
import type { FileContent } from '../text.js';
import { parseSheet, type Sheet, type Slice, type Tag } from './sheet.js';

/** How to take an Aseprite file. */
export interface AsepriteOptions {
  /** Errors call the file this. */
  readonly name?: string;
  /** The tags that end, though they have no repeat count. The others loop, as they do in Aseprite. */
  readonly once?: readonly string[];
  /** For each tag, the frame or frames that send each event, counted from 0 within the tag. */
  readonly events?: Readonly<Record<string, Readonly<Record<string, number | readonly number[]>>>>;
  /** The slices that hurt. The default is all but those named as a hurtbox, a body or a pivot. */
  readonly hitboxes?: readonly string[];
  /** Whether a slice's key holds until its next, as in Aseprite, or for its own frame only. Default `hold`. */
  readonly keys?: 'hold' | 'frame';
  /** How many pixels a tile is wide. Default 16. */
  readonly tileSize?: number;
  /** The pixel of a frame at which its actor is. The default is the middle of the bottom edge. */
  readonly anchor?: Point;
  /** The way that it is drawn facing. Default 1, to the right. */
  readonly facing?: -1 | 1;
}

/** What an Aseprite file holds. */
export interface Animations {
  /** One for each tag. A file with no tags has one of all its frames, called `default`. */
  readonly clips: Readonly<Record<string, Clip>>;
  /** What was left out, or looks like a slip. */
  readonly notes: readonly Note[];
}

const OPTIONS = ['name', 'once', 'events', 'hitboxes', 'keys', 'tileSize', 'anchor', 'facing'];
const HARMLESS = /hurt|body|collider|collision|bounds|pivot|origin|anchor|feet/i;
/** Frames of all clips, times the slices on each. */
const MOST_STEPS = 2_000_000;

/** Makes clips from the JSON of an Aseprite sprite sheet: its text, its bytes, or the object that `import` gives. */
export function readAseprite(source: FileContent | object, options: AsepriteOptions = {}): Animations {
  inArgument.record(options, 'readAseprite', OPTIONS);
  const file = inArgument.text(options.name ?? 'sprite', 'readAseprite › name');
  const sheet = parseSheet(source, file);
  const notes = new NoteList();
  if (sheet.outOfTurn !== undefined) {
    const mend = 'If a tool has sorted the keys, export it again, as an array.';
    notes.add('frame', sheet.outOfTurn, `it is out of turn, and frames are taken in the file's order. ${mend}`);
  }
  const tags = distinct(tagsOf(sheet), 'tag', notes);
  const once = namesAmong(options.once ?? [], tags, 'tag', `${file} › once`);
  const events = inArgument.record(options.events ?? {}, `${file} › events`);
  namesAmong(Object.keys(events), tags, 'tag', `${file} › events`);
  const slices = hurtingSlices(sheet, options, file, notes);

  let steps = 0;
  const spend = (frames: number): void => {
    steps += frames * (1 + slices.length);
    if (steps > MOST_STEPS) refuse('level', file, `its frames times its slices are over the limit of ${MOST_STEPS}.`);
  };
  spend(sheet.frames.length);
  const boxes = slices.map((slice) => [slice.name, boxesOf(slice, sheet, options, file)] as const);
  const celEvents = celEventsOf(sheet);
  const clips = tags.map((tag): [string, Clip] => {
    const place = `${file} › tag ${show(tag.name)}`;
    const loop = tag.repeat === 0 && !once.includes(tag.name);
    const order = playOrder(tag, loop, place);
    spend(order.length);
    if (tag.data) notes.add('tag', tag.name, 'its user data does nothing. Put an event in the user data of a cel.');
    const hitboxes = boxes.map(([name, all]) => [name, order.map((frame) => all[frame])] as const);
    const config = {
      frames: order.map((frame) => sheet.frames[frame].duration / 1000),
      pictures: order,
      events: eventsOf(tag, order, celEvents, getOwn(events, tag.name), place),
      hitboxes: Object.fromEntries(hitboxes.filter(([, each]) => each.some(Boolean))),
    };
    return [tag.name, clip({ ...config, loop })];
  });
  return { clips: Object.freeze(Object.fromEntries(clips)), notes: notes.list() };
}

function tagsOf({ frames, meta }: Sheet): Tag[] {
  const all = { name: 'default', from: 0, to: frames.length - 1, direction: 'forward', repeat: 0, data: '' } as const;
  return meta.frameTags.length > 0 ? meta.frameTags : [all];
}

function distinct<T extends { readonly name: string }>(all: readonly T[], what: 'tag' | 'slice', notes: NoteList): T[] {
  const firsts = new Map<string, T>();
  for (const each of all) {
    if (firsts.has(each.name)) notes.add(what, each.name, 'an earlier one has this name, so it was left out.');
    else firsts.set(each.name, each);
  }
  return [...firsts.values()];
}

function namesAmong(
  given: unknown,
  all: readonly { readonly name: string }[],
  what: string,
  place: string,
): readonly unknown[] {
  const known = all.map(({ name }) => name);
  const names = inArgument.list(given, place);
  for (const name of names)
    if (!known.includes(name as string)) refuse('argument', place, unknownName(what, name, known));
  return names;
}

/** The frames of the sheet, as they are shown. A ping-pong's repeats are one-way passes, which share their turning frames. */
function playOrder({ from, to, direction, repeat }: Tag, loop: boolean, place: string): number[] {
  const length = to - from + 1;
  const bounces = direction.startsWith('pingpong') && length > 1;
  const passes = repeat || (bounces ? 2 : 1);
  const count = bounces ? passes * (length - 1) + (loop ? 0 : 1) : passes * length;
  if (count > MAX_CLIP_FRAMES) refuse('level', place, `it plays ${count} frames, and the limit is ${MAX_CLIP_FRAMES}.`);
  return Array.from({ length: count }, (_, i) => {
    const along = bounces ? length - 1 - Math.abs((i % (2 * length - 2)) - (length - 1)) : i % length;
    return direction.endsWith('reverse') ? to - along : from + along;
  });
}

/** The user data of a cel names the events of its frame, with commas between. */
function celEventsOf({ meta }: Sheet): Map<number, Set<string>> {
  const events = new Map<number, Set<string>>();
  for (const { frame, data } of meta.layers.flatMap(({ cels }) => cels)) {
    for (const name of data.split(',').map((each) => each.trim()))
      if (name !== '') events.set(frame, (events.get(frame) ?? new Set<string>()).add(name));
  }
  return events;
}

function eventsOf(
  { from, to }: Tag,
  order: readonly number[],
  celEvents: ReadonlyMap<number, ReadonlySet<string>>,
  given: unknown,
  place: string,
): Record<string, number[]> {
  const chosen = Object.entries(inArgument.record(given ?? {}, `${place} › events`)).flatMap(([name, frames]) =>
    listOf(frames).map((frame) => ({
      name,
      frame:
        from +
        inArgument.number(frame, `${place} › the frame of ${show(name)}`, { min: 0, max: to - from, integer: true }),
    })),
  );
  const events: Record<string, number[]> = Object.create(null);
  order.forEach((frame, step) => {
    const names = chosen.filter((event) => event.frame === frame).map(({ name }) => name);
    for (const name of new Set([...(celEvents.get(frame) ?? []), ...names])) {
      events[name] ??= [];
      events[name].push(step);
    }
  });
  return events;
}

function hurtingSlices({ meta }: Sheet, { hitboxes }: AsepriteOptions, file: string, notes: NoteList): Slice[] {
  const slices = distinct(meta.slices, 'slice', notes);
  for (const { name, data } of slices)
    if (data) notes.add('slice', name, `its user data does nothing. Give its damage in the kind's "hitboxes".`);
  const chosen = hitboxes && namesAmong(hitboxes, slices, 'slice', `${file} › hitboxes`);
  return slices.filter(({ name }) => {
    if (chosen) return chosen.includes(name);
    if (HARMLESS.test(name)) notes.add('slice', name, 'its name says that it does not hurt, so it was left out.');
    return !HARMLESS.test(name);
  });
}

/** A slice's box on each frame of the sheet. A key of no size hides it. */
function boxesOf({ keys }: Slice, { frames }: Sheet, options: AsepriteOptions, file: string): (ClipBox | null)[] {
  const holds = inArgument.oneOf(options.keys ?? 'hold', `${file} › keys`, ['hold', 'frame']) === 'hold';
  const tile = inArgument.number(options.tileSize ?? 16, `${file} › tileSize`, { min: 0.001 });
  const facing = inArgument.oneOf(options.facing ?? 1, `${file} › facing`, [1, -1]);
  const byFrame = new Map(keys.map(({ frame, bounds }) => [frame, bounds]));
  let bounds: Slice['keys'][number]['bounds'] | undefined;
  return frames.map(({ sourceSize }, frame) => {
    bounds = byFrame.get(frame) ?? (holds ? bounds : undefined);
    if (!bounds?.w || !bounds.h) return null;
    const anchor = options.anchor ?? (sourceSize && { x: sourceSize.w / 2, y: sourceSize.h });
    if (!anchor)
      refuse('level', `${file} › frame ${frame}`, 'it has no "sourceSize" to place its slices by. Give an "anchor".');
    const { x, y, w, h } = bounds;
    return {
      x: (facing * (x + w / 2 - inArgument.number(anchor.x, `${file} › anchor.x`))) / tile,
      y: (y + h / 2 - inArgument.number(anchor.y, `${file} › anchor.y`)) / tile,
      width: w / tile,
      height: h / tile,
    };
  });
}
