// Plays one batch of fights and tallies them. This is the code that runs on a worker thread, or in a worker process.
import { isFoekitError, mapValues, show } from '../../core/index.js';
import {
  type Effect,
  type GameBot,
  type GameSpec,
  type GameTraceEntry,
  isHitTaken,
  type LiveGame,
  type LiveGameActor,
  playVerified,
  UNKNOWN_CAUSE,
} from '../../game/internal.js';
import type { Level } from '../../level/index.js';
import { type LiveBotConfig, resolveBot } from '../bots/index.js';
import { controlsAvoidedByTeam } from '../bots/team.js';
import { heroesIn, isHeroId, livingFoeHealth } from '../game-queries.js';
import { CombatCounter } from './combat-counts.js';
import { cellAt, levelMapOf } from './hit-map.js';
import { PickCounter } from './picks.js';
import { PlayWatcher } from './play-quality.js';
import { FALL, type FailedFight, type TunableValues } from './result.js';
import { sumOf } from './statistics.js';
import {
  addCount,
  type Counts,
  emptyTally,
  mergeTally,
  notablesOf,
  PER_MILLE,
  type Tally,
  type TallyFailure,
  toAmount,
} from './tally.js';

/** Some fights of one bot, on consecutive seeds. It is plain JSON data. */
export interface Batch {
  readonly bot: string;
  readonly firstSeed: number;
  readonly fights: number;
  readonly seconds: number;
  readonly set: TunableValues;
  readonly spawn: Readonly<Record<string, string>>;
  /** The index of its point in a sweep. */
  readonly point: number;
}

/** Plays batches, usually on other threads or machines. It has its own copy of the scene, and of any level. */
export interface Runner {
  /** How many batches it may be given at once. */
  readonly capacity: number;
  /**
   * Returns the tally from `playBatch`. It may play only the first few fights, and is then asked again for the rest.
   */
  play(batch: Batch): Promise<Tally>;
}

/** A fight that a runner had to end. */
export type AbandonedFight = Omit<FailedFight, 'bot' | 'set'>;

/** The runner's options for `playBatch`. */
interface BatchOptions {
  readonly level?: Level;
  /** Makes the bot. The default is the built-in or declared bot that the batch names. */
  readonly startBot?: LiveBotConfig['start'];
  /** Called before each fight. */
  readonly onFight?: (seed: number) => void;
  /** Is called after each fight. Returning true ends the batch early. */
  readonly shouldStop?: (played: number) => boolean;
  /** Finds an error's place in the user's code. */
  readonly locate?: (error: unknown) => string | undefined;
  /** A fight that hung when the batch was last tried. It is counted as failed, and is not played again. */
  readonly abandoned?: AbandonedFight;
}

/** Plays a batch on this thread. Every `Runner` ends up calling this. */
export async function playBatch(definition: GameSpec, batch: Batch, options: BatchOptions = {}): Promise<Tally> {
  const { level, startBot = resolveBot(batch.bot, definition).start } = options;
  const { bot, firstSeed, fights, set, spawn, point } = batch;
  const total = emptyTally();
  const fail = (failure: Omit<TallyFailure, 'bot' | 'point'>, abandoned: number): Tally =>
    mergeTally(total, { ...emptyTally(), played: 1, failed: 1, abandoned, failures: [{ bot, point, ...failure }] });

  for (let seed = firstSeed; seed < firstSeed + fights; seed++) {
    if (seed === options.abandoned?.seed) return fail(options.abandoned, 1);
    options.onFight?.(seed);
    let game: LiveGame | undefined;
    let tick = 0;
    const play = async (started: LiveGame): Promise<Tally> => {
      game = started;
      const map = total.map ? undefined : game.level && levelMapOf(game.level);
      total.map ??= map && { ...map, point, seed };
      try {
        return await playFight(game, startBot(game), batch);
      } finally {
        tick = game.tick;
      }
    };
    try {
      mergeTally(total, await playVerified(definition, { seed, set, spawn, level }, play));
    } catch (error) {
      const message = error instanceof Error ? error.message : show(error);
      const isRefused =
        isFoekitError(error) && (game ? game.verifier && error.kind === 'definition' : error.kind !== 'hook');
      const refusal = isRefused ? error.kind : undefined;
      fail({ seed, tick, message, place: options.locate?.(error) ?? null, refusal }, 0);
    }
    if (options.shouldStop?.(total.played)) break;
  }
  return total;
}

const NO_TILES =
  'The game gives no "tiles", so bots head for a foe in a straight line, and there is no map of where the hero is hit.';

