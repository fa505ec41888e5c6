import { timeline } from 'foekit/inspector';
import { expect, test } from 'vitest';
import { hitText } from '../../src/inspector/combat-facts.js';
import { TimelineSource } from '../../src/inspector/sources/timeline-source.js';
import { bomber, coop, fight, golem, knight, ogre, WHOLE_ROOM } from '../lab/combat/scenes.ts';

async function inspect(scene, ticks, input = () => ({})) {
  const history = timeline(await scene.start(), { input });
  const source = new TimelineSource(history);
  for (let tick = 0; tick < ticks; tick++) history.step();
  return {
    rowsOf: (id, heading) =>
      Object.fromEntries(source.infoOf(id).facts[heading].map(({ label, text }) => [label, text])),
    hitsOn: (id) =>
      source.tracks
        .get(id)
        .entries.filter(({ event }) => event === 'hit')
        .map(hitText),
  };
}

test('a parry is shown as one, with the defence and the poise', async () => {
  const hero = knight({ guard: { result: 'parried', attackerPoise: 1 } });
  const scene = fight(hero, ogre({ ...WHOLE_ROOM, tags: ['heavy'] }, { poise: { max: 3 } }));
  const { rowsOf, hitsOn } = await inspect(scene, 130, ({ tick }) => ({ guard: tick === 120 }));
  expect(hitsOn(1)).toEqual([{ what: 'parried blow', why: '0 damage, 5 left, with the defence guard' }]);
  expect(rowsOf(1, 'Defences')).toEqual({ guard: 'active, parried' });
  expect(rowsOf(2, 'Body').poise).toBe('2 of 3');
  expect(rowsOf(2, 'Hitboxes')).toEqual({ blow: 'open, 80 by 30, heavy' });
});

test('a grab is shown on both sides', async () => {
  const { rowsOf, hitsOn } = await inspect(fight(knight(), ogre({ ...WHOLE_ROOM, grab: { seconds: 1 } })), 130);
  expect(hitsOn(1)[0].what).toBe('grabbed by blow');
  expect([rowsOf(1, 'Body')['held by'], rowsOf(2, 'Body').holding]).toEqual(['ogre 2', 'knight 1']);
});

test('parts and hurtboxes are listed', async () => {
  const hurtboxes = { stone: { width: 1.5, height: 2, multiplier: 0 }, eye: { radius: 0.5, multiplier: 3 } };
  const { rowsOf } = await inspect(fight(knight(), golem({ hurtboxes })), 1);
  expect(rowsOf(2, 'Hurtboxes')).toEqual({ stone: '1.5 by 2, blocks', eye: 'a circle of radius 0.5, damage times 3' });
  expect(rowsOf(2, 'Parts').left).toBe('hand 3, 50 of 50 health, attached');
  expect(rowsOf(3, 'Body')['part of']).toBe('golem 2');
});

test('the target is the hero that was chosen, and a marker is told from an open hitbox', async () => {
  const scene = coop(knight(), knight({ name: 'squire' }), bomber({ isMarked: true }));
  const { rowsOf } = await inspect(scene, 100, ({ tick }) => [{}, { left: tick < 30 }]);
  expect(rowsOf(3, 'Body').target).toMatch(/^squire 2,/);
  expect(rowsOf(3, 'Hitboxes')).toEqual({ blow: 'shown as a warning, a circle of radius 1.5' });
});
