// Makes clips from a sprite sheet. Its tags or animations become the clips, and its slices become hitboxes.
import { getOwn, inArgument, isRecord, listOf, refuse, show } from '../../core/index.js';
import { type Clip, type ClipSource, clip } from '../../level/index.js';
import { MAX_CLIP_FRAMES } from '../../level/internal.js';
import { baseName } from '../files.js';
import { asepriteAnimations } from './aseprite-tags.js';
import { atlasAnimations } from './atlas.js';
import { sheetFrames } from './frames.js';
import { SHEET_OPTIONS, type SheetOptions } from './options.js';
import { Remarks, someOf } from './remarks.js';
import type { Animations } from './results.js';
import { type Animation, parseSheet, type SheetFile, type Step } from './schema.js';
import { hitboxSlices, type Placement } from './slices.js';

/** The limit on the number of frames in all clips, multiplied by the number of slices. */
const MAX_FRAME_SLICES = 2_000_000;

/** Reads a sheet, and also returns the file's own data and the animations that the clips were made from. */
export function readAnimations(
  source: unknown,
  options: SheetOptions,
  caller: string,
): Animations & { readonly sheet: SheetFile; readonly animations: readonly Animation[] } {
  inArgument.record(options, caller, SHEET_OPTIONS);
  const file = inArgument.text(options.name ?? (importedName(source) || 'sprite'), `${caller} › name`);
  const sheet = parseSheet(source, file);
  const remarks = new Remarks();
  const tags = sheet.meta.frameTags;
  checkSize(
    tags.reduce((sum, { from, to }) => sum + Math.min(to - from + 1, MAX_FRAME_SLICES), 0),
    0,
    file,
  );
  const firstFrame =
    options.firstFrame === undefined
      ? undefined
      : inArgument.number(options.firstFrame, `${file} › firstFrame`, { min: 0, max: 65_535, integer: true });
  const all =
    sheet.format === 'aseprite' || tags.length > 0
      ? asepriteAnimations({ sheet, tags, file, remarks, firstFrame })
      : atlasAnimations(sheet, remarks);
  const hasSeveralSprites = tags.length > 0 && all.some(({ sprite }) => sprite !== undefined);
  const animations = firstOfEachName(ofChosenSprite(all, options, file), 'tag', remarks);

  const names = animations.map(({ name }) => name);
  const checkedTags = (given: unknown, place: string): Set<string> =>
    new Set(inArgument.list(given, place).map((name) => inArgument.known(name, place, 'tag', names)));
  const once = checkedTags(options.once ?? [], `${file} › once`);
  const events = inArgument.record(options.events ?? {}, `${file} › events`);
  checkedTags(Object.keys(events), `${file} › events`);
  if (isRecord(options.fps))
    checkedTags(
      Object.keys(options.fps).filter((key) => key !== 'default'),
      `${file} › fps`,
    );
  const placement = placementOf(options, file);
  const context = { sheet, animations, options, placement, hasSeveralSprites, file, remarks };
  checkSize(animations.length, sheet.meta.slices.length, file);
  const slices = hitboxSlices(firstOfEachName(sheet.meta.slices, 'slice', remarks), context);
  const celEvents = celEventsOf(sheet, hasSeveralSprites, remarks);

  let played = sheet.frames.length;
  const clips = animations.map((animation): [string, Clip] => {
    const { name } = animation;
    const place = `${file} › tag ${show(name)}`;
    const loop = animation.repeat === 0 && !once.has(name);
    const order = playOrder(animation, loop, place);
    played += order.length;
    checkSize(played, slices.length, file);
    if (animation.data)
      remarks.note('tag', name, 'its user data does nothing. Put an event in the user data of a cel.');
    const hitboxes = slices.map((slice) => [slice.name, order.map((step) => slice.boxAt(animation, step))] as const);
    const secondsOf = ({ pictures }: Step): number => {
      const { duration } = sheet.frames[pictures[0]];
      return duration === undefined ? 1 / frameRateOf(name, options, file) : duration / 1000;
    };
    const config = {
      frames: order.map(secondsOf),
      pictures: order.map(({ pictures }) => pictures[0]),
      events: eventsOf(animation, order, celEvents, getOwn(events, name), place),
      hitboxes: Object.fromEntries(hitboxes.filter(([, each]) => each.some(Boolean))),
    };
    return [name, clip({ ...config, loop })];
  });

  const warnings = Object.freeze(remarks.warnings.list());
  const withSource = ([tag, made]: [string, Clip]): [string, Clip] => {
    const value: ClipSource = Object.freeze({ file, tag, ...placement, sprite: options.sprite, firstFrame, warnings });
    return [tag, Object.freeze(Object.defineProperty({ ...made }, 'source', { value }))];
  };
  return {
    clips: Object.freeze(Object.fromEntries(clips.map(withSource))),
    frames: sheetFrames(sheet, all),
    notes: remarks.all.list(),
    sheet,
    animations,
  };
}

/** The name of the file that a sheet was imported from, which the command's bundler records. */
function importedName(source: unknown): string {
  const file = isRecord(source) && isRecord(source.meta) ? source.meta.file : undefined;
  return typeof file === 'string' ? baseName(file) : '';
}

function checkSize(frames: number, slices: number, file: string): void {
  if (frames * (1 + slices) > MAX_FRAME_SLICES)
    refuse('level', file, `its frames times its slices are over the limit of ${MAX_FRAME_SLICES}.`);
}

function placementOf({ tileSize = 16, facing = 1, anchor }: SheetOptions, file: string): Placement {
  return {
    tileSize: inArgument.number(tileSize, `${file} › tileSize`, { min: 0.001 }),
    facing: inArgument.oneOf(facing, `${file} › facing`, [1, -1] as const),
    anchor: anchor && {
      x: inArgument.number(anchor.x, `${file} › anchor.x`),
      y: inArgument.number(anchor.y, `${file} › anchor.y`),
    },
  };
}

