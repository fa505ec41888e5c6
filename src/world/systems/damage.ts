// Lands one hit: the victim's defences have their say, and then come damage, stagger, knockback, poise and hit-stop.
import { merged, toFlicks } from '../../core/index.js';
import type { HitDetails } from '../../game/internal.js';
import type { Point } from '../../level/index.js';
import type { HurtboxStats } from '../definitions/shapes.js';
import { EMPTY } from '../state/fields.js';
import { isHero, isPuppet, ownerOf, sourceOf, wholeOf, withParts } from '../state/relations.js';
import { type ActorState, changeCombat, combatOf, type WorldState } from '../state/state.js';
import type { DefenceResult, Hit, Load } from '../types.js';
import { type Answer, answerTo, BLOCKED_BY_HURTBOX, NO_ANSWER } from './defences.js';
import { emitEffect, sendEvent, trace } from './events.js';
import { setHealth } from './health.js';
import { limitSpeed } from './motion.js';
import { announceStanceBreak, wearPoise } from './poise.js';
import { addThreat } from './targets.js';

/** A hit that is about to land. */
export interface Strike extends Load {
  readonly attack: string;
  readonly attacker?: ActorState;
  /** When in this tick's moves it lands, from 0 to 1. Default 1. */
  readonly time?: number;
  /** The way that the blow travels, as a vector of length 1. By default that is away from the attacker. */
  readonly direction?: Point;
  /** Whether the attacker is not in touch with the victim, and so feels no hit-stop and no counter. */
  readonly isRanged?: boolean;
  readonly hurtbox?: HurtboxStats;
  /** Whether the attacker is about to take hold of the victim. */
  readonly grabs?: boolean;
  /** Whether no defence has a say. */
  readonly ignoresDefences?: boolean;
}

export type HitResult = 'hit' | DefenceResult;

export function canBeHit(actor: ActorState): boolean {
  return actor.health > 0 && !actor.dodging && !actor.invulnerable;
}

/** Returns what became of the hit, or undefined if the victim cannot be hit. The caller turns a reflected shot round. */
export function landHit(victim: ActorState, strike: Strike): HitResult | undefined {
  const { world } = victim;
  if (!canBeHit(victim) || world.outcome || !passesAttackFilter(world, strike.attack, strike.attacker))
    return undefined;
  const { host } = world;
  if (host && !(host.isInFight(victim) && (!strike.attacker || host.isInFight(strike.attacker)))) return undefined;
  return applyHit(victim, strike);
}

function applyHit(victim: ActorState, strike: Strike): HitResult | undefined {
  const { world, stats } = victim;
  const { attack, attacker, damage = 0, force = 1, inflicts = EMPTY, hurtbox } = strike;
  const direction = strike.direction ?? (attacker && world.motion.hitDirection(attacker, victim, strike.time ?? 1));
  const answer = isPuppet(victim) ? answerOfGame(victim, strike, direction) : findAnswer(victim, strike, direction);
  if (!answer) return undefined;
  const { result } = answer;
  const multiplier = hurtbox?.multiplier ?? 1;

  if (!result) {
    victim.invulnerableFor = stats.invulnerability;
    // A hit does not cut short the stagger of a broken stance, or that of being held.
    const lasting = stats.poise || combatOf(victim).heldBy !== 0 ? victim.staggeredFor : 0;
    if (!answer.superArmour) victim.staggeredFor = Math.max(stats.stagger, lasting);
    for (const status of inflicts) victim.afflict(status);
  }
  if (direction && stats.knockback > 0 && answer.force !== 0)
    world.motion.knockBack(victim, direction, limitSpeed(stats.knockback * force * answer.force));

  const taken = victim.damageAfterArmour(damage * multiplier * answer.damage);
  const bearer = poiseBearerOf(victim);
  const survives = taken < victim.health;
  const breaksStance = survives && wearPoise(bearer, (strike.poise ?? damage) * multiplier * answer.poise);
  const opponent = strike.isRanged || attacker?.spec.isProjectile ? undefined : attacker;
  const breaksAttacker = opponent !== undefined && wearPoise(poiseBearerOf(opponent), answer.attackerPoise);
  const details = detailsOf(strike, answer, breaksStance, breaksAttacker);
  const hitStop = toFlicks(Math.max(strike.hitStop ?? 0, answer.hitStop));
  if (hitStop > 0) for (const each of opponent ? [victim, opponent] : [victim]) startHitStop(each, hitStop);

  if (result) emitEffect(world, 'visual', result, victim, facingAlong(direction));
  dealDamage(victim, attack, taken, attacker, direction, details);
  if (answer.heal > 0 && victim.health > 0) setHealth(victim, victim.health + damage * answer.heal);
  if (breaksStance) announceStanceBreak(bearer);
  if (breaksAttacker) announceStanceBreak(poiseBearerOf(opponent));

  if (result === 'reflected' && opponent)
    landHit(opponent, { attack: answer.name ?? attack, attacker: victim, damage, force, ignoresDefences: true });
  return result ?? 'hit';
}

function findAnswer(victim: ActorState, strike: Strike, direction: Point | undefined): Answer {
  const { attack, attacker, damage = 0, tags = EMPTY, hurtbox } = strike;
  let answer = NO_ANSWER;
  if (victim.stats.defences.length > 0 && !strike.ignoresDefences) {
    const hit = merged(describeHit(victim, attack, damage, attacker), { tags, hurtbox: hurtbox?.name });
    answer = answerTo(victim, hit, direction);
  }
  return !answer.result && hurtbox?.multiplier === 0 ? BLOCKED_BY_HURTBOX : answer;
}

