// How actors are related: which are heroes, which are parts of another, and which are carried by another.
import { getOwn } from '../../core/index.js';
import { type ActorState, combatOf } from './state.js';

/** The heroes are a world's first actors, and are never removed. */
export function isHero({ id, world }: ActorState): boolean {
  return id <= world.heroCount;
}

/** Whether an actor stands for a player of another engine's game. That game moves the actor and keeps its health. */
export function isPuppet(actor: ActorState): boolean {
  return actor.world.host !== undefined && isHero(actor);
}

/** The actor that this one is a part of. */
export function ownerOf(actor: ActorState): ActorState | undefined {
  const { partName } = combatOf(actor);
  const owner = partName === null ? undefined : actor.world.actor(actor.origin.shooter);
  // An owner is always older than its parts, so that even a damaged save has no cycle of owners.
  const isOwner = owner && owner.id < actor.id && getOwn(combatOf(owner).parts, partName as string) === actor.id;
  return isOwner ? owner : undefined;
}

/** The outermost owner of a part. Any other actor is a whole by itself. */
export function wholeOf(actor: ActorState): ActorState {
  const owner = ownerOf(actor);
  return owner ? wholeOf(owner) : actor;
}

/** An actor's own parts that are in the world, whether alive or dead. */
export function partsOf(actor: ActorState): ActorState[] {
  const all = Object.values(combatOf(actor).parts).map((id) => actor.world.actor(id));
  return all.filter((part): part is ActorState => part !== undefined && ownerOf(part) === actor);
}

/** An actor, followed by its parts at any depth. Each owner comes before its own parts. */
export function withParts(actor: ActorState): ActorState[] {
  return actor.extras?.combat ? [actor, ...partsOf(actor).flatMap(withParts)] : [actor];
}

/** The actor that is to blame for what another does: the shooter of a projectile, and the whole that a part belongs to. */
export function sourceOf(attacker: ActorState): ActorState | undefined {
  const doer = attacker.spec.isProjectile ? attacker.world.actor(attacker.origin.shooter) : attacker;
  return doer && wholeOf(doer);
}

/** Whether another actor decides where this one is, because it is an attached part or has been grabbed. */
export function isCarried({ extras }: ActorState): boolean {
  const combat = extras?.combat;
  return combat !== undefined && (combat.heldBy !== 0 || (combat.partName !== null && !combat.detached));
}
