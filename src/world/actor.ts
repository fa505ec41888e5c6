import type { Alert, Attacking, Cooperating, Living, Moving, Sensing, Shot, Showing, Watching } from '../body/index.js';
import type { Brain } from '../brain/index.js';
import type { Level, Point } from '../level/index.js';
import type { Perspective } from './perspective.js';
import type { Item, Load, Status } from './things.js';
import type { World } from './world.js';

/** A creature or projectile in a world, and the body that its brain drives. */
export interface Actor
  extends Moving,
    Living,
    Omit<Sensing, 'hero'>,
    Omit<Watching, 'hero' | 'facing'>,
    Attacking,
    Cooperating,
    Showing {
  /** Never used twice in a world. Remember other actors by this. */
  readonly id: number;
  readonly kind: string;
  readonly tags: readonly string[];
  readonly team: string;
  readonly world: World;
  readonly hero: Actor;
  /** The world's level. Rays, senses and paths that are given this one meet the props too. */
  readonly level: Level;
  readonly brain: Brain | undefined;
  /** Whether it is a shot, and not a creature. */
  readonly projectile?: boolean;
  /** The name of the attack that its brain is making. */
  readonly attack?: string;
  /** The name of the attack that its brain is winding up. */
  readonly telegraph?: string;
  /** Setting it hurts or heals without a hit. It stays between 0 and `maxHealth`. */
  health: number;
  /** 1, and one more for each of its kind's `phases` that its health has fallen to. */
  readonly phase: number;
  /** From 0 to 1000. It multiplies the world's, for the brain and the body alike. */
  timeScale: number;
  /** While this is set, it cannot be hit. */
  dodging: boolean;
  /** With this off it stops, and its brain's time stands still. */
  thinking: boolean;
  /** Whether it is recovering from a hit, and cannot take another. */
  readonly invulnerable: boolean;
  /** Whether a hit has stopped its brain's time for a moment. */
  readonly staggered: boolean;

  /** Its world's. It tells steering and aiming whether its position is its feet or its centre. */
  readonly perspective: Perspective;
  /** Top-down: its height above the ground. */
  readonly z: number;
  /** Top-down: the way that it last moved, as a vector of length 1. */
  readonly heading: Point;
  /** Top-down: the way that it looks, and its hitboxes point. It follows `heading` until `lookAt` is used. */
  readonly gaze: Point;
  /** Turns its gaze to a point. Without one, its gaze follows its heading again. */
  lookAt(point?: Point): void;
  /** The nearest other living creature in a radius that `accept` takes. */
  nearest(radius: number, accept?: (other: Actor) => boolean): Actor | undefined;
  /** All other living creatures in a radius, nearest first. */
  within(radius: number): Actor[];
  /** How many times this tick passes a multiple of `seconds`, on its own time. Usually 0 or 1. */
  beats(seconds: number): number;

  /** Launches a projectile, or summons a creature, of a kind in its own `fires`. */
  fire(kind: string, shot?: Launch): void;
  /** Hits it at once, as a hitbox would. Returns whether it could be hit. */
  hurt(blow: Blow): boolean;
  /** Gives it a status, or renews one. */
  afflict(status: Status): void;
  cure(status: string): void;
  /** Whether it has a status. */
  has(status: string): boolean;
  /** For how many seconds it has had a status without a break, or 0. */
  timeWith(status: string): number;

  /** What it holds and wears, by slot. */
  readonly gear: Readonly<Record<string, Item>>;
  /** Puts an item in its own slot, or in another. Returns what was there. */
  equip(item: Item, slot?: string): Item | undefined;
  /** Empties a slot. Returns what was there. */
  unequip(slot: string): Item | undefined;
  /** Wears an item down. At its durability it is gone, with a `break` effect and a `broke` event. */
  wearOut(slot: string, amount: number): void;

  /** What it rides, and what rides it. */
  readonly mount: Actor | undefined;
  readonly rider: Actor | undefined;
  /** Sits on another creature and steers it with its own `move`. Without one, it gets off. */
  ride(mount?: Actor): void;

  /** Whether the player holds one of the scene's controls. */
  held(control: string): boolean;
  /** Whether the player pressed it on this tick. */
  pressed(control: string): boolean;
  /** Puts it somewhere else at once. */
  teleport(x: number, y: number): void;
  /** Drops through the one-way tiles that it stands on. Returns whether it did. */
  dropThrough(): boolean;
  /** Changes its kind at the end of the tick. It keeps its id, health, gear, statuses, and the memory that both brains have. */
  become(kind: string): void;
  /** Takes it out of the world at the end of the tick. */
  remove(): void;
}

/** A shot in a world. `z` and `vz` are for top-down, and point up. */
export interface Launch extends Shot, Load {
  readonly z?: number;
  readonly vz?: number;
}

/** A hit that is dealt by code. */
export interface Blow extends Load {
  readonly attack: string;
  readonly damage: number;
  /** Knockback is away from it. */
  readonly by?: Actor;
}

/** One hit, as both brains are told of it. */
export interface Hit {
  readonly attack: string;
  readonly damage: number;
  /** What touched the victim, or 0. */
  readonly attacker: number;
  /** Who is to blame: a projectile's shooter, or else the attacker. */
  readonly source: number;
  readonly victim: number;
}

/** The events that a world sends to brains, beside those that clips name. */
export interface WorldEvents {
  /** It was hit. */
  readonly hit: Hit;
  /** It hit something. */
  readonly struck: Hit;
  /** An ally has called out to it. */
  readonly alert: Alert;
  /** Something that it held or wore has worn out. */
  readonly broke: Item;
  /** Its state's clip, which does not loop, has ended. */
  readonly clipEnd: undefined;
}