/** Plays a new fight to its end or its time limit, just as `foekit run` does. */
async function playFight(game: LiveGame, bot: GameBot<LiveGame>, { seconds, point }: Batch): Promise<Tally> {
  const tally = emptyTally();
  const damage: Counts = {};
  const picks = new PickCounter(game);
  const deaths = new DeathTracker(game);
  const watcher = new PlayWatcher(game);
  const combat = new CombatCounter(game);
  let isBotThinking = false;
  const onTrace = (entry: GameTraceEntry): void => {
    // Entries that are traced while a bot thinks come from its lookahead, and not from the real fight.
    if (isBotThinking) return;
    deaths.onTrace(entry);
    watcher.onTrace(entry);
    combat.onTrace(entry);
    if (entry.event === 'transition' && entry.cause.odds !== undefined) picks.onTransition(entry);
    if (entry.event === 'start' && entry.path !== undefined && !entry.again) picks.onNodeStart(entry);
    if (!isHitTaken(entry) || !isHeroId(game, entry.actor)) return;
    const attack = JSON.stringify(entry.name);
    addCount(tally.hits, attack);
    addCount(damage, attack, entry.damage);
    const aboveFeet = game.perspective === 'side' ? (game.actor(entry.actor) ?? game.hero).height / 2 : 0;
    const { level } = game;
    if (level) addCount(tally.hitCells, cellAt(level, { x: entry.x, y: entry.y - aboveFeet }));
  };

  game.trace(onTrace);
  const lastTick = Math.round(seconds * game.definition.ticksPerSecond);
  while (!game.outcome && game.tick < lastTick) {
    isBotThinking = true;
    const answer = bot(game);
    const input = answer instanceof Promise ? await answer : answer;
    isBotThinking = false;
    deaths.afterTick(game.step(input));
    watcher.afterTick(input);
  }

  const { seed, tick: ticks } = game;
  const health = sumOf(heroesIn(game).map((hero) => hero.health));
  const outcome = game.outcome ?? 'timeout';
  const hitsTaken = sumOf(Object.values(tally.hits));
  const foeHealth = livingFoeHealth({ actors: deaths.creatures });
  addCount(tally.lengths[outcome], ticks);
  const left = outcome === 'won' ? undefined : bossShare(deaths.creatures);
  return {
    ...tally,
    ...watcher.counts(controlsAvoidedByTeam(bot)),
    ...combat.counts(),
    losses: deaths.losses(),
    kills: deaths.kills,
    bossLeft: left === undefined ? {} : { [Math.round(left * PER_MILLE)]: 1 },
    played: 1,
    notes: game.verifier && [...game.verifier.notes, ...(game.level ? [] : [NO_TILES])],
    damage: mapValues(damage, toAmount),
    drawn: picks.drawn,
    expected: picks.expected(),
    notable: notablesOf({ point, seed, outcome, ticks, hitsTaken, health, foeHealth }),
  };
}

/**
 * Finds what each creature of one fight died of. Causes are counted by their names as JSON, which is how a tally keeps
 * them.
 */
class DeathTracker {
  readonly kills: Counts = {};
  private heroDeathCause = UNKNOWN_CAUSE;
  private readonly killingHits = new Map<number, string>();
  /** In a user's game, each creature as it was last seen. The game may drop a creature from its list at any time. */
  private readonly lastSeen = new Map<number, LiveGameActor>();

  constructor(private readonly game: LiveGame) {
    this.rememberCreatures();
  }

  /** The creatures whose health counts in the fight's result. */
  get creatures(): readonly LiveGameActor[] {
    const { definition, actors } = this.game;
    return definition.catalog ? actors.filter(({ owner }) => !owner) : [...this.lastSeen.values()];
  }

  onTrace(entry: GameTraceEntry): void {
    if (entry.event === 'hit' && entry.health === 0) this.killingHits.set(entry.actor, entry.name);
  }

  /** Call this with the effects of each tick. */
  afterTick(effects: readonly Effect[]): void {
    const { game, killingHits } = this;
    this.rememberCreatures();
    for (const { type, actor, name, y } of effects) {
      if (type !== 'death') continue;
      const hasFallen = game.perspective === 'side' && y > (game.level?.height ?? Infinity);
      const hit = killingHits.get(actor) ?? UNKNOWN_CAUSE;
      const cause = hit === UNKNOWN_CAUSE && hasFallen ? FALL : hit;
      killingHits.delete(actor);
      const seen = this.lastSeen.get(actor);
      if (seen) this.lastSeen.set(actor, { ...seen, health: 0 });
      const team = (seen ?? game.actor(actor))?.team ?? game.definition.catalog?.teamOf(name) ?? 'foe';
      if (isHeroId(game, actor)) this.heroDeathCause = cause;
      else if (team === 'foe' && !game.actor(actor)?.owner) addCount(this.kills, JSON.stringify(cause));
    }
  }

  /** The cause of the loss, with a count of 1. Of several heroes, it is what killed the last. It is empty if the fight was not lost. */
  losses(): Counts {
    const { game } = this;
    const hasDied = heroesIn(game).some(({ health }) => health === 0);
    return game.outcome === 'lost' ? { [JSON.stringify(hasDied ? this.heroDeathCause : UNKNOWN_CAUSE)]: 1 } : {};
  }

  private rememberCreatures(): void {
    const { definition, actors } = this.game;
    if (!definition.catalog) for (const actor of actors) if (!actor.projectile) this.lastSeen.set(actor.id, actor);
  }
}

/** The share of their health that the bosses have left, if there are any. */
function bossShare(actors: readonly LiveGameActor[]): number | undefined {
  const bosses = actors.filter(({ boss }) => boss);
  const full = sumOf(bosses.map(({ maxHealth }) => maxHealth));
  return full > 0 ? sumOf(bosses.map(({ health }) => health)) / full : undefined;
}
