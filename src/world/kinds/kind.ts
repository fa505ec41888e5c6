import type { Facing } from '../../body/index.js';
import type { Brain, BrainDefinition, Random, Tunable, Tuned } from '../../brain/index.js';
import type { Clip } from '../../level/index.js';
import type { Actor, Hit } from '../actor.js';
import type { Gizmo } from '../view.js';
import { defineKind } from './kind-spec.js';

/** A figure of a body. A plain number becomes a tunable of the kind; a `tuned` one shares the brain's. */
export type Stat = number | Tuned<number>;

/** A harmful box. It mirrors with the way that its owner faces. Top-down it lies on the ground, along its owner's gaze. */
export interface HitboxConfig {
  /** One that the kind's clips draw needs no size: they place, open and close it. */
  readonly width?: Stat;
  readonly height?: Stat;
  /** How far ahead of its owner's middle its own middle is. Default 0. */
  readonly x?: Stat;
  /** How far below. Default 0. */
  readonly y?: Stat;
  /** Default 1. */
  readonly damage?: Stat;
  /** Multiplies its victim's `knockback`. Default 1. */
  readonly force?: Stat;
  /** By default it hits each victim once for each time that it is opened. */
  readonly repeats?: boolean;
}

/** What a kind's own rules are given. Tuning, memory and stream are its brain's. */
export interface KindContext<Tuning, Memory> {
  readonly body: Actor;
  readonly tuning: Tuning;
  readonly memory: Memory;
  readonly random: Random;
}

/** What creatures and projectiles have in common. */
export interface KindConfig<Tuning, Memory, Events, State extends string> {
  /** The default is its brain's name. */
  readonly name?: string;
  readonly brain?: BrainDefinition<Actor, Tuning, Memory, Events, State>;
  readonly width: Stat;
  readonly height: Stat;
  /** Where it can be hit, standing on its feet. The default is its body. */
  readonly hurtbox?: { readonly width: Stat; readonly height: Stat };
  readonly hitboxes?: Readonly<Record<string, HitboxConfig>>;
  /** A state plays the clip of its own name, or the one that it names. */
  readonly clips?: Readonly<Record<string, Clip>>;
  /** The kinds that it can `fire`. They join any scene that it is in. */
  readonly fires?: readonly Kind[];
  /** The kinds that it can `become`. They join any scene that it is in. */
  readonly becomes?: readonly Kind[];
  /** Words that others can know it by. */
  readonly tags?: readonly string[];
  /** Runs once when it is placed, before its brain starts. */
  readonly start?: (context: KindContext<Tuning, Memory>) => void;
  /** Runs at the start of every tick, whatever its state or time scale. */
  readonly step?: (context: KindContext<Tuning, Memory>) => void;
  /**
   * Runs as its health reaches 0, with the hit that did it. A projectile's runs once as its flight ends, in whatever
   * way: it hits, breaks, sticks or runs out of `lifetime`. It does not run for one that is removed or leaves the level.
   */
  readonly die?: (context: KindContext<Tuning, Memory>, hit: Hit | undefined) => void;
  /** Shapes that show what it senses and means to do. It must change nothing. */
  readonly gizmos?: (context: KindContext<Tuning, Memory>) => readonly Gizmo[];
}

/** What `creature` takes. Sizes are in tiles, and speeds in tiles a second. */
export interface CreatureConfig<Tuning, Memory, Events, State extends string>
  extends KindConfig<Tuning, Memory, Events, State> {
  readonly health: Stat;
  /** Actors hurt those of other teams. The default is `hero` for a scene's hero, and `foe` for others. */
  readonly team?: string;
  /** Its row in a scene's `layers`. The default is its team. */
  readonly layer?: string;
  /** Whether it shoves props aside, or is blocked by them. It becomes a tunable. Default false. */
  readonly pushes?: boolean;
  /** How far above its feet a rider sits. The default is its height. */
  readonly seat?: Stat;
  /** How much lower than the seat it sits when it rides. Default 0. */
  readonly sitsLower?: Stat;
  /** The way that it faces at first. The default is toward the hero. */
  readonly facing?: Facing;
  /** Multiplies the world's gravity. Default 1. */
  readonly gravity?: Stat;
  /** What a touch of its body takes, while it lives. Default 0. */
  readonly contactDamage?: Stat;
  /** Seconds that it cannot be hit after a hit. Default 0. */
  readonly invulnerability?: Stat;
  /** The speed at which a hit throws it back. Default 0. */
  readonly knockback?: Stat;
  /** Seconds after a hit in which its brain's time, its harm and its own motion stop, though it still rises and falls. Default 0. */
  readonly stagger?: Stat;
  /** A boss gets a health bar, and its body stays. Other creatures go 5 seconds after they die. */
  readonly boss?: boolean;
  /** The fractions of its health at which its `phase` goes up by one. Its bar is marked there. */
  readonly phases?: readonly Stat[];
  /** For a hero: the buttons that an `Input` may hold. At most 30. */
  readonly controls?: readonly string[];
}

/** What `projectile` takes. */
export interface ProjectileConfig<Tuning, Memory, Events, State extends string>
  extends KindConfig<Tuning, Memory, Events, State> {
  /** Default 1. */
  readonly damage?: Stat;
  /** Above 0 it can be hit, and breaks. Default 0. */
  readonly health?: Stat;
  /** Multiplies the world's gravity. Default 0. */
  readonly gravity?: Stat;
  /** Seconds until it goes. Default 60. It also goes when it leaves the level. */
  readonly lifetime?: Stat;
  /** It flies on after a hit. */
  readonly pierces?: boolean;
  /** By default one that pierces hits each victim once. */
  readonly repeats?: boolean;
  /** What it does at a wall or floor. One that sticks lies there, harmless, for another `lifetime`. Default `break`. */
  readonly walls?: 'break' | 'pass' | 'stick';
  /** Its speed shrinks by a factor of e to the power of this, each second. Default 0. */
  readonly drag?: Stat;
  /** It hits its own team too, all but its shooter and the shooter's mount. */
  readonly friendlyFire?: boolean;
}

/** A kind of actor: frozen, and shared by all of that kind. Its type arguments are its brain's. */
export interface Kind<Tuning = unknown, Memory = unknown, Events = unknown, State extends string = string> {
  readonly name: string;
  /** Its body's and its brain's, in one tree. */
  readonly tunables: readonly Tunable[];
  readonly isProjectile: boolean;
  /** An actor's brain with all its types, if the actor is of this kind. */
  brainOf(actor: Pick<Actor, 'kind' | 'brain'> | undefined): Brain<unknown, Tuning, Memory, Events, State> | undefined;
  /** Another kind, with some of this one's configuration replaced. A new brain is best a variant of the old. */
  variant<T = Tuning, M = Memory, E = Events, S extends string = State>(
    changes: Partial<CreatureConfig<T, M, E, S> & ProjectileConfig<T, M, E, S>>,
  ): Kind<T, M, E, S>;
}

/** Gives a brain a body that a world can run. */
export function creature<Tuning, Memory, Events, State extends string>(
  config: CreatureConfig<Tuning, Memory, Events, State>,
): Kind<Tuning, Memory, Events, State> {
  return defineKind(config, false) as Kind as Kind<Tuning, Memory, Events, State>;
}

/** Defines something to `fire`. It takes its shooter's team, and may have a brain. */
export function projectile<Tuning, Memory, Events, State extends string>(
  config: ProjectileConfig<Tuning, Memory, Events, State>,
): Kind<Tuning, Memory, Events, State> {
  return defineKind(config, true) as Kind as Kind<Tuning, Memory, Events, State>;
}
