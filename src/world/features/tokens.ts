// Attack tokens, by which a group of allies takes turns.
import { inSave } from '../../core/index.js';
import type { Field, ValuesOf } from '../state/fields.js';
import { type ActorState, changeSurroundings, type WorldState } from '../state/state.js';

interface Token {
  readonly name: string;
  /** The id of the actor that holds it. */
  readonly holder: number;
}

/** The tokens that are out, by their `keyOf`, in the order in which they were taken. */
type Tokens = Readonly<Record<string, Token>>;

/** The ids of the living holders, by the name of a token and then by team. */
type Holders = Map<string, Map<string, Set<number>>>;

const tokens: Field<Tokens> = {
  initial: Object.freeze({}),
  save: (all) => Object.values(all).map((token) => ({ ...token })),
  load: (data, place) => tokensFrom(inSave.list(data, place).map((token) => loadToken(token, place))),
};

export const TOKEN_FIELDS = { tokens };

/** What a world keeps so that taking or counting a token need not go through all the others. It changes no result. */
export class TokenCache {
  /** The last copy of the tokens that was made, with the world's list of actors and count of snapshots at that time. */
  copy: { tokens: Record<string, Token>; actors: readonly ActorState[]; snapshots: number } | undefined = undefined;
  /** The living holders, with the tokens, the `livesRevision` and the number of `changedLives` that they take in. */
  holders: { byName: Holders; tokens: Tokens; lives: number; changes: number } | undefined = undefined;
}

declare module '../state/state.js' {
  interface SurroundingFields extends ValuesOf<typeof TOKEN_FIELDS> {}
  interface WorldState {
    readonly tokenCache: TokenCache;
  }
}

/** How many of an actor's living allies hold a token. So a dead holder's token is free, whatever its brain does. */
export function countTokensOut({ world, id, team }: ActorState, name: string): number {
  const holders = livingHolders(world).get(name)?.get(team);
  return holders ? holders.size - Number(holders.has(id)) : 0;
}

/** The names of the tokens that each actor holds, by its id. */
export function tokensOf(world: WorldState): Map<number, string[]> {
  const byHolder = new Map<number, string[]>();
  for (const { name, holder } of Object.values(world.surroundings.tokens))
    byHolder.set(holder, [...(byHolder.get(holder) ?? []), name]);
  return byHolder;
}

export function setTokenHeld(actor: ActorState, name: string, isHeld: boolean): void {
  const { world, id } = actor;
  const all = tokensToChange(world);
  const token = { name, holder: id };
  delete all[keyOf(token)];
  if (isHeld) all[keyOf(token)] = token;
  const { holders } = world.tokenCache;
  if (holders?.tokens === all) updateHolder(world, holders.byName, token);
}

/** Returns the world's tokens. They are first copied if a snapshot may share them, or if a holder may have been removed. */
function tokensToChange(world: WorldState): Record<string, Token> {
  const { tokenCache, surroundings, actors, snapshots } = world;
  const { copy } = tokenCache;
  if (copy?.tokens === surroundings.tokens && copy.actors === actors && copy.snapshots === snapshots)
    return copy.tokens;
  const kept = tokensFrom(Object.values(surroundings.tokens).filter(({ holder }) => world.actor(holder)));
  tokenCache.copy = { tokens: kept, actors, snapshots };
  changeSurroundings(world, { tokens: kept });
  return kept;
}

function livingHolders(world: WorldState): Holders {
  const { tokenCache, surroundings, actorList } = world;
  const { livesRevision: lives, changedLives } = actorList;
  if (tokenCache.holders?.tokens !== surroundings.tokens || tokenCache.holders.lives !== lives) {
    tokenCache.holders = { byName: new Map(), tokens: surroundings.tokens, lives, changes: changedLives.length };
    for (const token of Object.values(surroundings.tokens)) updateHolder(world, tokenCache.holders.byName, token);
  }
  const { holders } = tokenCache;
  while (holders.changes < changedLives.length) {
    const holder = changedLives[holders.changes++].id;
    for (const name of holders.byName.keys()) updateHolder(world, holders.byName, { name, holder });
  }
  return holders.byName;
}

/** Counts an actor among the holders of a token if it lives and holds that token, and otherwise leaves it out. */
function updateHolder(world: WorldState, byName: Holders, token: Token): void {
  const actor = world.actor(token.holder);
  if (!actor) return;
  const byTeam = byName.get(token.name) ?? new Map<string, Set<number>>();
  const ids = byTeam.get(actor.team) ?? new Set<number>();
  byName.set(token.name, byTeam.set(actor.team, ids));
  if (actor.isAlive() && keyOf(token) in world.surroundings.tokens) ids.add(actor.id);
  else ids.delete(actor.id);
}

function keyOf({ name, holder }: Token): string {
  return `${holder} ${name}`;
}

function tokensFrom(list: readonly Token[]): Record<string, Token> {
  return Object.fromEntries(list.map((token) => [keyOf(token), token]));
}

function loadToken(data: unknown, place: string): Token {
  const { name, holder } = inSave.record(data, place);
  return {
    name: inSave.text(name, `${place}.name`),
    holder: inSave.number(holder, `${place}.holder`, { min: 1, integer: true }),
  };
}
