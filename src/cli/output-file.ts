// Writes the command's files. Each file is written whole, or else the old file stays as it was.
import { randomBytes } from 'node:crypto';
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import { refuse, storedText } from '../core/index.js';
import type { StoredReplay } from '../game/internal.js';
import { withFileErrors } from './files.js';

/** Text is collected until it is this long, and a temporary file is copied in pieces of this size. */
const CHUNK_SIZE = 1 << 16;

/**
 * A file that is being written. Its content goes to a temporary file, which takes the file's place on `commit`.
 *
 * The usual libraries for this cannot stream, and `write-file-atomic` takes a short write to a nearly full disk for a
 * success. `writeFileSync` goes on until it has written everything or has failed.
 */
export class OutputFile {
  /** The file to replace, with any symbolic link followed. It is undefined for a device or a pipe, which is written to. */
  private readonly target: string | undefined;
  private readonly temporary: string;
  private descriptor: number | undefined;
  private unwritten = '';

  constructor(readonly name: string) {
    const existing = withFileErrors(name, () => fs.statSync(name, { throwIfNoEntry: false }));
    if (existing?.isDirectory()) refuse('argument', name, 'it is a folder, not a file.');
    if (existing) withFileErrors(name, () => fs.accessSync(name, fs.constants.W_OK));
    // `/dev/stdout` counts as a regular file when the shell has sent standard output to one.
    const isStream = existing && (!existing.isFile() || descriptorNamed(name) !== undefined);
    this.target = isStream ? undefined : realPathOf(name);
    const folder = this.target ? dirname(this.target) : tmpdir();
    this.temporary = join(folder, `.foekit-${randomBytes(6).toString('hex')}.tmp`);
    this.descriptor = withFileErrors(name, () => fs.openSync(this.temporary, 'ax+'));
    if (existing && this.target) copyPermissions(existing, this.descriptor);
    // A stream is copied from the descriptor. Without a name, the file cannot be left behind however the process ends.
    if (isStream) fs.rmSync(this.temporary);
  }

  /** Whether this is a device or a pipe. */
  get isStream(): boolean {
    return this.target === undefined;
  }

  /** Whether the file can still be written to. It cannot after `commit`, `discard` or a failure. */
  get isOpen(): boolean {
    return this.descriptor !== undefined;
  }

  write(content: string | Uint8Array): void {
    if (typeof content === 'string') this.unwritten += content;
    if (typeof content === 'string' && this.unwritten.length < CHUNK_SIZE) return;
    this.attempt((descriptor) => {
      this.flush(descriptor);
      if (typeof content !== 'string') fs.writeFileSync(descriptor, content);
    });
  }

  /** Forgets all that has been written. */
  clear(): void {
    this.unwritten = '';
    this.attempt((descriptor) => fs.ftruncateSync(descriptor));
  }

  commit(): void {
    this.attempt((descriptor) => {
      this.flush(descriptor);
      if (this.target === undefined) return copyToStream(descriptor, this.name);
      fs.fsyncSync(descriptor);
      this.close();
      fs.renameSync(this.temporary, this.target);
    });
    this.discard();
  }

  /** Deletes the temporary file, and leaves the old file as it is. */
  discard(): void {
    this.close();
    fs.rmSync(this.temporary, { force: true });
  }

  private flush(descriptor: number): void {
    fs.writeFileSync(descriptor, this.unwritten);
    this.unwritten = '';
  }

  private close(): void {
    if (this.descriptor !== undefined) fs.closeSync(this.descriptor);
    this.descriptor = undefined;
  }

  /** After a failure the content has a gap in it, so the file is given up. */
  private attempt(work: (descriptor: number) => void): void {
    const { descriptor } = this;
    if (descriptor === undefined) return;
    try {
      withFileErrors(this.name, () => work(descriptor));
    } catch (error) {
      this.discard();
      throw error;
    }
  }
}

/** Follows symbolic links, even to a file that does not exist yet. */
function realPathOf(file: string): string {
  const isLink = fs.lstatSync(file, { throwIfNoEntry: false })?.isSymbolicLink();
  const folder = fs.existsSync(dirname(file)) ? fs.realpathSync(dirname(file)) : dirname(file);
  return isLink ? realPathOf(resolve(folder, fs.readlinkSync(file))) : resolve(folder, relative(dirname(file), file));
}

