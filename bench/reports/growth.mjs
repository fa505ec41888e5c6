// How the cost of some work grows when it is made ten times as large. The small case is repeated ten times in each round.
import { brainsFor } from 'foekit';
import { check } from 'foekit/lab';
import { creature, scene } from 'foekit/world';
import { ACTIONS, crowdThat } from '../crowd-actions.mjs';
import { interleaved, median, processorTime } from '../harness.mjs';

const TICKS = 4;
const BODY = { width: 1, height: 1, health: 1 };

function sceneOf(level, foe = creature({ name: 'foe', ...BODY })) {
  return scene({
    name: 'field',
    perspective: 'top-down',
    level,
    hero: creature({ name: 'hero', ...BODY }),
    cast: { f: foe },
  });
}

/** Changes some tiles of a square level, with a snapshot after each, and then rewinds. */
async function digging(side, changes) {
  const world = await sceneOf(`@.f\n${`${'.'.repeat(side)}\n`.repeat(side - 1)}`).start();
  const [start, latest] = [world.snapshot(), world.snapshot()];
  return () => {
    for (let i = 0; i < changes; i++) {
      world.setTile(i % 100, 2 + Math.floor(i / 100), 'solid');
      world.snapshot(latest);
    }
    world.rewind(start);
  };
}

/** The median ns of `check` on a machine whose states form a ring. */
async function timeOfCheck(count, rounds) {
  const stateAt = (_, i) => [`s${i}`, { after: { seconds: 1, to: `s${(i + 1) % count}` } }];
  const states = Object.fromEntries(Array.from({ length: count }, stateAt));
  const brain = brainsFor()({ name: 'ring' }).machine({ initial: 's0', states });
  const game = sceneOf('@.f', creature({ brain, ...BODY }));
  const times = [];
  for (let round = 0; round < rounds; round++) {
    const start = processorTime();
    await check(game, { runs: 0 });
    times.push(processorTime() - start);
  }
  return median(times);
}

function time(work) {
  const start = processorTime();
  work();
  return [processorTime() - start];
}

function rowOf(work, of, size, [small, large]) {
  return {
    work,
    size: `${size} ${of}`,
    ms: small / 1e6,
    'ms at ten times': large / 1e6,
    times: large / Math.max(small, 1),
  };
}

export default async ({ quick }) => {
  const size = quick ? 20 : 1000;
  const timesOf = (small, large, count = 1) => {
    const tenTimes = () => {
      for (let i = 0; i < 10; i++) small();
    };
    return interleaved(
      [
        { count: 10 * count, run: tenTimes },
        { count, run: large },
      ],
      { quick, rounds: 5, time },
    );
  };
  const rows = [];
  for (const action of Object.keys(ACTIONS)) {
    const [small, large] = [await crowdThat(action, size, TICKS), await crowdThat(action, 10 * size, TICKS)];
    rows.push(rowOf(action, 'actors', size, timesOf(small, large, TICKS)));
  }
  const dig = await digging(316, size);
  rows.push(rowOf('setTile and snapshot', 'changes', size, timesOf(dig, await digging(316, 10 * size))));
  rows.push(rowOf('setTile and snapshot', 'tiles', 100_000, timesOf(dig, await digging(1000, size))));
  const [states, rounds] = quick ? [20, 1] : [500, 5];
  await timeOfCheck(states, rounds);
  rows.push(
    rowOf('check', 'states', states, [await timeOfCheck(states, rounds), await timeOfCheck(10 * states, rounds)]),
  );
  return { rows };
};
