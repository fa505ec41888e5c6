import { inArgument } from '../core/index.js';
import { checkFileSize } from './limits.js';

/** A file, as text or as bytes of UTF-8 or UTF-16. */
export type FileContent = string | Uint8Array | ArrayBuffer;

export function isFileContent(value: unknown): value is FileContent {
  return typeof value === 'string' || ArrayBuffer.isView(value) || value instanceof ArrayBuffer;
}

/** Reads UTF-8, or UTF-16 as Windows saves it. */
export function decodeText(bytes: Uint8Array): string {
  const isLittleEndian = (bytes[0] === 0xff && bytes[1] === 0xfe) || (bytes[0] !== 0 && bytes[1] === 0);
  const isBigEndian = (bytes[0] === 0xfe && bytes[1] === 0xff) || (bytes[0] === 0 && bytes[1] !== 0);
  return new TextDecoder(isLittleEndian ? 'utf-16le' : isBigEndian ? 'utf-16be' : 'utf-8').decode(bytes);
}

export function textOf(content: unknown, file: string): string {
  if (!isFileContent(content)) return inArgument.wrong(content, file, 'its text or its bytes');
  checkFileSize(typeof content === 'string' ? content.length : content.byteLength, file);
  if (typeof content === 'string') return content.replace(/^\ufeff/, '');
  return decodeText(ArrayBuffer.isView(content) ? content : new Uint8Array(content));
}
