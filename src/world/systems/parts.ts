// Keeps attached parts in their places on their owners. spawning.ts makes the parts, and health.ts ends them.
import { getOwn } from '../../core/index.js';
import type { Point } from '../../level/index.js';
import { RIGHTWARD } from '../state/fields.js';
import { ownerOf } from '../state/relations.js';
import { type ActorState, combatOf } from '../state/state.js';
import { expireIn } from './health.js';
import { frontOf, middleOfActor, offsetFrom } from './shapes.js';

/** The position that a part has while it is attached. It is undefined for an actor that is not a part. */
export function anchorOf(part: ActorState): Point | undefined {
  const owner = ownerOf(part);
  const slot = owner && getOwn(owner.stats.parts, combatOf(part).partName as string);
  if (!slot) return undefined;
  const { x, y } = offsetFrom(owner, middleOfActor(owner), slot.keepsDirection ? RIGHTWARD : frontOf(owner), slot);
  return { x, y: y + part.world.motion.offsetToMiddle(part.height) };
}

/** Runs after motion. An owner is older than its parts, so in order of id each part follows an owner that has moved. */
export function followOwner(part: ActorState): void {
  const { partName, detached } = combatOf(part);
  if (partName === null) return;
  const [owner, anchor] = [ownerOf(part), anchorOf(part)];
  // A save may hold a part that the owner's kind no longer has.
  if (!owner || !anchor) expireIn(part, 0);
  else if (!detached) moveToAnchor(part, owner, anchor);
}

/** The part's move is that of its owner. So attaching, turning round or a teleport hits nothing on the way. */
export function moveToAnchor(part: ActorState, owner: ActorState, { x, y }: Point): void {
  const { vx, vy, onFloor } = owner;
  const [fromX, fromY] = [x - (owner.x - owner.fromX), y - (owner.y - owner.fromY)];
  Object.assign(part, { x, y, fromX, fromY, vx, vy, onFloor, knockbackX: 0 });
  const extras = part.ensureExtras();
  extras.knockbackY = 0;
  // A part faces its owner's way whenever that owner turns. In between, its own code may turn it.
  const front = frontOf(owner);
  const hasTurned = part.world.motion.hasGravity ? front.x !== extras.headingX : !extras.gaze;
  if (hasTurned) part.rawFacing = owner.facing;
  extras.setHeading(front.x, front.y);
}
