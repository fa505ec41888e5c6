// What ten minutes of history cost to keep and to seek in.
import { timeline } from 'foekit/inspector';
import { bots } from 'foekit/lab';
import { duel, dungeon } from 'foekit/scenes';
import { bytesHeld, expectSame, median, timed } from '../harness.mjs';

const FRAME_NS = 1e9 / 60;
const CASES = [
  [duel, { 'hero.health': 100_000, 'huntress.health': 100_000 }],
  [dungeon, { 'hero.health': 100_000 }],
];

async function rowOf(scene, set, seconds) {
  const [world, twin] = [await scene.start({ set }), await scene.start({ set })];
  const bot = bots.random(twin);
  for (let i = 0; i < seconds * 60; i++) twin.step(bot(twin));

  const before = bytesHeld();
  const fight = timeline(world, { input: bots.random(world), megabytes: 1024 });
  for (let i = 0; i < seconds * 60; i++) fight.step();
  const bytes = bytesHeld() - before;
  expectSame(`${scene.name} went another way`, ['a plain world', twin.hash()], ['the timeline', world.hash()]);

  // The last tick of a second is the furthest from a snapshot.
  const seeks = Array.from({ length: seconds }, (_, i) => timed(() => fight.seek(((i * 211) % seconds) * 60 + 59))[0]);
  return {
    scene: scene.name,
    'MB for ten minutes': bytes / 1024 / 1024,
    'median seek, in frames': median(seeks) / FRAME_NS,
    '99th percentile': seeks.toSorted((a, b) => a - b)[Math.floor(seconds * 0.99)] / FRAME_NS,
  };
}

export default async ({ quick }) => {
  const rows = [];
  for (const [scene, set] of CASES) rows.push(await rowOf(scene, set, quick ? 2 : 600));
  return { rows };
};
