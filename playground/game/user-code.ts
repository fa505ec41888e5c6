// Imports the user's file, watches it for edits, and maps errors back to its source lines.
import { originalPositionFor, sourceContentFor, TraceMap } from '@jridgewell/trace-mapping';
import { isFoekitError } from 'foekit';
import type { Scene } from 'foekit/world';

const POLL_MS = 300;

export async function importOwnScene(source: string): Promise<Scene> {
  return (await importOwnFile(source)) as Scene;
}

/** Runs the user's file as it is on disk now, and returns its scene or its game. */
export async function importOwnFile(source: string): Promise<unknown> {
  const response = await fetch('./scene.js');
  const code = await response.text();
  if (!response.ok) throw new Error(code);
  const url = URL.createObjectURL(new Blob([code], { type: 'text/javascript' }));
  bundles.set(url, code);
  const { default: scene } = await import(/* @vite-ignore */ url).finally(() => URL.revokeObjectURL(url));
  if (typeof scene?.start === 'function') return scene;
  throw new Error(`${source}: its default export is not a scene. End it with: export default scene({ … }).`);
}

/** The server keeps one revision for the user's code, and one for the files of `--level`. */
type Watched = 'revision' | 'level-revision';

/**
 * Asks the server for the revision of the user's files. There is none for a built-in scene, or after the server has
 * stopped.
 */
export async function fetchRevision(watched: Watched = 'revision'): Promise<string | undefined> {
  try {
    const response = await fetch(`./${watched}`);
    return response.ok ? await response.text() : undefined;
  } catch {
    return undefined;
  }
}

/**
 * Calls `onEdit` whenever the revision changes. It polls, because a few tabs that each held a connection open would use
 * up all the connections that a browser allows.
 */
export async function watchEdits(first: string, onEdit: () => void | Promise<void>, watched?: Watched): Promise<never> {
  for (let seen = first; ; ) {
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    const revision = (await fetchRevision(watched)) ?? seen;
    if (revision !== seen) await onEdit();
    seen = revision;
  }
}

const MAP_COMMENT = '//# sourceMappingURL=data:application/json;base64,';

/** The bundled code of each version of the user's file, by the URL that appears in stack traces. */
const bundles = new Map<string, string>();

// The user's stack frame lies beneath those of foekit's compiler, so the default limit would cut it off.
Object.assign(Error, { stackTraceLimit: 50 });

/** The file and line of the user's code that an error came from. */
export function sourceLineOf(error: unknown): string | undefined {
  if (!(error instanceof Error)) return undefined;
  const frames = [...(error.stack ?? '').matchAll(/(blob:[^\s()]+):(\d+):(\d+)/g)];
  const places = frames.map(([, url, line, column]) => {
    const map = mapOf(bundles.get(url));
    const place = map && originalPositionFor(map, { line: Number(line), column: Number(column) - 1 });
    if (!place?.source || place.source.includes('node_modules/')) return undefined;
    return `${place.source}:${lineOfMistake(error, sourceContentFor(map as TraceMap, place.source), place.line)}`;
  });
  return sourceLineOf(error.cause) ?? places.find(Boolean);
}

function mapOf(code = ''): TraceMap | undefined {
  const at = code.lastIndexOf(MAP_COMMENT);
  if (at < 0) return undefined;
  const bytes = Uint8Array.from(atob(code.slice(at + MAP_COMMENT.length).trim()), (letter) => letter.charCodeAt(0));
  return new TraceMap(new TextDecoder().decode(bytes));
}

/**
 * Finds the line of a mistake in a definition. A definition is one long call, so the stack gives only its first line.
 * The path in the error, such as `warden › stomp › after`, leads from there to the line that matters.
 */
function lineOfMistake(error: Error, source: string | null, callLine: number): number {
  if (!isFoekitError(error) || error.kind !== 'definition') return callLine;
  const lines = (source ?? '').split('\n').map((line) => line.replace(/\/\/.*/, ''));
  const [, ...keys] = error.message.split(': ')[0].split(' › ');
  const unknownName = /no [\w ]+ "(\w+)"/.exec(error.message)?.[1];
  const find = (from: number, pattern: string): number | undefined => {
    const at = lines.findIndex((line, i) => i >= from && new RegExp(pattern).test(line));
    return at < 0 ? undefined : at;
  };
  let at = callLine - 1;
  // A state's name can be a key of a pick too, but there a number follows it.
  for (const key of keys.flatMap((each) => /^\w+/.exec(each) ?? []))
    at = find(at, `\\b${key}\\b['"]?\\s*:\\s*[{[]`) ?? find(at, `\\b${key}\\b['"]?\\s*:`) ?? at;
  return ((unknownName ? find(at, `\\b${unknownName}\\b`) : undefined) ?? at) + 1;
}
