import { type During, type Figure, type Guard, guard, readFigure } from '../brain/index.js';
import type { Cooperating } from './capabilities.js';
import { named } from './verbs.js';

/** Holds while fewer than `atOnce` of the body's allies hold a token of this name. */
export function tokenFree<C extends { readonly body: Cooperating; readonly tuning: unknown }>(
  name: string,
  atOnce: Figure<C>,
): Guard<C> {
  return guard(`its turn to ${name}`, (context) => context.body.tokensOut(name) < readFigure(atOnce, context));
}

/** For a state's or a node's `during`: the body holds a token. Guard the way in with `tokenFree`. */
export function token(name: string): During<{ readonly body: Cooperating }> {
  return { enter: ({ body }) => body.takeToken(name), exit: named(name, ({ body }) => body.returnToken(name)) };
}
