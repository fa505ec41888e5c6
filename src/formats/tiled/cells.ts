import { refuse } from '../../core/index.js';
import type { Size } from '../draft.js';
import { inLevel } from '../schema.js';
import { LARGEST_GID, type TiledLayer } from './schema.js';
import { unpacked } from './unpack.js';

const GID_BYTES = 4;
const GIDS = { min: 0, max: LARGEST_GID, integer: true } as const;

/** The top four bits of a gid flip and turn its picture. */
export function withoutFlips(gid: number): number {
  return gid & 0x0fff_ffff;
}

/** The tiles of a layer or a chunk, in any of Tiled's encodings. */
export function cellsIn(data: string | readonly unknown[], layer: TiledLayer, size: Size, place: string): Uint32Array {
  const count = size.width * size.height;
  const expect = (found: number): void => {
    const has = found > count ? 'more' : `only ${Math.floor(found)}`;
    if (found !== count)
      refuse('level', place, `it should have ${size.width} by ${size.height} tiles, but has ${has}.`);
  };
  const cells = new Uint32Array(count);
  if (typeof data === 'string' && layer.encoding === 'base64') {
    const bytes = bytesIn(data, layer.compression, count * GID_BYTES, place);
    expect(bytes.length / GID_BYTES);
    const view = new DataView(bytes.buffer, bytes.byteOffset);
    for (let i = 0; i < count; i++) cells[i] = withoutFlips(view.getUint32(i * GID_BYTES, true));
    return cells;
  }
  // Two more than fit is enough to refuse, with or without a comma at the end.
  const gids = typeof data === 'string' ? data.split(',', count + 2) : data;
  const last = gids.at(-1);
  expect(gids.length - (typeof last === 'string' && last.trim() === '' ? 1 : 0));
  for (let i = 0; i < count; i++) {
    const given = gids[i];
    const gid = typeof given === 'string' && given.trim() !== '' ? Number(given) : given;
    if (typeof gid !== 'number' || gid >>> 0 !== gid) {
      const where = `${place}, row ${Math.floor(i / size.width) + 1}, column ${(i % size.width) + 1}`;
      inLevel.number(typeof given === 'string' ? given.trim() : given, where, GIDS);
    }
    cells[i] = withoutFlips(gid as number);
  }
  return cells;
}

function bytesIn(base64: string, compression: TiledLayer['compression'], size: number, place: string): Uint8Array {
  try {
    const letters = atob(base64.replace(/\s+/g, ''));
    const bytes = new Uint8Array(letters.length);
    for (let i = 0; i < bytes.length; i++) bytes[i] = letters.charCodeAt(i);
    return compression === '' ? bytes : unpacked(bytes, compression, size);
  } catch (error) {
    const reason = (error as Error).message.replace(/\.$/, '');
    return refuse('level', place, `its ${compression || 'Base64'} data is damaged: ${reason}.`);
  }
}
