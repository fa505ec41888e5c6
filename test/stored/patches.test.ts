// Players' saves and replays, opened by a later patch of the game that wrote them.
import { brainsFor, tunable } from 'foekit';
import { hitbox } from 'foekit/body';
import { timeline } from 'foekit/inspector';
import { parseLevel, tileAt, withTerrain } from 'foekit/level';
import { physics, prop, propsOf } from 'foekit/physics';
import { creature, playReplay, record, scene } from 'foekit/world';
import { describe, expect, test } from 'vitest';
import { throughJson } from '../support/brains.js';
import { tempProject } from '../support/command.js';

const SIZE = { width: 0.6, height: 1, health: 5 };
const hero = creature({ name: 'hero', ...SIZE, health: 100 });
const orc = creature({ name: 'orc', ...SIZE });
const game = (changes) =>
  scene({ name: 'cave', perspective: 'top-down', hero, cast: { O: orc }, level: '@..O', ...changes });
const saveOf = async (scene, options) => throughJson((await scene.start(options)).save());
const namesOf = ({ level }) => Array.from({ length: level.width }, (_, x) => tileAt(level, x, 0));
const refusal = (kind, message) => ({ kind, message: expect.stringContaining(message) });

describe('terrain', () => {
  const before = game({ terrain: { '~': 'water', m: 'mud' }, level: '@~m.O' });

  test.each([
    ['swapped letters', { m: 'water', '~': 'mud' }],
    ['a letter that now means something else', { w: 'water', '~': 'lava', m: 'mud' }],
    ['terrains that the scene no longer has', {}],
  ])('keeps its name under %s', async (_, terrain) => {
    const world = await before.start();
    world.setTile(3, 0, 'water');
    const restored = await game({ terrain }).restore(throughJson(world.save()));
    expect(namesOf(restored)).toEqual(['empty', 'water', 'mud', 'water', 'empty']);
    for (const name of Object.values(terrain)) {
      restored.setTile(0, 0, name);
      expect(namesOf(await game({ terrain }).restore(restored.save()))[0]).toBe(name);
    }
  });

  test('keeps its name in a level that was entered later, even where two levels share a letter', async () => {
    const world = await before.start();
    world.changeLevel(withTerrain(parseLevel('@~m.O'), { '~': 'acid' }));
    world.step();
    const restored = await game({ terrain: { '~': 'lava' } }).restore(throughJson(world.save()));
    expect(namesOf(restored)).toEqual(['empty', 'acid', 'mud', 'empty', 'empty']);
  });

  test('can be renamed', async () => {
    const world = await before.start();
    world.setTile(3, 0, 'water');
    const after = game({ terrain: { s: 'sea' }, renamed: { terrains: { water: 'sea' } } });
    expect(namesOf(await after.restore(world.save()))).toEqual(['empty', 'sea', 'mud', 'sea', 'empty']);
  });

  test.each([
    [{ water: 'sea' }, 'there is still a terrain called "water"'],
    [{ pond: 'lake', lake: 'water' }, 'there is still a terrain called "lake"'],
    [{ solid: 'water' }, 'there is still a terrain called "solid"'],
    [{ ice: 'solid' }, 'a name other than empty, solid and oneWay'],
  ])('cannot be renamed in a way that would change the wrong tiles (%#)', (terrains, message) => {
    expect(() => game({ terrain: { '~': 'water', s: 'sea' }, renamed: { terrains } })).toThrow(message);
  });

  test('with new letters is no divergence in a replay that changes level, but other tiles are', async () => {
    const stairs = (terrain, text) =>
      game({ terrain, actions: { down: ({ world }) => world.changeLevel(parseLevel(text)) } });
    const recorder = record(await stairs({ '~': 'water' }, '@~.O').start());
    for (let i = 0; i < 70; i++) recorder.step({}, i === 5 ? [{ action: 'down' }] : []);
    const replay = throughJson(recorder.replay());
    expect((await playReplay(stairs({ w: 'water' }, '@w.O'), replay)).divergence).toBeUndefined();
    expect((await playReplay(stairs({ '~': 'lava' }, '@~.O'), replay)).divergence).toEqual({
      tick: 60,
      reason: 'the level has other tiles than it had',
    });
  });

  const own = withTerrain(parseLevel('@~m.O'), { '~': 'water' });
  test.each([
    ['the scene', { terrain: { '~': 'water', m: 'mud' }, level: '@~m.O' }],
    ["the scene's level", { terrain: { m: 'mud' }, level: own }],
    ['a level that the scene makes', { terrain: { m: 'mud' }, level: () => own }],
  ])('in a save of version 1 is read by the letters of %s', async (_, changes) => {
    const { terrain: __, ...save } = await saveOf(game(changes));
    const restored = await game(changes).restore({ ...save, version: 1 });
    expect(namesOf(restored)).toEqual(['empty', 'water', 'mud', 'empty', 'empty']);
  });

  test.each([
    [[['#', 'water']], 'terrain[0]: expected a letter'],
    [
      [
        ['~', 'water'],
        ['~', 'mud'],
      ],
      'terrain[1]: expected a letter',
    ],
    [[['~', 'water']], '"m" is not a tile'],
    [undefined, 'terrain: expected a list'],
  ])('that is damaged is refused (%#)', async (terrain, message) => {
    await expect(before.restore({ ...(await saveOf(before)), terrain })).rejects.toMatchObject(
      refusal('save', message),
    );
  });
});

