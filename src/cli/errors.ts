// Prints errors for people, with the place in the user's code that caused them, and chooses the exit status.
import { relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import { foekitError, isFoekitError } from '../core/index.js';
import { packageFile } from './files.js';
import { paintErrors, printable } from './output.js';

/** The exit statuses. `found` means that the command worked, and found a fault in the user's game. */
export const EXIT = { ok: 0, found: 1, badInput: 2 } as const;

/** The user's code is bundled into a temporary folder whose name starts with this. */
export const BUNDLE_FOLDER_PREFIX = 'foekit-scene-';

/** Prints an error for people, and returns the exit status that it calls for. */
export function reportError(error: unknown): number {
  // Any other error is a bug in foekit, and a bug report needs its stack.
  const text = isFoekitError(error) ? error.message : String(error instanceof Error ? error.stack : error);
  const place = isFoekitError(error) ? findUserCodeLocation(error) : undefined;
  const hint =
    isFoekitError(error) && /: no tunable .*…$/.test(text) ? '  "foekit tunables <scene>" lists them all.\n' : '';
  process.stderr.write(`${paintErrors.red('error:')} ${printable(text)}\n${place ? `  at ${place}\n` : ''}${hint}`);
  return isFoekitError(error) && error.kind !== 'hook' ? EXIT.badInput : EXIT.found;
}

/** Runs `work`, and adds the file's name to any error about the file's content. */
export async function withFileInErrors<T>(file: string, work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    throw isFoekitError(error) && error.kind !== 'hook' ? foekitError(error.kind, file, error.message) : error;
  }
}

/**
 * The `file:line:column` of the first stack frame that is in the user's own code. The error's cause is searched first.
 */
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
      !file.startsWith('node:') &&
      !file.startsWith(ownCode) &&
      !file.includes(BUNDLE_FOLDER_PREFIX) &&
      !/[\\/]node_modules[\\/]/.test(file),
  );
  return findUserCodeLocation(error.cause) ?? (first && `${relative('.', first.file)}:${first.line}:${first.column}`);
}
