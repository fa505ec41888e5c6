import { Decompress } from 'fflate';
import { Decompress as Unzstd } from 'fzstd';

/** Deflate swells at most a thousandfold, so one slice cannot take much memory before its size is seen. */
const SLICE = 8192;
/** The most that Zstandard's own tool asks for, below its "ultra" levels. */
const USUAL_WINDOW = 8 << 20;

/** Blocks times their window: four times what the largest layer needs, in whole blocks and the usual window. */
const MOST_SHIFTED = 2048 * USUAL_WINDOW;

/** Unpacks what should be `size` bytes, and throws as soon as there are more. */
export function unpacked(packed: Uint8Array, compression: 'zlib' | 'gzip' | 'zstd', size: number): Uint8Array {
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
    for (let at = 0; at < packed.length; at += SLICE)
      stream.push(packed.subarray(at, at + SLICE), at + SLICE >= packed.length);
  }
  return bytes.subarray(0, length);
}

/** The decoder sets aside whatever window a frame asks for, and shifts it for each block, so both are held down first. */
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
  // A window that holds the whole of it is enough, and a map can have thousands of small chunks.
  while (!isOneSegment && packed[5] >= 8 && windowOf(packed[5] - 8) > size) packed[5] -= 8;
  const window = isOneSegment ? asked : windowOf(packed[5]);

  let at = sizeAt + sizeLength;
  for (let blocks = 0, isLast = false; !isLast; blocks++) {
    if (at >= packed.length) throw new Error('it ends too soon');
    if (blocks > 16 + size / 8192 || blocks * window > MOST_SHIFTED) throw new Error('it has too many blocks');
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
