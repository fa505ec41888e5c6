import { originalPositionFor, sourceContentFor, TraceMap } from '@jridgewell/trace-mapping';
import { isFoekitError } from 'foekit';

const MAP_COMMENT = '//# sourceMappingURL=data:application/json;base64,';

/** The code of each version of the user's scene, by the address that stacks know it by. */
const bundles = new Map<string, string>();

// The user's frame lies beneath those of foekit's compiler.
Object.assign(Error, { stackTraceLimit: 50 });

export function rememberBundle(url: string, code: string): void {
  bundles.set(url, code);
}

/** The file and line of the user's code that an error came from. */
export function placeOf(error: unknown): string | undefined {
  if (!(error instanceof Error)) return undefined;
  const frames = [...(error.stack ?? '').matchAll(/(blob:[^\s()]+):(\d+):(\d+)/g)];
  const places = frames.map(([, url, line, column]) => {
    const map = mapOf(bundles.get(url));
    const place = map && originalPositionFor(map, { line: Number(line), column: Number(column) - 1 });
    if (!place?.source || place.source.includes('node_modules/')) return undefined;
    return `${place.source}:${lineOfSlip(error, sourceContentFor(map as TraceMap, place.source), place.line)}`;
  });
  return placeOf(error.cause) ?? places.find(Boolean);
}

function mapOf(code = ''): TraceMap | undefined {
  const at = code.lastIndexOf(MAP_COMMENT);
  if (at < 0) return undefined;
  const bytes = Uint8Array.from(atob(code.slice(at + MAP_COMMENT.length).trim()), (letter) => letter.charCodeAt(0));
  return new TraceMap(new TextDecoder().decode(bytes));
}

/** A definition is one long call. The place in its error, as in `warden › stomp › after`, leads to the line that matters. */
function lineOfSlip(error: Error, source: string | null, callLine: number): number {
  if (!isFoekitError(error) || error.kind !== 'definition') return callLine;
  const lines = (source ?? '').split('\n').map((line) => line.replace(/\/\/.*/, ''));
  const [, ...keys] = error.message.split(': ')[0].split(' › ');
  const slip = /no [\w ]+ "(\w+)"/.exec(error.message)?.[1];
  const find = (from: number, pattern: string): number | undefined => {
    const at = lines.findIndex((line, i) => i >= from && new RegExp(pattern).test(line));
    return at < 0 ? undefined : at;
  };
  let at = callLine - 1;
  // A state's name can be a key of a pick too, but there a number follows it.
  for (const key of keys.flatMap((each) => /^\w+/.exec(each) ?? []))
    at = find(at, `\\b${key}\\b['"]?\\s*:\\s*[{[]`) ?? find(at, `\\b${key}\\b['"]?\\s*:`) ?? at;
  return ((slip ? find(at, `\\b${slip}\\b`) : undefined) ?? at) + 1;
}
