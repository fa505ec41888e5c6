import type { TunableValue } from '../../brain/index.js';
import type { Outcome } from '../../game/index.js';

/** Tunables by dotted name. */
export type TunableValues = Readonly<Record<string, TunableValue>>;

/** What a playtest found, as plain JSON data. */
export interface PlaytestResult {
  /** The name of the scene or the game. */
  readonly scene: string;
  readonly settings: PlaytestSettings;
  /** Every bot plays these seeds, one after another, at every point of a sweep. */
  readonly seeds: { readonly first: number; readonly count: number };
  /** False if it was stopped before every fight was played. */
  readonly complete: boolean;
  /** In a sweep, each is over all the points. */
  readonly bots: readonly BotResult[];
  /** One entry for each point of the grid, with the last name changing fastest. Empty if nothing is varied. */
  readonly sweep: readonly SweepPoint[];
  /** Over all the fights. */
  readonly picks: readonly PickResult[];
  /** The level of the first fight that could be played, if any could. */
  readonly map: LevelMap | null;
  /** The first 20, by point and then by seed. Each bot's `failed` counts them all. */
  readonly failures: readonly FailedFight[];
  /** For a game of your own: what could not be done in it, and what would help. */
  readonly notes?: readonly string[];
}

/** What the fights were started with. */
export interface PlaytestSettings {
  readonly set: TunableValues;
  readonly vary: Readonly<Record<string, readonly TunableValue[]>>;
  readonly spawn: Readonly<Record<string, string>>;
  /** The name of the level that took the place of the scene's own. */
  readonly level: string | null;
  /** The time limit of each fight. */
  readonly seconds: number;
  /** For a game of your own. A scene always has 60. */
  readonly ticksPerSecond?: number;
  /** The names of the bots that the scene or game declares, if it has any. */
  readonly declaredBots?: readonly string[];
}

/** How one bot did. */
export interface BotScore {
  readonly name: string;
  /** Wins, losses and timeouts together. */
  readonly fights: number;
  readonly wins: number;
  readonly losses: number;
  readonly timeouts: number;
  /** Fights that threw or never ended a tick. They are in no other figure. */
  readonly failed: number;
  /** Wins over fights, or 0 with no fights. */
  readonly winRate: number;
  /** Wilson's 95% interval for the win rate. */
  readonly interval: readonly [low: number, high: number];
  /** A timeout counts as the time limit. Null with no fights. */
  readonly medianSeconds: number | null;
  /** Hits on the hero in an average fight. */
  readonly hitsTaken: number;
  /** The damage that each attack did to the hero, in all the fights together. */
  readonly damageBy: Readonly<Record<string, number>>;
  /** The same, in hits. */
  readonly hitsBy: Readonly<Record<string, number>>;
  /** Losses by the attack that ended them, `(fall)` for a pit, and `(other)` for a scene's rule or a hook. */
  readonly lossesBy: Readonly<Record<string, number>>;
  /** Deaths in the team `foe`, by the same causes. */
  readonly killsBy: Readonly<Record<string, number>>;
  /** The share of their health that the bosses had left, on average, in fights that were not won. Null with none. */
  readonly bossHealthLeft: number | null;
}

/** How one bot did, in full. */
export interface BotResult extends BotScore {
  readonly lengths: LengthHistogram;
  /** Hits on the hero in each cell of the result's `map` that had any. */
  readonly hitCells: readonly (readonly [column: number, row: number, hits: number])[];
  /** One for each way of being notable that a fight had. */
  readonly notable: readonly NotableFight[];
}

/** Fights by length and outcome. Bin `i` ends at `(i + 1) * binSeconds`, inclusive. All bots have the same bins, at most 40. */
export interface LengthHistogram {
  readonly binSeconds: number;
  readonly won: readonly number[];
  readonly lost: readonly number[];
  readonly timeout: readonly number[];
}

/** A fight worth watching. Its bot, `seed` and `set`, with the result's other settings, play it again exactly. */
export interface NotableFight {
  /** The closest win left the hero the least health, and the closest loss left his foes the least. */
  readonly why: 'quickest win' | 'closest win' | 'quickest loss' | 'closest loss' | 'longest';
  readonly seed: number;
  /** With the values of its point in a sweep. */
  readonly set: TunableValues;
  readonly outcome: Outcome | 'timeout';
  /** Its length. */
  readonly ticks: number;
  readonly hitsTaken: number;
  /** What the hero had left. */
  readonly health: number;
  /** What the creatures of the team `foe` had left, together. */
  readonly foeHealth: number;
}

/** One combination of the values that a sweep varies. */
export interface SweepPoint {
  readonly values: TunableValues;
  readonly bots: readonly BotScore[];
}

/** One weighted choice of a brain, and how it came out. */
export interface PickResult {
  readonly kind: string;
  /** Null for a route of the machine or goal itself. For a tree's pick, the way down to it: `hunt › strike`. */
  readonly state: string | null;
  /** What sets it off, and its guards: `after, if enraged`. For a tree's, `pick`. */
  readonly branch: string;
  /** It has rules, or a child that may not start. What is observed then need not come near what is declared. */
  readonly conditional: boolean;
  /** How often the choice was made. */
  readonly draws: number;
  /** `declared` is the mean over the draws, and null where a function gives a weight. */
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
  /** A character for each cell: `#` solid, `=` one-way, `~` a terrain, `.` empty. */
  readonly rows: readonly string[];
}

/** A fight in which the scene threw, or never ended a tick. */
export interface FailedFight {
  readonly bot: string;
  readonly seed: number;
  readonly set: TunableValues;
  /** How far it came. */
  readonly tick: number;
  readonly message: string;
  /** The file, line and column in the scene's code, where the runner can tell. */
  readonly place: string | null;
}

/** The cause of a death below the level. Any other that is no attack, such as a scene's rule, is `OTHER`. */
export const FALL = '(fall)';
