// The public interfaces of the world. They refer to one another, so they are together in one module.

import type {
  Alert,
  Attacking,
  Cooperating,
  Defending,
  Facing,
  Living,
  Moving,
  Noise,
  Sensing,
  Shot,
  Showing,
  Warning,
  Watching,
} from '../body/index.js';
import type { Brain, BrainDefinition, Random, Settings, Snapshot, Tunable, Tuned } from '../brain/index.js';
import type {
  DefenceResult,
  Edit,
  Effect,
  Game,
  GameTraceEntry,
  Gizmo,
  HitDetails,
  Input,
  Outcome,
  Perspective,
  Rect,
  RunningGame,
} from '../game/internal.js';
import type { Clip, Level, PatrolRoute, Point } from '../level/index.js';
import type { BulletsView, Pattern, PatternOptions } from './pattern-types.js';

export type { DefenceResult, Edit, Effect, Gizmo, Input, Outcome, Perspective, Rect };

/** A creature or projectile in a world. It is also the body that its brain controls. */
export interface Actor
  extends Moving,
    Living,
    Omit<Sensing, 'hero'>,
    Omit<Watching, 'hero' | 'facing'>,
    Attacking,
    Warning,
    Defending,
    Cooperating,
    Showing {
  /** A number that no other actor of this world ever has. To remember another actor, keep its id. */
  readonly id: number;
  /** The name of its kind. */
  readonly kind: string;
  /** The `tags` of its kind. */
  readonly tags: readonly string[];
  /** Its team. An actor hurts only the actors of other teams. */
  readonly team: string;
  /** The world that it is in. */
  readonly world: World;
  /** The world's hero. Of several heroes it is the one that this actor has chosen, and a hero's own is himself. */
  readonly hero: Actor;
  /** Makes an actor whose kind has `targets: 'threat'` more angry with one hero, or less. A point of damage adds 1. */
  addThreat(hero: Actor, amount: number): void;
  /** From above, the size of its footprint along y. */
  readonly depth: number;
  /** The world's level, with the props added as obstacles. Give this level to rays, senses and paths. */
  readonly level: Level;
  /** Its running brain, if its kind has one. */
  readonly brain: Brain | undefined;
  /** Whether it is a projectile, and not a creature. */
  readonly projectile?: boolean;
  /** The name of the attack that its brain is making. */
  readonly attack?: string;
  /** The name of the attack that its brain is winding up. */
  readonly telegraph?: string;
  /** Its health, from 0 to `maxHealth`. Setting this hurts or heals the actor without a hit. */
  health: number;
  /** Starts at 1, and goes up by one for each of its kind's `phases` that its health has fallen to. */
  readonly phase: number;
  /** How fast time passes for its brain and its body, from 0 to 1000. It multiplies the world's time scale. */
  timeScale: number;
  /** While this is true, the actor cannot be hit. */
  dodging: boolean;
  /** While this is false, the actor stands still and no time passes for its brain. */
  thinking: boolean;
  /** Whether it is recovering from a hit, and cannot take another. */
  readonly invulnerable: boolean;
  /** Whether a hit has stopped its brain and its motion for a moment. */
  readonly staggered: boolean;

  /** The world's perspective. It tells steering and aiming whether the actor's position is its feet or its centre. */
  readonly perspective: Perspective;
  /** Its downward acceleration in tiles a second squared, with its `gravityScale` applied. From above this is 0. */
  readonly gravity: number;
  /** In a top-down world, its height above the ground. */
  readonly z: number;
  /** In a top-down world, the direction in which it last moved, as a vector of length 1. */
  readonly heading: Point;
  /** In a top-down world, the direction in which it looks and its hitboxes point. It is `heading` until `lookAt` is used. */
  readonly gaze: Point;
  /** Turns its gaze toward a point. Without a point, its gaze follows its heading again. */
  lookAt(point?: Point): void;
  /** Returns the nearest other living creature within a radius for which `accept` returns true. */
  nearest(radius: number, accept?: (other: Actor) => boolean): Actor | undefined;
  /** Returns all other living creatures within a radius, nearest first. */
  within(radius: number): Actor[];
  /** Returns how many times the actor's own clock passes a multiple of `seconds` in this tick, which is usually 0 or 1. */
  beats(seconds: number): number;

  /** Launches a projectile, or summons a creature, and returns it. The kind must be in this actor's `fires`. */
  fire(kind: string, shot?: Launch): Actor;
  /** Begins one of its kind's `patterns`. The bullets take the name of its brain's `attack`, or else of the pattern. */
  firePattern(name: string, options?: PatternOptions): void;
  /** Stops a pattern from firing any more. Its bullets fly on, and still split. */
  stopPattern(name: string): void;
  /** Removes all of its bullets, and stops all of its patterns. */
  clearBullets(): void;
  /** The actor that fired or summoned this one, for as long as that actor is in the world. It may be dead. */
  readonly summoner: Actor | undefined;
  /** Hits this actor at once, as a hitbox would. Returns whether the actor could be hit. */
  hurt(blow: Blow): boolean;
  /**
   * Puts a hitbox somewhere in the level, or points it somewhere. The hitbox and its warning stay so until this is called
   * again. With no aim, the hitbox follows the actor once more.
   */
  aimHitbox(name: string, aim?: HitboxAim): void;

  /** The poise that it has left. It is 0 if its kind has no `poise`. */
  readonly poise: number;
  /** The creature that it has grabbed. */
  readonly holding: Actor | undefined;
  /** The actor that has grabbed it. */
  readonly heldBy: Actor | undefined;
  /** Throws the creature that it is holding now, before the grab's time is up. */
  throwVictim(): void;
  /** Lets go of the creature that it is holding, and does that creature no more harm. */
  releaseVictim(): void;

  /** Returns one of the `parts` of its kind, alive or dead. It returns undefined if the part has been removed. */
  part(name: string): Actor | undefined;
  /** Sends an event to the brain of one of its parts, if that part lives. The event arrives later in the same tick. */
  command(part: string, event: string, payload?: unknown): void;
  /** The actor that this one is a part of. */
  readonly owner: Actor | undefined;
  /** While a part is attached, its owner carries it. While it is not, it moves as any creature does. */
  attached: boolean;
  /** The position that a part has while it is attached. For any other actor it is the actor's own position. */
  readonly anchor: Point;

  /** Gives it a status, or renews a status that it has. */
  afflict(status: Status): void;
  /** Removes a status by its name. */
  cure(status: string): void;
  /** Returns whether it has a status. */
  has(status: string): boolean;
  /** Returns how many seconds it has had a status without a break, or 0 if it does not have that status. */
  timeWith(status: string): number;

  /** The items that it holds and wears, by slot. */
  readonly gear: Readonly<Record<string, Item>>;
  /** Puts an item in the item's own slot, or in the slot that is given. Returns the item that was there. */
  equip(item: Item, slot?: string): Item | undefined;
  /** Empties a slot, and returns the item that was there. */
  unequip(slot: string): Item | undefined;
  /** Adds wear to an item. An item that reaches its durability is destroyed, with a `break` effect and a `broke` event. */
  wearOut(slot: string, amount: number): void;

  /** The creature that it rides. */
  readonly mount: Actor | undefined;
  /** The creature that rides it. */
  readonly rider: Actor | undefined;
  /** Sits on another creature, which this actor's `move` then steers. Without a mount, the actor gets off. */
  ride(mount?: Actor): void;

  /** The patrol route that its level gave it. */
  readonly route: PatrolRoute | undefined;
  /** The point of its route that it should go to next. */
  readonly waypoint: Point | undefined;
  /** Moves `waypoint` on to the next point of the route. At the end, the route starts again or runs backward. */
  passWaypoint(): void;

  /** Returns whether the player is holding a control. Of several heroes, each reads his own player's input. */
  held(control: string): boolean;
  /** Returns whether the player pressed a control on this tick. */
  pressed(control: string): boolean;
  /** Where the same player's pointer is pressed on this tick. */
  readonly pointer: Point | undefined;
  /** Puts it somewhere else at once. A creature that would be in a wall there goes to the nearest free place. */
  teleport(x: number, y: number): void;
  /** Drops through the one-way tiles that it stands on. Returns false if it does not stand on such tiles. */
  dropThrough(): boolean;
  /** Whether it holds on to a ladder. Gravity does not pull it while it does. */
  readonly climbing: boolean;
  /**
   * Takes hold of the ladder that it is at, and moves at a velocity. A negative `vy` goes up, and 0 holds still. Returns false,
   * and changes nothing, if no ladder leads that way. It lets go at the ladder's ends, when it dies, and at any call of `move`.
   */
  climb(vy: number, vx?: number): boolean;
  /** Changes its kind at the end of the tick. It keeps its id, health, gear, statuses, and the memory that both brains have. */
  become(kind: string): void;
  /** Takes it out of the world at the end of the tick. */
  remove(): void;
}

