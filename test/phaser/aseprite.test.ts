import { brainsFor } from 'foekit';
import { hero, patroller, patrollerClips } from 'foekit/bestiary';
import { readAseprite } from 'foekit/formats';
import { creature, scene } from 'foekit/world';
import { expect, test } from 'vitest';
import { FILES } from '../formats/support.js';
import { traced, viewOf } from '../support/worlds.js';
import { room, stage } from './game.js';

function sheet(change = (_meta, _frames) => {}) {
  const data = JSON.parse(FILES['lancer.json']);
  change(data.meta, Object.values(data.frames));
  return data;
}
const retime = (frames, durations) =>
  durations.forEach((duration, i) => void Object.assign(frames[2 + i], { duration }));
const timed = (...durations) => sheet((_, frames) => retime(frames, durations));
const endsOnItsBlow = sheet((meta, frames) => {
  meta.frameTags[1].to = 5;
  retime(frames, [300, 305, 2, 2]);
});

const { machine } = brainsFor()({ name: 'lancer' });
function lancer(source, thrust = {}, lance = {}) {
  const brain = machine({
    initial: 'rest',
    states: {
      rest: { after: { seconds: 0.5, to: 'thrust' } },
      thrust: { attack: 'thrust', on: { clipEnd: 'rest' }, ...thrust },
    },
  });
  const { clips } = readAseprite(source);
  return creature({ brain, clips, width: 1, height: 2, health: 5, hitboxes: { lance: { damage: 2, ...lance } } });
}

const TICKS = 180;
const rounded = (boxes, tile) =>
  boxes.map(({ name, attack, left, top, width, height }) => [
    `${name} ${attack}`,
    ...[left, top, width, height].map((figure) => (figure / tile).toFixed(6)),
  ]);

/** The hits on a hero who stands `apart` tiles to the right of the kind, and its boxes after each tick. */
async function inWorld(kind, apart, timeScale) {
  const row = Object.assign([...'.'.repeat(16)], { 8: 'L', [8 + apart]: '@' }).join('');
  const target = hero.variant({ invulnerability: 0, knockback: 0, stagger: 0, health: 500 });
  const level = `${'.\n'.repeat(5)}${row}\n${'#'.repeat(16)}`;
  const world = await scene({ name: 'yard', level, hero: target, cast: { L: kind } }).start();
  const trace = traced(world);
  world.actors[1].brain.timeScale = timeScale;
  const boxes = Array.from({ length: TICKS }, () => {
    world.step();
    return rounded(viewOf(world.actors[1]).hitboxes, 1);
  });
  const hits = trace.filter(({ event }) => event === 'hit').map(({ tick, name, damage }) => [tick, name, damage]);
  return { hits, boxes };
}

async function inPhaser(kind, apart, timeScale, hz) {
  const [hits, boxes] = [[], []];
  const onHit = ({ attack, damage }) => hits.push([boxes.length + 1, attack, damage]) > 0;
  const { add, run, world } = await stage(room(16, 6), { hz, hero: [8.5 + apart, 6], config: { onHit } });
  const foe = add(kind, 8.5, 6);
  foe.brain.timeScale = timeScale;
  world.on('worldstep', () => boxes.push(rounded(foe.hitboxes, 32)));
  run(TICKS / 60);
  return { hits, boxes };
}

const meddle = ({ body }) => ['strike', 'openHitbox', 'closeHitbox'].map((method) => body[method]('lance'));
const again = { on: { clipEnd: 'thrust' } };
const alwaysOut = sheet((meta) => meta.slices[0].keys.splice(0, 9, { ...meta.slices[0].keys[0], frame: 2 }));

test.each([
  ['hits once for each thrust', lancer(sheet()), 1, [66, 156]],
  ['reaches further on a later frame', lancer(sheet()), 3, [72, 162]],
  ['is mirrored', lancer(sheet()), -3, [72, 162]],
  ['falls short', lancer(sheet()), -4, []],
  ['is re-timed with its file', lancer(timed(100, 100)), 1, [42, 108, 174]],
  ['hits on frames shorter than a step', lancer(timed(300, 305, 2, 2)), 2, [67, 146]],
  ['hits on a short frame that ends its state', lancer(endsOnItsBlow), 2, [67, 134]],
  ['hits again in a state that is entered again', lancer(alwaysOut, again), 1, [30, 91, 151]],
  ['repeats', lancer(timed(900, 900, 50, 1), {}, { repeats: true }), 1, [138, 139, 140, 141]],
  ['ignores strike, openHitbox and closeHitbox', lancer(sheet(), { update: meddle }), 1, [66, 156]],
  ["follows its brain's time scale", lancer(sheet()), 1, [33, 78, 123, 168], 2],
])('a slice %s, as in a world', async (_name, kind, apart, ticks, timeScale = 1) => {
  const expected = await inWorld(kind, apart, timeScale);
  expect(expected.hits).toEqual(ticks.map((tick) => [tick, 'thrust', 2]));
  for (const hz of [30, 144]) expect(await inPhaser(kind, apart, timeScale, hz)).toEqual(expected);
});

test("a slice takes over the patroller's blow", async () => {
  const renamed = sheet((meta) => Object.assign(meta.slices[0], { name: 'blow' }));
  const attack = readAseprite(renamed, { events: { thrust: { blow: 0 } } }).clips.thrust;
  const frames = [];
  const onHit = ({ by }) => frames.push(by.clip.frame) > 0;
  const { add, run } = await stage(room(16, 6), { hero: [9, 6], config: { onHit } });
  add(patroller.variant({ clips: { ...patrollerClips, attack } }), 8, 6);
  run(1.2);
  expect(frames).toEqual([2]);
});

test.each(['hash', 'array'])("a picture's number finds its frame in Phaser's atlas of a %s", async (form) => {
  const data = sheet((_, frames) =>
    frames.forEach((each, i) => void Object.assign(each, { frame: { x: i, y: 0, w: 1, h: 1 } })),
  );
  if (form === 'array') data.frames = Object.entries(data.frames).map(([filename, each]) => ({ filename, ...each }));
  const { scene, add, run } = await stage(room(16, 6));
  const names = scene.textures.addAtlas('lancer', new Image(), data).getFrameNames();
  const { clips } = readAseprite(data);
  const foe = add(lancer(data), 8, 6);
  foe.sprite.setTexture('lancer');
  const shown = new Set();
  for (let step = 0; step < 90; step++) {
    run(1 / 60);
    foe.sprite.setFrame(names[clips[foe.clip.name].pictures[foe.clip.frame]]);
    if (foe.hitboxes.length > 0) shown.add(foe.sprite.frame.name);
  }
  expect([...shown]).toEqual(['lancer 4.aseprite', 'lancer 5.aseprite']);
});
