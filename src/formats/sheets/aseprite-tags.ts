// Finds the frames of each of Aseprite's tags. A tag's `from` and `to` count the frames of its own sprite, and Aseprite
// does not adjust them when it leaves frames out of a sheet, repeats them, or adds those of other sprites and layers.
// Only the names of the frames show that this has happened.
import { refuse, show } from '../../core/index.js';
import { type FrameName, hasDefaultNames, keyOf, readFrameNames } from './frame-names.js';
import { Remarks, someOf } from './remarks.js';
import { type Animation, type FileTag, plainAnimation, type SheetFile, type Step } from './schema.js';

/** For each frame of a sprite, the place in the file of each of its layers. */
type Timeline = Map<number, Map<string, number>>;
type Numbered = FrameName & { readonly number: number };

interface Context {
  readonly sheet: SheetFile;
  readonly tags: readonly FileTag[];
  readonly file: string;
  readonly remarks: Remarks;
  /** The number in its sprite of the first frame in the file, if the user has given that. */
  readonly firstFrame: number | undefined;
}

const NAMES_ADVICE =
  "Export one sprite to a sheet, or add --filename-format '{title} ({layer}) #{tag} {tagframe}.{extension}' and --list-tags.";

const TAKEN_AS_FIRST = `it was taken as the sprite's frame 0. If empty frames were left out before it, give its number in the sprite as "firstFrame", and otherwise give 0.`;

export function asepriteAnimations(context: Context): Animation[] {
  const { sheet, tags, remarks, firstFrame } = context;
  warnOfLostFrames(context);
  const plain = readFrameNames(sheet, []);
  const tagged = tags.length > 0 ? withoutFalseTags(readFrameNames(sheet, tags), plain, tags) : plain;
  // The number at the end of a tag's name can look like a frame's number, so both readings must be out of turn.
  const stray = firstOutOfTurn(tagged, sheet) && firstOutOfTurn(plain, sheet);
  if (stray) {
    const advice = 'If a tool has sorted the frames, export the sheet again, as an array.';
    const name = sheet.frames[stray.picture].filename ?? '';
    remarks.warn('frame', name, `it is out of turn, and frames are taken in the file's order. ${advice}`);
    return inFileOrder(context);
  }
  if (tags.length === 0) return withoutTags(numbered(plain), context);

  warnOfRepeatedName(tagged, context);
  if (!firstFrame && (agreesWithFileOrder(tagged, context) || hasAdjustedTags(plain, context))) {
    const [{ number, tag }] = tagged;
    if (number && tag === undefined && tagged.length > 1 && firstFrame === undefined)
      remarks[hasDefaultNames(sheet) ? 'warn' : 'note']('frame', sheet.frames[0].filename ?? '', TAKEN_AS_FIRST);
    return inFileOrder(context);
  }
  const found = hasMisleadingNames(tagged, plain, context) ? undefined : byNames(tagged, plain, context);
  if (found) return withoutEmpty(found, context);

  const animations = inFileOrder(context);
  const problem = 'the names of the frames do not show which frames each tag means.';
  remarks.warn('frame', '', `${problem} They are taken in the file's order, which may be wrong. ${NAMES_ADVICE}`);
  return animations;
}

/** Finds each tag's frames by their names. It returns undefined if the names do not show them. */
function byNames(tagged: readonly FrameName[], plain: readonly FrameName[], context: Context): Animation[] | undefined {
  const byTag = byTagInName(numbered(tagged), context);
  const namesTags = context.sheet.frames.some((frame) => frame.filename?.includes(' #')) || byTag?.every(hasFrames);
  if (byTag && namesTags) return byTag;
  // After --tag, the names hold one tag or those within it, and the other tags have no frames.
  const exported = byTag?.filter(hasFrames) ?? [];
  const isOneTag = tagged.every(({ tag }) => tag !== undefined) && exported.every(({ to }) => to <= exported[0].to);
  const hasOtherReading = byTag !== undefined;
  return bySprite(numbered(plain), context, hasOtherReading) ?? (isOneTag ? byTag : undefined);
}