/** Where `aimHitbox` puts a hitbox. */
export interface HitboxAim {
  /** The point in the level that the hitbox's offset is measured from, in place of its owner's middle. */
  readonly at?: Point;
  /** The point that the hitbox turns toward. If this is an actor, the hitbox turns toward its middle. */
  readonly toward?: Point;
}

/** How an actor of a world launches something. */
export interface Launch extends Shot, Load {
  /** In a top-down world, the height at which it starts. By default it is centred on the shooter's middle. */
  readonly z?: number;
  /** In a top-down world, its upward speed. Default 0. */
  readonly vz?: number;
}

/** A hit that is dealt by code, and not by a hitbox. */
export interface Blow extends Load {
  /** The name of the attack, for events and reports. */
  readonly attack: string;
  /** The health that it takes, before armour. */
  readonly damage: number;
  /** The attacker. The victim is knocked away from this actor. */
  readonly by?: Actor;
}

/** What a hit or a projectile does to its victim, in place of its kind's own values. */
export interface Load {
  /** The health that it takes, before armour. */
  readonly damage?: number;
  /** Multiplies the victim's `knockback`. */
  readonly force?: number;
  /** The statuses that the victim gets. */
  readonly inflicts?: readonly Status[];
  /** Words by which defences recognise the attack, such as `unblockable`. */
  readonly tags?: readonly string[];
  /** The poise that it takes. The default is its damage. */
  readonly poise?: number;
  /** For how many seconds the victim freezes. */
  readonly hitStop?: number;
}

/** A hit that has not landed yet, as a defence's `if` is told of it. Its damage is the attack's own. */
export interface IncomingHit extends Pick<Hit, 'attack' | 'damage' | 'attacker' | 'source' | 'victim'> {
  /** The attack's tags. */
  readonly tags: readonly string[];
  /** The name of the hurtbox that it touches, if the kind has `hurtboxes`. */
  readonly hurtbox: string | undefined;
}

/** One hit, as the brains of the attacker and the victim are told of it. */
export interface Hit extends HitDetails {
  /** The name of the attack. */
  readonly attack: string;
  /** The damage that it did, after armour. */
  readonly damage: number;
  /** The id of the actor that touched the victim, or 0 if there was none. */
  readonly attacker: number;
  /** The id of the actor that is to blame. That is a projectile's shooter, a part's outermost owner, or else the attacker. */
  readonly source: number;
  /** The id of the actor that was hit. */
  readonly victim: number;
}

/** The events that a world sends to an actor's brain. Clips can name further events. */
export interface WorldEvents {
  /** The actor was hit. */
  readonly hit: Hit;
  /** The actor hit something. */
  readonly struck: Hit;
  /** An ally has called out to the actor. */
  readonly alert: Alert;
  /** An item that the actor held or wore has worn out. */
  readonly broke: Item;
  /** The clip of the actor's state has ended. A clip that loops never ends. */
  readonly clipEnd: undefined;
}

