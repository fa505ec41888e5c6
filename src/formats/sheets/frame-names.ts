// Splits the names that Aseprite gives its frames into their parts: the sprite, the layer, the tag and the number.
// By default a name is `sprite (layer) #tag 3.aseprite`, but --filename-format can arrange the parts in any way.
import type { FileTag, SheetFile } from './schema.js';

/** What a frame's name says. */
export interface FrameName {
  /** The frame's place in the file's list. */
  readonly picture: number;
  /** What is left of the name without its other parts. That is usually the sprite's title. */
  readonly title: string;
  readonly layer: string;
  /** The tag's name in the form that `keyOf` gives. */
  readonly tag: string | undefined;
  readonly number: number | undefined;
}

interface Found {
  readonly key: string;
  readonly start: number;
  readonly end: number;
}

const EXTENSION = /\.(aseprite|ase|png|gif|jpe?g|webp|bmp|psd|svg|tga|tiff?)$/i;
/** Only the end of a longer name is read, which keeps the search for tags short. */
const MAX_NAME = 120;
/** The most words and digits that the name of a tag or a layer is looked for in. */
const MAX_WORDS = 12;
const MAX_FOUND = 8;
/** This stands where a tag or a layer was taken out of a name. */
const GAP = '\0';

export function withoutExtension(name: string): string {
  return name.trim().replace(EXTENSION, '');
}

/** The form in which names are compared, so that `ogre #idle` and `ogre_idle` are equal. */
export function keyOf(name: string): string {
  return name.replace(/[^\p{L}\p{N}]+/gu, ' ').trim();
}

/** Whether the frames seem to have Aseprite's default names, whose numbers count from 0. */
export function hasDefaultNames({ frames }: SheetFile): boolean {
  const names = frames.map(({ filename = '' }) => filename);
  return (
    names.every((name) => /\.ase(prite)?$/i.test(name)) &&
    names.some((name) => / (0|[1-9]\d*)\.\w+$| #/.test(name)) &&
    !names.some((name) => / 0\d+\.\w+$/.test(name))
  );
}

/** Reads each frame's name. Only the given tags are looked for in the names. */
export function readFrameNames(sheet: SheetFile, tags: readonly FileTag[]): FrameName[] {
  const names = sheet.frames.map(({ filename = '' }) => withoutExtension(filename).slice(-MAX_NAME));
  const layers = findLayers(names, sheet);
  const withoutLayers = names.map((name, i) => cut(name, layers[i]));
  const named = findTags(withoutLayers, tags);
  const rests = withoutLayers.map((name, i) => cut(name, named[i]));
  const numbered = hasDefaultNames(sheet) ? rests.map(splitDefaultNumber) : splitNumbers(rests, sheet);
  return numbered.map(([title, number], picture) => ({
    picture,
    title: title.replaceAll(GAP, '').replace(/^[^\p{L}\p{N}]+|[^\p{L}\p{N})]+$/gu, ''),
    layer: layers[picture]?.key ?? '',
    tag: named[picture]?.key,
    number,
  }));
}

function cut(name: string, found: Found | undefined): string {
  return found ? name.slice(0, found.start) + GAP + name.slice(found.end) : name;
}

/** Finds each run of whole words in a name that is one of the keys. The longest come first. */
function findKeys(name: string, keys: { has(key: string): boolean }): Found[] {
  const words = [...name.matchAll(/\p{Lu}?\p{Ll}+|\p{Lu}+(?!\p{Ll})|\p{L}+|\p{N}/gu)];
  const found: Found[] = [];
  words.forEach(({ index: start }, first) => {
    let [key, end] = ['', start];
    for (const { index, 0: word } of words.slice(first, first + MAX_WORDS)) {
      key += index > end ? ` ${word}` : word;
      end = index + word.length;
      if (keys.has(key)) found.push({ key, start, end });
    }
  });
  return found.sort((a, b) => b.key.length - a.key.length || b.start - a.start).slice(0, MAX_FOUND);
}

