import { mapValues } from '../../core/index.js';
import type { GameBot, GameTraceEntry, LiveGame } from '../../game/internal.js';
import type { Batch } from './batch.js';
import { bossShare, DeathTracker, foeHealth } from './endings.js';
import { cellAt } from './hit-map.js';
import { notablesOf } from './notable.js';
import { PickCounter } from './picks.js';
import { sumOf } from './statistics.js';
import { type Counts, addCount, toAmount } from './sums.js';
import { emptyTally, PER_MILLE, type Tally } from './tally.js';

const NO_TILES =
  'The game gives no "tiles", so bots head for a foe in a straight line, and there is no map of where the hero is hit.';

/** Plays a new fight to its end or its time limit, just as `foekit run` does. */
export async function playFight(game: LiveGame, bot: GameBot<LiveGame>, { seconds, point }: Batch): Promise<Tally> {
  const tally = emptyTally();
  const damage: Counts = {};
  const picks = new PickCounter(game);
  const deaths = new DeathTracker(game);
  let isBotThinking = false;
  const onTrace = (entry: GameTraceEntry): void => {
    // What is heard while a bot thinks is of a future that it is only trying.
    if (isBotThinking) return;
    deaths.onTrace(entry);
    if (entry.event === 'transition' && entry.cause.odds !== undefined) picks.onTransition(entry);
    if (entry.event === 'start' && entry.path !== undefined && !entry.again) picks.onNodeStart(entry);
    if (entry.event !== 'hit' || entry.actor !== game.hero.id) return;
    const attack = JSON.stringify(entry.name);
    addCount(tally.hits, attack);
    addCount(damage, attack, entry.damage);
    const aboveFeet = game.perspective === 'side' ? game.hero.height / 2 : 0;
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
  }

  const { seed, tick: ticks, hero } = game;
  const outcome = game.outcome ?? 'timeout';
  const hitsTaken = sumOf(Object.values(tally.hits));
  addCount(tally.lengths[outcome], ticks);
  const left = outcome === 'won' ? undefined : bossShare(deaths.creatures);
  return {
    ...tally,
    losses: deaths.losses(),
    kills: deaths.kills,
    bossLeft: left === undefined ? {} : { [Math.round(left * PER_MILLE)]: 1 },
    played: 1,
    notes: game.verifier && [...game.verifier.notes, ...(game.level ? [] : [NO_TILES])],
    damage: mapValues(damage, toAmount),
    drawn: picks.drawn,
    expected: picks.expected(),
    notable: notablesOf({
      point,
      seed,
      outcome,
      ticks,
      hitsTaken,
      health: hero.health,
      foeHealth: foeHealth(deaths.creatures),
    }),
  };
}
