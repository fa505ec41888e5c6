// What `playtest` returns.
import type { TunableValue } from '../../brain/index.js';
import type { Outcome } from '../../game/index.js';

/** Values of tunables, by their dotted names. */
export type TunableValues = Readonly<Record<string, TunableValue>>;

/** What a playtest found, as plain JSON data. */
export interface PlaytestResult {
  /** The name of the scene or the game. */
  readonly scene: string;
  /** The options that were used, with their defaults filled in. */
  readonly settings: PlaytestSettings;
  /** Every bot plays these seeds, one after another, at every point of a sweep. */
  readonly seeds: { readonly first: number; readonly count: number };
  /** False if the playtest was stopped before every fight was played. */
  readonly complete: boolean;
  /** One result for each bot. In a sweep, it covers all the points together. */
  readonly bots: readonly BotResult[];
  /** One entry for each point of the grid, with the last name changing fastest. Empty if nothing is varied. */
  readonly sweep: readonly SweepPoint[];
  /** How each weighted choice of the brains came out, over all the fights. */
  readonly picks: readonly PickResult[];
  /** The level of the first fight that could be played, if any could. */
  readonly map: LevelMap | null;
  /** The first 20 failed fights, by point and then by seed. Each bot's `failed` counts them all. */
  readonly failures: readonly FailedFight[];
  /** The hero's controls that no bot pressed. `idle` and `random` count only if no other bot played. */
  readonly unusedControls: readonly string[];
  /** A sentence for each bot that neither dealt damage nor won, and for the controls that no bot used. */
  readonly warnings: readonly string[];
  /** For a game of your own: what could not be done in it, and what would help. */
  readonly notes?: readonly string[];
}

/** What the fights were started with. */
export interface PlaytestSettings {
  /** The tunables that were given other values in every fight. */
  readonly set: TunableValues;
  /** The values that were swept over, by the tunable's name. */
  readonly vary: Readonly<Record<string, readonly TunableValue[]>>;
  /** The `spawn` option: the kind that each letter or object type of the level became. */
  readonly spawn: Readonly<Record<string, string>>;
  /** The name of the level that was given in place of the scene's own, or null. */
  readonly level: string | null;
  /** The time limit of each fight, in seconds of game time. */
  readonly seconds: number;
  /** The tick rate of a game of your own. A scene leaves it out, as its rate is always 60. */
  readonly ticksPerSecond?: number;
  /** The names of the bots that the scene or game declares, if it has any. */
  readonly declaredBots?: readonly string[];
  /** The kind of each hero, if the scene has several. Every count of hits and damage is then of them all together. */
  readonly heroes?: readonly string[];
}

/** How one bot did. */
export interface BotScore {
  /** The bot's name. */
  readonly name: string;
  /** Wins, losses and timeouts together. */
  readonly fights: number;
  /** How many fights the hero won. */
  readonly wins: number;
  /** How many fights the hero lost. */
  readonly losses: number;
  /** How many fights reached the time limit. */
  readonly timeouts: number;
  /** How many fights threw an error or never ended a tick. They are left out of all the other numbers. */
  readonly failed: number;
  /** `wins` divided by `fights`, or 0 with no fights. */
  readonly winRate: number;
  /** Wilson's 95% interval for the win rate. */
  readonly interval: readonly [low: number, high: number];
  /** The median length of a fight. A timeout counts as the time limit. Null with no fights. */
  readonly medianSeconds: number | null;
  /** Hits on the hero in an average fight. A hit that a defence made harmless does not count, here or anywhere else. */
  readonly hitsTaken: number;
  /** The damage that each attack did to the hero, in all the fights together. */
  readonly damageBy: Readonly<Record<string, number>>;
  /** How many times each attack hit the hero, in all the fights together. */
  readonly hitsBy: Readonly<Record<string, number>>;
  /** Losses by their cause: an attack's name, `(fall)` for a pit, or `(other)` for a scene's rule or a hook. */
  readonly lossesBy: Readonly<Record<string, number>>;
  /** Deaths in the team `foe`, by their cause, which is named as in `lossesBy`. The loss of a part is not a death. */
  readonly killsBy: Readonly<Record<string, number>>;
  /** The share of their health that the bosses had left, on average, in fights that were not won. Null with none. */
  readonly bossHealthLeft: number | null;
}

/** A bot's score, with the details that a sweep's points leave out. */
export interface BotResult extends BotScore {
  /** The damage that enemies took in an average fight. Null if the bot met no enemy. */
  readonly damageDealt: number | null;
  /** How many attacks enemies wound up or began, in all the fights together. */
  readonly attacksFaced: number;
  /** How many of those attacks hit the hero. */
  readonly attacksLanded: number;
  /** What became of the hits of each attack. It is left out if no hit was defended against, grabbed or broke a stance. */
  readonly attackResults?: readonly AttackResults[];
  /** What each hero took and dealt, if the scene has several. */
  readonly heroes?: readonly HeroResult[];
  /** The hero's controls that the bot never pressed. A second hero's `jump` is `2:jump`. */
  readonly unusedControls: readonly string[];
  /** Those of `unusedControls` that the bot left alone on purpose, because they slow time. */
  readonly avoidedControls: readonly string[];
  /** How long the fights lasted. */
  readonly lengths: LengthHistogram;
  /** Hits on the hero in each cell of the result's `map` that had any. */
  readonly hitCells: readonly (readonly [column: number, row: number, hits: number])[];
  /** The fights worth watching: at most one for each value of `why`. */
  readonly notable: readonly NotableFight[];
}

