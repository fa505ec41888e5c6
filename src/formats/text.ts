import { legacyHookDecode } from '@exodus/bytes/encoding-browser.js';
import { inArgument } from '../core/index.js';
import { checkFileSize } from './limits.js';

/** A file, as text or as bytes of UTF-8 or UTF-16. */
export type FileContent = string | Uint8Array | ArrayBuffer;

export function isFileContent(value: unknown): value is FileContent {
  return typeof value === 'string' || ArrayBuffer.isView(value) || value instanceof ArrayBuffer;
}

/** Decodes bytes as UTF-8, or as UTF-16 if they start with its byte-order mark. The mark is left out of the text. */
export function decodeText(bytes: Uint8Array | ArrayBuffer): string {
  return legacyHookDecode(bytes);
}

export function textOf(content: unknown, file: string): string {
  if (!isFileContent(content)) return inArgument.wrong(content, file, 'its text or its bytes');
  checkFileSize(typeof content === 'string' ? content.length : content.byteLength, file);
  if (typeof content === 'string') return content.replace(/^\ufeff/, '');
  return decodeText(content);
}
