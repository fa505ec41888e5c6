import { parseLevel } from 'foekit/level';
import { archer, duel, patrol } from 'foekit/scenes';
import { playReplay } from 'foekit/world';
import { beforeAll, describe, expect, test } from 'vitest';
import { dodgeAlone } from '../support/dodge.ts';
import { dummy, room } from '../support/worlds.ts';
import lantern from './bosses/lantern.ts';
import ogre from './bosses/ogre.ts';

const casesOf = (result, attack) => result.attacks.find(({ name }) => name === attack).cases;
const caseOf = (result, attack, distance, cornered = false) =>
  casesOf(result, attack).find((each) => each.distance === distance && each.cornered === cornered);
const notesOf = ({ notes }) => notes.map(({ where, message }) => `${where}: ${message}`);
const failuresIn = ({ attacks }) =>
  attacks.flatMap(({ name, cases }) =>
    cases
      .filter(({ verdict }) => verdict !== 'safe' && verdict !== 'escape')
      .map(({ verdict, distance }) => `${name} ${distance} ${verdict}`),
  );
const ticks = (seconds) => Math.round(seconds * 60);

/** Each witness waits as long as is claimed, replays unhurt, and shows an attack that would have hit. */
async function expectWitnesses(scene, result) {
  const escapes = result.attacks.flatMap(({ cases }) => cases).filter(({ verdict }) => verdict === 'escape');
  expect(escapes.length).toBeGreaterThan(0);
  for (const { witness, latestReaction, hitAt, window } of escapes) {
    expect(await playReplay(scene, witness)).toMatchObject({ ok: true, hitsTaken: 0 });
    expect(witness.inputs[0]).toEqual([ticks(latestReaction)]);
    expect(latestReaction).toBeGreaterThanOrEqual(result.settings.reaction);
    expect(latestReaction).toBeLessThan(hitAt);
    expect(window).toBeGreaterThan(0);
    const idle = { ...witness, inputs: witness.inputs.map(([length]) => [length]) };
    expect((await playReplay(scene, idle)).hitsTaken).toBeGreaterThan(0);
  }
}

describe('the duel', () => {
  let result;
  beforeAll(async () => {
    result = await dodgeAlone(duel);
  });

  test('has a silk that cannot be escaped up close, and four attacks that can', async () => {
    expect(result.attacks.map(({ name, cases }) => [name, cases.length])).toEqual(
      ['floorDash', 'airDash', 'sword', 'silk', 'barb'].map((name) => [name, 8]),
    );
    expect(result.ok).toBe(false);
    expect(failuresIn(result)).toEqual(['silk 2 instant', 'silk 2 instant']);
    expect(notesOf(result)).toEqual([]);
    await expectWitnesses(duel, result);
  });

  test('passes with a wind-up of 0.4 s, but not with one that is shorter than the reaction', async () => {
    const withWindUp = (seconds) => dodgeAlone(duel, { set: { 'huntress.silkWindUp': seconds }, distances: [2] });
    const [fair, short] = [await withWindUp(0.4), await withWindUp(0.2)];
    expect(fair.ok).toBe(true);
    expect(ticks(caseOf(fair, 'silk', 2).latestReaction)).toBe(23);
    await expectWitnesses(duel, fair);
    expect(caseOf(short, 'silk', 2)).toMatchObject({ verdict: 'none', latestReaction: 11 / 60, witness: null });
  });

  test('times a hit as the figures say', () => {
    // After 0.5 s she covers 8 tiles at 25, less half of each body.
    expect(ticks(caseOf(result, 'floorDash', 8).hitAt)).toBe(29 + Math.ceil(((8 - 0.625 - 0.45) / 25) * 60));
    expect(caseOf(result, 'floorDash', 16)).toMatchObject({ verdict: 'safe', hitAt: null });
  });

  test('starts the dive at the top of her jump, and a cornered hero at a wall', () => {
    const actorsIn = ({ witness }) => witness.checkpoints[0].state.actors;
    const [hero, huntress] = actorsIn(caseOf(result, 'airDash', 8, true));
    expect(hero.y - huntress.y).toEqual(expect.closeTo(25 ** 2 / 98, 1));
    expect(Math.abs(huntress.x - hero.x)).toEqual(expect.closeTo(8));
    expect(Math.min(hero.x, 32 - hero.x)).toBeCloseTo(0.45);
    expect(actorsIn(caseOf(result, 'barb', 8))).toHaveLength(2);
  });

  test('without the roll takes earlier reactions, and without the jump too has no escape from the sword', async () => {
    const without = (...controls) => dodgeAlone(duel, { without: controls, distances: [8] });
    const [jumping, running] = [await without('roll'), await without('roll', 'jump')];
    expect(caseOf(jumping, 'sword', 8).latestReaction).toBeLessThan(caseOf(result, 'sword', 8).latestReaction);
    expect(caseOf(jumping, 'sword', 8).inputs[0].held).toContain('jump');
    expect(caseOf(running, 'sword', 8)).toMatchObject({ verdict: 'none', latestReaction: null });
    expect(running.settings.controls).toEqual(duel.controls.filter((name) => !['roll', 'jump'].includes(name)));
  });

  test('calls a search that was cut short unknown, never none', async () => {
    const rushed = await dodgeAlone(duel, { without: ['roll', 'jump'], distances: [8], budget: 30 });
    expect({ verdict: caseOf(rushed, 'sword', 8).verdict, ok: rushed.ok }).toEqual({ verdict: 'unknown', ok: false });
  });
});