/** What became of the hits of one attack, in all of a bot's fights together. */
export interface AttackResults {
  /** The attack's name. */
  readonly attack: string;
  /** Whether an enemy made it against a hero, or a hero against an enemy. */
  readonly by: 'enemy' | 'hero';
  /** The hits that no defence stopped. A grab and its throw are two hits. */
  readonly landed: number;
  /** The hits that were blocked, with or without chip damage. */
  readonly blocked: number;
  /** The hits that were parried. */
  readonly parried: number;
  /** The hits that were reflected. */
  readonly reflected: number;
  /** The hits that were absorbed. */
  readonly absorbed: number;
  /** How many of the hits that landed took hold of their victim. */
  readonly grabs: number;
  /** How many of all these hits broke their victim's stance. */
  readonly stanceBreaks: number;
  /** How many times the victim's defence broke the attacker's stance. */
  readonly attackerStanceBreaks: number;
}

/** How one of several heroes did. */
export interface HeroResult {
  /** The name of his kind. */
  readonly kind: string;
  /** The hits that he took in an average fight. */
  readonly hitsTaken: number;
  /** The damage that he took in an average fight. */
  readonly damageTaken: number;
  /** The damage that he dealt in an average fight, with that of his shots and summons. */
  readonly damageDealt: number;
  /** How many fights ended with him dead. */
  readonly deaths: number;
}

/** Fights by length and outcome. Bin `i` ends at `(i + 1) * binSeconds`, inclusive. All bots have the same bins, at most 40. */
export interface LengthHistogram {
  /** The width of each bin. */
  readonly binSeconds: number;
  /** How many won fights fall in each bin. */
  readonly won: readonly number[];
  /** How many lost fights fall in each bin. */
  readonly lost: readonly number[];
  /** How many timeouts fall in each bin. */
  readonly timeout: readonly number[];
}

/** A fight worth watching. Its bot, `seed` and `set`, with the result's other settings, play it again exactly. */
export interface NotableFight {
  /**
   * Why it is notable. The closest win left the hero the least health, and the closest loss left the foes the least.
   */
  readonly why: 'quickest win' | 'closest win' | 'quickest loss' | 'closest loss' | 'longest';
  /** The fight's seed. */
  readonly seed: number;
  /** The tunables that were set, including those of the fight's point in a sweep. */
  readonly set: TunableValues;
  /** How the fight ended. */
  readonly outcome: Outcome | 'timeout';
  /** The fight's length. */
  readonly ticks: number;
  /** How many times the hero was hit. */
  readonly hitsTaken: number;
  /** The health that the hero had left, or that several heroes had left together. */
  readonly health: number;
  /** The total health that the creatures of the team `foe` had left, without that of their parts. */
  readonly foeHealth: number;
}

/** One combination of the values that a sweep varies. */
export interface SweepPoint {
  /** The value of each varied tunable. */
  readonly values: TunableValues;
  /** Each bot's score with those values. */
  readonly bots: readonly BotScore[];
}

/** One weighted choice of a brain, and how it came out. */
export interface PickResult {
  /** The kind whose brain makes the choice. */
  readonly kind: string;
  /**
   * The state that makes the choice, or for a tree's pick the path to it, such as `hunt › strike`. Null for a route of
   * a whole machine or goal.
   */
  readonly state: string | null;
  /** The route's trigger and guards, such as `after, if enraged`. For a tree's pick it is `pick`. */
  readonly branch: string;
  /**
   * True if the pick has rules, or a child that may not start. The observed odds can then be far from the declared
   * ones.
   */
  readonly conditional: boolean;
  /** How often the choice was made. */
  readonly draws: number;
  /**
   * Each possible choice, with how often it was drawn, and its observed and declared odds from 0 to 1. `declared` is
   * the mean over the draws, and is null if a function gives a weight.
   */
  readonly targets: readonly {
    readonly to: string;
    readonly count: number;
    readonly observed: number;
    readonly declared: number | null;
  }[];
}

/** A level in square cells, at most 128 each way. */
export interface LevelMap {
  /** A cell's side, in tiles. */
  readonly cell: number;
  /** A character for each cell: `#` solid, `=` one-way, `/` a slope, `H` a ladder, `^` a hazard, `~` another terrain, `.` empty. */
  readonly rows: readonly string[];
  /** The corners of each solid part of the slopes, as x and y in turn. If a cell is more than a tile, they are left out. */
  readonly slopes?: readonly (readonly number[])[];
  /** The area that each moving platform moves within, in cells. */
  readonly platforms?: readonly (readonly [left: number, top: number, width: number, height: number])[];
}

/** A fight in which the scene threw, or never ended a tick. */
export interface FailedFight {
  /** The name of the bot that played. */
  readonly bot: string;
  /** The fight's seed. */
  readonly seed: number;
  /** The tunables that were set, including those of the fight's point in a sweep. */
  readonly set: TunableValues;
  /** The tick at which the fight failed. */
  readonly tick: number;
  /** The error's message, or why the fight was given up. */
  readonly message: string;
  /** The file, line and column in the scene's code, where the runner can tell. */
  readonly place: string | null;
}

/**
 * The cause of a death below the level. Any other death that no attack caused, such as by a scene's rule, is
 * `UNKNOWN_CAUSE`.
 */
export const FALL = '(fall)';
