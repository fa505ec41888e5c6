// The built-in side-view creatures keep out of hazards, and fight on slopes.
import { bat, duellist, hero, huntress, leader, stalker } from 'foekit/bestiary';
import { scene } from 'foekit/world';
import { expect, test } from 'vitest';
import { SURFACES } from '../support/surfaces.ts';

const KINDS = { huntress, duellist, stalker, bat, leader };
const air = Array(11).fill('.'.repeat(30));

async function hitsIn(rows, kind, seed) {
  const level = [...air, ...rows, '#'.repeat(30)].join('\n');
  const world = await scene({ name: 'arena', hero, level, cast: { e: kind }, surfaces: SURFACES }).start({ seed });
  const hits = { onHero: 0, byHazard: 0 };
  world.trace(({ event, actor, name }) => {
    if (event === 'hit' && actor === world.hero.id) hits.onHero++;
    if (event === 'hit' && actor !== world.hero.id && name === 'hazard') hits.byHazard++;
  });
  for (let tick = 0; tick < 1200; tick++) {
    world.hero.health = 10;
    world.step();
  }
  return hits;
}

test.each(Object.keys(KINDS))('the %s keeps out of the spikes around the hero', async (name) => {
  for (const seed of [1, 2])
    expect((await hitsIn(['^^^^^^..@..^^.......e......^^^'], KINDS[name], seed)).byHazard).toBe(0);
});

test.each(Object.keys(KINDS))('the %s gets at a hero who is up a hill', async (name) => {
  const hill = [
    '......@.......................',
    '#########\\....................',
    '##########\\...................',
    '###########cd.......e.........',
  ];
  expect((await hitsIn(hill, KINDS[name], 1)).onHero).toBeGreaterThan(0);
});
