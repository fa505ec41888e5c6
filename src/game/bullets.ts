// What the tools can ask about the bullets of a world, which are not among its actors.

/** Whose bullets a question is about: the hero's team's, all other teams', or those of the actor with an id and its parts. */
export type BulletOwner = 'friendly' | 'hostile' | number;

export interface BulletQueries {
  /** What a tick has to go through: each volley, and each bullet that is homing. */
  readonly volleys: number;
  readonly homing: number;
  /** Whether any of an owner's bullets is in flight, or is about to come of a split or of one of its projectiles. */
  isAnyFlying(owner: BulletOwner): boolean;
  /** Whether an owner has fired any bullet in the last tick. A split does not count. */
  hasJustFired(owner: BulletOwner): boolean;
  /** Whether a bullet that is in flight, or one that a running pattern has yet to fire, can hurt the hero. */
  hasHazard(): boolean;
  /** Whether, in the tick that has just been played, a bullet that could hurt an actor came within `margin` tiles of doing so. */
  hasGrazed(id: number, margin: number): boolean;
  /** The names of the attacks whose hostile bullets are in flight. */
  hostileAttacks(): string[];
  /** A hash of the bullets in flight, as exactly as a player could see them. */
  look(): number;
  /** Removes every bullet that has been fired. The patterns that are running go on. */
  removeFired(): void;
}
