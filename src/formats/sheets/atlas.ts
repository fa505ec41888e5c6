// Finds the animations of a texture atlas, which has no tags.
import { show } from '../../core/index.js';
import { withoutExtension } from './frame-names.js';
import { type Remarks, someOf } from './remarks.js';
import { type Animation, plainAnimation, type SheetFile } from './schema.js';

/**
 * Returns the atlas's own `animations`. Any other frames whose names differ only in a number make an animation
 * too, in the order of those numbers.
 */
export function atlasAnimations({ frames, animations }: SheetFile, remarks: Remarks): Animation[] {
  const places = new Map(frames.map(({ filename }, picture) => [filename, picture]));
  const lists = new Map<string, number[]>();
  for (const [name, wanted] of Object.entries(animations)) {
    const missing = wanted.filter((frame) => !places.has(frame)).map(show);
    if (missing.length > 0) {
      const advice =
        'Pack all its frames into one picture, or export for Phaser, which lists every picture in one file.';
      remarks.warn('tag', name, `the atlas lacks its frames ${someOf(missing)}, so they were left out. ${advice}`);
    }
    const pictures = wanted.flatMap((frame) => places.get(frame) ?? []);
    if (pictures.length > 0) lists.set(name, pictures);
  }

  const listed = new Set([...lists.values()].flat());
  const series = new Map<string, { picture: number; number: number }[]>();
  splitNames(frames.map(({ filename = '' }) => filename)).forEach(({ name, number }, picture) => {
    if (listed.has(picture)) return;
    if (!series.has(name)) series.set(name, []);
    series.get(name)?.push({ picture, number });
  });
  for (const [name, all] of series) {
    if (lists.has(name)) continue;
    all.sort((a, b) => a.number - b.number);
    const gap = all.findIndex(({ number }, i) => i > 0 && all[i - 1].number >= 0 && number !== all[i - 1].number + 1);
    if (gap >= 0) {
      const problem = `the numbers of its frames go from ${all[gap - 1].number} to ${all[gap].number}, and each frame plays once.`;
      remarks.warn('tag', name, `${problem} If that is wrong, number them in turn, or list them under "animations".`);
    }
    lists.set(
      name,
      all.map(({ picture }) => picture),
    );
  }
  return [...lists].map(([name, pictures]) =>
    plainAnimation(
      name,
      pictures.map((picture, frame) => ({ frame, pictures: [picture] })),
    ),
  );
}

/** An animation's name, and a frame's number in it. A frame without a number has -1. */
interface Split {
  readonly name: string;
  readonly number: number;
}

/** Only the last few numbers of a name are tried as the frame's number. */
const MAX_NUMBERS = 4;

/**
 * Splits names such as `rat/run_02.png` and `Run (2).png` at the number at their end. If a name does not end in a number,
 * as `run_02_left.png` and `run_02_32x32.png` do not, it is split at the last number in which it differs from another name.
 */
function splitNames(filenames: readonly string[]): Split[] {
  const names = filenames.map(withoutExtension);
  const atEnd = names.map((name) => (/\dx\d{1,4}$/.test(name) ? null : /[\s_\-./(]{0,4}(\d{1,9})\)?$/.exec(name)));
  const within = names.map((name, i) => (atEnd[i] ? [] : splitsWithin(name)));
  const counts = new Map<string, number>();
  for (const { pattern } of within.flat()) counts.set(pattern, (counts.get(pattern) ?? 0) + 1);
  return names.map((name, i) => {
    const end = atEnd[i];
    if (end) return { name: name.slice(0, end.index) || 'default', number: Number(end[1]) };
    return within[i].findLast(({ pattern }) => counts.get(pattern) !== 1) ?? { name: name || 'default', number: -1 };
  });
}

/** The ways to split a name at one of its numbers. Names that differ only in that number have the same `pattern`. */
function splitsWithin(name: string): (Split & { readonly pattern: string })[] {
  const numbers = [...name.matchAll(/[\s_\-.]?(\d{1,9})/g)].slice(-MAX_NUMBERS);
  return numbers.map(({ index, 0: found, 1: digits }) => {
    const [before, after] = [name.slice(0, index), name.slice(index + found.length)];
    const joined = /(^|\/)$/.test(before) ? before + after.replace(/^[\s_\-./]/, '') : before + after;
    return { name: joined || 'default', number: Number(digits), pattern: JSON.stringify([before, after]) };
  });
}