/** Whether the last tag ends on the file's last frame, as it usually does if the tags count the file's own frames. */
function tagsFitFile({ sheet, tags, firstFrame }: Context): boolean {
  return !firstFrame && tags.reduce((last, { to }) => Math.max(last, to), 0) === sheet.frames.length - 1;
}

/**
 * Other tools, and people, name frames as they like, such as `f0`, `f10` and `f20`. Their names are not believed if the
 * tags fit the file as it is, while by the names some frames would be missing.
 */
function hasMisleadingNames(tagged: readonly FrameName[], plain: readonly FrameName[], context: Context): boolean {
  const { sheet } = context;
  if (!tagsFitFile(context) || hasDefaultNames(sheet) || /aseprite/i.test(sheet.meta.app ?? '')) return false;
  const trial = byNames(tagged, plain, { ...context, remarks: new Remarks() });
  return !trial?.every(({ from, to, steps }) => steps.length > to - from);
}

function hasFrames({ steps }: Animation): boolean {
  return steps.length > 0;
}

function framesIn({ from, to }: Pick<FileTag, 'from' | 'to'>): number[] {
  return Array.from({ length: to - from + 1 }, (_, i) => from + i);
}

function groupBy<Item, Key>(items: readonly Item[], keyFor: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) entryOf(groups, keyFor(item), () => []).push(item);
  return groups;
}

function entryOf<Key, Value>(map: Map<Key, Value>, key: Key, make: () => Value): Value {
  if (!map.has(key)) map.set(key, make());
  return map.get(key) as Value;
}

function rangeOf(names: readonly FrameName[]): { lowest: number; highest: number } {
  let [lowest, highest] = [Infinity, -Infinity];
  for (const { number } of names)
    if (number !== undefined) [lowest, highest] = [Math.min(lowest, number), Math.max(highest, number)];
  return { lowest, highest };
}

/** Frames with the same key differ only in their numbers. */
function seriesOf({ title, layer, tag }: FrameName): string {
  return JSON.stringify([title, layer, tag]);
}

/** Numbers the frames whose names have no number. If a name is used again, it gets a title of its own. */
function numbered(names: readonly FrameName[]): Numbered[] {
  const seen = new Map<string, { numbers: Set<number>; round: number }>();
  return names.map((name) => {
    const series = entryOf(seen, seriesOf(name), () => ({ numbers: new Set<number>(), round: 1 }));
    const number = name.number ?? series.numbers.size;
    if (series.numbers.has(number)) Object.assign(series, { numbers: new Set(), round: series.round + 1 });
    series.numbers.add(number);
    return { ...name, number, title: series.round > 1 ? `${name.title} ${series.round}`.trim() : name.title };
  });
}

/** Whether a tool may have changed the order of the frames. An array counts only if it is sorted by name. */
function mayBeReordered({ isHash, frames }: SheetFile): boolean {
  return isHash || frames.every(({ filename = '' }, i) => filename >= (frames[i - 1]?.filename ?? ''));
}

/** The first frame with a lower number than the one before, unless the frames can be put back in order by their numbers. */
function firstOutOfTurn(names: readonly FrameName[], sheet: SheetFile): FrameName | undefined {
  const maySort = mayBeReordered(sheet);
  for (const series of groupBy(names, seriesOf).values()) {
    const { lowest, highest } = rangeOf(series);
    const isUnique = new Set(series.map(({ number }) => number)).size === series.length;
    if (!isUnique || (maySort && highest - lowest + 1 === series.length)) continue;
    const stray = series.find(({ number = 0 }, i) => number < (series[i - 1]?.number ?? 0));
    if (stray) return stray;
  }
  return undefined;
}

/** Aseprite always puts a frame at the top left of the picture. If none is there, a later frame took its name. */
function warnOfLostFrames({ sheet, remarks }: Context): void {
  const isFirst = ({ frame, sourceSize }: SheetFile['frames'][number]): boolean =>
    !frame || !sourceSize || (frame.x < sourceSize.w && frame.y < sourceSize.h);
  if (!sheet.mayLackRepeats || sheet.frames.some(isFirst)) return;
  const problem = 'the first frames of the picture are missing from the JSON, as happens when frames share a name.';
  remarks.warn('frame', '', `${problem} Export it with --format json-array.`);
}

