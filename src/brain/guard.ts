import { inDefinition, isRecord } from '../core/index.js';

/** A question with a label, which traces and descriptions show. */
export interface Guard<C> {
  readonly label: string;
  readonly test: (context: C) => boolean;
}

/** A guard, or a bare function. In an event's route, the function also gets the payload. */
export type Condition<C, Payload = void> = Guard<C> | ((context: C, payload: Payload) => boolean);

export interface AnyGuard {
  readonly label: string;
  readonly test: (context: never, payload?: unknown) => boolean;
}

const UNLABELLED = 'unknown';

/** Labels a question. Use this for guards that many kinds share; a kit's `guard` infers the context. */
export function guard<C>(label: string, test: (context: C) => boolean): Guard<C> {
  inDefinition.text(label, 'guard › label');
  return Object.freeze({ label, test: inDefinition.function(test, `guard "${label}"`) });
}

export function not<C>(inner: Guard<C>): Guard<C> {
  const { label, test } = toGuard(inner, 'not') as Guard<C>;
  return guard(`not ${grouped(label)}`, (context) => !test(context));
}

export function all<C>(...guards: readonly Guard<C>[]): Guard<C> {
  return joined('and', guards, false);
}

export function any<C>(...guards: readonly Guard<C>[]): Guard<C> {
  return joined('or', guards, true);
}

export function toGuard(condition: unknown, place: string): AnyGuard {
  if (typeof condition === 'function') return { label: UNLABELLED, test: condition as AnyGuard['test'] };
  if (isRecord(condition) && typeof condition.label === 'string' && typeof condition.test === 'function') {
    return { label: condition.label, test: condition.test as AnyGuard['test'] };
  }
  return inDefinition.wrong(condition, place, 'a guard or a function');
}

/** The first answer equal to `decisive` settles the whole. */
function joined<C>(word: string, guards: readonly Guard<C>[], decisive: boolean): Guard<C> {
  const parts = guards.map((part) => toGuard(part, decisive ? 'any' : 'all') as Guard<C>);
  return guard(parts.map(({ label }) => grouped(label)).join(` ${word} `), (context) => {
    for (const { test } of parts) if (Boolean(test(context)) === decisive) return decisive;
    return !decisive;
  });
}

function grouped(label: string): string {
  return / (and|or) /.test(label) ? `(${label})` : label;
}