describe('renamed', () => {
  /** One game, written with the given names. */
  function written({ cave, goblin, windUp, group, swings, club, score, luck, box }, renamed = {}) {
    const { machine, tuned } = brainsFor()({
      name: goblin,
      tuning: { [windUp]: [0.2, 0.5, 0.9], [group]: { speed: 1 } },
      memory: { [swings]: 0 },
      renamed: renamed.brain,
    });
    const brain = machine({
      initial: 'raise',
      states: {
        raise: { after: { seconds: tuned[windUp], to: 'swing' } },
        swing: {
          attack: 'swing',
          during: hitbox(club),
          enter: ({ memory, body, tuning }) => body.move(++memory[swings] % 2 ? tuning[group].speed : 0, 0),
          after: { seconds: 0.3, to: 'raise' },
        },
      },
    });
    const kind = creature({ brain, ...SIZE, hitboxes: { [club]: { width: 30, height: 3 } }, renamed: renamed.kind });
    const fight = game({
      name: cave,
      cast: { O: kind },
      level: '@..O..c.............',
      physics: physics({ cast: { c: prop({ name: box, width: 0.5, height: 0.5 }) } }),
      tuning: { [luck]: 1 },
      memory: { [score]: 0 },
      step: ({ memory, tuning }) => {
        memory[score] += tuning[luck];
      },
      renamed: renamed.scene,
    });
    const set = {
      [luck]: 2,
      [`${goblin}.${group}.speed`]: 2,
      [`${goblin}.hitboxes.${club}.damage`]: 3,
      [`${box}.width`]: 0.4,
    };
    const start = async () => {
      const world = await fight.start({ seed: 3, set });
      world.spawn(goblin, { x: 12, y: 0.5, set: { [`${group}.speed`]: 0.5 } }).brain.tune({ [windUp]: [0.3, 0.8] });
      return world;
    };
    return { fight, brain, start, edit: { set: { [`${goblin}.${group}.speed`]: 3 } } };
  }
  const OLD = {
    cave: 'cave',
    goblin: 'goblin',
    windUp: 'windUp',
    group: 'walk',
    swings: 'swings',
    club: 'club',
    score: 'score',
    luck: 'luck',
    box: 'box',
  };
  const NEW = {
    cave: 'mine',
    goblin: 'kobold',
    windUp: 'tell',
    group: 'gait',
    swings: 'blows',
    club: 'pick',
    score: 'points',
    luck: 'bonus',
    box: 'crate',
  };
  const RENAMED = {
    brain: { from: 'goblin', tunables: { windUp: 'tell', walk: 'gait' }, memory: { swings: 'blows' } },
    kind: { hitboxes: { club: 'pick' } },
    scene: {
      from: ['pit', 'cave'],
      kinds: { goblin: 'kobold', box: 'crate' },
      tunables: { luck: 'bonus' },
      memory: { score: 'points' },
    },
  };
  const [before, after] = [written(OLD), written(NEW, RENAMED)];

  test('opens a save from any moment as if it had always had the new names', async () => {
    const [old, same] = [await before.start(), await after.start()];
    const warnings = [];
    const first = await after.fight.restore(old.save(), { warn: (message) => warnings.push(message) });
    const seen = new Set();
    for (let tick = 0; tick < 150; tick++) {
      old.step();
      first.step();
      const { state, set } = (await after.fight.restore(throughJson(old.save()))).save();
      expect({ state, set }).toEqual({ state: first.save().state, set: first.save().set });
      for (const { strikes = [] } of state.actors) for (const { box } of strikes) seen.add(box);
    }
    expect([warnings, [...seen], first.hero.health < 100]).toEqual([[], ['pick'], true]);
    expect(first.save().set).toEqual(same.save().set);
    expect(first.save().state.memory).toEqual({ points: 300 });
    expect(first.actors.map(({ x, brain }) => [x, brain?.memory.blows])).toEqual(
      old.actors.map(({ x, brain }) => [x, brain?.memory.swings]),
    );
    expect(propsOf(first).all.map(({ kind }) => kind)).toEqual(['crate']);
  });

  test('plays a replay, with its edits, with no divergence', async () => {
    const world = await before.start();
    const recorder = record(world);
    for (let tick = 0; tick < 200; tick++) recorder.step({}, tick === 30 ? [before.edit] : []);
    const { divergence, hitsTaken } = await playReplay(after.fight, throughJson(recorder.replay()));
    expect([divergence, hitsTaken > 0]).toEqual([undefined, true]);
  });

  test("opens a lone brain's save", () => {
    const body = { move() {}, openHitbox() {}, closeHitbox() {} };
    const old = before.brain.spawn(body, { seed: 1, set: { walk: { speed: 4 }, windUp: [0.1, 5] } });
    while (
      old.save().state.behaviour.states.raise?.timers['after windUp'] < 1 ||
      old.memory.swings === 0 ||
      !old.is('raise')
    )
      old.tick(0.05);
    const brain = after.brain.restore(body, throughJson(old.save()));
    expect([brain.tuning.gait.speed, brain.memory.blows]).toEqual([4, old.memory.swings]);
    brain.tick(0.5);
    expect(brain.states).toEqual(['raise']);
    const variant = after.brain.variant({ name: 'chief' });
    expect(() => variant.restore(body, old.save())).toThrow('this save is of "goblin"');
  });

  test('carries a running fight through a hot reload', async () => {
    const line = timeline(await before.start());
    for (let tick = 0; tick < 100; tick++) line.step();
    const { swings } = line.world.actors[2].brain.memory;
    await line.reload(after.fight);
    expect([line.notes, line.overrides]).toEqual([[], (await after.start()).save().set]);
    expect(propsOf(line.world).all.map(({ kind }) => kind)).toEqual(['crate']);
    const { brain, kind } = line.world.actors[2];
    expect([kind, brain.memory.blows, brain.tuning.gait.speed, swings > 0]).toEqual(['kobold', swings, 0.5, true]);
    expect(line.world.save().state.memory).toEqual({ points: 200 });
  });

  test('drops a kind or a hitbox that is given as null, and otherwise says what to do', async () => {
    const world = await before.start();
    while (!world.actors[1].brain.is('swing')) world.step();
    const open = (names, renamed) => written({ ...OLD, ...names }, renamed).fight.restore(world.save());
    const advice = 'If it was renamed, say so in "renamed".';
    await expect(open({ goblin: 'kobold' })).rejects.toMatchObject(refusal('save', advice));
    await expect(open({ club: 'pick' })).rejects.toMatchObject(refusal('save', advice));
    expect((await open({ goblin: 'kobold' }, { scene: { kinds: { goblin: null } } })).actors).toHaveLength(1);
    const disarmed = await open({ club: 'pick' }, { kind: { hitboxes: { club: null } } });
    expect(disarmed.view().actors[1].hitboxes).toEqual([]);
  });

  test("leaves alone a group of tunables that has a kind's old name", async () => {
    const patched = game({ tuning: { goblin: { count: 1 } }, renamed: { kinds: { goblin: 'orc' } } });
    const save = await saveOf(patched, { set: { 'goblin.count': 4 } });
    expect((await patched.restore(save)).tuning.goblin).toEqual({ count: 4 });
  });

  test('keeps the running timers of states inside goals and trees', () => {
    const defined = (name, renamed) => {
      const { machine, tree, goalSelector, tuned } = brainsFor()({ name: 'm', tuning: { [name]: [1, 9] }, renamed });
      const waiting = machine({ initial: 'a', states: { a: { after: { seconds: tuned[name], to: 'b' } }, b: {} } });
      return goalSelector({ goals: { only: { priority: 1, run: tree({ sequence: { first: { run: waiting } } }) } } });
    };
    const [old, now] = [defined('rest'), defined('pause', { tunables: { rest: 'pause' } })];
    const statesAfter = (brain, ticks) => {
      for (let tick = 0; tick < ticks; tick++) brain.tick(0.1);
      return brain.states.at(-1);
    };
    const reached = [1, 2, 3, 4, 5, 6].map((seed) => {
      const brain = old.spawn({}, { seed });
      statesAfter(brain, 5);
      const restored = statesAfter(now.restore({}, brain.save()), 30);
      expect(restored).toBe(statesAfter(brain, 30));
      return restored;
    });
    expect(new Set(reached)).toEqual(new Set(['a', 'b']));
  });

  test('lets one tunable become a member of a group with its old name', async () => {
    const save = await saveOf(game({ tuning: { speed: 1 } }), { set: { speed: 4 } });
    const grouped = game({ tuning: { speed: { walk: 1, run: 2 } }, renamed: { tunables: { speed: 'speed.walk' } } });
    expect((await grouped.restore(save)).tuning.speed).toEqual({ walk: 4, run: 2 });
  });

  test.each([
    [{ kinds: { goblin: 'ork' } }, 'cave › renamed.kinds.goblin: no kind "ork". Did you mean "orc"?'],
    [{ kinds: { hero: 'orc' } }, 'there is still a kind called "hero"'],
    [{ tunables: { 'orc.width': 'orc.height' } }, 'there is still a tunable called "orc.width"'],
    [{ tunables: { speed: null } }, 'a removed tunable needs no entry'],
    [{ memory: { a: 'b' } }, 'no memory key "b"'],
    [{ kind: {} }, 'no option "kind". Did you mean "kinds"?'],
  ])('is checked when the scene is defined (%#)', (renamed, message) => {
    expect(() => game({ renamed })).toThrow(message);
  });
});

