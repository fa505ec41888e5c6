// Teleports an actor together with its parts, and out of any grab.
import { ownerOf, withParts } from '../state/relations.js';
import { type ActorState, combatOf } from '../state/state.js';
import { freeFromGrab } from './grabs.js';
import { teleport } from './motion.js';
import { anchorOf, moveToAnchor } from './parts.js';

export function teleportWhole(actor: ActorState, x: number, y: number): void {
  teleport(actor, x, y);
  if (!actor.extras?.combat) return;
  freeFromGrab(actor);
  gatherParts(actor, false);
}

/** Puts an actor's attached parts in their places at once, and if asked its detached parts too. */
export function gatherParts(actor: ActorState, evenDetached: boolean): void {
  for (const part of withParts(actor).slice(1)) {
    const anchor = anchorOf(part);
    if (!anchor || (combatOf(part).detached && !evenDetached)) continue;
    moveToAnchor(part, ownerOf(part) as ActorState, anchor);
    part.world.actorList.update(part);
  }
}