/** The events of a world, with those that only defences, poise, grabs and parts bring about. */
export interface CombatEvents extends WorldEvents {
  /** The actor has blocked, parried, reflected or absorbed a hit. It gets this in place of `hit`. */
  readonly defended: Hit;
  /** The actor's attack was blocked. It gets this, or one of the next three, in place of `struck`. */
  readonly blocked: Hit;
  /** The actor's attack was parried. */
  readonly parried: Hit;
  /** The actor's attack was reflected. */
  readonly reflected: Hit;
  /** The actor's attack was absorbed. */
  readonly absorbed: Hit;
  /** The actor's poise has run out. */
  readonly stanceBroken: undefined;
  /** The actor has taken hold of the creature with this id. */
  readonly grabbed: number;
  /** The actor has thrown the creature with this id. */
  readonly threw: number;
  /** The actor with this id has taken hold of this one. */
  readonly held: number;
  /** The actor's part of this name has lost all its health. */
  readonly partDestroyed: string;
}

/** Something to hold or wear. An item is plain data, so to change one, replace it. */
export interface Item {
  /** Its name, which views and effects show. */
  readonly name: string;
  /** Where it is held or worn. A slot can have any name. */
  readonly slot: string;
  /** Each point of armour that is worn takes 4% off a hit, up to 80%. */
  readonly armour?: number;
  /** The item breaks when its `wear` reaches this. An item with no durability never wears out. */
  readonly durability?: number;
  /** How much wear it has taken. Default 0. */
  readonly wear?: number;
  /** For ammunition, the statuses that its victim gets. */
  readonly inflicts?: readonly Status[];
  /** Any other values that your game needs. */
  readonly traits?: Readonly<Record<string, number | string | boolean>>;
}

/** An item on the ground. */
export interface Drop extends Point {
  /** The item that lies there. */
  readonly item: Item;
}

/** A condition that an actor is in, such as burning. A status with only a name is a flag that views show. */
export interface Status {
  /** Its name. An actor has at most one status of each name. */
  readonly name: string;
  /** How long it lasts. By default it lasts until it is cured. */
  readonly seconds?: number;
  /** The health that it takes after each whole second. Armour and invulnerability do not reduce this. */
  readonly damage?: number;
  /** Multiplies the actor's own speed. */
  readonly speed?: number;
}

/** The time of day and the weather. */
export interface Sky {
  /** The time of day, from 0 up to 24. */
  readonly hour: number;
  /** How many seconds a whole day and night take. At 0 the hour does not change. */
  readonly dayLength: number;
  /** Whether it is raining. */
  readonly raining: boolean;
}

/** One of a body's numbers. A plain number becomes a tunable of the kind, and a `tuned` one is shared with the brain. */
export type Stat = number | Tuned<number>;

/**
 * The shape of a hitbox or a hurtbox. It is a circle if it has a `radius`, a beam if it has a `length`, and otherwise a
 * box. In a side view it is mirrored when its owner faces left. From above it goes round with its owner's gaze.
 */
export interface ShapeConfig {
  /** A box's width, or a beam's thickness. A hitbox that is in the kind's clips needs no size, because the clips give it. */
  readonly width?: Stat;
  /** A box's height. */
  readonly height?: Stat;
  /** A circle's radius. */
  readonly radius?: Stat;
  /** A beam's length, if no wall stops it sooner. */
  readonly length?: Stat;
  /** How far its middle, or a beam's start, is ahead of its owner's middle. Default 0. */
  readonly x?: Stat;
  /** How far its middle, or a beam's start, is below its owner's middle. From above, that is to its owner's right. Default 0. */
  readonly y?: Stat;
  /** Turns a box or a beam from straight ahead, in radians toward positive `y`. A box with no angle always stays upright. */
  readonly angle?: Stat;
  /** How many radians a second are added to its angle, from when a hitbox is opened. */
  readonly sweep?: Stat;
}

/** A harmful shape. */
export interface HitboxConfig extends ShapeConfig {
  /** The health that it takes. Default 1, or 0 for a grab. */
  readonly damage?: Stat;
  /** Multiplies the victim's `knockback`. Default 1. */
  readonly force?: Stat;
  /** Whether it can hit a victim again while it stays open. By default it hits each victim once. */
  readonly repeats?: boolean;
  /** Whether walls stop it. By default they stop every beam, and other shapes only in a top-down world. */
  readonly blockedByWalls?: boolean;
  /** Whether it keeps the direction that it was opened with, when its owner turns. Default false. */
  readonly keepsDirection?: boolean;
  /** Words by which defences recognise it. By default no defence with a `result` stops one that is `unblockable`. */
  readonly tags?: readonly string[];
  /** The poise that it takes. The default is its damage. */
  readonly poise?: Stat;
  /** For how many seconds the attacker and the victim freeze when it lands. Default 0. */
  readonly hitStop?: Stat;
  /** Makes it take hold of its victim, and gives it the tag `grab`. */
  readonly grab?: GrabConfig;
}

/** How a hitbox holds its victim, and then throws it. */
export interface GrabConfig {
  /** How long the victim is held. */
  readonly seconds: Stat;
  /** How far the victim's middle is held ahead of the holder's middle. Default 0. */
  readonly x?: Stat;
  /** How far the victim's middle is held below the holder's middle. Default 0. */
  readonly y?: Stat;
  /** The health that the throw takes. Default 1. */
  readonly damage?: Stat;
  /** The speed at which the victim is thrown forward. A negative speed throws it behind. Default 0. */
  readonly speed?: Stat;
  /** In a side view, the speed at which the victim is thrown upward. Default 0. */
  readonly lift?: Stat;
}

/** A shape in which an actor can be hit. */
export interface HurtboxConfig extends ShapeConfig {
  /** Multiplies the damage of a hit there. A hurtbox with 0 blocks the hit. Default 1. */
  readonly multiplier?: Stat;
}