describe('a saved setting that no longer fits', () => {
  const tuned = (tuning) => {
    const brain = brainsFor()({ name: 'orc', tuning }).machine({ initial: 'a', states: { a: {} } });
    return { brain, fight: game({ tuning, cast: { O: creature({ brain, ...SIZE }) } }) };
  };
  const before = tuned({ rage: 1, speed: 1, kept: 1 });
  const after = tuned({ speed: tunable(1, { max: 3 }), kept: 1 });
  const set = { rage: 2, speed: 9, kept: 5 };

  test('is left out of a world, with a warning', async () => {
    const world = await before.fight.start({ set: { ...set, orc: set } });
    world.spawn('orc', { x: 2, y: 0.5, set: { rage: 3 } }).brain.tune({ speed: 8, kept: 6 });
    const warnings = [];
    const restored = await after.fight.restore(world.save(), { warn: (message) => warnings.push(message) });
    expect(restored.save().set).toEqual({ kept: 5, 'orc.kept': 5 });
    expect(restored.actors[2].brain.tuning).toEqual({ speed: 1, kept: 6 });
    expect(warnings).toHaveLength(6);
    expect(warnings.slice(0, 2)).toEqual([
      'The save sets "rage" to 2, but there is no longer such a tunable. The setting is left out.',
      'The save sets "speed" to 9, but that value is no longer allowed. The setting is left out.',
    ]);
  });

  test('is left out of a lone brain', () => {
    expect(after.brain.restore({}, before.brain.spawn({}, { set }).save()).tuning).toEqual({ speed: 1, kept: 5 });
  });

  test('is not mistaken for damage, nor for a mistake in the options', async () => {
    const save = await saveOf(before.fight);
    await expect(after.fight.restore({ ...save, set: { kept: null } })).rejects.toMatchObject(refusal('save', 'kept'));
    await expect(after.fight.restore(save, { set: { rage: 2 } })).rejects.toMatchObject(refusal('tuning', 'rage'));
  });

  test('gets a note from the command', async () => {
    const project = tempProject();
    const { scenes } = await import('foekit/scenes');
    const save = await saveOf(scenes.find(({ name }) => name === 'duel'));
    project.write('s.json', JSON.stringify({ ...save, set: { 'huntress.luck': 2 } }));
    const { status, stderr } = project.foekit('run duel --resume s.json --seconds 1');
    expect([status, stderr]).toEqual([0, expect.stringContaining('note: s.json: The save sets "huntress.luck" to 2')]);
  });
});

