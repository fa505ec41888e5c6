import { type Alert, hear } from '../body/index.js';
import { inArgument } from '../core/index.js';
import type { Point } from '../level/index.js';
import type { LiveActor } from './live-actor.js';
import { changed, checkedPoint, type Token } from './surroundings.js';

/** A holder that is dead or gone does not count, so its token returns whatever its brain does. */
export function tokensOut(actor: LiveActor, name: string): number {
  const { world } = actor;
  let out = 0;
  for (const token of world.surroundings.tokens) {
    const holder = token.name === name && token.holder !== actor.id ? world.actor(token.holder) : undefined;
    if (holder?.isAlive() && holder.team === actor.team) out++;
  }
  return out;
}

export function setToken({ world, id }: LiveActor, name: string, isHeld: boolean): void {
  inArgument.text(name, 'token');
  const others = world.surroundings.tokens.filter(
    (token) => world.actor(token.holder) && !(token.holder === id && token.name === name),
  );
  const tokens: Token[] = isHeld ? [...others, { name, holder: id }] : others;
  world.surroundings = changed(world.surroundings, { tokens });
}

export function alertAllies(caller: LiveActor, about: Point, earshot: number): void {
  const { world, id } = caller;
  inArgument.number(earshot, 'alertAllies › earshot', { min: 0 });
  const alert: Alert = Object.freeze({ ...checkedPoint(about, inArgument, 'alertAllies › point'), caller: id });
  const call = [{ ...middleOf(caller), name: 'alert', carries: earshot, source: id }];
  for (const ally of world.actors) {
    const isAlly = ally !== caller && ally.team === caller.team && !ally.spec.isProjectile && ally.isAlive();
    const isNear = isAlly && Math.abs(ally.x - caller.x) <= earshot;
    if (isNear && hear(world.level, middleOf(ally), call)) world.mail.post(ally, 'alert', alert);
  }
}

function middleOf({ x, y, height, world }: LiveActor): Point {
  return { x, y: world.isTopDown ? y : y - height / 2 };
}