/** What an actor does to a hit before that hit lands. A state raises a defence with `during: defence(name)`. */
export interface DefenceConfig<Tuning = unknown, Memory = unknown> {
  /** Stops the hit, and tells the attacker so. Without a result the hit still lands, and is only scaled. */
  readonly result?: DefenceResult;
  /** Multiplies the damage that is taken. Default 0 with a result, and 1 without. */
  readonly damage?: Stat;
  /** Multiplies the knockback. Default 0 with a result or super armour, and otherwise 1. */
  readonly force?: Stat;
  /** Multiplies the poise that is lost. Default 1 for a block or with no result, and otherwise 0. */
  readonly poise?: Stat;
  /** The share of the attack's damage that the defender gains as health. Default 0. */
  readonly heal?: Stat;
  /** The poise that an attacker loses, if its own body or hitbox made the hit at close range. Default 0. */
  readonly attackerPoise?: Stat;
  /** For how many seconds both actors freeze, if that is longer than the hit's own `hitStop`. Default 0. */
  readonly hitStop?: Stat;
  /** Whether hits do not stagger the defender. Its stance can still break. Default false. */
  readonly superArmour?: boolean;
  /** The angle that it covers, in radians around the way that the defender faces. By default it covers all sides. */
  readonly arc?: Stat;
  /** It applies only to attacks that have one of these tags. */
  readonly only?: readonly string[];
  /** It does not apply to attacks with any of these tags. With a result, the default is `unblockable` and `grab`. */
  readonly except?: readonly string[];
  /** It applies only to hits on these of the kind's `hurtboxes`. */
  readonly hurtboxes?: readonly string[];
  /** It applies only if this returns true. The function must change nothing. */
  readonly if?: (context: KindContext<Tuning, Memory>, hit: IncomingHit) => boolean;
  /** Whether it needs no state to raise it, and holds even while the defender is staggered. Default false. */
  readonly always?: boolean;
}

/** How much a creature can take before its stance breaks. */
export interface PoiseConfig {
  /** The poise that it starts with, and has again once its stance has broken. */
  readonly max: Stat;
  /** How much poise comes back in a second. The default is a quarter of `max`. */
  readonly recovery?: Stat;
  /** For how many seconds after a loss no poise comes back. Default 2. */
  readonly delay?: Stat;
  /** For how many seconds a broken stance staggers it. Use 0 if its brain has a state for that. Default 1. */
  readonly stagger?: Stat;
}

/** A creature that is made with its owner, is carried by it, and dies with it. */
export interface PartConfig {
  /** The part's kind, which has its own health and may have its own brain. */
  readonly kind: Kind;
  /** How far its middle is ahead of its owner's middle. Default 0. */
  readonly x?: Stat;
  /** How far its middle is below its owner's middle. Default 0. */
  readonly y?: Stat;
  /** Whether it stays on the same side when its owner turns. `x` is then to the right. Default false. */
  readonly keepsDirection?: boolean;
  /** The share of the damage to the part that its owner takes too. Default 0. */
  readonly sharesDamage?: Stat;
}

/** What a kind's own rules are given. */
export interface KindContext<Tuning, Memory> {
  /** The actor that the rule is run for. */
  readonly body: Actor;
  /** The tuning of the actor's brain. */
  readonly tuning: Tuning;
  /** The memory of the actor's brain. */
  readonly memory: Memory;
  /** The random stream of the actor's brain, or the world's if it has no brain. */
  readonly random: Random;
}

/** The sprites of a kind, and how to draw them. What is not given here is taken from how the kind's clips were read. */
export interface KindSheet {
  /** The sheet's JSON, as `import` gives it, or its text. */
  readonly data: object | string;
  /** The picture, if it is not the one that the JSON names. Give an imported picture, or a path from the JSON file. */
  readonly picture?: string;
  /** The tag to show for a clip, a state, or one of the usual names such as `run`, as in `{ lunge: 'Attack 2' }`. */
  readonly tags?: Readonly<Record<string, string>>;
  /** How many of the sheet's pixels a tile is wide. */
  readonly tileSize?: number;
  /** The pixel of a frame that lies on the actor's position. */
  readonly anchor?: Point;
  /** The way that the sprite faces in its pictures. Default 1, which is to the right. */
  readonly facing?: Facing;
  /** The frames a second of a TexturePacker atlas, for all animations or for each. Default 10. */
  readonly fps?: number | Readonly<Record<string, number>>;
  /** Which sprite to draw, in a sheet of several. */
  readonly sprite?: string;
  /** The sprite's own number for the first frame in the file. It is needed after Aseprite's `--frame-range`. */
  readonly firstFrame?: number;
}

/** The options that creatures and projectiles have in common. */
export interface KindConfig<Tuning, Memory, Events, State extends string> {
  /** The kind's name. The default is its brain's name. */
  readonly name?: string;
  /** The machine, tree or selector that controls each actor of this kind. */
  readonly brain?: BrainDefinition<Actor, Tuning, Memory, Events, State>;
  /** The width of its body, in tiles. */
  readonly width: Stat;
  /** The height of its body, in tiles. */
  readonly height: Stat;
  /** From above, the size of its footprint along y. The default is its width. */
  readonly depth?: Stat;
  /** The box in which it can be hit, which stands on its feet. The default is its body. */
  readonly hurtbox?: { readonly width: Stat; readonly height: Stat };
  /** Any number of shapes in which it can be hit, by name, in place of `hurtbox`. */
  readonly hurtboxes?: Readonly<Record<string, HurtboxConfig>>;
  /** The ways in which it can answer a hit, by name. Of those with a `result`, the first that applies is used. */
  readonly defences?: Readonly<Record<string, DefenceConfig<Tuning, Memory>>>;
  /** The harmful shapes that its brain can open, by name. */
  readonly hitboxes?: Readonly<Record<string, HitboxConfig>>;
  /** The bullet patterns that it can fire, by name. */
  readonly patterns?: Readonly<Record<string, Pattern>>;
  /** Its animations. A state plays the clip of its own name, unless the state names another. */
  readonly clips?: Readonly<Record<string, Clip>>;
  /**
   * The sprites with which the playground draws it. Give the imported JSON of an Aseprite or TexturePacker sheet, alone or
   * with options. Nothing else reads this, so it never changes a fight.
   */
  readonly sheet?: KindSheet | { readonly frames: unknown } | { readonly textures: unknown };
  /** The kinds that it can `fire`. They join any scene that this kind is in. */
  readonly fires?: readonly Kind[];
  /** The kinds that it can `become`. They join any scene that this kind is in. */
  readonly becomes?: readonly Kind[];
  /** Words by which other actors can recognise it, such as `undead`. They are also the tags of a touch of its body. */
  readonly tags?: readonly string[];
  /** Runs once when an actor is placed, before its brain starts. */
  readonly start?: (context: KindContext<Tuning, Memory>) => void;
  /** Runs at the start of every tick, whatever the actor's state or time scale. */
  readonly step?: (context: KindContext<Tuning, Memory>) => void;
  /**
   * Runs when a creature's health reaches 0, and is given the last hit. For a projectile it runs once when the
   * projectile hits, breaks, sticks or reaches its `lifetime`. It does not run if the projectile is removed or leaves the level.
   */
  readonly die?: (context: KindContext<Tuning, Memory>, hit: Hit | undefined) => void;
  /** Returns debug shapes that show what the actor senses and intends. It must change nothing. */
  readonly gizmos?: (context: KindContext<Tuning, Memory>) => readonly Gizmo[];
  /** The old names of the kind's parts, so that older saves still open. The kind's own old name goes in its scene's `renamed`. */
  readonly renamed?: {
    /** Today's dotted name for each old name of a tunable, or of a group of tunables. */
    readonly tunables?: Readonly<Record<string, string>>;
    /** Today's name for each old name of a hitbox. Null closes a saved hitbox that has been removed. */
    readonly hitboxes?: Readonly<Record<string, string | null>>;
  };
}

