/** What was wrong. `hook` means that the user's own code failed while it ran. */
export type ErrorKind = 'definition' | 'tuning' | 'level' | 'save' | 'argument' | 'hook';

/** An error of foekit's own. Its message gives the place, the problem and, where there is one, the mend. */
export interface FoekitError extends Error {
  readonly name: 'FoekitError';
  readonly kind: ErrorKind;
}

/** Tells foekit's errors from others, also across two copies of the package. */
export function isFoekitError(error: unknown): error is FoekitError {
  return error instanceof Error && error.name === 'FoekitError';
}

export function foekitError(kind: ErrorKind, place: string, problem: string, cause?: unknown): FoekitError {
  const error = new Error(`${place}: ${problem}`, cause === undefined ? undefined : { cause });
  return Object.assign(error, { name: 'FoekitError' as const, kind });
}

export function refuse(kind: ErrorKind, place: string, problem: string): never {
  throw foekitError(kind, place, problem);
}

export function hookError(place: string, hook: string, cause: unknown): FoekitError {
  return foekitError('hook', place, `${hook} threw: ${cause instanceof Error ? cause.message : show(cause)}`, cause);
}

const MAX_SHOWN_LENGTH = 60;

/** A value as an error message should quote it. */
export function show(value: unknown): string {
  if (typeof value === 'string') {
    return JSON.stringify(value.length > MAX_SHOWN_LENGTH ? `${value.slice(0, MAX_SHOWN_LENGTH)}…` : value);
  }
  if (typeof value === 'function') return 'a function';
  if (Array.isArray(value)) return value.length > 0 ? 'a list' : 'an empty list';
  return typeof value === 'object' && value !== null ? 'an object' : String(value);
}

/** `no state "sqat". Did you mean "squat"?` */
export function unknownName(what: string, name: unknown, known: Iterable<string>): string {
  const names = [...known];
  const problem = `no ${what} ${show(name)}.`;
  if (names.length === 0) return `${problem} There are none.`;
  const near = nearestNames(String(name), names);
  if (near.length > 0) return `${problem} Did you mean ${near.map(show).join(' or ')}?`;
  return `${problem} Use one of ${names.slice(0, 16).map(show).join(', ')}${names.length > 16 ? '…' : '.'}`;
}

/** The known names that `written` could be a slip for. */
export function nearestNames(written: string, known: readonly string[]): string[] {
  const name = written.slice(0, MAX_SHOWN_LENGTH).toLowerCase();
  const distances = known.map((candidate) => {
    const whole = candidate.toLowerCase();
    // "health" is near "hero.health".
    return Math.min(editDistance(name, whole), editDistance(name, whole.slice(whole.lastIndexOf('.') + 1)));
  });
  const best = Math.min(...distances);
  return best > Math.ceil(name.length / 3) ? [] : known.filter((_, i) => distances[i] === best).slice(0, 3);
}

/** Two letters the wrong way round count as one slip. */
function editDistance(a: string, b: string): number {
  let twoAbove: number[] = [];
  let above = Array.from({ length: b.length + 1 }, (_, j) => j);
  for (let i = 1; i <= a.length; i++) {
    const row = [i];
    for (let j = 1; j <= b.length; j++) {
      row[j] = Math.min(above[j] + 1, row[j - 1] + 1, above[j - 1] + (a[i - 1] === b[j - 1] ? 0 : 1));
      if (j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1]) row[j] = Math.min(row[j], twoAbove[j - 2] + 1);
    }
    twoAbove = above;
    above = row;
  }
  return above[b.length];
}