test.each([
  ['has another brain', { brain: brainsFor()({ name: 'orc' }).machine({ initial: 'a', states: { a: {} } }) }],
  ['has no brain', {}],
])('a value that a body shared with its brain is kept once the kind %s', async (_, changes) => {
  const { machine, tuned } = brainsFor()({ name: 'orc', tuning: { health: 5 } });
  const sharing = creature({ ...SIZE, brain: machine({ initial: 'a', states: { a: {} } }), health: tuned.health });
  const world = await game({ cast: { O: sharing } }).start();
  world.actors[1].brain.tune({ health: 9 });
  const restored = await game({ cast: { O: orc.variant(changes) } }).restore(world.save());
  expect(restored.actors[1].maxHealth).toBe(9);
});

test('a scene that has given up its physics opens a save once the props are dropped', async () => {
  const withProp = (name) =>
    game({ level: '@.c.O', physics: physics({ cast: { c: prop({ name, width: 0.5, height: 0.5 }) } }) });
  const save = await saveOf(withProp('box'));
  await expect(withProp('crate').restore(save)).rejects.toMatchObject(refusal('save', 'say so in "renamed"'));
  await expect(game().restore(save)).rejects.toMatchObject(refusal('save', 'it has props'));
  expect((await game({ renamed: { kinds: { box: null } } }).restore(save)).actors).toHaveLength(2);
});

