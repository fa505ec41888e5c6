import { brainsFor } from 'foekit';
import { timeline } from 'foekit/inspector';
import { expect, test } from 'vitest';
import { dummy, room } from '../support/worlds.js';

const { tree, guard } = brainsFor()({ name: 'dummy' });

async function trackOf(config, ticks) {
  const history = timeline(await room(dummy({ brain: tree({ loop: true, ...config }) })).start());
  for (let i = 0; i < ticks; i++) history.step();
  return history.recording.tracks.get(2);
}

test('a track tells leaves of one name apart, and a leaf has the threat level of the nodes around it', async () => {
  const step = { wait: 0.1 };
  const { segments } = await trackOf({ sequence: { step, bite: { attack: 'bite', sequence: { step } } } }, 12);
  expect(segments.map(({ label, threat }) => `${label}: ${threat}`)).toEqual([
    'step: plain',
    'step (bite): attack',
    'step: plain',
  ]);
});

test('what a reactive selector asks on every tick does not grow the history', async () => {
  const sequence = { yes: { condition: guard('yes', () => true) }, no: { condition: guard('no', () => false) } };
  const config = { reactive: true, selector: { never: { sequence }, idle: {} } };
  const [early, late] = [await trackOf(config, 5), await trackOf(config, 300)];
  expect(late.bytes).toBe(early.bytes);
  expect(['.never.yes', '.never.no'].map((id) => late.inactiveReasonAt(id, 300))).toEqual(['done', 'condition']);
});

test('a node that ends and is blocked in one tick still shows how it ended', async () => {
  const track = await trackOf({ selector: { bite: { wait: 0.1, cooldown: 1 }, idle: {} } }, 10);
  expect({ inactive: track.inactiveReasonAt('.bite', 10), ended: track.endReasonOf('.bite', 10) }).toEqual({
    inactive: 'cooldown',
    ended: 'done',
  });
});

test('an option that waits for another to finish says so', async () => {
  const fading = { fading: { of: ({ time }) => (time > 0 ? 0 : 1) } };
  const track = await trackOf(
    { options: { eat: { score: fading, interruptRatio: 2, wait: 1 }, flee: { weight: 0.9 } } },
    30,
  );
  expect(track.inactiveReasonAt('.flee', 30)).toBe('interruptRatio');
  expect(track.endReasonOf('.flee', 30)).toBeUndefined();
});
