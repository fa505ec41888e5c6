// Tells whether a file is a picture that may be shown. It reads only the file's header, and decodes nothing.

import { imageSize } from 'image-size';
import type { Dimensions } from '../draft.js';

const MEGABYTE = 1 << 20;
const MAX_PICTURE_BYTES = 32 * MEGABYTE;
const MAX_PICTURE_SIDE = 8192;

/** How the files of each supported type begin. */
const SIGNATURES = Object.entries({
  'image/png': /^\x89PNG\r\n/,
  'image/jpeg': /^\xff\xd8\xff/,
  'image/gif': /^GIF8[79]a/,
  'image/webp': /^RIFF.{4}WEBP/s,
  'image/bmp': /^BM.{4}\0{4}/s,
});

/** Whether a file's name ends as a picture's does. */
export function hasPictureName(name: string): boolean {
  return /\.(a?png|jpe?g|gif|webp|bmp)$/i.test(name);
}

/** Throws if a file is too long to be shown. Call this before reading the file. */
export function checkPictureLength(bytes: number): void {
  if (bytes > MAX_PICTURE_BYTES) throw new Error(`it is over the limit of ${MAX_PICTURE_BYTES / MEGABYTE} MB.`);
}

/** Returns a picture's media type and its size. It throws if the bytes are not a picture within the limits. */
export function checkPicture(bytes: Uint8Array): Dimensions & { readonly type: string } {
  checkPictureLength(bytes.length);
  const start = String.fromCharCode(...bytes.subarray(0, 12));
  const [type] = SIGNATURES.find(([, signature]) => signature.test(start)) ?? [];
  if (!type) throw new Error('it is not a PNG, JPEG, GIF, WebP or BMP picture.');
  const { width, height } = sizeInHeader(bytes);
  if (!(width > 0 && height > 0)) throw new Error('it is damaged.');
  if (Math.max(width, height) > MAX_PICTURE_SIDE)
    throw new Error(`it is ${width} by ${height} pixels, and the limit is ${MAX_PICTURE_SIDE} each way.`);
  return { type, width, height };
}

function sizeInHeader(bytes: Uint8Array): Dimensions {
  try {
    return imageSize(bytes);
  } catch {
    return { width: 0, height: 0 };
  }
}