/** The options of `creature`. Sizes are in tiles, and speeds are in tiles a second. */
export interface CreatureConfig<Tuning, Memory, Events, State extends string>
  extends KindConfig<Tuning, Memory, Events, State> {
  /** The health that it starts with, which is also the most that it can have. */
  readonly health: Stat;
  /** Actors hurt the actors of other teams. The default is `hero` for a scene's hero, and `foe` for all others. */
  readonly team?: string;
  /** Its collision layer, in a scene's `layers`. The default is its team. */
  readonly layer?: string;
  /** Whether it pushes props aside, or is blocked by them. This becomes a tunable. Default false. */
  readonly pushes?: boolean;
  /** How far above its feet a rider sits. The default is its height. */
  readonly seat?: Stat;
  /** How far below its mount's seat it sits when it rides. Default 0. */
  readonly sitsLower?: Stat;
  /** Its width while it is on a ladder, if that is less. At 1 or less, it fits the hole where a ladder passes a floor. */
  readonly climbWidth?: Stat;
  /** The direction that it faces at first. The default is toward the hero. */
  readonly facing?: Facing;
  /** Multiplies the world's gravity. Default 1. */
  readonly gravity?: Stat;
  /** The damage that a touch of its body does, while it lives. Default 0. */
  readonly contactDamage?: Stat;
  /** For how many seconds after a hit it cannot be hit again. Default 0. */
  readonly invulnerability?: Stat;
  /** The speed at which a hit throws it back. Default 0. */
  readonly knockback?: Stat;
  /** For how many seconds after a hit its brain stops, it does no harm, and it moves only by falling and knockback. Default 0. */
  readonly stagger?: Stat;
  /** Hits wear its poise down, and when none is left its stance breaks. */
  readonly poise?: PoiseConfig;
  /** The creatures that are attached to it, by name. */
  readonly parts?: Readonly<Record<string, PartConfig>>;
  /** How it chooses among several heroes. Default `nearest`, but by default a part goes for its owner's choice. */
  readonly targets?: 'nearest' | 'threat';
  /** A boss gets a health bar, and its body stays after it dies. Other creatures are removed 5 seconds after they die. */
  readonly boss?: boolean;
  /** The fractions of its health at which its `phase` goes up by one. Its health bar is marked there. */
  readonly phases?: readonly Stat[];
  /** For a hero, the names of the buttons that an `Input` may hold. There can be at most 30. */
  readonly controls?: readonly string[];
}

/** The options of `projectile`. */
export interface ProjectileConfig<Tuning, Memory, Events, State extends string>
  extends KindConfig<Tuning, Memory, Events, State> {
  /** The health that it takes from its victim. Default 1. */
  readonly damage?: Stat;
  /** A projectile with health above 0 can be hit and broken. Default 0. */
  readonly health?: Stat;
  /** Multiplies the world's gravity. Default 0. */
  readonly gravity?: Stat;
  /** After how many seconds it is removed. It is also removed when it leaves the level. Default 60. */
  readonly lifetime?: Stat;
  /** Whether it flies on after a hit. */
  readonly pierces?: boolean;
  /** Whether a projectile that pierces can hit a victim again. By default it hits each victim once. */
  readonly repeats?: boolean;
  /** What it does at a wall or floor. If it sticks, it stays there, harmless, for another `lifetime`. Default `break`. */
  readonly walls?: 'break' | 'pass' | 'stick';
  /** Each second, its speed is divided by e to the power of this. Default 0. */
  readonly drag?: Stat;
  /** Whether it also hits its own team, apart from its shooter and the shooter's mount. */
  readonly friendlyFire?: boolean;
}

/** A kind of actor. It is frozen, and all actors of the kind share it. Its type arguments are those of its brain. */
export interface Kind<Tuning = unknown, Memory = unknown, Events = unknown, State extends string = string> {
  /** Its name, which is unique within a scene. */
  readonly name: string;
  /** The tunables of its body and its brain. */
  readonly tunables: readonly Tunable[];
  /** Whether it was made by `projectile`, and not by `creature`. */
  readonly isProjectile: boolean;
  /** Its `clips`. */
  readonly clips: Readonly<Record<string, Clip>>;
  /** Its `sheet`, as it was given. */
  readonly sheet: object | undefined;
  /** Returns an actor's brain with its full types, or undefined if the actor is of another kind. */
  brainOf(actor: Pick<Actor, 'kind' | 'brain'> | undefined): Brain<unknown, Tuning, Memory, Events, State> | undefined;
  /** Makes another kind, with some options replaced. If you replace the brain, it is best to use a variant of the old one. */
  variant<T = Tuning, M = Memory, E = Events, S extends string = State>(
    changes: Partial<CreatureConfig<T, M, E, S> & ProjectileConfig<T, M, E, S>>,
  ): Kind<T, M, E, S>;
}

