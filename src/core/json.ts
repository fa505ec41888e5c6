import { type ErrorKind, refuse } from './errors.js';

/** Limits that keep a damaged or hostile file from exhausting the stack or the memory. */
export interface JsonLimits {
  readonly nesting: number;
  /** The maximum number of lists and objects. */
  readonly parts: number;
}

/** Parses a file's text. The error says whether the file is empty, cut off or damaged, and on which line. */
export function parseJson(text: string, kind: ErrorKind, file: string, limits: JsonLimits): unknown {
  if (text.trim() === '') refuse(kind, file, 'it is empty.');
  const { unclosed } = scanJson(text, limits, (problem) => refuse(kind, file, problem));
  try {
    return JSON.parse(text);
  } catch (error) {
    const isCutOff = unclosed > 0 && /^\s*\{/.test(text);
    const reason = (error as Error).message.replace(/\s+/g, ' ');
    const position = Number(/position (\d+)/.exec(reason)?.[1] ?? Number.NaN);
    if (isCutOff && !(position < text.trimEnd().length)) return refuse(kind, file, 'it is cut off before its end.');
    const line = Number.isNaN(position) ? '' : `, line ${text.slice(0, position).split(/\r\n?|\n/).length}`;
    return refuse(kind, file + line, `it is not valid JSON. ${reason}`);
  }
}

/**
 * Counts a text's lists and objects, and those that are still open at its end. It also enforces the limits, which
 * `JSON.parse` cannot do.
 */
export function scanJson(
  text: string,
  limits: JsonLimits,
  fail: (problem: string) => never,
  earlierParts = 0,
): { parts: number; unclosed: number } {
  let [depth, parts, isInString] = [0, earlierParts, false];
  for (let i = 0; i < text.length; i++) {
    const letter = text[i];
    if (letter === '"') isInString = !isInString;
    else if (isInString) i += letter === '\\' ? 1 : 0;
    else if (letter === '}' || letter === ']') depth--;
    else if (letter === '{' || letter === '[') {
      if (++depth > limits.nesting) fail(`it is nested deeper than the limit of ${limits.nesting}.`);
      if (++parts > limits.parts) fail(`it is over the limit of ${limits.parts} lists and objects.`);
    }
  }
  return { parts, unclosed: depth };
}
