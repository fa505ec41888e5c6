import { immediateResult, inDefinition, type RawConfig } from '../core/index.js';

/** A yes-or-no test with a label, which traces and descriptions show. */
export interface Guard<C> {
  /** Runs the test. A hook can call a guard with its own context. */
  (context: C): boolean;
  /** A few words that say what is being tested, such as "sees the hero". */
  readonly label: string;
}

/** A guard, or a plain function. In an event's route, the function also receives the payload. */
export type Condition<C, Payload = void> = (context: C, payload: Payload) => boolean;

/** A guard or a plain function, in the form that a running brain checks. */
export interface CompiledGuard {
  readonly label: string;
  readonly test: (context: never, payload?: unknown) => boolean;
}

const UNLABELLED = 'unknown';
const COMPILED = Symbol.for('foekit.guard');

/**
 * Makes a guard that many kinds of brain can share. For one kind, use its kit's `guard`, which infers the context.
 *
 * @example
 * ```ts
 * import { brainsFor, guard } from 'foekit';
 *
 * const wounded = guard('wounded', ({ body }: { body: { health: number } }) => body.health < 3);
 *
 * const { machine } = brainsFor<{ health: number }>()({ name: 'goblin' });
 * export const goblin = machine({
 *   initial: 'fight',
 *   states: { fight: { when: { if: wounded, to: 'flee' } }, flee: {} },
 * });
 * ```
 */
export function guard<C>(label: string, test: (context: C) => boolean): Guard<C> {
  inDefinition.text(label, 'guard › label');
  const place = `guard "${label}"`;
  const compiled: CompiledGuard = { label, test: inDefinition.function(test, place) };
  // A tick calls the compiled test directly, which saves the call to this wrapper.
  return Object.freeze(
    Object.assign((context: C) => immediateResult(test(context), place), { label, [COMPILED]: compiled }),
  );
}

export function not<C>(inner: Guard<C>): Guard<C> {
  const { label, test } = compileGuard(inner, 'not');
  const place = `guard "${label}"`;
  return guard(`not ${bracketed(label)}`, (context) => !immediateResult(test(context as never), place));
}

export function all<C>(...guards: readonly Guard<C>[]): Guard<C> {
  return combine('and', guards, false);
}

export function any<C>(...guards: readonly Guard<C>[]): Guard<C> {
  return combine('or', guards, true);
}

export function compileGuard(condition: unknown, place: string): CompiledGuard {
  if (typeof condition !== 'function') return inDefinition.wrong(condition, place, 'a guard or a function');
  return (
    (condition as { [COMPILED]?: CompiledGuard })[COMPILED] ?? {
      label: UNLABELLED,
      test: inDefinition.function(condition, place) as CompiledGuard['test'],
    }
  );
}

/**
 * Compiles the guard under `key`, if the key is present. A key that holds undefined is an error, because a misspelt
 * import must not turn into a guard that always holds.
 */
export function optionalGuard(config: RawConfig, key: string, place: string): CompiledGuard | undefined {
  return key in config ? compileGuard(config[key], place) : undefined;
}

/** Joins guards with "and" or "or". The first result that equals `decisive` is the result of the whole. */
function combine<C>(word: string, guards: readonly Guard<C>[], decisive: boolean): Guard<C> {
  const parts = guards.map((part) => {
    const { label, test } = compileGuard(part, decisive ? 'any' : 'all');
    return { label, test, place: `guard "${label}"` };
  });
  return guard(parts.map(({ label }) => bracketed(label)).join(` ${word} `), (context) => {
    for (const { test, place } of parts)
      if (Boolean(immediateResult(test(context as never), place)) === decisive) return decisive;
    return !decisive;
  });
}

/** Puts brackets around a label that is itself a combination. */
function bracketed(label: string): string {
  return / (and|or) /.test(label) ? `(${label})` : label;
}
