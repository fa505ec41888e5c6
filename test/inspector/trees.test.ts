import { brainsFor } from 'foekit';
import { timeline } from 'foekit/inspector';
import { expect, test } from 'vitest';
import { dummy, room } from '../support/worlds.js';

const { tree, guard } = brainsFor()({ name: 'dummy' });

async function laneOf(config, ticks) {
  const line = timeline(await room(dummy({ brain: tree({ loop: true, ...config }) })).start());
  for (let i = 0; i < ticks; i++) line.step();
  return line.recording.lanes.get(2);
}

test('a lane tells namesakes apart, and a leaf has the tone of the nodes around it', async () => {
  const step = { wait: 0.1 };
  const { stretches } = await laneOf({ sequence: { step, bite: { attack: 'bite', sequence: { step } } } }, 12);
  expect(stretches.map(({ label, tone }) => `${label}: ${tone}`)).toEqual([
    'step: plain',
    'step (bite): attack',
    'step: plain',
  ]);
});

test('what a reactive selector asks on every tick does not grow the history', async () => {
  const sequence = { yes: { condition: guard('yes', () => true) }, no: { condition: guard('no', () => false) } };
  const config = { reactive: true, selector: { never: { sequence }, idle: {} } };
  const [early, late] = [await laneOf(config, 5), await laneOf(config, 300)];
  expect(late.bytes).toBe(early.bytes);
  expect(['.never.yes', '.never.no'].map((id) => late.verdictOn(id, 300))).toEqual(['done', 'condition']);
});

test('a node that ends and is turned away in one tick still shows how it ended', async () => {
  const lane = await laneOf({ selector: { bite: { wait: 0.1, cooldown: 1 }, idle: {} } }, 10);
  expect([lane.verdictOn('.bite', 10), lane.endingOf('.bite', 10)]).toEqual(['cooldown', 'done']);
});