function copyPermissions({ mode, uid, gid }: fs.Stats, descriptor: number): void {
  try {
    fs.fchmodSync(descriptor, mode);
    fs.fchownSync(descriptor, uid, gid);
  } catch {
    // Only root can give a file away, and some file systems have no permissions. The content matters more.
  }
}

/** The number of the open file that a name such as `/dev/stdout` stands for, if it is such a name. */
function descriptorNamed(name: string): number | undefined {
  const path = name.replace(/^\/dev\/stdout$/, '/dev/fd/1').replace(/^\/dev\/stderr$/, '/dev/fd/2');
  return /^\/dev\/fd\/\d+$/.test(path) ? Number(basename(path)) : undefined;
}

function copyToStream(descriptor: number, name: string): void {
  // If a file that the shell has opened were opened again, what the command prints next would overwrite this text.
  const inherited = fs.statSync(name).isFile() ? descriptorNamed(name) : undefined;
  const stream = inherited ?? fs.openSync(name, 'a');
  const chunk = Buffer.alloc(CHUNK_SIZE);
  try {
    for (let position = 0, size = 1; size > 0; position += size) {
      size = fs.readSync(descriptor, chunk, 0, CHUNK_SIZE, position);
      fs.writeFileSync(stream, chunk.subarray(0, size));
    }
  } catch (error) {
    // A reader such as "head" may close the pipe once it has seen enough.
    if ((error as NodeJS.ErrnoException).code !== 'EPIPE') throw error;
  } finally {
    if (inherited === undefined) fs.closeSync(stream);
  }
}

/** Writes a file whole or not at all. */
export function writeFile(file: string, content: string | Uint8Array): void {
  const output = new OutputFile(file);
  output.write(content);
  output.commit();
}

/** A replay holds the path of its scene relative to its own folder, so that the two files can be moved together. */
export function sourceOfReplay(file: string, sceneFile: string | undefined): string | undefined {
  return sceneFile && relative(dirname(file), sceneFile).replaceAll(sep, '/');
}

export function writeReplay(file: string, replay: StoredReplay, sceneFile: string | undefined): void {
  writeFile(file, `${storedText({ source: sourceOfReplay(file, sceneFile), ...replay }, file)}\n`);
}

/** Refuses, before any work is done, outputs that cannot be written or that would destroy another file of the run. */
export function checkOutputs(outputs: readonly (string | undefined)[], inputs: readonly (string | undefined)[]): void {
  const taken = inputs.filter((file) => file !== undefined).map(realPathOf);
  for (const file of outputs.filter((each) => each !== undefined)) {
    if (/(^|[/\\])$/.test(file) && !fs.existsSync(file)) refuse('argument', `"${file}"`, 'give the name of a file.');
    new OutputFile(file).discard();
    const path = realPathOf(file);
    if (taken.includes(path)) refuse('argument', file, 'this run already uses that file. Write to another.');
    taken.push(path);
  }
}

/** Makes a folder for outputs if there is none, and refuses one that cannot be written to. */
export function prepareOutputFolder(folder: string): void {
  withFileErrors(folder, () => {
    fs.mkdirSync(folder, { recursive: true });
    fs.rmdirSync(fs.mkdtempSync(join(folder, '.foekit-')));
  });
}

/** Refuses a `--report` file that could not be written, or that would replace anything but an HTML page. */
export function checkReportFile(file: string | undefined, inputs: readonly (string | undefined)[]): void {
  if (file === undefined) return;
  if (/(^|[/\\])$/.test(file)) refuse('argument', '--report', 'give the name of a file, such as report.html.');
  checkOutputs([file], inputs);
  const existing = fs.statSync(file, { throwIfNoEntry: false });
  // The existing file may be one that the scene imports, and those are not among the `inputs`.
  if (existing?.isFile() && existing.size > 0 && !/\.html?$/i.test(file))
    refuse('argument', file, 'the report would replace it, and it is not a page. Give a name that ends in .html.');
}
