import { mapValues } from '../../core/index.js';
import { TICKS_PER_SECOND, type World, type WorldTraceEntry } from '../../world/index.js';
import { bots } from '../bots/index.js';
import type { Batch } from './batch.js';
import { cellAt } from './hit-map.js';
import { notablesOf } from './notable.js';
import { PickCounter } from './picks.js';
import { sumOf } from './statistics.js';
import { type Counts, count, toAmount } from './sums.js';
import { emptyLedger, type Ledger } from './tally.js';

/** Plays a new world to its end or its time limit, just as `foekit run` does. */
export function playFight(world: World, { bot, seconds, point }: Batch, onTick?: (tick: number) => void): Ledger {
  const ledger = emptyLedger();
  const damage: Counts = {};
  const picks = new PickCounter(world);
  const note = (entry: WorldTraceEntry): void => {
    if (entry.event === 'transition' && entry.cause.odds !== undefined) picks.note(entry);
    if (entry.event === 'start' && entry.path !== undefined && !entry.again) picks.noteStart(entry);
    if (entry.event !== 'hit' || entry.actor !== world.hero.id) return;
    const attack = JSON.stringify(entry.name);
    count(ledger.hits, attack);
    count(damage, attack, entry.damage);
    const aboveFeet = world.perspective === 'side' ? world.hero.height / 2 : 0;
    count(ledger.hitCells, cellAt(world.level, { x: entry.x, y: entry.y - aboveFeet }));
  };

  world.trace(note);
  const player = bots[bot](world);
  const lastTick = Math.round(seconds * TICKS_PER_SECOND);
  while (!world.outcome && world.tick < lastTick) {
    onTick?.(world.tick);
    world.step(player(world));
  }

  const { seed, tick: ticks, hero } = world;
  const outcome = world.outcome ?? 'timeout';
  const hitsTaken = sumOf(Object.values(ledger.hits));
  count(ledger.lengths[outcome], ticks);
  return {
    ...ledger,
    played: 1,
    damage: mapValues(damage, toAmount),
    drawn: picks.drawn,
    expected: picks.expected(),
    notable: notablesOf({ point, seed, outcome, ticks, hitsTaken, health: hero.health, foeHealth: foeHealth(world) }),
  };
}

function foeHealth({ actors, scene }: World): number {
  const isCreature = (kind: string): boolean => scene.kinds.some((each) => each.name === kind && !each.isProjectile);
  return sumOf(actors.filter(({ team, kind }) => team === 'foe' && isCreature(kind)).map(({ health }) => health));
}
