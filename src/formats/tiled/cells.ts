// Decodes the tiles of a Tiled layer from CSV or Base64, and decompresses them without trusting the sizes in the data.

import { Decompress } from 'fflate';
import { Decompress as Unzstd } from 'fzstd';
import { refuse } from '../../core/index.js';
import type { Dimensions } from '../draft.js';
import { inFile } from '../schema.js';
import { MAX_GID, type TiledLayer } from './schema.js';

const GID_BYTES = 4;
const GID_RANGE = { min: 0, max: MAX_GID, integer: true } as const;

/** Clears the top four bits of a gid (a global tile id), which flip and rotate its picture. */
export function withoutFlips(gid: number): number {
  return gid & 0x0fff_ffff;
}

/** Returns the tiles of a layer or a chunk, as gids without their flips. */
export function decodeCells(...given: Parameters<typeof decodeGids>): Uint32Array {
  const cells = decodeGids(...given);
  for (let i = 0; i < cells.length; i++) cells[i] = withoutFlips(cells[i]);
  return cells;
}

/** Returns the gids of a layer or a chunk, from any of Tiled's encodings. */
export function decodeGids(
  data: string | readonly unknown[],
  layer: Pick<TiledLayer, 'encoding' | 'compression'>,
  size: Dimensions,
  place: string,
): Uint32Array {
  const count = size.width * size.height;
  const expect = (found: number): void => {
    const has = found > count ? 'more' : `only ${Math.floor(found)}`;
    if (found !== count)
      refuse('level', place, `it should have ${size.width} by ${size.height} tiles, but has ${has}.`);
  };
  const cells = new Uint32Array(count);
  if (typeof data === 'string' && layer.encoding === 'base64') {
    const bytes = decodeBase64(data, layer.compression, count * GID_BYTES, place);
    expect(bytes.length / GID_BYTES);
    const view = new DataView(bytes.buffer, bytes.byteOffset);
    for (let i = 0; i < count; i++) cells[i] = view.getUint32(i * GID_BYTES, true);
    return cells;
  }
  // Splitting stops two items past the count. That is enough to refuse the layer, with or without a final comma.
  const gids = typeof data === 'string' ? data.split(',', count + 2) : data;
  const last = gids.at(-1);
  expect(gids.length - (typeof last === 'string' && last.trim() === '' ? 1 : 0));
  for (let i = 0; i < count; i++) {
    const given = gids[i];
    const gid = typeof given === 'string' && given.trim() !== '' ? Number(given) : given;
    if (typeof gid !== 'number' || gid >>> 0 !== gid) {
      const where = `${place}, row ${Math.floor(i / size.width) + 1}, column ${(i % size.width) + 1}`;
      inFile.number(typeof given === 'string' ? given.trim() : given, where, GID_RANGE);
    }
    cells[i] = gid as number;
  }
  return cells;
}

function decodeBase64(base64: string, compression: TiledLayer['compression'], size: number, place: string): Uint8Array {
  try {
    const letters = atob(base64.replace(/\s+/g, ''));
    const bytes = new Uint8Array(letters.length);
    for (let i = 0; i < bytes.length; i++) bytes[i] = letters.charCodeAt(i);
    return compression === '' ? bytes : decompress(bytes, compression, size);
  } catch (error) {
    const reason = (error as Error).message.replace(/\.$/, '');
    return refuse('level', place, `its ${compression || 'Base64'} data is damaged: ${reason}.`);
  }
}

/** Deflate expands data at most a thousandfold, so one slice cannot take much memory before its size is checked. */
const SLICE_BYTES = 8192;
/** The largest window that Zstandard's own tool asks for, below its "ultra" levels. */
const USUAL_WINDOW = 8 << 20;

/** The limit on blocks times window size. It is four times what the largest layer needs with the usual window. */
const MAX_SHIFTED_BYTES = 2048 * USUAL_WINDOW;

/** Decompresses data that should come to `size` bytes, and throws as soon as there are more. */
export function decompress(packed: Uint8Array, compression: 'zlib' | 'gzip' | 'zstd', size: number): Uint8Array {
  const bytes = new Uint8Array(size);
  let length = 0;
  const take = (piece: Uint8Array): void => {
    if (length + piece.length > size) throw new Error('it holds more tiles than fit');
    bytes.set(piece, length);
    length += piece.length;
  };
  if (compression === 'zstd') new Unzstd(take).push(firstFrame(packed, size), true);
  else {
    const stream = new Decompress(take);
    for (let at = 0; at < packed.length; at += SLICE_BYTES)
      stream.push(packed.subarray(at, at + SLICE_BYTES), at + SLICE_BYTES >= packed.length);
  }
  return bytes.subarray(0, length);
}

/**
 * Returns the first Zstandard frame, after limiting its window size and its number of blocks. The decoder allocates
 * whatever window a frame asks for, and shifts that window for each block.
 */
function firstFrame(packed: Uint8Array, size: number): Uint8Array {
  const numberAt = (at: number, length: number): number =>
    packed.subarray(at, at + length).reduceRight((sum, byte) => sum * 256 + byte, 0);
  if (numberAt(0, 4) !== 0xfd2f_b528) throw new Error('it does not start as Zstandard does');
  const flags = packed[4];
  const isOneSegment = (flags & 0x20) !== 0;
  const sizeAt = (isOneSegment ? 5 : 6) + [0, 1, 2, 4][flags & 3];
  const sizeLength = [isOneSegment ? 1 : 0, 2, 4, 8][flags >> 6];
  const asked = isOneSegment ? numberAt(sizeAt, sizeLength) : windowOf(packed[5]);
  if (asked > (isOneSegment ? size : Math.max(2 * size, USUAL_WINDOW))) throw new Error('it holds more tiles than fit');
  // Shrink the window to just hold the whole output, because a map can have thousands of small chunks.
  while (!isOneSegment && packed[5] >= 8 && windowOf(packed[5] - 8) > size) packed[5] -= 8;
  const window = isOneSegment ? asked : windowOf(packed[5]);

  let at = sizeAt + sizeLength;
  for (let blocks = 0, isLast = false; !isLast; blocks++) {
    if (at >= packed.length) throw new Error('it ends too soon');
    if (blocks > 16 + size / 8192 || blocks * window > MAX_SHIFTED_BYTES) throw new Error('it has too many blocks');
    const header = numberAt(at, 3);
    const isOneByteRepeated = ((header >> 1) & 3) === 1;
    at += 3 + (isOneByteRepeated ? 1 : header >> 3);
    isLast = (header & 1) === 1;
  }
  return packed.subarray(0, at + (flags & 4));
}

function windowOf(descriptor: number): number {
  return 1024 * (1 << Math.min(descriptor >> 3, 30));
}
