// Writes the stored files that every later release must open: node scripts/fixtures.mjs [--overwrite], after a build.
// It adds those that are missing, as for a new scene or version. A released fixture must never be overwritten.
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { parseArgs } from 'node:util';
import { bots } from 'foekit/lab';
import { scenes } from 'foekit/scenes';
import { record } from 'foekit/world';
import { RandomStream } from '../dist/core/index.js';
import { BRAINS, spawnBrain, tickBrain } from '../test/stored/brains.mjs';
import { pit } from '../test/stored/game.mjs';
import { playMove, randomIntegers, randomMoves, settingsFor } from '../test/stored/random-play.mjs';
import { inRoot } from './tools.mjs';

const SMALL = { horde: { count: 40 }, dungeon: { rooms: 4 } };
const SEARCHED_TICKS = 3600;
const RECORDED_TICKS = 200;

const { overwrite } = parseArgs({ options: { overwrite: { type: 'boolean' } } }).values;

function write(name, data) {
  const file = `test/fixtures/v${data.version}/${name}.json`;
  if (existsSync(inRoot(file)) && !overwrite) return console.log(`kept ${file}: only --overwrite replaces it`);
  mkdirSync(dirname(inRoot(file)), { recursive: true });
  writeFileSync(inRoot(file), `${JSON.stringify(data)}\n`);
  console.log(`wrote ${file}`);
}

/** How many different fields have a value: the more, the more is going on. */
function richnessOf(save) {
  const fields = new Set();
  JSON.stringify(save.state, (key, value) => {
    if (value && Number.isNaN(Number(key))) fields.add(key);
    return value;
  });
  return fields.size;
}

function richest(saves) {
  const scores = saves.map(richnessOf);
  return saves[scores.lastIndexOf(Math.max(...scores))];
}

/** The busiest moment of a fight, of those that it went on from for a while. */
async function busySave(scene) {
  const world = await scene.start({ seed: 1, set: { ...settingsFor(scene), ...SMALL[scene.name] } });
  const [bot, nextMove, saves] = [bots.random(world), randomMoves(scene, randomIntegers(1)), []];
  while (world.tick < SEARCHED_TICKS && !world.outcome) {
    playMove(world, nextMove(world, bot(world)));
    if (world.tick % 7 === 0) saves.push(world.save());
  }
  return richest(saves.filter(({ state }) => state.tick + RECORDED_TICKS < world.tick));
}

/** Of a few ways to go on from a save, the one with the most hits and edits. */
async function busyReplay(scene, save) {
  let best;
  for (let seed = 1; seed <= 12; seed++) {
    const world = await scene.restore(save);
    const [recorder, bot, nextMove] = [
      record(world),
      bots.random({ scene, seed }),
      randomMoves(scene, randomIntegers(seed)),
    ];
    let [hits, edited] = [0, 0];
    for (let i = 0; i < RECORDED_TICKS; i++) {
      const { input, edits } = nextMove(world, bot(world));
      hits += recorder.step(input, edits).filter(({ type }) => type === 'hit').length;
      edited += edits.length;
    }
    const score = (hits + 1) * (edited + 1);
    if (!best || score > best.score) best = { score, replay: recorder.replay() };
  }
  return best.replay;
}

for (const scene of scenes) {
  const save = await busySave(scene);
  write(`${scene.name}.save`, save);
  write(`${scene.name}.replay`, await busyReplay(scene, save));
}
for (const [name, definition] of Object.entries(BRAINS)) {
  const brain = spawnBrain(definition);
  write(`${name}.brain`, richest(Array.from({ length: 600 }, () => tickBrain(brain, 1).save())));
}

const fight = await pit.start({ seed: 5, set: { heat: 2 } });
const player = bots.random(fight);
while (fight.tick < 40) fight.step(player(fight));
fight.reseed(new RandomStream(1));
fight.place(fight.hero.id, { x: 2, y: 1 });
fight.setHealth(fight.actors[1].id, 3);
const recorder = fight.record();
while (fight.tick < 130) recorder.step(fight.tick % 50 === 0 ? { pointer: { x: 1.5, y: 0 } } : player(fight));
write('pit.game-replay', recorder.replay());

// Last, as Phaser needs the globals of a page.
const { arena, addFoes } = await import('../test/stored/foes.mjs');
const game = addFoes(await arena());
const moments = Array.from({ length: 600 }, () => {
  game.run(1 / 60);
  return game.foes.save();
});
write('arena.foes', richest(moments.filter(({ state }) => state.foes.some(({ shooter }) => shooter))));
