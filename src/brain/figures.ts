import type { TunableValue } from '../core/index.js';
import type { Guard } from './guard.js';

declare const phantom: unique symbol;

/** Stands for a tunable in a definition. */
export interface Tuned<Value> {
  readonly $is: 'tuned';
  readonly path: readonly string[];
  readonly [phantom]?: Value;
}

/** Carries a group's keys, so that a table of weights with a misspelt state does not compile. */
export interface Keyed<Key> {
  readonly [phantom]?: Key;
}

/** The tuning tree, with a reference in place of each value. */
export type TunedTree<Tuning> = {
  readonly [K in keyof Tuning]: Tuning[K] extends TunableValue ? Tuned<Tuning[K]> : TunedTree<Tuning[K]>;
} & Keyed<keyof Tuning>;

export interface Sum<C> {
  readonly $is: 'sum';
  readonly parts: readonly Figure<C>[];
}

export interface Between<C> {
  readonly $is: 'between';
  readonly parts: readonly [Figure<C>, Figure<C>];
}

export interface Either<C, Part> {
  readonly $is: 'either';
  readonly guard: Guard<C>;
  readonly parts: readonly [Part, Part];
}

/** One number. A function works, but descriptions can only call it unknown. */
export type Figure<C> = number | Tuned<number> | Sum<C> | Either<C, Figure<C>> | ((context: C) => number);

/** Seconds, settled when a state is entered. One item of a list is evenly drawn. */
export type Duration<C> =
  Figure<C> | readonly number[] | Tuned<readonly number[]> | Between<C> | Either<C, Duration<C>>;

export function sum<C>(...parts: readonly Figure<C>[]): Sum<C> {
  return { $is: 'sum', parts };
}

export function between<C>(shortest: Figure<C>, longest: Figure<C>): Between<C> {
  return { $is: 'between', parts: [shortest, longest] };
}

export function either<C, Part>(guard: Guard<C>, ifTrue: Part, ifFalse: Part): Either<C, Part> {
  return { $is: 'either', guard, parts: [ifTrue, ifFalse] };
}

/** A figure's value, for code that takes figures as options. */
export function readFigure<C extends { readonly tuning: unknown }>(figure: Figure<C>, context: C): number {
  if (typeof figure === 'number') return figure;
  if (typeof figure === 'function') return figure(context);
  if (figure.$is === 'either') return readFigure(figure.parts[figure.guard(context) ? 0 : 1], context);
  if (figure.$is === 'sum') return figure.parts.reduce<number>((total, part) => total + readFigure(part, context), 0);
  return valueAt(context.tuning, figure.path) as number;
}

export function valueAt(tuning: unknown, path: readonly string[]): unknown {
  let value = tuning;
  for (const key of path) value = (value as Record<string, unknown>)[key];
  return value;
}
