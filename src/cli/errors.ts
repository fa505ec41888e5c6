import { relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import { foekitError, isFoekitError } from '../core/index.js';
import { packageFile } from './files.js';
import { paintErrors, printable } from './output.js';

export const EXIT = { ok: 0, found: 1, badInput: 2 } as const;

/** Prints an error for people, and returns the exit status that it calls for. */
export function reportError(error: unknown): number {
  // What is not a foekit error is a fault in foekit, and its stack is what a bug report needs.
  const text = isFoekitError(error) ? error.message : String(error instanceof Error ? error.stack : error);
  const place = isFoekitError(error) ? findUserCodeLocation(error) : undefined;
  const hint =
    isFoekitError(error) && /: no tunable .*…$/.test(text) ? '  "foekit tunables <scene>" lists them all.\n' : '';
  process.stderr.write(`${paintErrors.red('error:')} ${printable(text)}\n${place ? `  at ${place}\n` : ''}${hint}`);
  return isFoekitError(error) && error.kind !== 'hook' ? EXIT.badInput : EXIT.found;
}

/** Runs `work`, and puts the file's name on what it finds wrong with the file. */
export async function withFileInErrors<T>(file: string, work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    throw isFoekitError(error) && error.kind !== 'hook' ? foekitError(error.kind, file, error.message) : error;
  }
}

export function findUserCodeLocation(error: unknown): string | undefined {
  if (!(error instanceof Error)) return undefined;
  const ownCode = packageFile('dist');
  const frames = [...(error.stack ?? '').matchAll(/^\s+at (?:async )?(?:[^(\n]*\()?(.+):(\d+):(\d+)\)?$/gm)];
  const places = frames.map(([, source, line, column]) => ({
    file: source.startsWith('file:') ? fileURLToPath(source) : source,
    line,
    column,
  }));
  const first = places.find(
    ({ file }) =>
      !file.startsWith('node:') && !file.startsWith(ownCode) && !/[\\/]node_modules[\\/]|foekit-scene-/.test(file),
  );
  return findUserCodeLocation(error.cause) ?? (first && `${relative('.', first.file)}:${first.line}:${first.column}`);
}