/** A button of a standard gamepad, or of the mouse. `Up`, `Down`, `Left` and `Right` are the directional pad. */
export type ButtonName =
  | 'A'
  | 'B'
  | 'X'
  | 'Y'
  | 'LB'
  | 'RB'
  | 'LT'
  | 'RT'
  | 'Back'
  | 'Start'
  | 'LS'
  | 'RS'
  | 'Up'
  | 'Down'
  | 'Left'
  | 'Right'
  | 'MouseLeft'
  | 'MouseRight';

/** One of a scene's heroes. */
export interface SceneHero {
  /** The name of his kind. */
  readonly kind: string;
  /** The buttons that his `Input` may hold. */
  readonly controls: readonly string[];
  /** The keys that the scene binds to each control. */
  readonly keys: Readonly<Record<string, readonly string[]>>;
  /** The gamepad and mouse buttons that the scene binds to each control. */
  readonly buttons: Readonly<Record<string, readonly ButtonName[]>>;
}

/** A level, a cast and the rules of a fight. It is frozen, and all worlds that are started from it share it. */
export interface Scene extends Game<World> {
  /** Its name, which saves and replays carry. */
  readonly name: string;
  /** One line that describes it. */
  readonly about: string;
  /** The perspective in which its worlds begin. */
  readonly perspective: Perspective;
  /** Its hero, its cast, and every kind that those can fire or become. */
  readonly kinds: readonly Kind[];
  /** Its `hero`, followed by its `otherHeroes`. */
  readonly heroes: readonly SceneHero[];
  /** The names of its kinds of prop. */
  readonly props: readonly string[];
  /** The names of its actions. */
  readonly actions: readonly string[];
  /** The buttons that an `Input` may hold. */
  readonly controls: readonly string[];
  /** Every tunable that `set` takes. */
  readonly tunables: readonly Tunable[];
  /** Makes a new world, at tick 0. */
  start(options?: StartOptions): Promise<World>;
  /** Makes a new world from a save, or from its JSON text. No hook runs but the scene's `migrate`. */
  restore(save: unknown, options?: RestoreOptions): Promise<World>;
}

/** The options of a scene's `restore`. */
export interface RestoreOptions {
  /** Overrides the tunables that were saved. */
  readonly set?: Settings;
  /** Is told of each saved setting that is left out, because its tunable is gone or no longer takes that value. */
  readonly warn?: (message: string) => void;
}

/** A save as a scene's `migrate` gets it. docs/formats.md describes its other fields. */
export interface SaveData {
  /** The overridden tunables, by dotted name. */
  set: Record<string, unknown>;
  /** The level that the world began in, as rows of text. */
  level: string[];
  /** All that has changed since the world began. */
  state: {
    /** The scene's memory. */
    memory: Record<string, unknown>;
    /** The actors in order of id. The first is the hero. */
    actors: SavedActor[];
    /** Any other field of the format. */
    [field: string]: unknown;
  };
  /** Any other field of the format. */
  [field: string]: unknown;
}

/** An actor in a save, as a `migrate` hook gets it. docs/formats.md describes its other fields. */
export interface SavedActor {
  /** Its id. */
  id: number;
  /** The name of its kind. */
  kind: string;
  /** Its x, in tiles. */
  x: number;
  /** Its y, in tiles. */
  y: number;
  /** Its health. */
  health: number;
  /** The tunables that were set for it alone. */
  set?: Record<string, unknown>;
  /** Its brain's state. Set this to null to start the brain again in its first state. */
  brain?: { memory: Record<string, unknown>; [field: string]: unknown } | null;
  /** Any other field of the format. */
  [field: string]: unknown;
}

/** The ways in which one world of a scene can differ from another. */
export interface StartOptions {
  /** The seed of every random choice. Default 1. */
  readonly seed?: number;
  /** Values for tunables. The scene's own go by their names, and a kind's go by `kind.name`. */
  readonly set?: Settings;
  /** A level to use in place of the scene's own. */
  readonly level?: Level;
  /** For a type of spawn, the name of the kind that it becomes, in place of the cast's. An editor's objects also match by name, layer and alias. */
  readonly spawn?: Readonly<Record<string, string>>;
  /** A listener that is attached before the first actor is placed. */
  readonly trace?: WorldListener;
}

/** The key that marks the type `Physics`. It does not exist at run time. */
declare const opaque: unique symbol;

/** A scene's rigid props, as `physics()` of `foekit/physics` returns them. */
export interface Physics {
  /** Keeps other objects from being taken for this type. */
  readonly [opaque]: 'physics';
}

/** A running scene. It steps 60 times a second, and the same inputs always lead to the same state. */
export interface World extends RunningGame {
  /** The scene that it was started from. */
  readonly scene: Scene;
  /** Its tiles, without the spawns. An actor's own `level` also has the props in it. */
  readonly level: Level;
  /** Changing the perspective keeps creatures and props where they are, and removes projectiles and bullets. */
  perspective: Perspective;
  /** Where the pointer is pressed on this tick. */
  readonly pointer: Point | undefined;
  /** The seed that it was started with. */
  readonly seed: number;
  /** How many steps it has taken since the fight began. */
  readonly tick: number;
  /** How fast time passes, from 0 to 1000. There are still 60 steps a second, but each covers this much of its usual time. */
  timeScale: number;
  /** How the fight ended. Once this is set it never changes, and nothing is hit any more. The world can still be stepped. */
  readonly outcome: Outcome | undefined;
  /** The player's actor. Of several heroes, it is the first. */
  readonly hero: Actor;
  /** Every hero, in the order of the scene's `heroes`. They are the first of `actors`. */
  readonly heroes: readonly Actor[];
  /** Every creature and projectile, in order of id. */
  readonly actors: readonly Actor[];
  /** The values of the scene's own tunables. */
  readonly tuning: Readonly<Record<string, unknown>>;
  /** The time of day and the weather. To change either, assign a whole new object. */
  sky: Sky;
  /** Whether the hour is from 6 up to 18. */
  readonly isDay: boolean;
  /** The items that lie on the ground. If there are more than 200, the oldest are removed. */
  readonly drops: readonly Drop[];
  /** The noises of the last quarter of a second. Copy the list to keep it, because a long one can gain the tick's later noises. */
  readonly noises: readonly Noise[];