function warnOfRepeatedName(names: readonly FrameName[], { sheet, remarks }: Context): void {
  if (names.some(({ tag }) => tag !== undefined)) return;
  const repeated = sheet.frames.find(({ filename }, i) => filename && filename === sheet.frames[i - 1]?.filename);
  if (!repeated?.filename) return;
  const problem = 'several frames in a row have this name, so nothing shows whether frames were left out or repeated.';
  remarks.warn('frame', repeated.filename, `${problem} Add {frame} to --filename-format.`);
}

/** A word of a sprite's title may also be a tag. Such a word is in the names of more frames than the tag has. */
function withoutFalseTags(tagged: FrameName[], plain: readonly FrameName[], tags: readonly FileTag[]): FrameName[] {
  const byKey = groupBy(tags, ({ name }) => keyOf(name));
  const result = [...tagged];
  for (const series of groupBy(tagged, seriesOf).values()) {
    const { lowest, highest } = rangeOf(series);
    if (byKey.get(series[0].tag as string)?.every(({ from, to }) => highest - lowest > to - from))
      for (const { picture } of series) result[picture] = plain[picture];
  }
  return result;
}

/** Whether each name is one that Aseprite would give the frame in that place, had it exported one whole sprite. */
function agreesWithFileOrder(names: readonly FrameName[], { sheet, tags }: Context): boolean {
  if (tags.some(({ to }) => to >= names.length) || names.some(({ layer }) => layer !== names[0].layer)) return false;
  if (names.length === 1) return true;
  const covering = names.map((): FileTag[] => []);
  for (const tag of tags) for (const frame of framesIn(tag)) covering[frame].push(tag);
  // If the tags reach the end of a sheet of several sprites, then a script has already adjusted them.
  const reachesEnd = covering[names.length - 1].length > 0;
  const [first] = names;
  const isDefault = hasDefaultNames(sheet);
  // Names that look like the default ones may come from `{frame1}`.
  const base = isDefault && (first.number !== 1 || first.tag !== undefined) ? 0 : (first.number ?? 0);
  // Names that begin at 1 may also be those of a sprite whose empty first frame was left out.
  if (base > 0 && (covering[0].length === 0 || !reachesEnd) && first.tag === undefined) return false;
  const keys = new Map(tags.map((tag) => [tag, keyOf(tag.name)]));
  let start = 0;
  return names.every(({ title, tag, number }, place) => {
    if (title !== names[start].title) start = place;
    // No tag runs on from one sprite into the next.
    if (isDefault && start === place && covering[place].some(({ from }) => from < place)) return false;
    if (tag !== undefined && !covering[place].some((each) => keys.get(each) === tag)) return false;
    if (number === undefined) return start === 0 || reachesEnd;
    const begins = place - (number - base);
    return begins === 0 || covering[place].some(({ from }) => from === begins) || (reachesEnd && begins === start);
  });
}

/** Some releases of 2019 to 2022 renumbered the tags when they left out empty frames. */
function hasAdjustedTags(names: readonly FrameName[], { sheet, tags, remarks }: Context): boolean {
  const isAdjusting = /^1\.2\.(1[6-9]|2\d|3[0-4])\b|^1\.3-beta(\d|1[0-4])\b/.test(sheet.meta.version ?? '');
  const hasGaps = rangeOf(names).highest >= names.length && groupBy(names, seriesOf).size === 1;
  if (!isAdjusting || !hasGaps || tags.some(({ to }) => to >= names.length)) return false;
  const problem = `empty frames were left out by Aseprite ${sheet.meta.version}, which renumbers the tags, so the time of those frames is lost.`;
  remarks.warn('frame', '', `${problem} Export it without "Ignore Empty" (--ignore-empty).`);
  return true;
}

