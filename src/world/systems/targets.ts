// In a scene with several heroes, decides which hero each of the other actors goes for.
import { distanceBetween } from '../../body/index.js';
import { NO_COMBAT } from '../state/combat-fields.js';
import { isHero, ownerOf, partsOf } from '../state/relations.js';
import { type ActorState, changeCombat, combatOf, type WorldState } from '../state/state.js';

/** Another hero must be this many tiles nearer, or have this many times the threat, before an enemy turns to him. */
const NEARER_BY = 1;
const MORE_THREAT_BY = 1.1;

/** The hero that an actor goes for. A hero's own is himself. */
export function chosenHero(actor: ActorState): ActorState {
  if (isHero(actor)) return actor;
  const owner = actor.spec.targets ? undefined : ownerOf(actor);
  if (owner) return chosenHero(owner);
  const current = currentTarget(actor);
  return current?.isAlive() ? current : bestHero(actor, current);
}

/** Runs at the start of a tick. An actor keeps its hero while it winds up or attacks, and a projectile always does. */
export function chooseHeroes({ actors }: WorldState): void {
  for (const actor of actors) {
    const { brain, spec } = actor;
    if (isHero(actor) || (!brain && spec.isProjectile) || (!spec.targets && ownerOf(actor))) continue;
    const current = currentTarget(actor);
    if (current?.isAlive() && (spec.isProjectile || isAttacking(actor))) continue;
    const best = bestHero(actor, current);
    if (best !== current) changeCombat(actor, { target: best.id });
  }
}

/** Whether an actor, or a part that shares its choice, is winding up or attacking. */
function isAttacking(actor: ActorState): boolean {
  if (actor.brain?.telegraph || actor.brain?.attack) return true;
  return (
    combatOf(actor).parts !== NO_COMBAT.parts && partsOf(actor).some((part) => !part.spec.targets && isAttacking(part))
  );
}

/** Only an actor that chooses by threat keeps count of it. What angers a part angers its owners too. */
export function addThreat(actor: ActorState, hero: ActorState, amount: number): void {
  const owner = ownerOf(actor);
  if (owner) addThreat(owner, hero, amount);
  const { heroes } = actor.world;
  if (actor.spec.targets !== 'threat' || heroes.length === 1) return;
  const threat = heroes.map((each) => Math.max(threatOf(actor, each) + (each === hero ? amount : 0), 0));
  changeCombat(actor, { threat });
}

function threatOf(actor: ActorState, hero: ActorState): number {
  return combatOf(actor).threat[hero.id - 1] ?? 0;
}

function currentTarget(actor: ActorState): ActorState | undefined {
  const { target } = combatOf(actor);
  return target > 0 && target <= actor.world.heroCount ? actor.world.actors[target - 1] : undefined;
}

/** The living hero with the most threat, and of those with equal threat the nearest. */
function bestHero(actor: ActorState, current: ActorState | undefined): ActorState {
  const threat = (hero: ActorState): number => threatOf(actor, hero) * (hero === current ? MORE_THREAT_BY : 1);
  const distance = (hero: ActorState): number => distanceBetween(actor, hero) - (hero === current ? NEARER_BY : 0);
  let best: ActorState | undefined;
  for (const hero of actor.world.heroes) {
    // A hero who neither thinks nor can be hit is out of the fight. The lab suspends heroes in this way.
    if (!hero.isAlive() || (hero.dodging && hero.extras?.thinking === false)) continue;
    if (!best || (threat(hero) === threat(best) ? distance(hero) < distance(best) : threat(hero) > threat(best)))
      best = hero;
  }
  return best ?? current ?? actor.world.hero;
}
