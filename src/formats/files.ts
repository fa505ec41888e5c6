import { foekitError, isFoekitError, refuse } from '../core/index.js';
import { Budget, LIMITS } from './limits.js';
import { type FileContent, textOf } from './text.js';

/** Gives the file at a path, or undefined if there is none. The paths that a map holds come joined to its own, with `/`. */
export type ReadFile = (path: string) => FileContent | undefined | Promise<FileContent | undefined>;

/** A file that has been read. */
export interface Source {
  readonly file: string;
  readonly text: string;
  /** The files that led to it, the map first. */
  readonly via: readonly string[];
}

/** A map's way to the files that it refers to. */
export class Files {
  readonly budget = new Budget();

  constructor(private readonly read: ReadFile) {}

  async open(file: string): Promise<Source> {
    const text = (await this.textAt(file)) ?? refuse('level', file, 'there is no such file.');
    return { file, text, via: [] };
  }

  /** Reads the file that another names as its tileset, template or level. */
  async follow(from: Source, reference: string, what: string): Promise<Source> {
    const via = [...from.via, from.file];
    const file = joined(from.file, reference);
    if (via.some((earlier) => joined('', earlier) === file) || via.length >= LIMITS.chain) {
      const problem = via.length < LIMITS.chain ? 'a cycle' : `a cycle, or a chain over the limit of ${LIMITS.chain}`;
      refuse('level', via[0], `its references form ${problem}: ${[...via, file].map(baseName).join(' → ')}.`);
    }
    // A map that was sent on often comes with its files beside it, and not where its author had them.
    for (const path of new Set([file, ...(isAbsolute(reference) ? [joined(from.file, baseName(reference))] : [])])) {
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
      throw foekitError(
        'level',
        file,
        `it could not be read. ${error instanceof Error ? error.message : error}`,
        error,
      );
    }
    if (content === undefined) return undefined;
    const text = textOf(content, file);
    this.budget.spend('bytes of files', text.length, file);
    return text;
  }
}

/** Does `work` once for each file that `from` refers to, however often it does. */
export function oncePerFile<T>(
  work: (from: Source, reference: string) => Promise<T>,
): (from: Source, reference: string) => Promise<T> {
  const done = new Map<string, T>();
  return async (from, reference) => {
    const file = joined(from.file, reference);
    // Only finished work is kept, so that a cycle comes round to `follow`, and does not wait for itself.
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

function joined(file: string, reference: string): string {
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