describe('other scenes', () => {
  test.each([
    ['patrol', patrol, ['blow']],
    ['archer', archer, ['arrow', 'bite', 'slam', 'blast']],
  ])('%s has attacks that hit and can be escaped', async (_, scene, attacks) => {
    const result = await dodgeAlone(scene, { distances: [2] });
    expect(result.ok).toBe(true);
    for (const attack of attacks) expect(caseOf(result, attack, 2).verdict, attack).toBe('escape');
    await expectWitnesses(scene, result);
  });

  test('a top-down boss: a ring of shots, a lunge, and a minion that the level does not have', async () => {
    const result = await dodgeAlone(lantern, { distances: [2, 8] });
    expect(result.attacks.map(({ kind, name }) => `${kind} ${name}`)).toEqual([
      'lantern ring',
      'lantern lunge',
      'moth nip',
    ]);
    expect(result.ok).toBe(true);
    expect(notesOf(result)).toEqual([]);
    await expectWitnesses(lantern, result);
    const sudden = await dodgeAlone(lantern, { distances: [2], set: { 'lantern.glowTime': 0.05 } });
    expect(failuresIn(sudden)).toEqual(['ring 2 none', 'ring 2 none']);
  });

  test('a hero with other controls blocks, and a blow is followed through a state that names no attack', async () => {
    const result = await dodgeAlone(ogre, { distances: [4] });
    expect({ ok: result.ok, controls: result.settings.controls }).toEqual({
      ok: true,
      controls: ogre.controls,
    });
    const quake = caseOf(result, 'quake', 4);
    expect(quake.hitAt).toBeGreaterThan(0.75);
    expect(quake.inputs[0].held).toEqual(['block']);
    expect(ticks(quake.window)).toBe(15);
    await expectWitnesses(ogre, result);
    expect(failuresIn(await dodgeAlone(ogre, { distances: [4], without: ['block'] }))).toHaveLength(4);
  });

  test('a later phase that skips the telegraph is found', async () => {
    const result = await dodgeAlone(ogre, { distances: [4], set: { 'ogre.skipsWindUp': true } });
    expect(failuresIn(result)).toEqual(['rock 4 none', 'rock 4 none']);
  });
});

test('chosen attacks are tried alone', async () => {
  const { attacks } = await dodgeAlone(lantern, { attacks: ['nip'], distances: [8] });
  expect(attacks.map(({ name }) => name)).toEqual(['nip']);
  await expect(dodgeAlone(lantern, { attacks: ['rign'] })).rejects.toThrow('Did you mean "ring"?');
});

describe('notes', () => {
  test('an attack that never hits', async () => {
    expect(notesOf(await dodgeAlone(ogre, { distances: [16] }))).toEqual([
      expect.stringMatching(/^ogre › quake: it misses a hero who stands still/),
    ]);
  });

  test('damage that is no attack', async () => {
    expect(notesOf(await dodgeAlone(ogre, { distances: [4], set: { 'ogre.stinks': true } }))[0]).toContain(
      'hit by "stench", which is neither',
    );
  });

  test('an attack that is never chosen is forced, and said to be', async () => {
    const result = await dodgeAlone(ogre, { distances: [4], set: { 'ogre.moves.heave': 0 } });
    expect(caseOf(result, 'rock', 4).verdict).toBe('escape');
    expect(notesOf(result)).toEqual([expect.stringContaining('rock: it was never seen to begin')]);
  });

  test('a level with no room does not pass, and a scene with no attacks says so', async () => {
    const cramped = await dodgeAlone(ogre, { level: parseLevel('.\n.\n.\n@...O.\n######'), distances: [8] });
    expect(cramped.ok).toBe(false);
    expect(notesOf(cramped)[0]).toEqual(expect.stringContaining('no room'));
    expect(notesOf(await dodgeAlone(room(dummy())))).toEqual([expect.stringContaining('no enemy declares an attack')]);
  });
});

test.each([
  [{ reaction: -1 }, 'dodge › reaction'],
  [{ distances: [] }, 'at least one distance'],
  [{ distances: [Number.NaN] }, 'dodge › distances'],
  [{ without: ['rol'] }, 'Did you mean "roll"?'],
  [{ minWindow: 2 }, 'dodge › minWindow'],
  [{ distance: 2 }, 'Did you mean "distances"?'],
])('%o is refused', async (options, message) => {
  await expect(dodgeAlone(duel, options)).rejects.toThrow(message);
});
