// Reads files, with errors that people can understand.
import { readFileSync, statSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { parseStored, refuse } from '../core/index.js';
import { decodeText } from '../formats/internal.js';

const MAX_FILE_MB = 256;

const REASONS: Readonly<Record<string, string>> = {
  ENOENT: 'there is no such file or folder.',
  ENOTDIR: 'part of that path is not a folder.',
  EEXIST: 'a file has that name already.',
  EISDIR: 'it is a folder, not a file.',
  EACCES: 'permission was denied.',
  EPERM: 'permission was denied.',
  EROFS: 'its disk is read-only.',
  ENOSPC: 'the disk is full.',
  EDQUOT: 'your share of the disk is full.',
  EFBIG: 'it would be larger than the system allows.',
  ENAMETOOLONG: 'the name is too long.',
  ELOOP: 'its symbolic links lead in a circle.',
};

/** The path of something in the installed package. */
export function packageFile(path: string): string {
  return fileURLToPath(new URL(`../../${path}`, import.meta.url));
}

/** Runs `work`, and turns a failure of the file system into an error for people. */
export function withFileErrors<T>(file: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (!code) throw error;
    return refuse('argument', file, REASONS[code] ?? message);
  }
}

export function readBytes(file: string): Uint8Array {
  return withFileErrors(file, () => {
    if (statSync(file).size > MAX_FILE_MB * 1024 * 1024)
      refuse('argument', file, `it is over the limit of ${MAX_FILE_MB} MB.`);
    return readFileSync(file);
  });
}

export function readText(file: string): string {
  return decodeText(readBytes(file));
}

export function readJson(file: string): unknown {
  return parseStored(readText(file), file);
}
