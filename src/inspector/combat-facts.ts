// Words an actor's hitboxes, hurtboxes, defences and parts for the Body tab, and a hit for the Why tab.
import { type ActorDetails, actorName, type ShapeDetails, type TraceDetail } from '../game/internal.js';
import type { Fact } from './actor-info.js';
import { numberText } from './text.js';

/** The rows under each heading. A heading for something that the actor's kind does not have is left out. */
export function combatFactsOf({ hitboxes, hurtboxes, defences, parts }: ActorDetails): Record<string, Fact[]> {
  const groups: Record<string, Fact[]> = {
    Hitboxes: hitboxes.map(({ state, tags, ...shape }) => ({
      label: shape.name,
      text: [state === 'warning' ? 'shown as a warning' : state, sizeText(shape), ...tags].join(', '),
      lit: state === 'open',
    })),
    Hurtboxes: hurtboxes.map((hurtbox) => ({
      label: hurtbox.name,
      text: `${sizeText(hurtbox)}, ${hurtbox.multiplier === 0 ? 'blocks' : `damage times ${numberText(hurtbox.multiplier)}`}`,
    })),
    Defences: defences.map(({ name, effect, isActive }) => ({
      label: name,
      text: `${isActive ? 'active' : 'inactive'}, ${effect}`,
      lit: isActive,
    })),
    Parts: parts.map(({ name, actor, isAttached }) => {
      const health = `${numberText(actor.health)} of ${numberText(actor.maxHealth)} health`;
      const condition = actor.health === 0 ? 'destroyed' : `${health}, ${isAttached ? 'attached' : 'detached'}`;
      return { label: name, text: `${actorName(actor)}, ${condition}` };
    }),
  };
  return Object.fromEntries(Object.entries(groups).filter(([, facts]) => facts.length > 0));
}

function sizeText({ form, width, height }: ShapeDetails): string {
  if (form === 'circle') return `a circle of radius ${numberText(width / 2)}`;
  return `${form === 'beam' ? 'a beam of ' : ''}${numberText(width)} by ${numberText(height)}`;
}

/** What happened to the victim of a hit, and what that cost. */
export function hitText(hit: Extract<TraceDetail, { event: 'hit' }>): { what: string; why: string } {
  const { name, result, defence, hurtbox, grabs, throughPart } = hit;
  const details = [
    `${numberText(hit.damage)} damage, ${numberText(hit.health)} left`,
    throughPart !== undefined && `through its part ${throughPart}`,
    hurtbox !== undefined && `on the hurtbox ${hurtbox}`,
    defence !== undefined && `with the defence ${defence}`,
    hit.breaksStance && 'its stance broke',
    hit.breaksAttackersStance && "the attacker's stance broke",
  ];
  return { what: `${result ?? (grabs ? 'grabbed by' : 'hit by')} ${name}`, why: details.filter(Boolean).join(', ') };
}
