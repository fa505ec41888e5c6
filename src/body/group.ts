import { type During, type Figure, type Guard, guard, readFigure } from '../brain/index.js';
import { inArgument, inDefinition } from '../core/index.js';
import type { Cooperating } from './capabilities.js';
import { named } from './verbs.js';

const AT_ONCE = ['tokenFree › atOnce', { min: 0 }] as const;

/** Holds while fewer than `atOnce` of the body's allies hold a token of this name. */
export function tokenFree<C extends { readonly body: Cooperating; readonly tuning: unknown }>(
  name: string,
  atOnce: Figure<C>,
): Guard<C> {
  inDefinition.text(name, 'tokenFree › name');
  if (!atOnce || (typeof atOnce !== 'object' && typeof atOnce !== 'function')) inDefinition.number(atOnce, ...AT_ONCE);
  return guard(
    `its turn to ${name}`,
    (context) => context.body.tokensOut(name) < inArgument.number(readFigure(atOnce, context), ...AT_ONCE),
  );
}

/** For a state's or a node's `during`: the body holds a token. Guard the way in with `tokenFree`. */
export function token(name: string): During<{ readonly body: Cooperating }> {
  inDefinition.text(name, 'token › name');
  return { enter: ({ body }) => body.takeToken(name), exit: named(name, ({ body }) => body.returnToken(name)) };
}