/** Finds the layer in each name, if the layers were exported apart. Otherwise the list is empty. */
function findLayers(names: readonly string[], sheet: SheetFile): readonly (Found | undefined)[] {
  const listed = new Set(sheet.meta.layers.flatMap(({ name }) => (name === undefined ? [] : keyOf(name))));
  const inBrackets = names.map((name) => {
    const match = / \(([^#]*)\)(?= #| \d+$|$)/.exec(name) ?? /\(([^()]*)\)/.exec(name);
    // In a name such as `Run (2)`, the brackets hold the frame's number.
    if (!match || (/^[^(]*\(\d+\)$/.test(name) && !listed.has(match[1]))) return undefined;
    return { key: match[1], start: match.index, end: match.index + match[0].length };
  });
  if (inBrackets.every(Boolean)) return inBrackets;
  for (const { name } of sheet.meta.frameTags) listed.delete(keyOf(name));
  if (listed.size < 2 || hasDefaultNames(sheet)) return [];
  const found = names.map((name) => findKeys(name, listed).find(({ key }) => /\p{L}/u.test(key)));
  return found.every(Boolean) ? found : [];
}

function findTags(names: readonly string[], tags: readonly FileTag[]): readonly (Found | undefined)[] {
  if (tags.length === 0) return [];
  const byKey = new Map(tags.map((tag) => [keyOf(tag.name), tag]));
  const candidates = names.map((name) =>
    findKeys(name, byKey).filter(
      ({ key, start, end }) => end > name.indexOf(' #') + 1 && (name[start - 1] === '#' || /\p{L}/u.test(key)),
    ),
  );
  const titles = findTitles(candidates);
  const hasDigitAfter = (name: string, { end }: Found): boolean => /\d/.test(name.slice(end));
  const numberedAfter = new Set(
    candidates.flatMap((all, i) => all.filter((found) => hasDigitAfter(names[i], found)).map(({ key }) => key)),
  );
  return candidates.map((all, i) => {
    const name = names[i];
    // The tag "attack 2" must not take the number of frame 2 or frame 20 of the tag "attack".
    const doubt = (found: Found): number => {
      const { key, start, end } = found;
      if (!/\d$/.test(key)) return 0;
      const tag = byKey.get(key) as FileTag;
      const needsNumber = numberedAfter.has(key) || (name.includes(' #') && tag.to > tag.from);
      const lacksNumber = needsNumber && !hasDigitAfter(name, found);
      const isSpeltOtherwise = !tag.name.endsWith(name.slice(start, end).replace(/^.*#/, ''));
      return lacksNumber || isSpeltOtherwise ? 2 : Number(/\d/.test(name[end] ?? ''));
    };
    return all.filter((found) => found !== titles[i]).sort((a, b) => doubt(a) - doubt(b))[0];
  });
}

/** If a tag is in every name, and some name has another tag as well, then the first is really the sprite's title. */
function findTitles(candidates: readonly (readonly Found[])[]): readonly (Found | undefined)[] {
  for (const { key } of candidates[0]) {
    const firsts = candidates.map((all) => all.findLast((found) => found.key === key));
    if (!firsts.every((found) => found !== undefined)) continue;
    const overlap = (a: Found, b: Found): boolean => a.start < b.end && b.start < a.end;
    const hasAnother = (all: readonly Found[], i: number): boolean =>
      all.length > 1 && all.every((found) => found === firsts[i] || !overlap(found, firsts[i]));
    if (candidates.some(hasAnother)) return firsts;
  }
  return [];
}

type TitleAndNumber = readonly [title: string, number: number | undefined];

/** A default name has no number if its sprite, or its tag, has one frame. */
function splitDefaultNumber(name: string): TitleAndNumber {
  const match = / (\d+)$/.exec(name);
  return match ? [name.slice(0, match.index), Number(match[1])] : [name, undefined];
}

/** A name may have several numbers. The frame's number is the one that most often goes up by 1 from name to name. */
function splitNumbers(names: readonly string[], { frames }: SheetFile): TitleAndNumber[] {
  const split = names.map((name) => name.split(/(\d+)/));
  const numberAt = (frame: number, place: number): number => Number(split[frame].at(place));
  const places = [-2, -4, -6, -8];
  const durationPlace = places.find((place) => frames.every(({ duration }, i) => numberAt(i, place) === duration));
  const risesAt = (place: number): number =>
    place === durationPlace
      ? -1
      : names.filter((_, i) => i > 0 && numberAt(i, place) === numberAt(i - 1, place) + 1).length;
  const [place] = places.map((each) => [each, risesAt(each)]).sort((a, b) => b[1] - a[1])[0];
  return split.map((parts, i) => {
    const title = parts.filter((_, at) => ![place, durationPlace].includes(at - parts.length)).join('');
    return [title, parts.length >= -place ? numberAt(i, place) : undefined];
  });
}
