import fc from 'fast-check';
import { isFoekitError } from 'foekit';
import { huntress, patroller } from 'foekit/bestiary';
import { expect, test, vi } from 'vitest';
import { imp } from '../../examples/phaser/imp.js';
import { fixture } from '../stored/fixtures.js';
import * as kept from '../stored/foes.mjs';
import { bolt, dummy, room, stage } from './game.js';

const KINDS = [huntress, patroller, imp];
const arena = () => stage(room(26, 14), { hero: [12, 14] });
const json = (value) => JSON.parse(JSON.stringify(value));
// The last digits of a position are lost on the way through pixels.
const roundedJson = (data) =>
  JSON.stringify(data, (_, value) => (typeof value === 'number' ? Number(value.toFixed(5)) + 0 : value));
const rounded = ({ foes }) => roundedJson(foes.save());

async function fight(seconds) {
  const game = await arena();
  game.add(huntress, 22, 14, { seed: 5, set: { health: 10 } }).hurt(6);
  game.add(patroller, 8, 14, { set: { health: 7 } });
  game.add(imp, 2, 14).brain.tune({ windUp: 0.3 });
  game.run(seconds);
  return game;
}

test('restored foes go on as the saved ones do, from any moment of a fight', async () => {
  const first = await fight(0);
  const second = await arena();
  const kinds = new Set();
  const hitsOf = ({ hits }) => hits.splice(0).map(({ attack, by }) => [attack, by.id, by.shooter?.id]);

  for (let round = 0; round < 50; round++) {
    if (round % 9 === 0) first.foes.all[1].hurt(1);
    for (const { sprite } of second.foes.all) sprite.destroy();
    second.foes.restore(json(first.foes.save()), KINDS, (kind) => kinds.add(kind) && second.spriteAt(0, 0));
    for (const game of [first, second]) game.run(37 / 60);
    expect(rounded(second)).toBe(rounded(first));
    expect(hitsOf(second)).toEqual(hitsOf(first));
    expect([...second.foes.brains]).toEqual(second.foes.all.flatMap(({ brain }) => brain ?? []));
  }
  expect([...kinds].sort()).toEqual(['barb', 'huntress', 'imp', 'patroller', 'pot', 'sword']);
});

/** Restores a fixture, and plays the fight that it was made from up to the same moment. Both then go on for 5 s. */
async function playOnFrom(version) {
  const text = fixture('arena.foes', version);
  const { state } = JSON.parse(text);
  const [restored, unbroken] = [await kept.arena(stage), kept.addFoes(await kept.arena(stage))];
  restored.foes.restore(text, kept.KINDS, () => restored.spriteAt(0, 0));
  expect(JSON.parse(roundedJson(restored.foes.save().state))).toMatchObject(JSON.parse(roundedJson(state)));

  unbroken.until(() => unbroken.foes.all[0].brain.time >= state.foes[0].brain.time);
  for (const game of [restored, unbroken]) game.run(5);
  expect(restored.foes.save().state.nextId).toBeGreaterThan(state.nextId);
  return [restored, unbroken];
}

test('the fixture of version 2 opens whole, and goes on as if never saved', async () => {
  const [restored, unbroken] = await playOnFrom('v2');
  expect(rounded(restored)).toBe(rounded(unbroken));
});

// The foes that wrote it moved before they thought in each step, and today's think first. So they were one move behind.
test('the fixture of version 1 opens whole, and goes on to within one move of a fight that was never saved', async () => {
  const [restored, unbroken] = await playOnFrom('v1');
  const facts = ({ foes }) =>
    foes.all.map(({ id, kind, health, brain }) => [id, kind, health, brain?.states, brain?.random.state]);
  expect(facts(restored)).toEqual(facts(unbroken));
  for (const [i, { body }] of restored.foes.all.entries()) {
    const { x, y } = unbroken.foes.all[i].body;
    expect(Math.hypot(body.x - x, body.y - y)).toBeLessThan(1.51 / 60);
  }
});

test("a save from the hit of a shot's last step opens", async () => {
  const kind = dummy(
    { enter: ({ body }) => body.fire('bolt', { x: 12, y: 13 }) },
    { fires: [bolt({ lifetime: 0.01 })] },
  );
  const saves = [];
  const first = await stage(room(26, 14), {
    hero: [12, 14],
    config: { onHit: () => saves.push(first.foes.save()) > 0 },
  });
  first.add(kind, 2, 14);
  first.run(0.1);
  const { foes, spriteAt } = await arena();
  foes.restore(saves[0], [kind], () => spriteAt(0, 0));
  expect(foes.all.map((foe) => foe.kind)).toEqual(['dummy', 'bolt']);
});

