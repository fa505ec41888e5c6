// Reads the `sheet` of a kind, for the playground that draws it and for the server that gives out its pictures.
import { inDefinition, isRecord, refuse } from '../../core/index.js';
import type { Clip, Point } from '../../level/index.js';
import { resolvePath } from '../files.js';
import { readAnimations } from '../sheets/clips.js';
import type { SheetOptions } from '../sheets/options.js';
import type { SheetFrame } from '../sheets/results.js';
import { isSheetData } from '../sheets/schema.js';

/** A kind's sheet, checked and read. */
export interface SheetArt {
  /** The path of the JSON file, if that is known. */
  readonly file: string | undefined;
  readonly clips: Readonly<Record<string, Clip>>;
  /** Each frame's `image` is the name by which the page asks for its picture. */
  readonly frames: readonly SheetFrame[];
  /** The names of all its pictures. */
  readonly pictures: readonly string[];
  readonly tags: Readonly<Record<string, string>>;
  /** These two are undefined if neither the sheet's options nor the kind's clips decide them. */
  readonly tileSize: number | undefined;
  readonly anchor: Point | 'bottom' | undefined;
  readonly facing: -1 | 1;
  /** Sentences about what may be wrong with the sheet. */
  readonly warnings: readonly string[];
}

const KEYS = ['data', 'picture', 'tags', 'tileSize', 'anchor', 'facing', 'fps', 'sprite', 'firstFrame'];
const DEFAULT_FPS = 10;

/** Returns a kind's `sheet` in its long form, which has the JSON under `data`. */
export function sheetOptionsOf(sheet: unknown): Readonly<Record<string, unknown>> {
  if (isRecord(sheet) && !isSheetData(sheet)) return inDefinition.record(sheet, 'sheet', KEYS);
  return { data: sheet };
}

/** Reads a kind's `sheet`. If the kind's clips were read from a sheet, their options are the defaults. */
export function readKindSheet(sheet: unknown, kindClips: Readonly<Record<string, Clip>>): SheetArt {
  const { data, picture, tags = {}, ...given } = sheetOptionsOf(sheet);
  if (data === undefined || (typeof data === 'string' && !data.includes('{')))
    refuse('definition', 'sheet', `give the JSON itself, as in: import data from './imp.json'.`);
  const source = Object.values(kindClips).find((clip) => clip.source)?.source;
  const chosen = Object.fromEntries(Object.entries(given).filter(([, value]) => value !== undefined)) as SheetOptions;
  const fps = isRecord(chosen.fps) ? { default: DEFAULT_FPS, ...chosen.fps } : (chosen.fps ?? DEFAULT_FPS);
  const { anchor, facing, sprite, firstFrame } = source ?? {};
  // Slices are of no use for drawing.
  const options = { anchor, facing, sprite, firstFrame, ...chosen, fps, hitboxes: [] };
  const { clips, frames, sheet: parsed } = readAnimations(data, options, 'sheet');

  const { file } = parsed.meta;
  const override = picture === undefined ? undefined : inDefinition.text(picture, 'sheet › picture');
  const nameOf = (image: string): string => {
    const path = override ?? (image || file?.replace(/^.*[\\/]|\.json$/gi, '').concat('.png'));
    if (!path) refuse('definition', 'sheet', 'its JSON names no picture. Give one as "picture".');
    return /^(data|file):/.test(path) ? path : resolvePath(file ?? '', path);
  };
  const names = new Map([...new Set(frames.map(({ image }) => image))].map((image) => [image, nameOf(image)]));
  if (override !== undefined && names.size > 1)
    refuse('definition', 'sheet › picture', 'the atlas has several pictures, so one cannot stand for them.');
  for (const [name, tag] of Object.entries(inDefinition.record(tags, 'sheet › tags')))
    inDefinition.known(tag, `sheet › tags.${name}`, 'tag', Object.keys(clips));

  // Hitboxes from slices are placed by the options of the clips, so the pictures must be placed in the same way.
  const hasSlices = Object.values(kindClips).some((clip) => clip.source && clip.hitboxes);
  const warnings = [source, Object.values(clips)[0]?.source].flatMap((each) => each?.warnings ?? []);
  return {
    file,
    clips,
    frames: frames.map((frame) => ({ ...frame, image: names.get(frame.image) as string })),
    pictures: [...names.values()],
    tags: tags as SheetArt['tags'],
    tileSize: chosen.tileSize ?? source?.tileSize,
    anchor: options.anchor ?? (hasSlices ? 'bottom' : undefined),
    facing: options.facing ?? 1,
    warnings: [...new Set(warnings.map(({ message }) => message))],
  };
}