function inFileOrder({ sheet, tags, file }: Context): Animation[] {
  const last = sheet.frames.length - 1;
  const inPlace = (tag: Pick<FileTag, 'from' | 'to'>): Step[] =>
    framesIn(tag).map((frame) => ({ frame, pictures: [frame] }));
  for (const tag of tags) if (tag.to > last) refuseTagPastEnd(tag, last, file);
  if (tags.length === 0) return [plainAnimation('default', inPlace({ from: 0, to: last }))];
  return tags.map((tag) => ({ ...tag, steps: inPlace(tag) }));
}

function refuseTagPastEnd({ name, to }: FileTag, last: number, file: string): never {
  const cause = 'Frames were left out, by --frame-range, --tag or "Ignore Empty", or they share a name in a JSON hash.';
  const advice = `Export every frame, as an array, or say which frame of the sprite comes first with "firstFrame".`;
  const problem = `it ends on frame ${to}, but the last is ${last}. ${cause} ${advice}`;
  return refuse('level', `${file} › tag ${show(name)}`, problem);
}

function addFrame(timeline: Timeline, frame: number, { layer, picture }: FrameName): void {
  const layers = entryOf(timeline, frame, () => new Map<string, number>());
  if (!layers.has(layer)) layers.set(layer, picture);
}

function stepsOf(frames: readonly number[], ...timelines: readonly (Timeline | undefined)[]): Step[] {
  return frames.flatMap((frame) => {
    const layers = timelines.map((timeline) => timeline?.get(frame)).find(Boolean);
    return layers ? [{ frame, pictures: [...layers.values()] }] : [];
  });
}

/** Aseprite lists each sprite's tags in order, with the longer first. So where the order breaks, another sprite begins. */
function splitIntoSprites(tags: readonly FileTag[], splitsEqualTags: boolean): FileTag[][] {
  const lists: FileTag[][] = [];
  tags.forEach((tag, i) => {
    const order = i === 0 ? -1 : tag.from - tags[i - 1].from || tags[i - 1].to - tag.to;
    if (order < 0 || (order === 0 && splitsEqualTags)) lists.push([]);
    lists[lists.length - 1].push(tag);
  });
  return lists;
}

/** Whether frames with the same number are equally long and large, as those of the layers of one sprite are. */
function looksLikeLayers(names: readonly Numbered[], { frames }: SheetFile): boolean {
  const factsOf = ({ picture }: Numbered): string =>
    JSON.stringify([frames[picture].duration, frames[picture].sourceSize]);
  const alike = groupBy(names, ({ tag, number }) => `${number} ${tag}`);
  return [...alike.values()].every((all) => all.every((name) => factsOf(name) === factsOf(all[0])));
}

function asLayers(names: readonly Numbered[], { remarks }: Context): Numbered[] {
  const titles = someOf([...new Set(names.map(({ title }) => show(title)))]);
  const advice = 'If they are layers, export with --list-layers. If they are sprites, export each to its own sheet.';
  remarks.warn('layer', '', `the frames of ${titles} were taken as the layers of one sprite. ${advice}`);
  return names.map((name) => ({ ...name, title: '', layer: `${name.title} ${name.layer}` }));
}

