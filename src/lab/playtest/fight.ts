import { mapValues } from '../../core/index.js';
import { TICKS_PER_SECOND, type WorldTraceEntry } from '../../world/index.js';
import type { Simulation } from '../../world/internal.js';
import type { Bot } from '../bots/index.js';
import type { Batch } from './batch.js';
import { bossShare, Coroner, foeHealth } from './endings.js';
import { cellAt } from './hit-map.js';
import { notablesOf } from './notable.js';
import { PickCounter } from './picks.js';
import { sumOf } from './statistics.js';
import { type Counts, count, toAmount } from './sums.js';
import { emptyTally, PER_MILLE, type Tally } from './tally.js';

/** Plays a new world to its end or its time limit, just as `foekit run` does. */
export function playFight(
  world: Simulation,
  bot: Bot,
  { seconds, point }: Batch,
  onTick?: (tick: number) => void,
): Tally {
  const tally = emptyTally();
  const damage: Counts = {};
  const picks = new PickCounter(world);
  const coroner = new Coroner(world);
  const note = (entry: WorldTraceEntry): void => {
    coroner.note(entry);
    if (entry.event === 'transition' && entry.cause.odds !== undefined) picks.note(entry);
    if (entry.event === 'start' && entry.path !== undefined && !entry.again) picks.noteStart(entry);
    if (entry.event !== 'hit' || entry.actor !== world.hero.id) return;
    const attack = JSON.stringify(entry.name);
    count(tally.hits, attack);
    count(damage, attack, entry.damage);
    const aboveFeet = world.perspective === 'side' ? world.hero.height / 2 : 0;
    count(tally.hitCells, cellAt(world.level, { x: entry.x, y: entry.y - aboveFeet }));
  };

  world.trace(note);
  const lastTick = Math.round(seconds * TICKS_PER_SECOND);
  while (!world.outcome && world.tick < lastTick) {
    onTick?.(world.tick);
    coroner.examine(world.step(bot(world)));
  }

  const { seed, tick: ticks, hero } = world;
  const outcome = world.outcome ?? 'timeout';
  const hitsTaken = sumOf(Object.values(tally.hits));
  count(tally.lengths[outcome], ticks);
  const left = outcome === 'won' ? undefined : bossShare(world);
  return {
    ...tally,
    losses: coroner.losses(),
    kills: coroner.kills,
    bossLeft: left === undefined ? {} : { [Math.round(left * PER_MILLE)]: 1 },
    played: 1,
    damage: mapValues(damage, toAmount),
    drawn: picks.drawn,
    expected: picks.expected(),
    notable: notablesOf({ point, seed, outcome, ticks, hitsTaken, health: hero.health, foeHealth: foeHealth(world) }),
  };
}
