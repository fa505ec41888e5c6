import { type Alert, hear, middleOf } from '../../body/index.js';
import { inArgument } from '../../core/index.js';
import { checkedPoint } from '../../game/internal.js';
import type { Point } from '../../level/index.js';
import { changed, type Token } from '../surroundings.js';
import type { LiveActor } from './live-actor.js';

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
  const from = middleOf(caller);
  const call = [{ x: from.x, y: from.y, name: 'alert', carries: earshot, source: id }];
  const isInRange = (ally: LiveActor): boolean =>
    Math.abs(ally.x - from.x) <= earshot && Math.abs(ally.y - from.y) <= earshot + ally.height;
  const isAlly = (ally: LiveActor): boolean =>
    ally !== caller && ally.team === caller.team && !ally.spec.isProjectile && ally.isAlive();
  const hears = (ally: LiveActor): boolean =>
    isAlly(ally) && hear({ level: world.level, ...middleOf(ally) }, call) !== undefined;
  world.mail.alert(alert, world.actors.filter(isInRange), hears);
}