test('no hook runs, but loops start again, tokens stay taken, and a body that was off stays off', async () => {
  const enter = vi.fn(({ body }) => [body.startLoop('hum'), body.takeToken('bite')]);
  const kind = dummy({ enter });
  const [first, second] = [await arena(), await arena()];
  first.add(kind, 2, 14);
  first.add(kind, 4, 14).sprite.disableBody();
  const spriteFor = vi.fn(() => second.spriteAt(0, 0));
  second.foes.restore(JSON.stringify(first.foes.save()), [kind], spriteFor);

  expect(enter).toHaveBeenCalledTimes(2);
  expect(spriteFor.mock.calls).toEqual(first.foes.all.map(({ id }) => ['dummy', id]));
  expect(second.loops).toEqual(first.loops);
  expect(second.foes.all.map(({ sprite }) => [sprite.x, sprite.body.enable])).toEqual([
    [64, true],
    [128, false],
  ]);
  expect(second.add(dummy(), 6, 14).brain.body.tokensOut('bite')).toBe(1);
  expect(() => second.foes.save()).toThrow('two kinds are called "dummy"');
});

test('what cannot be restored says why, and adds no foe', async () => {
  const first = await fight(1);
  const save = first.foes.save();
  const { foes, spriteAt } = await arena();
  const sprite = () => spriteAt(0, 0);
  const only = sprite();
  for (const [message, ...args] of [
    ['no kind "imp"', save, [huntress, patroller], sprite],
    [
      'no field "wings"',
      { ...save, state: { ...save.state, foes: [{ ...save.state.foes[0], wings: 2 }] } },
      KINDS,
      sprite,
    ],
    [
      'foes[0].strikes: expected an object',
      { ...save, state: { ...save.state, foes: [{ ...save.state.foes[0], strikes: [7] }] } },
      KINDS,
      sprite,
    ],
    ['Update foekit', { ...save, version: 3 }, KINDS, sprite],
    ['"foekit-brain"', first.foes.all[0].brain.save(), KINDS, sprite],
    ['the sprite for "huntress": expected a sprite', save, KINDS, () => undefined],
    ['its own sprite', save, KINDS, () => only],
    ['spriteFor: expected a function', save, KINDS],
  ]) {
    expect(() => foes.restore(...args)).toThrow(message);
    expect(foes.all).toEqual([]);
  }
  expect(() => first.foes.restore(save, KINDS, sprite)).toThrow('there are foes already');
});

test('a damaged save is restored whole, or refused before a sprite is made', async () => {
  const save = json((await fight(4)).foes.save());
  const { foes, spriteAt, run } = await arena();
  const pathsIn = (value, path) => [
    path,
    ...Object.entries(typeof value === 'object' && value ? value : {}).flatMap(([key, inner]) =>
      // What is in a brain's memory is its hooks' own affair.
      key === 'memory' ? [] : pathsIn(inner, [...path, key]),
    ),
  ];
  const junk = fc.constantFrom(undefined, null, -1, 0.5, 1e300, '', '__proto__', true, [], {}, [null]);
  const damage = (path, value) => {
    const damaged = json(save);
    path.slice(0, -1).reduce((holder, key) => holder[key], damaged)[path.at(-1)] = value;
    const spriteFor = vi.fn(() => spriteAt(0, 0));
    try {
      foes.restore(damaged, KINDS, spriteFor);
    } catch (error) {
      expect(isFoekitError(error) && error.kind).toBe('save');
      expect(foes.all.length).toBe(0);
      expect(spriteFor.mock.calls.length).toBe(0);
    }
    run(2 / 60);
    for (const { sprite } of foes.all) sprite.destroy();
  };
  fc.assert(fc.property(fc.constantFrom(...pathsIn(save, []).slice(1)), junk, damage), { seed: 1, numRuns: 300 });
});

test('a save from before a patch opens through renamed and migrate', async () => {
  const first = await fight(1);
  const save = json(first.foes.save());
  save.state.foes[1].set.gone = 1;
  const guard = patroller.variant({ name: 'guard' });
  const patch = {
    renamed: { kinds: { patroller: 'guard', imp: null, pot: null } },
    version: 2,
    migrate({ state }, from) {
      for (const foe of state.foes) if (foe.kind === 'guard') foe.health = from;
    },
  };
  const { foes, spriteAt } = await stage(room(26, 14), { hero: [12, 14], config: patch });
  foes.restore(save, [huntress, guard], () => spriteAt(0, 0));
  expect(foes.all.slice(0, 2).map(({ kind, health, maxHealth }) => [kind, health, maxHealth])).toEqual([
    ['huntress', 4, 10],
    ['guard', 1, 7],
  ]);
  expect(foes.all.map(({ kind }) => kind)).not.toContain('imp');
  const older = await arena();
  expect(() => older.foes.restore(foes.save(), [huntress, guard], () => older.spriteAt(0, 0))).toThrow(
    'made by version 2 of the game',
  );
});