/** Reads a sheet whose frames are named after their tags. It returns undefined if the names do not fit the tags. */
function byTagInName(all: readonly Numbered[], context: Context): Animation[] | undefined {
  const { sheet, tags } = context;
  let names = all.filter(({ tag }) => tag !== undefined);
  if (names.length === 0) return undefined;
  const byKey = groupBy(tags, ({ name }) => keyOf(name));
  // Sprites may each have a tag of the same name. The first sprite to use the name then has the first such tag.
  const tagOfEach = (): (FileTag | undefined)[] => {
    const users = new Map<unknown, Map<string, number>>();
    return names.map(({ tag, title }) => {
      const titles = entryOf(users, tag, () => new Map<string, number>());
      return byKey.get(tag as string)?.[entryOf(titles, title, () => titles.size)];
    });
  };
  if (!tagOfEach().every(Boolean)) {
    if (!looksLikeLayers(names, sheet)) return undefined;
    names = asLayers(names, context);
  }
  const owners = tagOfEach() as FileTag[];
  // A number counts from the start of the tag or of the sprite, and from 0 or from some other number.
  const readings = [...new Set([rangeOf(all).lowest === 1 && !hasDefaultNames(sheet) ? 1 : 0, 0, rangeOf(all).lowest])]
    .flatMap((base) => [1, 0].map((isInTag) => names.map(({ number }, i) => number - base + isInTag * owners[i].from)))
    .filter((frames) => frames.every((frame, i) => frame >= owners[i].from && frame <= owners[i].to));
  if (readings.length === 0) return undefined;

  const lists = splitIntoSprites(tags, false);
  const listOf = new Map(lists.flatMap((list, i) => list.map((tag) => [tag, i] as const)));
  const titleOf = new Map(names.map(({ title }, i) => [owners[i], title]));
  const own = new Map<FileTag, Timeline>();
  const shared = new Map<string, Timeline>();
  names.forEach((name, i) => {
    addFrame(
      entryOf(own, owners[i], () => new Map()),
      readings[0][i],
      name,
    );
    addFrame(
      entryOf(shared, `${listOf.get(owners[i])} ${name.title}`, () => new Map()),
      readings[0][i],
      name,
    );
  });
  const titlesOfList = lists.map((list) => new Set(list.flatMap((tag) => titleOf.get(tag) ?? [])));
  const isSeveral = shared.size > 1;
  return tags.map((tag) => {
    const list = listOf.get(tag) as number;
    const [onlyTitle] = titlesOfList[list].size === 1 ? titlesOfList[list] : [];
    const title = titleOf.get(tag) ?? onlyTitle;
    // A frame that is in two tags may be named after only one of them.
    const steps = stepsOf(framesIn(tag), own.get(tag), shared.get(`${list} ${title}`));
    const isExported = own.has(tag) || steps.length > tag.to - tag.from;
    return { ...tag, sprite: isSeveral ? title || `sprite ${list + 1}` : undefined, steps: isExported ? steps : [] };
  });
}

function timelinesOf(names: readonly Numbered[], offset: number): Map<string, Timeline> {
  const timelines = new Map<string, Timeline>();
  for (const name of names)
    addFrame(
      entryOf(timelines, name.title, () => new Map()),
      name.number + offset,
      name,
    );
  return timelines;
}

/** What to add to the number in a name, to get the frame's number in its sprite. */
function offsetOf(names: readonly Numbered[], { sheet, firstFrame }: Context): number {
  const { lowest } = rangeOf(names);
  if (firstFrame !== undefined) return firstFrame - lowest;
  return hasDefaultNames(sheet) ? 0 : -lowest;
}

/** Reads a sheet whose frames are numbered within their sprites. It returns undefined if the tags fit no sprites. */
function bySprite(given: readonly Numbered[], context: Context, hasOtherReading: boolean): Animation[] | undefined {
  const { sheet, tags, file, remarks, firstFrame } = context;
  let names = given;
  const titles = [...new Set(names.map(({ title }) => title))];
  let titleOf = titles.length === 1 ? tags.map(() => titles[0]) : spriteOfEachTag(titles, context);
  if (!titleOf) {
    const isOneSprite = splitIntoSprites(tags, false).length === 1 && !hasDefaultNames(sheet);
    if (hasOtherReading || !isOneSprite || !looksLikeLayers(names, sheet)) return undefined;
    names = asLayers(names, context);
    titleOf = tags.map(() => '');
  }
  const offset = offsetOf(names, context);
  const timelines = timelinesOf(names, offset);
  const lasts = new Map(
    [...groupBy(names, ({ title }) => title)].map(([key, all]) => [key, rangeOf(all).highest + offset]),
  );
  // Without a gap in the numbers, nothing shows whether frames were left out at the start or at the end.
  const hasGaps = [...timelines].some(([title, { size }]) => size <= (lasts.get(title) as number));
  const past = tags.findIndex(({ to }, i) => to > (lasts.get(titleOf[i]) as number));
  if (past >= 0 && (hasOtherReading || (!hasGaps && tagsFitFile(context)))) return undefined;
  if (past >= 0 && !hasGaps && firstFrame === undefined)
    refuseTagPastEnd(tags[past], lasts.get(titleOf[past]) as number, file);
  if (offset < 0 && firstFrame === undefined) remarks.warn('frame', sheet.frames[0].filename ?? '', TAKEN_AS_FIRST);
  const animations = tags.map((tag, i) => ({
    ...tag,
    sprite: timelines.size > 1 ? titleOf[i] : undefined,
    steps: stepsOf(framesIn(tag), timelines.get(titleOf[i])),
  }));
  for (const [sprite, own] of timelines.size > 1 ? groupBy(animations, ({ sprite }) => sprite) : [])
    remarks.note(
      'tag',
      '',
      `${someOf(own.map(({ name }) => show(name)))} got the frames of the sprite ${show(sprite)}.`,
    );
  return animations;
}

