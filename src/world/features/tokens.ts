// Attack tokens, by which a group of allies takes turns.
import { inSave } from '../../core/index.js';
import { listField, type ValuesOf } from '../state/fields.js';
import { type ActorState, changeSurroundings } from '../state/state.js';

interface Token {
  readonly name: string;
  /** The id of the actor that holds it. */
  readonly holder: number;
}

export const TOKEN_FIELDS = { tokens: listField(loadToken, (token) => ({ ...token })) };

declare module '../state/state.js' {
  interface SurroundingFields extends ValuesOf<typeof TOKEN_FIELDS> {}
}

/** How many of an actor's living allies hold a token. So a dead holder's token is free, whatever its brain does. */
export function countTokensOut({ world, id, team }: ActorState, name: string): number {
  let count = 0;
  for (const token of world.surroundings.tokens) {
    const holder = token.name === name && token.holder !== id ? world.actor(token.holder) : undefined;
    if (holder?.isAlive() && holder.team === team) count++;
  }
  return count;
}

export function setTokenHeld({ world, id }: ActorState, name: string, isHeld: boolean): void {
  const others = world.surroundings.tokens.filter(
    (token) => world.actor(token.holder) && !(token.holder === id && token.name === name),
  );
  changeSurroundings(world, { tokens: isHeld ? [...others, { name, holder: id }] : others });
}

function loadToken(data: unknown, place: string): Token {
  const { name, holder } = inSave.record(data, place);
  return {
    name: inSave.text(name, `${place}.name`),
    holder: inSave.number(holder, `${place}.holder`, { min: 1, integer: true }),
  };
}
