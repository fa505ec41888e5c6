// Reads and writes files, with errors that people can understand.
import { accessSync, constants, existsSync, readFileSync, realpathSync, statSync, writeFileSync } from 'node:fs';
import { dirname, relative, resolve, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import writeFileAtomic from 'write-file-atomic';
import { parseStored, refuse } from '../core/index.js';
import { decodeText } from '../formats/internal.js';
import type { StoredReplay } from '../game/internal.js';

const MAX_FILE_MB = 256;

const REASONS: Readonly<Record<string, string>> = {
  ENOENT: 'there is no such file or folder.',
  ENOTDIR: 'part of that path is not a folder.',
  EEXIST: 'a file has that name already.',
  EISDIR: 'it is a folder, not a file.',
  EACCES: 'permission was denied.',
  ENOSPC: 'the disk is full.',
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

/** Writes a file whole or not at all. */
export function writeText(file: string, text: string): void {
  withFileErrors(file, () => {
    // Renaming over a device or a pipe would replace it.
    if (existsSync(file) && !statSync(file).isFile()) writeFileSync(file, text);
    else writeFileAtomic.sync(file, text);
  });
}

/**
 * Writes a replay. It holds the path of its scene relative to its own folder, so that the two files can be moved
 * together.
 */
export function writeReplay(file: string, replay: StoredReplay, sceneFile: string | undefined): void {
  const source = sceneFile && relative(dirname(file), sceneFile).replaceAll(sep, '/');
  writeText(file, `${JSON.stringify({ source, ...replay })}\n`);
}

/** Refuses, before any work is done, outputs that cannot be written or that would destroy another file of the run. */
export function checkOutputs(outputs: readonly (string | undefined)[], inputs: readonly (string | undefined)[]): void {
  const identity = (file: string): string => (existsSync(file) ? realpathSync(file) : resolve(file));
  const taken = inputs.filter((file) => file !== undefined).map(identity);
  for (const file of outputs.filter((each) => each !== undefined)) {
    withFileErrors(file, () => statSync(dirname(file)));
    if (existsSync(file) && statSync(file).isDirectory()) refuse('argument', file, REASONS.EISDIR);
    if (taken.includes(identity(file))) refuse('argument', file, 'this run already uses that file. Write to another.');
    taken.push(identity(file));
  }
}

/** Refuses a `--report` file that could not be written, or that would replace anything but an HTML page. */
export function checkReportFile(file: string | undefined, inputs: readonly (string | undefined)[]): void {
  if (file === undefined) return;
  if (/(^|[/\\])$/.test(file)) refuse('argument', '--report', 'give the name of a file, such as report.html.');
  checkOutputs([file], inputs);
  const existing = withFileErrors(file, () => statSync(file, { throwIfNoEntry: false }));
  // The existing file may be one that the scene imports, and those are not among the `inputs`.
  if (existing?.isFile() && existing.size > 0 && !/\.html?$/i.test(file))
    refuse('argument', file, 'the report would replace it, and it is not a page. Give a name that ends in .html.');
  withFileErrors(file, () => {
    if (existing) accessSync(file, constants.W_OK);
    // A file is replaced by writing a new one beside it, so the folder must be writable. The "/." fails if the folder
    // is really a file.
    if (!existing || existing.isFile()) accessSync(`${dirname(file)}/.`, constants.W_OK);
  });
}