/** A puppet has no defences of its own. Its game answers each hit, and may turn the hit down. */
function answerOfGame(puppet: ActorState, strike: Strike, direction: Point | undefined): Answer | undefined {
  const { attack, attacker, damage = 0, tags } = strike;
  const answer = puppet.world.host?.offerHit(puppet, { attack, attacker, damage, tags, direction });
  return answer?.result ? { ...BLOCKED_BY_HURTBOX, ...answer } : answer && NO_ANSWER;
}

/** A part that has no poise of its own shares that of its owner. */
function poiseBearerOf(actor: ActorState): ActorState {
  const owner = actor.stats.poise ? undefined : ownerOf(actor);
  return owner ? poiseBearerOf(owner) : actor;
}

/** An owner and its parts freeze together, so that their brains keep in time. A mount freezes with its rider. */
function startHitStop(actor: ActorState, flicks: number): void {
  const whole = wholeOf(actor);
  for (const each of [whole, whole.mount].flatMap((each) => (each ? withParts(each) : [])))
    changeCombat(each, { hitStopFor: Math.max(combatOf(each).hitStopFor, flicks) });
}

/** What is special about a hit. It is undefined for an ordinary one. */
function detailsOf(
  { hurtbox, grabs }: Strike,
  { name, result }: Answer,
  breaksStance: boolean,
  breaksAttacker: boolean,
): HitDetails | undefined {
  if (!(result || name || hurtbox || grabs || breaksStance)) return undefined;
  return {
    ...(result && { result }),
    ...(name && { defence: name }),
    ...(hurtbox && { hurtbox: hurtbox.name }),
    ...(grabs && !result && { grabs }),
    ...(breaksStance && { breaksStance }),
    ...(breaksAttacker && { breaksAttackersStance: true }),
  };
}

function facingAlong(direction: Point | undefined): { facing: -1 | 1 } | undefined {
  return direction && { facing: direction.x < 0 ? -1 : 1 };
}

function describeHit(victim: ActorState, attack: string, damage: number, attacker: ActorState | undefined): Hit {
  const source = attacker ? (sourceOf(attacker)?.id ?? attacker.origin.shooter) : 0;
  return { attack, damage, attacker: attacker?.id ?? 0, source, victim: victim.id };
}

/** Takes health without a blow, as a status does. Nothing protects the victim from this, except the game of a puppet. */
export function drainHealth(victim: ActorState, attack: string, damage: number): void {
  const answer = isPuppet(victim) ? victim.world.host?.offerHit(victim, { attack, damage }) : NO_ANSWER;
  if (answer && !answer.result) dealDamage(victim, attack, damage);
}

/** Takes health, and tells both brains, the listeners and the game's drawing. */
function dealDamage(
  victim: ActorState,
  attack: string,
  damage: number,
  attacker?: ActorState,
  direction?: Point,
  details?: HitDetails,
): void {
  const { world, health } = victim;
  if (world.outcome || health === 0) return;
  const plain = describeHit(victim, attack, damage, attacker);
  const hit: Hit = details ? merged(plain, details) : plain;
  const result = details?.result;
  if (!details?.throughPart && (!result || damage > 0))
    emitEffect(world, 'hit', attack, victim, facingAlong(direction));
  // A puppet's game has taken the health already, when it was offered the hit.
  setHealth(victim, world.host && isHero(victim) ? world.host.healthOf(victim) : health - damage, hit);
  trace(victim, { event: 'hit', name: attack, health: victim.health, damage, attacker: hit.attacker, ...details });
  if (world.heroCount > 1 && attacker) noteThreat(victim, attacker, damage, details);
  sendEvent(victim, result ? 'defended' : 'hit', hit);
  if (attacker && !details?.throughPart) tellAttacker(attacker, result ?? 'struck', hit);
  shareWithOwner(victim, attack, Math.min(damage, health), attacker);
}

function noteThreat(victim: ActorState, attacker: ActorState, damage: number, details: HitDetails | undefined): void {
  const hero = sourceOf(attacker);
  if (hero && isHero(hero) && !details?.throughPart) addThreat(victim, hero, damage);
}

/** The owners of a part hear what the part hears. A shooter hears only that its projectile was defended against. */
function tellAttacker(attacker: ActorState, event: DefenceResult | 'struck', hit: Hit): void {
  sendEvent(attacker, event, hit);
  const tellsShooter = attacker.spec.isProjectile && event !== 'struck';
  const next = tellsShooter ? attacker.world.actor(attacker.origin.shooter) : ownerOf(attacker);
  for (let each = next; each; each = ownerOf(each)) sendEvent(each, event, hit);
}

function shareWithOwner(part: ActorState, attack: string, damage: number, attacker: ActorState | undefined): void {
  const owner = ownerOf(part);
  if (!owner || owner.dodging) return;
  const throughPart = combatOf(part).partName as string;
  const share = damage * (owner.stats.parts[throughPart]?.sharesDamage ?? 0);
  if (share > 0) dealDamage(owner, attack, share, attacker, undefined, { throughPart });
}

/**
 * While the lab studies one enemy, an attack lands only if it is not muted, and it comes from that enemy, from a hero,
 * from something that either has fired, or from code that names no attacker.
 */
export function passesAttackFilter(world: WorldState, attack: string, attacker: ActorState | undefined): boolean {
  const { attackFilter } = world.surroundings;
  if (!attackFilter) return true;
  if (attackFilter.muted.includes(attack)) return false;
  for (let each = attacker; each && each.id !== attackFilter.actor; each = world.actor(each.origin.shooter))
    if (each.origin.shooter === 0 || each.origin.shooter >= each.id) return isHero(each);
  return true;
}
