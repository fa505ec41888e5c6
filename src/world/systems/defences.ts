// Decides what a victim's defences do to a hit, before that hit lands.
import { cos, hookError, immediateResult, toFlicks } from '../../core/index.js';
import type { Point } from '../../level/index.js';
import type { DefenceStats } from '../definitions/defences.js';
import { type ActorState, changeCombat, combatOf } from '../state/state.js';
import type { IncomingHit } from '../types.js';
import { contextOf, deferError } from './hooks.js';
import { frontOf } from './shapes.js';

/** What all the defences that apply to one hit do to it together. */
export type Answer = Pick<DefenceStats, 'result' | 'superArmour'> &
  Pick<DefenceStats, 'damage' | 'force' | 'poise' | 'heal' | 'attackerPoise' | 'hitStop'> & {
    /** The defence that gave the result, or else the first one that applied. */
    readonly name: string | undefined;
  };

export const NO_ANSWER: Answer = {
  name: undefined,
  result: undefined,
  superArmour: false,
  damage: 1,
  force: 1,
  poise: 1,
  heal: 0,
  attackerPoise: 0,
  hitStop: 0,
};

/** A hurtbox that takes no damage, such as a shield, blocks whatever hits it. */
export const BLOCKED_BY_HURTBOX: Answer = { ...NO_ANSWER, result: 'blocked', damage: 0, force: 0, poise: 0 };

/** The least time for which something that hurts on every tick leaves a victim alone, once it has been defended against. */
const MIN_RESPITE = toFlicks(0.5);

export function setDefenceRaised(actor: ActorState, name: string, isRaised: boolean): void {
  const others = combatOf(actor).defences.filter((each) => each !== name);
  changeCombat(actor, { defences: isRaised ? [...others, name] : others });
}

/** An actor that is staggered or held keeps only the defences that it always has. */
export function activeDefences(actor: ActorState): DefenceStats[] {
  const raised = actor.staggered ? [] : combatOf(actor).defences;
  return actor.stats.defences.filter(({ name, always }) => always || raised.includes(name));
}

/** Of the defences with a result, only the first that applies counts. Every other defence that applies scales the hit. */
export function answerTo(victim: ActorState, hit: IncomingHit, direction: Point | undefined): Answer {
  let answer = NO_ANSWER;
  for (const defence of activeDefences(victim)) {
    if ((defence.result && answer.result) || !applies(defence, victim, hit, direction)) continue;
    answer = {
      name: defence.result ? defence.name : (answer.name ?? defence.name),
      result: answer.result ?? defence.result,
      superArmour: answer.superArmour || defence.superArmour,
      damage: answer.damage * defence.damage,
      force: answer.force * defence.force,
      poise: answer.poise * defence.poise,
      heal: answer.heal + defence.heal,
      attackerPoise: answer.attackerPoise + defence.attackerPoise,
      hitStop: Math.max(answer.hitStop, defence.hitStop),
    };
  }
  return answer;
}

function applies(defence: DefenceStats, victim: ActorState, hit: IncomingHit, direction: Point | undefined): boolean {
  const { name, only, except, hurtboxes, arc, condition } = defence;
  const hasTag = (tag: string): boolean => hit.tags.includes(tag);
  if (except.some(hasTag) || (only && !only.some(hasTag))) return false;
  if (hurtboxes && !hurtboxes.includes(hit.hurtbox as string)) return false;
  if (arc < 2 * Math.PI && !(direction && comesFromWithin(arc, frontOf(victim), direction))) return false;
  try {
    return !condition || Boolean(immediateResult(condition(contextOf(victim), hit), `defences.${name}.if`));
  } catch (error) {
    deferError(victim.world, hookError(victim.kind, `defences.${name}.if`, error));
    return false;
  }
}

function comesFromWithin(arc: number, front: Point, direction: Point): boolean {
  return -(direction.x * front.x + direction.y * front.y) >= cos(arc / 2) - 1e-9;
}

/**
 * Is called when a harmful body or a hitbox that repeats has landed. A hit that is defended against gives no
 * invulnerability, so without a respite it would be blocked again on every tick. A hit that has frozen its victim would
 * renew that hit-stop for ever, so its respite lasts until the victim's clock moves again.
 */
export function startRespite(
  victim: ActorState,
  attacker: ActorState,
  hitbox: string | null,
  wasDefended: boolean,
): void {
  if (!wasDefended && combatOf(victim).hitStopFor === 0) return;
  const { clock } = victim.ensureExtras();
  const flicks = wasDefended ? Math.max(victim.stats.invulnerability, MIN_RESPITE) : 1;
  const respite = { attacker: attacker.id, hitbox, until: clock + flicks };
  changeCombat(victim, { respites: [...combatOf(victim).respites.filter(({ until }) => until > clock), respite] });
}

export function hasRespite({ extras }: ActorState, attacker: ActorState, hitbox: string | null): boolean {
  if (!extras?.combat) return false;
  for (const each of extras.combat.respites)
    if (each.attacker === attacker.id && each.hitbox === hitbox && each.until > extras.clock) return true;
  return false;
}
