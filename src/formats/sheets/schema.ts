// Parses and checks the JSON of a sprite sheet, as Aseprite or TexturePacker writes it.
import * as v from 'valibot';
import { isRecord, refuse, show } from '../../core/index.js';
import { fileText, isFileContent } from '../files.js';
import { inFile, integer, isTrue, label, list, number, text, validate, word } from '../schema.js';
import { parseJsonFile } from '../syntax.js';

const size = { w: number(0), h: number(0) };
const point = { x: number(), y: number() };

/** A field that only drawing needs. A fault in such a field must not stop the clips from being read. */
function forDrawing<Schema extends v.GenericSchema>(
  schema: Schema,
): v.GenericSchema<unknown, v.InferOutput<Schema> | undefined> {
  return v.optional(v.fallback(v.optional(schema), undefined));
}

const picture = {
  filename: forDrawing(text),
  frame: forDrawing(v.object({ ...point, ...size })),
  rotated: v.optional(v.pipe(v.unknown(), v.transform(isTrue))),
  spriteSourceSize: forDrawing(v.object({ ...point, ...size })),
  sourceSize: v.nullish(v.object(size)),
  pivot: forDrawing(v.object(point)),
  anchor: forDrawing(v.object(point)),
};
const timedFrame = v.object({ ...picture, duration: number(1, 100_000) });
const atlasFrame = v.object({ ...picture, filename: text, frame: v.object({ ...point, ...size }) });

function framesOf<Frame extends v.GenericSchema>(frame: Frame): v.GenericSchema<unknown, v.InferOutput<Frame>[]> {
  return v.pipe(
    v.unknown(),
    v.transform(asList),
    v.array(frame, 'a list or an object of frames'),
    v.minLength(1, 'at least one frame'),
  );
}

const tag = v.object({
  name: text,
  from: integer(0),
  to: integer(0),
  direction: v.nullish(word(['forward', 'reverse', 'pingpong', 'pingpong_reverse']), 'forward'),
  repeat: v.nullish(integer(0, 65_535), 0),
  data: label,
});

const slice = v.object({
  name: text,
  data: label,
  keys: list(v.object({ frame: integer(0), bounds: v.object({ ...point, ...size }) })),
});

const meta = v.nullish(
  v.object({
    app: forDrawing(text),
    image: forDrawing(text),
    version: forDrawing(text),
    // The command's bundler adds the path of the JSON file itself.
    file: forDrawing(text),
    frameTags: list(tag),
    slices: list(slice),
    layers: list(v.object({ name: forDrawing(text), cels: list(v.object({ frame: integer(0), data: label })) })),
  }),
  { app: undefined, image: undefined, version: undefined, file: undefined, frameTags: [], slices: [], layers: [] },
);

const animations = v.nullish(v.record(v.string(), v.array(text, 'a list of the names of frames'), 'an object'), {});
const asepriteFile = v.object({ frames: framesOf(timedFrame), meta });
const atlasFile = v.object({ frames: framesOf(atlasFrame), animations, meta });
const multiAtlasFile = v.object({
  textures: v.pipe(
    v.array(v.object({ image: text, frames: framesOf(atlasFrame) }), 'a list'),
    v.minLength(1, 'at least one texture'),
  ),
  animations,
  meta,
});

export type FileTag = v.InferOutput<typeof tag>;
export type FileSlice = v.InferOutput<typeof slice>;
export type FileFrame = Omit<v.InferOutput<typeof timedFrame>, 'duration'> & {
  /** The frame's length in milliseconds. The frames of an atlas have none. */
  readonly duration?: number;
  /** The picture file that holds the frame. */
  readonly image?: string;
};

/** What the JSON of any sort of sheet holds. */
export interface SheetFile {
  readonly format: 'aseprite' | 'texturepacker';
  readonly frames: readonly FileFrame[];
  readonly meta: v.InferOutput<typeof meta>;
  /** The lists of frames that an atlas for Pixi has. */
  readonly animations: Readonly<Record<string, readonly string[]>>;
  /** Whether the frames came as an object, whose keys a tool may have put in another order. */
  readonly isHash: boolean;
  /** Whether the frames came as an object that was already parsed, which keeps only the last frame of each name. */
  readonly mayLackRepeats: boolean;
}