/** The JSON does not say which sprite a tag belongs to. The tags' names may show that, or else their order. */
function spriteOfEachTag(titles: readonly string[], { tags }: Context): string[] | undefined {
  const byKey = new Map(titles.map((title) => [keyOf(title), title]));
  const named = tags.map(({ name }) => {
    const words = keyOf(name.slice(0, 120)).split(' ');
    const ends = words.slice(1).flatMap((_, i) => [words.slice(0, -1 - i), words.slice(i + 1)]);
    return ends.map((end) => byKey.get(end.join(' '))).find((title) => title !== undefined);
  });
  if (named.every((title) => title !== undefined)) return named;
  return [true, false]
    .map((splitsEqualTags) => splitIntoSprites(tags, splitsEqualTags))
    .find(({ length }) => length === titles.length)
    ?.flatMap((list, i) => list.map(() => titles[i]));
}

/** Without tags, all frames make one clip. If the names show several sprites or tags, each makes a clip too. */
function withoutTags(names: readonly Numbered[], context: Context): Animation[] {
  const timelines = [...timelinesOf(names, offsetOf(names, context))];
  const each = timelines.map(([title, timeline]) => {
    const frames = [...timeline.keys()].sort((a, b) => a - b);
    return plainAnimation(title.replace(/^.* #/, '') || 'default', stepsOf(frames, timeline), title);
  });
  if (each.length === 1) return withoutEmpty([{ ...each[0], name: 'default', sprite: undefined }], context);
  const series = each.filter(({ steps }) => steps.length > 1);
  if (series.length > 0) {
    const found = `the sheet has no tags, and its frames are named as those of ${someOf(each.map(({ name }) => show(name)))}.`;
    const advice =
      'Each is a clip, and "default" plays them all in turn. If they are tags or layers, export with --list-tags and --list-layers.';
    context.remarks.note('tag', '', `${found} ${advice}`);
  }
  const all = each.flatMap(({ steps }) => steps.map(({ pictures }) => pictures));
  if (!mayBeReordered(context.sheet)) all.sort((a, b) => a[0] - b[0]);
  const whole = plainAnimation(
    'default',
    all.map((pictures, frame) => ({ frame, pictures })),
  );
  return series.length > 0 ? [whole, ...each.filter(({ name }) => name !== 'default')] : [whole];
}

/** Leaves out the tags that have no frames, and warns of those that lack some. */
function withoutEmpty(animations: readonly Animation[], { remarks }: Context): Animation[] {
  for (const { name, from, to, steps } of animations) {
    const missing = to - from + 1 - steps.length;
    if (steps.length === 0) remarks.note('tag', name, 'none of its frames were exported, so it was left out.');
    else if (missing > 0) {
      const problem = `the sheet lacks ${missing} of its ${to - from + 1} frames, so its clip is shorter than in Aseprite.`;
      remarks.warn('tag', name, `${problem} Export it without "Ignore Empty" (--ignore-empty) or --frame-range.`);
    }
  }
  return animations.filter(hasFrames);
}
