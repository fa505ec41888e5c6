// Parses and checks the JSON that Aseprite exports with a sprite sheet.
import * as v from 'valibot';
import { isRecord, refuse, show } from '../core/index.js';
import { fileText, isFileContent } from './files.js';
import { inFile, integer, label, list, number, text, validate, word } from './schema.js';
import { parseJsonFile } from './syntax.js';

const size = { w: number(0), h: number(0) };

const frame = v.object({ duration: number(1, 100_000), sourceSize: v.nullish(v.object(size)) });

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
  keys: list(v.object({ frame: integer(0), bounds: v.object({ x: number(), y: number(), ...size }) })),
});

const sheet = v.object({
  frames: v.pipe(
    v.unknown(),
    v.transform((frames) => (isRecord(frames) ? Object.values(frames) : frames)),
    v.array(frame, 'a list or an object of frames'),
    v.minLength(1, 'at least one frame'),
  ),
  meta: v.nullish(
    v.object({
      frameTags: list(tag),
      slices: list(slice),
      layers: list(v.object({ cels: list(v.object({ frame: integer(0), data: label })) })),
    }),
    { frameTags: [], slices: [], layers: [] },
  ),
});

export type Sheet = v.InferOutput<typeof sheet> & {
  /**
   * The first frame whose name has a lower number than the frame before, which happens if a tool has sorted the keys.
   */
  readonly outOfOrder: string | undefined;
};
export type SheetTag = v.InferOutput<typeof tag>;
export type SheetSlice = v.InferOutput<typeof slice>;

/** Reads and checks a sheet from a file's text or bytes, or from its JSON as `import` gives it. */
export function parseSheet(source: unknown, file: string): Sheet {
  const data = isFileContent(source) ? parseJsonFile(inFileOrder(fileText(source, file)), file) : source;
  if (!isRecord(data) || !('frames' in data))
    refuse('level', file, 'it has no "frames", so it is not the JSON that Aseprite exports with a sprite sheet.');
  const read = validate(sheet, data, file);
  for (const { name, from, to } of read.meta.frameTags) {
    const place = `${file} › tag ${show(name)}`;
    if (to >= read.frames.length) {
      const advice = 'Export it without "Ignore Empty", and with every frame.';
      refuse('level', place, `it ends on frame ${to}, but the last is ${read.frames.length - 1}. ${advice}`);
    }
    inFile.number(from, `${place} › from`, { min: 0, max: to, integer: true });
  }
  return { ...read, outOfOrder: isRecord(data.frames) ? firstOutOfOrder(Object.keys(data.frames)) : undefined };
}

function firstOutOfOrder(names: readonly string[]): string | undefined {
  const parts = names.map((name) => name.split(/(\d+)/));
  const isEarlier = (a: readonly string[], b: readonly string[] = []): boolean =>
    a.length === b.length &&
    a.length > 1 &&
    a.slice(0, -2).join() === b.slice(0, -2).join() &&
    Number(a.at(-2)) < Number(b.at(-2));
  return names.find((_, i) => isEarlier(parts[i], parts[i - 1]))?.replace(/^#(?=\d+$)/, '');
}

/**
 * JavaScript sorts an object's keys if they are whole numbers, so this puts `#` before such keys to keep their order.
 */
function inFileOrder(json: string): string {
  return json.replace(/"(\d+)"(?=\s*:\s*\{)/g, '"#$1"');
}