/** One frame of an animation. */
export interface Step {
  /** The frame's number in its sprite, which is how tags, slices and cels refer to it. */
  readonly frame: number;
  /** Its places in the file's list of frames. There is one for each layer that was exported apart, lowest first. */
  readonly pictures: readonly number[];
}

/** A tag, or an animation of an atlas, with those of its frames that the sheet has. */
export interface Animation extends FileTag {
  /** The sprite that it belongs to, if the sheet holds several. */
  readonly sprite?: string;
  readonly steps: readonly Step[];
}

/** An animation that the file has no tag for. It plays forward, and loops. */
export function plainAnimation(name: string, steps: readonly Step[], sprite?: string): Animation {
  const to = steps.at(-1)?.frame ?? 0;
  return { name, from: 0, to, direction: 'forward', repeat: 0, data: '', sprite, steps };
}

export function isSheetData(data: Readonly<Record<string, unknown>>): boolean {
  return 'frames' in data || Array.isArray(data.textures);
}

/** Tells whether a sheet is an atlas, which places its frames in a picture but gives them no durations. */
export function isAtlas({ frames }: Readonly<Record<string, unknown>>): boolean {
  if (frames === undefined) return true;
  const given = Array.isArray(frames) || isRecord(frames) ? Object.values(frames) : [];
  return given.length > 0 && given.every((frame) => isRecord(frame) && 'frame' in frame && !('duration' in frame));
}

/** Reads and checks a sheet from a file's text or bytes, or from its JSON as `import` gives it. */
export function parseSheet(source: unknown, file: string): SheetFile {
  const data = isFileContent(source) ? parseKeepingFrames(fileText(source, file), file) : source;
  if (!isRecord(data) || !isSheetData(data))
    refuse('level', file, 'it has no "frames", so it is not the JSON of a sheet from Aseprite or TexturePacker.');
  const isHash = isRecord(data.frames);
  const mayLackRepeats = isHash && !isFileContent(source);
  if (!('frames' in data)) {
    const { textures, ...rest } = validate(multiAtlasFile, data, file);
    const frames = textures.flatMap(({ image, frames }) => frames.map((frame) => ({ ...frame, image })));
    return { ...rest, format: 'texturepacker', frames, isHash, mayLackRepeats };
  }
  const format = isAtlas(data) ? 'texturepacker' : 'aseprite';
  const read =
    format === 'texturepacker'
      ? validate(atlasFile, data, file)
      : { ...validate(asepriteFile, data, file), animations: {} };
  for (const { name, from, to } of read.meta.frameTags)
    inFile.number(from, `${file} › tag ${show(name)} › from`, { min: 0, max: to, integer: true });
  const frames = read.frames.map((frame) => ({ ...frame, image: read.meta.image }));
  return { ...read, format, frames, isHash, mayLackRepeats };
}

/** This goes before a key in the text of a file, together with a number that no other key has. */
const KEY_MARK = /^\uE000\d+ /;

function asList(frames: unknown): unknown {
  if (!isRecord(frames)) return frames;
  return Object.entries(frames).map(([key, frame]) =>
    isRecord(frame) ? { ...frame, filename: key.replace(KEY_MARK, '') } : frame,
  );
}

/**
 * JavaScript sorts an object's keys if they are whole numbers, and keeps only the last of a repeated key. So the key of
 * each frame is made unique before the text is parsed.
 */
function parseKeepingFrames(json: string, file: string): unknown {
  // The text is parsed as it is first, so that a syntax error is reported at its true place.
  const data = parseJsonFile(json, file);
  if (!isRecord(data) || !isRecord(data.frames)) return data;
  const names = data.frames;
  let count = 0;
  const marked = json.replace(/"([^"\\]{0,500})"(?=\s{0,99}:\s*\{)/g, (key, name: string) =>
    Object.hasOwn(names, name) && !FIELDS.has(name) ? `"\uE000${count++} ${name}"` : key,
  );
  return { ...data, frames: JSON.parse(marked).frames };
}

/** A frame may be named like one of these fields, which must keep their keys. */
const FIELDS = new Set(['frames', ...Object.keys(picture)]);
