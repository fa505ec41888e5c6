// Reads a map and the files that it refers to, through the user's `read` function, and decodes them as text.

import { legacyHookDecode } from '@exodus/bytes/encoding-browser.js';
import { foekitError, inArgument, isFoekitError, refuse } from '../core/index.js';
import { Budget, checkFileSize, LIMITS } from './limits.js';

/** A file's text, or its bytes. Bytes are read as UTF-8, or as UTF-16 if they start with its byte-order mark. */
export type FileContent = string | Uint8Array | ArrayBuffer;

export function isFileContent(value: unknown): value is FileContent {
  return typeof value === 'string' || ArrayBuffer.isView(value) || value instanceof ArrayBuffer;
}

/** Decodes bytes as UTF-8, or as UTF-16 if they start with its byte-order mark. The mark is left out of the text. */
export function decodeText(bytes: Uint8Array | ArrayBuffer): string {
  return legacyHookDecode(bytes);
}

/** Checks a file's type and size, and returns its text without any byte-order mark. */
export function fileText(content: unknown, file: string): string {
  if (!isFileContent(content)) return inArgument.wrong(content, file, 'its text or its bytes');
  checkFileSize(typeof content === 'string' ? content.length : content.byteLength, file);
  if (typeof content === 'string') return content.replace(/^\ufeff/, '');
  return decodeText(content);
}

/**
 * Returns the file at a path, or undefined if there is none. A path that a map refers to arrives already joined to the
 * map's own folder, with `/` as the separator.
 */
export type ReadFile = (path: string) => FileContent | undefined | Promise<FileContent | undefined>;

/** A file that has been read. */
export interface SourceFile {
  readonly file: string;
  readonly text: string;
  /** The chain of files that referred to this one, starting with the map. */
  readonly via: readonly string[];
}

/** Opens one map and the files that it refers to, and counts them against one budget. */
export class MapFiles {
  readonly budget = new Budget();

  constructor(private readonly read: ReadFile) {}

  async open(file: string): Promise<SourceFile> {
    const text = (await this.textAt(file)) ?? refuse('level', file, 'there is no such file.');
    return { file, text, via: [] };
  }

  /** Reads the file that another names as its tileset, template or level. */
  async follow(from: SourceFile, reference: string, what: string): Promise<SourceFile> {
    const via = [...from.via, from.file];
    const file = resolvePath(from.file, reference);
    if (via.some((earlier) => resolvePath('', earlier) === file) || via.length >= LIMITS.chain) {
      const problem = via.length < LIMITS.chain ? 'a cycle' : `a cycle, or a chain over the limit of ${LIMITS.chain}`;
      refuse('level', via[0], `its references form ${problem}: ${[...via, file].map(baseName).join(' → ')}.`);
    }
    // A map that was passed on often has its files beside it, rather than at the absolute paths that its author used.
    for (const path of new Set([
      file,
      ...(isAbsolute(reference) ? [resolvePath(from.file, baseName(reference))] : []),
    ])) {
      const text = await this.textAt(path);
      if (text !== undefined) return { file: path, text, via };
    }
    return refuse('level', from.file, `its ${what} ${JSON.stringify(reference)} is missing: there is no file ${file}.`);
  }

  private async textAt(file: string): Promise<string | undefined> {
    this.budget.spend('files', 1, file);
    let content: unknown;
    try {
      content = await this.read(file);
    } catch (error) {
      if (isFoekitError(error)) throw error;
      if ((error as { code?: string } | undefined)?.code === 'ENOENT') return undefined;
      const problem = `it could not be read. ${error instanceof Error ? error.message : error}`;
      throw foekitError('level', file, problem, error);
    }
    if (content === undefined) return undefined;
    const text = fileText(content, file);
    this.budget.spend('bytes of files', text.length, file);
    return text;
  }
}

/** Wraps `work` so that it runs once for each file, however many times that file is referred to. */
export function oncePerFile<T>(
  work: (from: SourceFile, reference: string) => Promise<T>,
): (from: SourceFile, reference: string) => Promise<T> {
  const done = new Map<string, T>();
  return async (from, reference) => {
    const file = resolvePath(from.file, reference);
    // Only finished results are cached. A cycle then reaches `follow`, which refuses it, rather than waiting for
    // itself.
    if (!done.has(file)) done.set(file, await work(from, reference));
    return done.get(file) as T;
  };
}

export function baseName(path: string): string {
  return path.slice(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1);
}

function isAbsolute(path: string): boolean {
  return /^\s*([\\/]|[a-z]:[\\/])/i.test(path);
}

/** Joins a path that a file refers to onto that file's own folder. */
export function resolvePath(file: string, reference: string): string {
  const folder = isAbsolute(reference) ? '' : file.slice(0, file.length - baseName(file).length);
  const steps: string[] = [];
  for (const step of (folder + reference.trim()).split(/[\\/]/)) {
    const last = steps.at(-1);
    if (step === '..' && last && last !== '..') steps.pop();
    // An empty step is the root, or part of how a URL or a network path starts.
    else if (step !== '.' && (step !== '' || !last || last.endsWith(':'))) steps.push(step);
  }
  return steps.join('/');
}
