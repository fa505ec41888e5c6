// Turns Aseprite's slices into the hitboxes of clips.
import { getOwn, inArgument, isRecord, listOf, refuse, show } from '../../core/index.js';
import type { ClipBox, ClipSource } from '../../level/index.js';
import type { SheetOptions } from './options.js';
import { type Remarks, someOf } from './remarks.js';
import type { Animation, FileSlice, SheetFile, Step } from './schema.js';

const HARMLESS = /hurt|body|collider|collision|bounds|pivot|origin|anchor|feet/i;

type Key = FileSlice['keys'][number];
export type Placement = Pick<ClipSource, 'tileSize' | 'anchor' | 'facing'>;

/** A slice that is a hitbox. */
export interface HitboxSlice {
  readonly name: string;
  /** Its box on one frame of an animation, or null if it is closed there. */
  boxAt(animation: Animation, step: Step): ClipBox | null;
}

interface Context {
  readonly sheet: SheetFile;
  readonly animations: readonly Animation[];
  readonly options: SheetOptions;
  readonly placement: Placement;
  readonly hasSeveralSprites: boolean;
  readonly file: string;
  readonly remarks: Remarks;
}

export function hitboxSlices(slices: readonly FileSlice[], context: Context): HitboxSlice[] {
  const { options, file, remarks, hasSeveralSprites } = context;
  const known = slices.map(({ name }) => name);
  const checked = (names: unknown, place: string): Set<string> =>
    new Set(inArgument.list(names, place).map((name) => inArgument.known(name, place, 'slice', known)));
  const listed = options.hitboxes && checked(options.hitboxes, `${file} › hitboxes`);
  const placed = checked(Object.keys(inArgument.record(options.slices ?? {}, `${file} › slices`)), `${file} › slices`);
  for (const { name, data } of slices)
    if (data) remarks.note('slice', name, `its user data does nothing. Give its damage in the kind's "hitboxes".`);

  const isHitbox = ({ name }: FileSlice): boolean => {
    if (listed || placed.has(name)) return placed.has(name) || (listed?.has(name) ?? false);
    if (HARMLESS.test(name)) remarks.note('slice', name, 'its name says that it does not hurt, so it was left out.');
    else if (hasSeveralSprites)
      remarks.warn(
        'slice',
        name,
        'the sheet does not say which sprite it is of, so it was left out. Give its tags in "slices".',
      );
    else return true;
    return false;
  };
  return slices.filter(isHitbox).map((slice) => hitboxOf(slice, context));
}

function hitboxOf({ name, keys: unsorted }: FileSlice, context: Context): HitboxSlice {
  const { options, file } = context;
  const holds = inArgument.oneOf(options.keys ?? 'hold', `${file} › keys`, ['hold', 'frame']) === 'hold';
  const keys = unsorted.toSorted((a, b) => a.frame - b.frame);
  const given = getOwn(options.slices ?? {}, name);
  const chosen = given === undefined || given === true ? undefined : chosenFrames(given, name, context);
  if (given === undefined) warnOfKeys(name, keys, holds, context);
  return {
    name,
    boxAt(animation, step) {
      const key = keyAt(keys, step.frame);
      if (chosen)
        return chosen.get(animation.name)?.(step.frame - animation.from) ? boxOf(key ?? keys[0], step, context) : null;
      return holds || key?.frame === step.frame ? boxOf(key, step, context) : null;
    },
  };
}

/** The last of the sorted keys that is not after a frame. */
function keyAt(keys: readonly Key[], frame: number): Key | undefined {
  let [low, high] = [0, keys.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (keys[middle].frame <= frame) low = middle + 1;
    else high = middle;
  }
  return keys[low - 1];
}

/** For each tag that the user has chosen for a slice, tells whether the slice is open on a frame of that tag. */
function chosenFrames(
  given: unknown,
  slice: string,
  { animations, file }: Context,
): Map<string, (frame: number) => boolean> {
  const place = `${file} › slices.${slice}`;
  const byName = new Map(animations.map((animation) => [animation.name, animation]));
  const entries = isRecord(given) ? Object.entries(given) : listOf(given).map((tag) => [tag, true] as const);
  return new Map(
    entries.map(([tag, frames]) => {
      const name = inArgument.known(tag, place, 'tag', [...byName.keys()]);
      const { from, to } = byName.get(name) as Animation;
      const range = { min: 0, max: to - from, integer: true };
      const open =
        frames !== true && new Set(listOf(frames).map((each) => inArgument.number(each, `${place}.${name}`, range)));
      return [name, (frame: number) => !open || open.has(frame)];
    }),
  );
}

function isShown(key: Key | undefined): key is Key {
  return key !== undefined && key.bounds.w > 0 && key.bounds.h > 0;
}

/** Since version 1.3.17, Aseprite gives a slice one key, on the first frame, wherever the artist has drawn it. */
function warnOfKeys(name: string, keys: readonly Key[], holds: boolean, { sheet, animations, remarks }: Context): void {
  if (sheet.frames.length === 1 || !keys.some(isShown)) return;
  const example =
    animations.find((each) => /att|atk|slash|thrust|bite|swing|strike/i.test(each.name)) ?? animations.at(-1);
  const frame = Math.floor(((example?.to ?? 0) - (example?.from ?? 0)) / 2);
  const advice = `Choose its tags and frames, as in slices: { ${show(name)}: { ${show(example?.name)}: [${frame}] } }, or accept its keys with slices: { ${show(name)}: true }.`;
  const warn = (problem: string): void => remarks.warn('slice', name, `${problem} ${advice}`);
  if (keys.length === 1 && keys[0].frame === 0) {
    warn(
      `it has one key, as Aseprite gives a slice by default, so it is open ${holds ? 'on every frame of every tag' : "only on the sprite's first frame"}.`,
    );
  } else if (holds && keys.length === 1) {
    if (animations.some(({ to }) => to > keys[0].frame))
      warn(`it has one key, so it is open on every frame from frame ${keys[0].frame} to the end of the sprite.`);
  } else if (holds) {
    const spilled = animations.filter(({ from, to }) => {
      const key = keyAt(keys, to);
      return isShown(key) && key.frame < from && key === keys.at(-1);
    });
    if (spilled.length > 0)
      warn(`its last key holds, so it is open on every frame of ${someOf(spilled.map((each) => show(each.name)))}.`);
  }
}

/** A key with no size hides the slice. */
function boxOf(key: Key | undefined, { frame, pictures }: Step, { sheet, placement, file }: Context): ClipBox | null {
  if (!isShown(key)) return null;
  const { sourceSize } = sheet.frames[pictures[0]];
  const { tileSize, facing } = placement;
  const anchor = placement.anchor ?? (sourceSize && { x: sourceSize.w / 2, y: sourceSize.h });
  if (!anchor)
    refuse('level', `${file} › frame ${frame}`, 'it has no "sourceSize" to place its slices by. Give an "anchor".');
  const { x, y, w, h } = key.bounds;
  return {
    x: (facing * (x + w / 2 - anchor.x)) / tileSize,
    y: (y + h / 2 - anchor.y) / tileSize,
    width: w / tileSize,
    height: h / tileSize,
  };
}