  /**
   * Plays one tick: edits, rules, brains, motion, hits, and then their events. Returns the sounds and sights of the tick.
   * For several heroes, give a list with the input of each.
   */
  step(input?: Input | readonly Input[], edits?: readonly Edit[]): readonly Effect[];
  /** Returns the actor with an id, if it is still in the world. */
  actor(id: number): Actor | undefined;
  /**
   * Changes a tile to `empty`, `solid`, `oneWay` or a terrain. `level` is then a new object, and the old one stays as it
   * was. So to keep the old tiles, keep the old level and not its `tiles`, because the world reuses that array.
   */
  setTile(column: number, row: number, tile: string): void;
  /** Takes the hero to another level at the end of the tick. That level's spawns replace all other actors and props. */
  changeLevel(level: Level): void;
  /** Lays an item on the ground. */
  drop(item: Item, at: Point): void;
  /** Removes one of `drops`. */
  take(drop: Drop): void;
  /** Adds an actor of one of the scene's kinds. The actor starts to think and move on the next tick. */
  spawn(kind: string, placement: Placement): Actor;
  /** Returns whether there is room at a point for a kind of actor or prop. */
  fits(kind: string, at: Point): boolean;
  /** Returns all that is needed to draw the world. With an area, the view has only the actors there, the hero and bosses. */
  view(area?: Rect): View;
  /** Returns the debug shapes of one living actor, or of all living actors, as plain data. */
  gizmos(id?: number): readonly Gizmo[];
  /** Tells a listener of everything that happens. Returns a function that removes the listener. */
  trace(listener: WorldListener): () => void;

  /** Returns a hash of all the state that a save holds. */
  hash(): string;
  /** Takes a snapshot. If an earlier snapshot is given, its memory is reused. */
  snapshot(over?: Snapshot): Snapshot;
  /** Goes back to a snapshot of any world of the same scene. No hook runs. */
  rewind(snapshot: Snapshot): void;
  /** Returns all of its state as JSON, for its scene's `restore`. */
  save(): WorldSave;
}

/** Where a new actor goes. */
export interface Placement {
  /** The middle of its body, in tiles. */
  readonly x: number;
  /** Its feet in a side view, and its middle from above. */
  readonly y: number;
  /** Values for tunables, for this actor alone. */
  readonly set?: Settings;
}

/** One thing that happened to an actor. Its `name` is the state, goal, kind, attack or event concerned. */
export type WorldTraceEntry = GameTraceEntry;

/** A function that is told of each thing that happens in a world. */
export type WorldListener = (entry: WorldTraceEntry) => void;

/** A world as JSON. Store the whole object. Its other fields are not part of the API. */
export interface WorldSave {
  /** The name of the stored format. */
  readonly format: 'foekit-save';
  /** The version of the stored format. */
  readonly version: number;
  /** The name of the scene that can restore it. */
  readonly scene: string;
}

/** A recorded fight as JSON. Store the whole object. Its other fields are not part of the API. */
export interface Replay {
  /** The name of the stored format. */
  readonly format: 'foekit-replay';
  /** The version of the stored format. */
  readonly version: number;
  /** The name of the scene that can play it. */
  readonly scene: string;
  /** The file that the scene is in, unless the scene is built in. */
  readonly source?: string;
}

/** Steps a world, and records each step for a replay. */
export interface Recorder {
  /**
   * Call this in place of the world's own `step`. After a rewind, the recording goes on from that tick. If you change the
   * world between two steps, the replay stores the whole state that came of the change.
   */
  step(input?: Input | readonly Input[], edits?: readonly Edit[]): readonly Effect[];
  /** Returns all that has been recorded. Recording can go on afterwards. */
  replay(): Replay;
}

/** A world at one tick, for drawing. It is plain data, which later steps do not change. The level is not in it. */
export interface View {
  /** The world's tick. */
  readonly tick: number;
  /** The world's time scale. */
  readonly timeScale: number;
  /** How the fight ended, or null while it goes on. */
  readonly outcome: Outcome | null;
  /** The world's perspective. */
  readonly perspective: Perspective;
  /** The scene's line of text for the player, which may be empty. */
  readonly caption: string;
  /** The time of day, from 0 up to 24. */
  readonly hour: number;
  /** Whether it is raining. */
  readonly raining: boolean;
  /** The items that lie on the ground. */
  readonly drops: readonly Drop[];
  /** The actors in order of id, so the heroes are first. */
  readonly actors: readonly ActorView[];
  /** The rigid props, and the pieces of shattered props. */
  readonly props: readonly PropView[];
  /** Where the level's moving platforms are, in the order of its `platforms`. */
  readonly platforms: readonly PlatformView[];
  /** The bullets of patterns. */
  readonly bullets: BulletsView;
}

/** One moving platform, for drawing. */
export interface PlatformView extends Rect {
  /** Whether the platform is a wall on every side, and not only from above. */
  readonly solid: boolean;
}