describe('migrate', () => {
  const first = game({ memory: { gold: 7 } });
  const calls = [];
  const third = game({
    memory: { purse: { coins: 0 } },
    cast: { O: creature({ name: 'troll', ...SIZE, health: 50 }) },
    renamed: { kinds: { orc: 'troll' }, memory: { gold: 'purse' } },
    version: 3,
    migrate({ state }, from) {
      calls.push(from);
      if (from < 2) state.memory.purse = { coins: state.memory.purse };
      if (from < 3) for (const actor of state.actors) if (actor.kind === 'troll') actor.health *= 10;
    },
  });

  test("gets a copy with today's names, once, and only of an older save", async () => {
    const save = await saveOf(first);
    const untouched = structuredClone(save);
    calls.length = 0;
    const world = await third.restore(save);
    expect([world.actors[1].health, world.save().state.memory]).toEqual([50, { purse: { coins: 7 } }]);
    expect([save, world.save().gameVersion]).toEqual([untouched, 3]);
    expect((await third.restore(world.save())).hash()).toBe(world.hash());
    expect(calls).toEqual([1]);
  });

  test('runs for a file of format version 1, and for the states of a replay', async () => {
    const recorder = record(await first.start());
    for (let tick = 0; tick < 130; tick++) recorder.step();
    const { terrain: _, ...replay } = throughJson(recorder.replay());
    expect(await playReplay(third, { ...replay, version: 1 })).toMatchObject({ ok: true, ticks: 130 });
  });

  test('may return a new save', async () => {
    const next = game({ version: 2, migrate: (save) => ({ ...save, set: { 'orc.health': 9 } }) });
    expect((await next.restore(await saveOf(first))).actors[1].maxHealth).toBe(9);
  });

  test.each([
    [
      'a save of a newer game',
      first,
      () => saveOf(third),
      refusal('save', 'made by version 3 of the game, and this is version 1'),
    ],
    ['a damaged save', third, async () => ({ ...(await saveOf(first)), state: {} }), refusal('save', 'state.memory')],
    [
      'a hook that throws',
      game({ version: 2, migrate: ({ no }) => no.such }),
      () => saveOf(first),
      refusal('hook', 'cave: migrate threw'),
    ],
    [
      'a result that is no save',
      game({ version: 2, migrate: () => Promise.resolve() }),
      () => saveOf(first),
      refusal('hook', 'cave › migrate'),
    ],
  ])('refuses %s', async (_, opener, save, error) => {
    await expect(opener.restore(await save())).rejects.toMatchObject(error);
  });

  test('needs a version, and cannot be async', () => {
    expect(() => game({ migrate() {} })).toThrow('it runs only for saves of an older "version"');
    expect(() => game({ version: 2, async migrate() {} })).toThrow(/cave › migrate.*async/);
  });
});
