// What ten minutes of history cost to keep and to seek in.
import { timeline } from 'foekit/inspector';
import { bots } from 'foekit/lab';
import { duel, dungeon } from 'foekit/scenes';
import { measure } from 'mitata';

const TICKS = 10 * 60 * 60;
const FRAME_NS = 1e9 / 60;
const CASES = [
  [duel, { 'hero.health': 100_000, 'huntress.health': 100_000 }],
  [dungeon, { 'hero.health': 100_000 }],
];

function megabytesUsed() {
  gc();
  gc();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return (heapUsed + arrayBuffers) / 1024 / 1024;
}

async function rowOf(scene, set) {
  const [world, twin] = [await scene.start({ set }), await scene.start({ set })];
  const bot = bots.random(twin);
  for (let i = 0; i < TICKS; i++) twin.step(bot(twin));

  const before = megabytesUsed();
  const fight = timeline(world, { input: bots.random(world), megabytes: 1024 });
  for (let i = 0; i < TICKS; i++) fight.step();
  const megabytes = megabytesUsed() - before;
  if (world.hash() !== twin.hash()) throw new Error(`${scene.name} went another way on a timeline.`);

  // The last tick of a second is the furthest from a snapshot.
  let second = 0;
  const { p50, p99 } = await measure(() => {
    second = (second + 211) % 600;
    fight.seek(second * 60 + 59);
  });
  return {
    'MB for ten minutes': +megabytes.toFixed(1),
    'median seek, in frames': +(p50 / FRAME_NS).toFixed(2),
    '99th percentile': +(p99 / FRAME_NS).toFixed(2),
  };
}

const rows = {};
for (const [scene, set] of CASES) rows[scene.name] = await rowOf(scene, set);
console.table(rows);