/** One actor, for drawing. */
export interface ActorView {
  /** The actor's id. */
  readonly id: number;
  /** The name of its kind. */
  readonly kind: string;
  /** Its team. */
  readonly team: string;
  /** What part it has in the fight. */
  readonly role: 'hero' | 'boss' | 'creature' | 'projectile';
  /** The middle of its body, in tiles. */
  readonly x: number;
  /** Its feet in a side view, and its middle from above. */
  readonly y: number;
  /** In a top-down world, its height above the ground. */
  readonly z: number;
  /** In a top-down world, the direction in which its body points. */
  readonly heading: Point;
  /** In a top-down world, the direction in which it looks. */
  readonly gaze: Point;
  /** Its speed to the right, in tiles a second. */
  readonly vx: number;
  /** Its speed down the screen, in tiles a second. */
  readonly vy: number;
  /** The width of its body, in tiles. */
  readonly width: number;
  /** The height of its body, in tiles. */
  readonly height: number;
  /** From above, the size of its footprint along y. */
  readonly depth: number;
  /** The side that it faces. */
  readonly facing: Facing;
  /** Whether it stands on something. */
  readonly onFloor: boolean;
  /** Whether it holds on to a ladder. */
  readonly climbing: boolean;
  /** Its present health. */
  readonly health: number;
  /** Its full health. */
  readonly maxHealth: number;
  /** The fractions of its health at which its health bar is marked. */
  readonly phases: readonly number[];
  /** Whether it is recovering from a hit, and cannot take another. */
  readonly invulnerable: boolean;
  /** Whether a hit has stopped it for a moment. */
  readonly staggered: boolean;
  /** The `tags` of its kind. */
  readonly tags: readonly string[];
  /** The names of its statuses. */
  readonly statuses: readonly string[];
  /** The items that it holds and wears, by slot. */
  readonly gear: Readonly<Record<string, Item>>;
  /** The id of the creature that it rides. */
  readonly mount: number | null;
  /** Its active states and goals, outer ones first. */
  readonly states: readonly string[];
  /** The clips that it is playing. */
  readonly clips: readonly ClipView[];
  /** The name of the attack that it is making. */
  readonly attack: string | null;
  /** The name of the attack that it is winding up. */
  readonly telegraph: string | null;
  /** The sounds that it is looping. They are part of its state, and not effects, so they are right after a rewind. */
  readonly loops: readonly string[];
  /** The box in which it can be hit, or the box around its `hurtboxes`. It is null while it cannot be hit. */
  readonly hurtbox: Rect | null;
  /** Its kind's `hurtboxes`, if the kind has those, and for as long as it can be hit. */
  readonly hurtboxes: readonly HurtboxView[];
  /** The shapes with which it can hurt others now. */
  readonly hitboxes: readonly HitboxView[];
  /** The hitboxes that it is showing as ground markers or warning lines. They do no harm yet. */
  readonly warnings: readonly WarningView[];
  /** The names of the defences that are in force. */
  readonly defences: readonly string[];
  /** The poise that it has left. */
  readonly poise: number;
  /** Its full poise, or 0 if its kind has none. */
  readonly maxPoise: number;
  /** Whether a hit has frozen it for a moment. */
  readonly inHitStop: boolean;
  /** The id of the actor that has grabbed it. */
  readonly heldBy: number | null;
  /** The id of the actor that it is a part of. */
  readonly owner: number | null;
}

/** A shape that is not an upright box. A box's angle is in radians, clockwise on screen. A beam ends where a wall stops it. */
export type Outline =
  | { readonly shape: 'circle'; readonly centre: Point; readonly radius: number }
  | {
      readonly shape: 'box';
      readonly centre: Point;
      readonly width: number;
      readonly height: number;
      readonly angle: number;
    }
  | { readonly shape: 'beam'; readonly from: Point; readonly to: Point; readonly width: number };

/** One of the shapes in which an actor can be hit. The rectangle is the upright box around the shape. */
export interface HurtboxView extends Rect {
  /** The hurtbox's name. */
  readonly name: string;
  /** Multiplies the damage of a hit there. */
  readonly multiplier: number;
  /** Its true shape, unless that is the rectangle. */
  readonly outline?: Outline;
}

/** A hitbox that is shown before it opens. */
export interface WarningView extends HitboxView {
  /** For how many seconds it has been shown. */
  readonly time: number;
}

/** A shape that hurts. The rectangle is the upright box around the shape. */
export interface HitboxView extends Rect {
  /** The hitbox's name, or null for the actor's own body. */
  readonly name: string | null;
  /** The name of the attack that its hits count as. */
  readonly attack: string;
  /** Its true shape, unless that is the rectangle. */
  readonly outline?: Outline;
  /** The hitbox's tags, if it has any. */
  readonly tags?: readonly string[];
}

/** A clip that is playing. */
export interface ClipView {
  /** The clip's name. */
  readonly name: string;
  /** How many seconds it has played for. */
  readonly time: number;
  /** The frame to show. It is 0 if the kind has no clip of this name. */
  readonly frame: number;
}

/** How a prop moves. An `upright` prop is dynamic but never turns. A `kinematic` prop is moved by code, and pushes others. */
export type PropMode = 'dynamic' | 'static' | 'kinematic' | 'upright';

/** One rigid prop, for drawing. */
export interface PropView {
  /** The prop's id. Props are counted apart from actors. */
  readonly id: number;
  /** The name of its kind. */
  readonly kind: string;
  /** The shape of its body. */
  readonly shape: 'box' | 'ball';
  /** The x of its centre, in tiles. */
  readonly x: number;
  /** The y of its centre, in tiles. */
  readonly y: number;
  /** Its angle in radians, clockwise on screen. */
  readonly angle: number;
  /** Its width, or a ball's diameter. */
  readonly width: number;
  /** Its height, or a ball's diameter. */
  readonly height: number;
  /** Its mass. */
  readonly mass: number;
  /** How it moves. */
  readonly mode: PropMode;
  /** Whether it has come to rest. */
  readonly asleep: boolean;
  /** Whether the pointer can pick it up. */
  readonly pickable: boolean;
  /** Whether the pointer is holding it. */
  readonly held: boolean;
  /** 1 for a whole prop. For a piece, it falls to 0 as the piece fades. */
  readonly opacity: number;
  /** For a piece of a shattered prop, its part of the prop's picture, in a grid of `of` by `of` that starts at the top left. */
  readonly piece: { readonly column: number; readonly row: number; readonly of: number } | null;
}
