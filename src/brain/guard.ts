import { inDefinition } from '../core/index.js';

/** A question with a label, which traces and descriptions show. A hook can ask it too. */
export interface Guard<C> {
  (context: C): boolean;
  readonly label: string;
}

/** A guard, or a bare function. In an event's route, the function also gets the payload. */
export type Condition<C, Payload = void> = (context: C, payload: Payload) => boolean;

export interface CompiledGuard {
  readonly label: string;
  readonly test: (context: never, payload?: unknown) => boolean;
}

const UNLABELLED = 'unknown';
const COMPILED = Symbol.for('foekit.guard');

/** Labels a question. Use this for guards that many kinds share; a kit's `guard` infers the context. */
export function guard<C>(label: string, test: (context: C) => boolean): Guard<C> {
  inDefinition.text(label, 'guard › label');
  const compiled: CompiledGuard = { label, test: inDefinition.function(test, `guard "${label}"`) };
  // A tick calls the bare test, which spares it the call to this wrapper.
  return Object.freeze(Object.assign((context: C) => test(context), { label, [COMPILED]: compiled }));
}

export function not<C>(inner: Guard<C>): Guard<C> {
  const { label, test } = compileGuard(inner, 'not');
  return guard(`not ${bracketed(label)}`, (context) => !test(context as never));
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
      test: condition as CompiledGuard['test'],
    }
  );
}

export function optionalGuard(
  config: Readonly<Record<string, unknown>>,
  key: string,
  place: string,
): CompiledGuard | undefined {
  return key in config ? compileGuard(config[key], place) : undefined;
}

/** The first answer equal to `decisive` settles the whole. */
function combine<C>(word: string, guards: readonly Guard<C>[], decisive: boolean): Guard<C> {
  const parts = guards.map((part) => compileGuard(part, decisive ? 'any' : 'all'));
  return guard(parts.map(({ label }) => bracketed(label)).join(` ${word} `), (context) => {
    for (const { test } of parts) if (Boolean(test(context as never)) === decisive) return decisive;
    return !decisive;
  });
}

function bracketed(label: string): string {
  return / (and|or) /.test(label) ? `(${label})` : label;
}
