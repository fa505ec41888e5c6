/** What was wrong. `hook` means that your own code failed while foekit ran it. */
export type ErrorKind = 'definition' | 'tuning' | 'level' | 'save' | 'argument' | 'hook';

/** An error that foekit throws. The message says where the problem is, what it is and, if possible, how to fix it. */
export interface FoekitError extends Error {
  /** Always `FoekitError`. Test for one with `isFoekitError`. */
  readonly name: 'FoekitError';
  /** What sort of input was at fault. */
  readonly kind: ErrorKind;
}

/** Whether foekit threw this error. It also recognises errors from another copy of the package. */
export function isFoekitError(error: unknown): error is FoekitError {
  return error instanceof Error && error.name === 'FoekitError';
}

/** Makes an error whose message is `place: problem`. A place is a path such as `huntress › idle › after`. */
export function foekitError(kind: ErrorKind, place: string, problem: string, cause?: unknown): FoekitError {
  const error = new Error(`${place}: ${problem}`, cause === undefined ? undefined : { cause });
  return Object.assign(error, { name: 'FoekitError' as const, kind });
}

/** Throws a `FoekitError`. */
export function refuse(kind: ErrorKind, place: string, problem: string): never {
  throw foekitError(kind, place, problem);
}

/** Wraps what a user's hook threw in an error that says which hook it was. */
export function hookError(place: string, hook: string, cause: unknown): FoekitError {
  return foekitError('hook', place, `${hook} threw: ${cause instanceof Error ? cause.message : show(cause)}`, cause);
}

const MAX_SHOWN_LENGTH = 60;

/** Formats a value for an error message. */
export function show(value: unknown): string {
  if (typeof value === 'string') {
    return JSON.stringify(value.length > MAX_SHOWN_LENGTH ? `${value.slice(0, MAX_SHOWN_LENGTH)}…` : value);
  }
  if (typeof value === 'function') return 'a function';
  if (Array.isArray(value)) return value.length > 0 ? 'a list' : 'an empty list';
  return typeof value === 'object' && value !== null ? (deferredType(value) ?? 'an object') : String(value);
}

/** Says what an object is if it stands for a result that comes later. Returns undefined for any other object. */
export function deferredType(value: object | null): 'a promise' | 'a generator' | undefined {
  const { then, next, throw: raise } = (value ?? {}) as Record<string, unknown>;
  if (typeof then === 'function') return 'a promise';
  return typeof next === 'function' && typeof raise === 'function' ? 'a generator' : undefined;
}

/** The message for a name that does not exist, such as `no state "sqat". Did you mean "squat"?` */
export function unknownName(what: string, name: unknown, known: Iterable<string>): string {
  const names = [...known];
  const problem = `no ${what} ${show(name)}.`;
  if (names.length === 0) return `${problem} There are none.`;
  const near = nearestNames(String(name), names);
  if (near.length > 0) return `${problem} Did you mean ${near.map(show).join(' or ')}?`;
  return `${problem} Use one of ${names.slice(0, 16).map(show).join(', ')}${names.length > 16 ? '…' : '.'}`;
}

/** Up to three known names that `written` could be a misspelling of. */
export function nearestNames(written: string, known: readonly string[]): string[] {
  const name = written.slice(0, MAX_SHOWN_LENGTH).toLowerCase();
  const distances = known.map((candidate) => {
    const whole = candidate.toLowerCase();
    // The last part of a dotted name counts too, so that "health" suggests "hero.health".
    return Math.min(editDistance(name, whole), editDistance(name, whole.slice(whole.lastIndexOf('.') + 1)));
  });
  const best = Math.min(...distances);
  return best > Math.ceil(name.length / 3) ? [] : known.filter((_, i) => distances[i] === best).slice(0, 3);
}

/** The number of single-letter edits between two words. Swapping two neighbouring letters counts as one edit. */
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
