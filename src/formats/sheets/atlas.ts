// Finds the animations of a texture atlas, which has no tags.
import { show } from '../../core/index.js';
import { withoutExtension } from './frame-names.js';
import { type Remarks, someOf } from './remarks.js';
import { type Animation, plainAnimation, type SheetFile } from './schema.js';

/**
 * Returns the atlas's own `animations`. Any other frames whose names differ only in their last number make an animation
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
  frames.forEach(({ filename = '' }, picture) => {
    if (listed.has(picture)) return;
    const { name, number } = splitName(filename);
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

/** Splits `rat/run_02.png` or `Run (2).png` into an animation's name and a number. Without a number, that is -1. */
function splitName(filename: string): { name: string; number: number } {
  const whole = withoutExtension(filename);
  const match = /[\s_\-./(]{0,4}(\d{1,9})\)?$/.exec(whole);
  return { name: whole.slice(0, match?.index) || 'default', number: match ? Number(match[1]) : -1 };
}
