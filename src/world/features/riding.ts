// One creature riding another. The rider's brain steers the mount, and the rider is carried along.
import { PLACEMENT_LIMITS } from '../constants.js';
import { numberField, type ValuesOf } from '../state/fields.js';
import type { ActorState } from '../state/state.js';
import { blockEdgesNear, place, setVelocity } from '../systems/motion.js';

const ID_OR_NONE = { min: 0, integer: true } as const;
/** In tiles. This allows for rounding. */
const SKIN = 1e-6;

export const RIDING_FIELDS = {
  /** The id of the creature that this one rides, or 0. */
  mount: numberField(0, ID_OR_NONE),
  /** The id of the creature that last got on this one. That creature may have got off since. */
  rider: numberField(0, ID_OR_NONE),
};

declare module '../state/state.js' {
  interface ExtraFields extends ValuesOf<typeof RIDING_FIELDS> {}
}

export function isRiding({ extras }: ActorState): boolean {
  return extras !== undefined && extras.mount !== 0;
}

export function mountOf({ extras, world }: ActorState): ActorState | undefined {
  return extras?.mount ? world.actor(extras.mount) : undefined;
}

export function riderOf({ id, extras, world }: ActorState): ActorState | undefined {
  const rider = extras?.rider ? world.actor(extras.rider) : undefined;
  return rider?.extras?.mount === id ? rider : undefined;
}

export function canRide(rider: ActorState, mount: ActorState): boolean {
  const isFree = (riderOf(mount) ?? rider).id === rider.id;
  return isFree && mount.id !== rider.id && !mount.spec.isProjectile && !mountOf(mount) && !riderOf(rider);
}

/** Without a mount, the rider gets off. */
export function ride(rider: ActorState, mount?: ActorState): void {
  const old = mountOf(rider);
  Object.assign(rider.ensureExtras(), { mount: mount?.id ?? 0, z: 0 });
  if (mount) {
    rider.ensureExtras().climbing = false;
    mount.ensureExtras().rider = rider.id;
  } else if (old) lowerOutOfCeiling(rider, old);
}

/** A seat can be so high that the nearest free place is on the floor above. So a rider first comes down toward its mount. */
function lowerOutOfCeiling(rider: ActorState, mount: ActorState): void {
  const { world, height } = rider;
  while (world.motion.hasGravity && rider.y < mount.y && world.motion.isInWall(rider)) {
    const head = rider.y - height + SKIN;
    const blockEdges = blockEdgesNear(world.level, rider).ys.filter((edge) => edge > head);
    place(rider, rider.x, Math.min(Math.min(Math.floor(head) + 1, ...blockEdges) + height, mount.y));
  }
}

/** Runs before motion, and gives the mount the velocity that its rider has asked for. */
export function steerMount(rider: ActorState): void {
  const { mount, thinking, world } = rider;
  if (!mount?.isAlive() || !rider.isAlive()) ride(rider);
  else setVelocity(mount, thinking ? rider.vx : 0, world.motion.hasGravity ? mount.vy : thinking ? rider.vy : 0);
}

/** Runs after motion, and puts the rider back in its seat. */
export function followMount(rider: ActorState): void {
  const { mount, world } = rider;
  if (!mount) return;
  const seat = mount.stats.seat - rider.stats.sitsLower;
  const extras = rider.ensureExtras();
  extras.z = world.motion.hasGravity ? 0 : seat;
  rider.x = mount.x;
  rider.y = Math.max(mount.y - (seat - extras.z), PLACEMENT_LIMITS.min);
  // The rider's move is that of its seat. So getting on, or a teleport of the mount, hits nothing on the way.
  rider.fromX = mount.fromX;
  rider.fromY = mount.fromY - (seat - extras.z);
  rider.knockbackX = extras.knockbackY = 0;
  rider.onFloor = mount.onFloor;
  extras.heading = mount.heading;
}
