// What a duel costs to step and to rewind, beside a JSON copy of the same state.
import { duel } from 'foekit/scenes';
import { measure } from 'mitata';
import { bots } from '../dist/lab/index.js';

const FIGHTS = 20;
const ROUNDS = 5;

const fights = [];
for (let seed = 1; seed <= FIGHTS; seed++) {
  const world = await duel.start({ seed });
  const start = world.snapshot();
  const bot = bots.random(world);
  const inputs = [];
  while (!world.outcome) {
    inputs.push(bot(world));
    world.step(inputs.at(-1));
  }
  fights.push({ world, start, inputs, hash: world.hash(), scratch: world.snapshot() });
}

const cases = {
  tick: {
    count: fights.reduce((sum, { inputs }) => sum + inputs.length, 0),
    work() {
      for (const { world, start, inputs } of fights) {
        world.rewind(start);
        for (const input of inputs) world.step(input);
      }
    },
  },
  'snapshot and rewind': {
    count: FIGHTS,
    work() {
      for (const { world, scratch } of fights) world.rewind(world.snapshot(scratch));
    },
  },
  'save through JSON': {
    count: FIGHTS,
    work: () => fights.map(({ world }) => JSON.parse(JSON.stringify(world.save()))),
  },
};

const samples = Object.fromEntries(Object.keys(cases).map((name) => [name, []]));
for (let round = 0; round < ROUNDS; round++) {
  for (const [name, { count, work }] of Object.entries(cases)) samples[name].push((await measure(work)).p50 / count);
}
if (fights.some(({ world, hash }) => world.hash() !== hash)) throw new Error('A fight did not end as it was recorded.');

const median = (name) => samples[name].toSorted((a, b) => a - b)[Math.floor(ROUNDS / 2)];
const row = (name) => ({
  µs: +(median(name) / 1000).toFixed(2),
  'times a tick': +(median(name) / median('tick')).toFixed(2),
});
console.table(Object.fromEntries(Object.keys(cases).map((name) => [name, row(name)])));
