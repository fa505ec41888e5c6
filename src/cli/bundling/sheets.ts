// How a scene's bundle treats the JSON of a sprite sheet.
import { existsSync } from 'node:fs';
import { basename, dirname, extname, resolve } from 'node:path';
import type { Plugin } from 'esbuild';
import { isRecord } from '../../core/index.js';
import { isSheetData } from '../../formats/internal.js';
import { readText } from '../files.js';
import type { BundleTarget } from './sources.js';

/** The fields of a sheet that say only where its frames are in its picture. */
const LAYOUT_FIELDS = ['frame', 'rotated', 'trimmed', 'spriteSourceSize', 'pivot', 'anchor'];
const PICTURE_FIELDS = ['image', 'size', 'format', 'smartupdate'];

/**
 * A sheet names its picture by a path from its own file, so it is told where that file is. A bundle that is to be hashed
 * gets the sheet without its layout, which changes whenever the artist redraws a trimmed frame.
 */
export function importingSheets(target: BundleTarget): Plugin {
  return {
    name: 'sheets',
    setup(bundler) {
      bundler.onLoad({ filter: /\.json$/i, namespace: 'file' }, ({ path, with: { type = 'json' } }) => {
        const sheet = type === 'json' ? sheetIn(readText(path)) : undefined;
        if (!sheet) return undefined;
        const meta = isRecord(sheet.meta) ? sheet.meta : {};
        const data =
          target === 'hash'
            ? withoutLayout(sheet)
            : { ...sheet, meta: { ...meta, ...renamedPicture(meta.image, path), file: path } };
        return { contents: JSON.stringify(data), loader: 'json' };
      });
    },
  };
}

/** If a sheet's two files were renamed after the export, then the JSON still has the old name of the picture. */
function renamedPicture(image: unknown, file: string): { image?: string } {
  if (typeof image !== 'string' || existsSync(resolve(dirname(file), image))) return {};
  const twin = file.replace(/\.json$/i, extname(image));
  return existsSync(twin) ? { image: basename(twin) } : {};
}

/** Returns undefined for any other JSON, such as a game's own data that happens to have `frames`. */
function sheetIn(text: string): Readonly<Record<string, unknown>> | undefined {
  if (!/"frames"\s*:/.test(text) || !/"(sourceSize|frame)"\s*:\s*\{/.test(text)) return undefined;
  try {
    const data: unknown = JSON.parse(text);
    return isRecord(data) && isSheetData(data) ? data : undefined;
  } catch {
    // The bundler reports the syntax error, with its line.
    return undefined;
  }
}

function withoutLayout(part: unknown): unknown {
  if (!isRecord(part)) return part;
  const { frames, textures, meta } = part;
  const entries = Array.isArray(frames) || isRecord(frames) ? Object.entries(frames) : [];
  return {
    ...without(PICTURE_FIELDS, part),
    frames: entries.map(([name, frame]) => [name, without(LAYOUT_FIELDS, frame)]),
    textures: Array.isArray(textures) ? textures.map(withoutLayout) : undefined,
    meta: without(PICTURE_FIELDS, meta),
  };
}

function without(fields: readonly string[], record: unknown): object {
  return Object.fromEntries(Object.entries(isRecord(record) ? record : {}).filter(([key]) => !fields.includes(key)));
}