function frameRateOf(animation: string, { fps }: SheetOptions, file: string): number {
  const rate = isRecord(fps) ? (getOwn(fps, animation) ?? getOwn(fps, 'default')) : fps;
  if (rate !== undefined) return inArgument.number(rate, `${file} › fps`, { min: 0.01, max: 1000 });
  if (fps !== undefined)
    refuse('argument', `${file} › fps`, `it has no rate for ${show(animation)}, and no "default".`);
  const problem =
    'it is an atlas such as TexturePacker writes, and not an Aseprite export, so its frames have no durations.';
  return refuse('level', file, `${problem} Give a frame rate, as in { fps: 10 }.`);
}

function ofChosenSprite(all: readonly Animation[], { sprite }: SheetOptions, file: string): readonly Animation[] {
  if (sprite === undefined) return all;
  const place = `${file} › sprite`;
  inArgument.text(sprite, place);
  const chosen = all.flatMap((animation) => {
    const rest = animation.name.startsWith(sprite) ? animation.name.slice(sprite.length) : '';
    const name = /^[\s_\-./:#]+(.+)/.exec(rest)?.[1];
    return name !== undefined || animation.sprite === sprite || animation.name === sprite
      ? [{ ...animation, name: name ?? animation.name }]
      : [];
  });
  if (chosen.length > 0) return chosen;
  const known = someOf([...new Set(all.map((each) => show(each.sprite ?? each.name)))]);
  return refuse(
    'argument',
    place,
    `the sheet has no sprite ${show(sprite)}, and no animation begins so. It has ${known}.`,
  );
}

function firstOfEachName<T extends { readonly name: string; readonly sprite?: string }>(
  all: readonly T[],
  what: 'tag' | 'slice',
  remarks: Remarks,
): T[] {
  const firsts = new Map<string, T>();
  for (const each of all) {
    const first = firsts.get(each.name);
    if (!first) firsts.set(each.name, each);
    else if (first.sprite === each.sprite)
      remarks.note(what, each.name, 'an earlier one has this name, so it was left out.');
    else {
      const problem = `several sprites have this tag, and only that of ${show(first.sprite)} was read.`;
      remarks.warn(what, each.name, `${problem} Choose a sprite, as in { sprite: ${show(each.sprite)} }.`);
    }
  }
  return [...firsts.values()];
}

/**
 * Lists an animation's frames in the order that they play. Each repeat of a ping-pong is a pass in one direction, and
 * two passes share the frame at which they turn.
 */
function playOrder({ steps, direction, repeat }: Animation, loop: boolean, place: string): Step[] {
  const { length } = steps;
  const bounces = direction.startsWith('pingpong') && length > 1;
  const passes = repeat || (bounces ? 2 : 1);
  const count = bounces ? passes * (length - 1) + (loop ? 0 : 1) : passes * length;
  if (count > MAX_CLIP_FRAMES) refuse('level', place, `it plays ${count} frames, and the limit is ${MAX_CLIP_FRAMES}.`);
  return Array.from({ length: count }, (_, i) => {
    const along = bounces ? length - 1 - Math.abs((i % (2 * length - 2)) - (length - 1)) : i % length;
    return steps[direction.endsWith('reverse') ? length - 1 - along : along];
  });
}

/** Reads the events of each frame from its cels' user data, which holds their names with commas between. */
function celEventsOf({ meta }: SheetFile, hasSeveralSprites: boolean, remarks: Remarks): Map<number, Set<string>> {
  const events = new Map<number, Set<string>>();
  for (const { frame, data } of meta.layers.flatMap(({ cels }) => cels)) {
    for (const name of data.split(',').map((each) => each.trim()))
      if (name !== '') events.set(frame, (events.get(frame) ?? new Set<string>()).add(name));
  }
  if (!hasSeveralSprites || events.size === 0) return events;
  const problem = 'the sheet does not say which sprite each cel is of, so the events of cels were left out.';
  remarks.warn('layer', '', `${problem} Give them in "events", or export each sprite to its own sheet.`);
  return new Map();
}

/** Lists where in the order of play each event is sent. The event of a frame that the sheet lacks goes to the next frame. */
function eventsOf(
  { from, to, steps }: Animation,
  order: readonly Step[],
  celEvents: ReadonlyMap<number, ReadonlySet<string>>,
  given: unknown,
  place: string,
): Record<string, number[]> {
  const range = { min: 0, max: to - from, integer: true };
  const chosen = Object.entries(inArgument.record(given ?? {}, `${place} › events`)).flatMap(([name, frames]) =>
    listOf(frames).map((frame) => ({
      name,
      frame: from + inArgument.number(frame, `${place} › the frame of ${show(name)}`, range),
    })),
  );
  const namesOf = new Map(
    steps.map((step, i) => {
      const [first, last] = [i === 0 ? from : steps[i - 1].frame + 1, i === steps.length - 1 ? to : step.frame];
      const names: string[] = [];
      const isFar = last - first > celEvents.size;
      const frames = isFar ? [...celEvents.keys()] : Array.from({ length: last - first + 1 }, (_, k) => first + k);
      for (const frame of frames)
        if (frame >= first && frame <= last) for (const name of celEvents.get(frame) ?? []) names.push(name);
      for (const { name, frame } of chosen) if (frame >= first && frame <= last) names.push(name);
      return [step, new Set(names)];
    }),
  );
  const events: Record<string, number[]> = Object.create(null);
  order.forEach((step, at) => {
    for (const name of namesOf.get(step) ?? []) {
      events[name] ??= [];
      events[name].push(at);
    }
  });
  return events;
}
