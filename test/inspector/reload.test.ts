import fc from 'fast-check';
import { brainsFor } from 'foekit';
import { hitbox } from 'foekit/body';
import { timeline } from 'foekit/inspector';
import { bots } from 'foekit/lab';
import { archer, crates, duel, dungeon, patrol } from 'foekit/scenes';
import { playReplay } from 'foekit/world';
import { expect, test } from 'vitest';
import { sized } from '../support/size.ts';
import { dummy, room } from '../support/worlds.js';

const run = (history, ticks) => Array.from({ length: ticks }, () => history.step());
const foeOf = (history) => history.world.actor(2);

/** Versions of one scene, whose hooks write to one log. */
function versions() {
  const log = [];
  const state = (name, more) => ({ enter: () => log.push(`+${name}`), exit: () => log.push(`-${name}`), ...more });
  const version = (build, { kit, kind, scene } = {}) => {
    const tools = brainsFor()({ name: 'dummy', tuning: { rest: 1 }, memory: { count: 0 }, ...kit });
    const config = build(tools);
    const brain = config.goals
      ? tools.goalSelector(config)
      : config.states
        ? tools.machine(config)
        : tools.tree(config);
    return room(dummy({ brain, hitboxes: { claw: { width: 1, height: 1 } }, ...kind }), scene);
  };
  const started = async (scene, ticks = 30) => {
    const history = timeline(await scene.start());
    run(history, ticks);
    log.length = 0;
    return history;
  };
  return { log, state, version, started };
}

const only = (states) => () => ({ initial: Object.keys(states)[0], states });

test.each([duel, patrol, archer, crates, dungeon])('$name goes on exactly under itself', async (scene) => {
  const [world, twin] = [await scene.start(), await scene.start()];
  const [history, bot] = [timeline(world, { input: bots.random(world) }), bots.random(twin)];
  for (let round = 0; round < 6; round++) {
    for (const _ of run(history, 47)) twin.step(bot(twin));
    await history.reload(Object.freeze({ ...scene }));
    expect(history.notes).toEqual([]);
    expect(history.world.hash()).toEqual(twin.hash());
  }
});

test('a tunable that was set on a brain and that its body shares is kept, and heals no wound', async () => {
  const version = () => {
    const { machine, tuned } = brainsFor()({ name: 'dummy', tuning: { health: 5 } });
    return room(dummy({ brain: machine({ initial: 'only', states: { only: {} } }), health: tuned.health }));
  };
  const world = await version().start();
  world.actor(2).brain.tune({ health: 50 });
  world.actor(2).health = 5;
  const history = timeline(world);
  await history.reload(version());
  expect(foeOf(history)).toMatchObject({ health: 5, maxHealth: 50 });
});

test("an option that is finishing, and a cooldown since a node's start, go on exactly", async () => {
  const { version, started } = versions();
  const fading = { fading: { of: ({ elapsed }) => (elapsed > 0 ? 0 : 1) } };
  const eat = { score: fading, interruptRatio: 2, wait: 1, cooldown: { entered: true, seconds: 1.5 } };
  const scene = () => version(() => ({ loop: true, options: { eat, rest: { weight: 0.5 } } }));
  const [history, twin] = [await started(scene()), await started(scene())];
  for (const state of ['eat', 'rest', 'eat']) {
    await history.reload(scene());
    for (const each of [history, twin]) run(each, 25);
    expect(foeOf(history).brain.states).toEqual([state]);
    expect(history.world.hash()).toBe(twin.world.hash());
  }
});

test('a state that still exists keeps its timer and memory, runs no hook, and takes the new routes', async () => {
  const { log, state, version, started } = versions();
  const wait = (to) => state('wait', { update: ({ memory }) => memory.count++, after: { seconds: 1, to } });
  const history = await started(version(only({ wait: wait('bite'), bite: state('bite') })));
  await history.reload(version(only({ claw: state('claw'), wait: wait('claw') })));
  expect(log).toEqual([]);
  expect(history.notes).toEqual([]);
  expect(foeOf(history).brain.memory.count).toBe(30);
  run(history, 29);
  expect(log).toEqual([]);
  history.step();
  expect(log).toEqual(['-wait', '+claw']);
});

test('a state that is gone is left by its old hooks, and only it: its parent and the other region stay', async () => {
  const { log, state, version, started } = versions();
  const withArm = (states) =>
    version(
      only({
        alive: state('alive', {
          parallel: true,
          states: {
            arm: state('arm', only(states)()),
            legs: only({ stand: { after: { seconds: 0.1, to: 'walk' } }, walk: state('walk') })(),
          },
        }),
      }),
    );
  const history = await started(withArm({ swipe: state('swipe', { during: hitbox('claw') }), rest: state('rest') }));
  expect(foeOf(history).openHitboxes).toHaveLength(1);
  await history.reload(withArm({ rest: state('rest') }));
  expect({ log, strikes: foeOf(history).openHitboxes }).toEqual({ log: ['-swipe', '+rest'], strikes: [] });
  expect(history.notes).toEqual([
    'dummy 2 was in swipe, which is gone from there. It is now in alive › arm › rest › legs › walk.',
  ]);
});

test.each([
  ['lost', {}, []],
  ['swapped', { during: hitbox('tail') }, ['tail']],
  ['gained', { during: [hitbox('claw'), hitbox('tail')] }, ['claw', 'tail']],
])('a pair of hooks that is %s while its state is active still pairs up', async (_, hooks, open) => {
  const { version, started } = versions();
  const kind = { hitboxes: { claw: { width: 1, height: 1 }, tail: { width: 1, height: 1 } } };
  const swiping = (more) =>
    version(only({ swipe: { ...more, after: { seconds: 1, to: 'rest' } }, rest: {} }), { kind });
  const history = await started(swiping({ during: hitbox('claw') }));
  const boxes = () => foeOf(history).openHitboxes.map(({ name }) => name);
  await history.reload(swiping(hooks));
  expect(boxes()).toEqual(open);
  expect(history.notes[0]).toContain('left and entered swipe again');
  run(history, 30);
  expect(boxes()).toEqual([]);
  expect(foeOf(history).brain.states).toEqual(['rest']);
});

test('a state that is moved to another parent stays, between the hooks of the two', async () => {
  const { log, state, version, started } = versions();
  const [pace, sit] = [state('pace'), state('sit')];
  const parent = (name, states) => state(name, only(states)());
  const history = await started(version(only({ calm: parent('calm', { pace, sit }) })));
  await history.reload(version(only({ calm: parent('calm', { sit }), wary: parent('wary', { look: {}, pace }) })));
  expect({ log, states: foeOf(history).brain.states }).toEqual({ log: ['-calm', '+wary'], states: ['wary', 'pace'] });
});

test('whatever two versions are, every entry gets one exit', async () => {
  const tree = fc.tuple(fc.shuffledSubarray([...'abcdef'], { minLength: 1 }), fc.infiniteStream(fc.nat(9)));
  const property = fc.asyncProperty(fc.array(tree, { minLength: 2, maxLength: 4 }), async (trees) => {
    const { log, state, version } = versions();
    const [first, ...others] = trees.map(([names, dice]) => {
      const roll = () => dice.next().value;
      const nodes = [{ states: {} }];
      for (const name of names) {
        const parent = nodes[roll() % nodes.length];
        const during = roll() < 3 ? { enter: () => log.push(`+${name}!`), exit: () => log.push(`-${name}!`) } : [];
        nodes.push(
          state(name, { during, states: {}, after: { seconds: 0.1 * (1 + roll()), to: names[roll() % names.length] } }),
        );
        parent.states[name] = nodes.at(-1);
      }
      for (const node of nodes) {
        const [initial, second] = Object.keys(node.states);
        if (!initial) delete node.states;
        else Object.assign(node, second && roll() < 3 ? { parallel: true } : { initial });
      }
      for (const node of nodes.some(({ parallel }) => parallel) ? nodes : []) delete node.after;
      return version(() => nodes[0]);
    });
    const history = timeline(await first.start());
    for (const next of others) {
      run(history, 23);
      await history.reload(next);
    }
    foeOf(history).brain.stop();
    const open = new Set();
    for (const entry of log) expect(open.delete(entry.slice(1)) || !open.add(entry.slice(1))).toBe(entry[0] === '-');
    expect([...open]).toEqual([]);
  });
  await fc.assert(property, { seed: 1, numRuns: sized(100, 300) });
});

test('across random edits of trees, in any nesting, every start gets one stop', async () => {
  const KINDS = ['sequence', 'selector', 'parallel', 'race', 'pick', 'options'];
  const TERMS = [{ loop: true }, { repeat: 2 }, { timeout: 0.5 }, { cooldown: 0.3 }, { committed: true }, {}, {}, {}];
  let movesKept = 0;
  const property = fc.asyncProperty(fc.infiniteStream(fc.noBias(fc.nat(9999))), async (dice) => {
    const roll = (sides) => dice.next().value % sides;
    const { version } = versions();
    // Parts with the same name can run together, so each name has a count.
    const open = {};
    const hooks = (name) => ({
      enter: () => (open[name] = (open[name] ?? 0) + 1),
      exit: () => expect(--open[name]).toBeGreaterThanOrEqual(0),
    });
    const drawn = () => ({ name: 'abcdef'[roll(6)], kind: roll(6), terms: roll(8), leaf: roll(8), during: roll(4) });
    const plans = [{ ...drawn(), name: 'root', terms: 0 }];
    const add = () => plans.push({ ...drawn(), parent: plans[roll(plans.length)] });
    const edit = () => {
      const [index, how] = [1 + roll(plans.length - 1), roll(5)];
      if (how === 0) add();
      else if (how === 1) plans[index].parent = plans[roll(index)];
      else if (how === 2) plans[index].parent = undefined;
      else Object.assign(plans[index], Object.fromEntries([Object.entries(drawn())[roll(5)]]));
    };
    const build = (tools, plan = plans[0]) => {
      const { name, kind, terms, leaf, during } = plan;
      const own = { ...hooks(name), during: during === 0 ? hooks(`${name}!`) : [], ...TERMS[terms] };
      const children = plans.filter(({ parent }) => parent === plan).map((child) => [child.name, build(tools, child)]);
      if (children.length === 0) return { ...own, ...[{ do() {} }, {}, { wait: 0.2 }, { wait: 1 }][leaf % 4] };
      const group = { [KINDS[kind]]: Object.fromEntries(children) };
      const inner = { ...hooks('inner'), run: tools.tree({ ...hooks('tree'), ...group }) };
      const run = [
        inner.run,
        tools.machine(only({ inner })()),
        tools.goalSelector({ goals: { inner: { priority: 1, ...inner } } }),
      ][leaf];
      return { ...own, ...(run ? { run } : group) };
    };
    for (let i = 0; i < 7; i++) add();
    const history = timeline(await version(build).start());
    for (let round = 0; round < 4; round++) {
      run(history, 1 + roll(25));
      for (let edits = 1 + roll(3); edits > 0; edits--) edit();
      const before = foeOf(history).brain.states;
      await history.reload(version(build));
      if (history.notes.length === 0 && foeOf(history).brain.states.length > before.length) movesKept++;
    }
    run(history, 10);
    foeOf(history).brain.stop();
    expect(Object.entries(open).filter(([, count]) => count !== 0)).toEqual([]);
  });
  await fc.assert(property, { seed: 1, numRuns: sized(50, 100) });
  expect(movesKept).toBeGreaterThan(0);
});

test('a node that is moved or renamed keeps its wait and what it runs, and one that is gone stops', async () => {
  const { log, state, version, started } = versions();
  const snap = ({ machine }) => state('snap', { wait: 1, run: machine(only({ jaws: state('jaws') })()) });
  const history = await started(version((kit) => ({ sequence: { snap: snap(kit), rest: state('rest') } })));
  const inBite = (kit, name) => ({
    sequence: { bite: state('bite', { sequence: { [name]: snap(kit) } }), rest: state('rest') },
  });
  await history.reload(version((kit) => inBite(kit, 'snap')));
  expect({ log, notes: history.notes }).toEqual({ log: ['+bite'], notes: [] });
  await history.reload(version((kit) => ({ ...inBite(kit, 'chomp'), renamed: { 'bite.snap': 'bite.chomp' } })));
  run(history, 29);
  expect({ log, states: foeOf(history).brain.states }).toEqual({ log: ['+bite'], states: ['bite', 'chomp', 'jaws'] });
  history.step();
  await history.reload(version(() => ({ sequence: { sniff: state('sniff') } })));
  history.step();
  expect(log.join(' ')).toBe('+bite -jaws -snap -bite +rest -rest +sniff');
});

test('an object in memory gains new fields, and a new cast or perspective starts the fight again', async () => {
  const { version, started } = versions();
  const counting = only({ wait: { enter: ({ memory }) => (memory.log = { ...memory.log, hits: 3 }) } });
  const history = await started(version(counting, { kit: { memory: { log: { hits: 0 } } } }));
  const kit = { memory: { log: { hits: 0, seen: [] } } };
  const scene = version(counting, { kit });
  await history.reload(scene);
  expect(foeOf(history).brain.memory.log).toEqual({ hits: 3, seen: [] });
  await history.reload(version(counting, { kit, scene: { cast: { D: dummy({ name: 'imp' }), E: scene.kinds[1] } } }));
  expect(history.notes[0]).toBe('The cast has changed.');
  expect(foeOf(history).kind).toBe('imp');
  await history.reload(version(counting, { kit, scene: { perspective: 'top-down' } }));
  expect(history.notes[0]).toBe('The perspective has changed.');
  expect(history.world.perspective).toBe('top-down');
});

test('a reload or a wrong edit in the past keeps the future, until play goes on', async () => {
  const { version, started } = versions();
  const history = await started(version(only({ wait: {} })));
  history.seek(10);
  await history.reload(version(only({ pace: {} })));
  expect(() => history.step([{ set: { nope: 1 } }])).toThrow('nope');
  run(history, 20);
  expect({ last: history.last, states: foeOf(history).brain.states }).toEqual({ last: 30, states: ['wait'] });
  history.step();
  expect(history.last).toBe(31);
  expect(foeOf(history).brain.states).toEqual(['pace']);
  expect(history.notes.length).toBe(1);
});

test('a rename is followed, and a new inner state is entered with its hooks', async () => {
  const { log, state, version, started } = versions();
  const history = await started(version(only({ old: state('old') })));
  await history.reload(
    version(() => ({
      ...only({ first: {}, young: state('young', only({ inner: state('inner') })()) })(),
      renamed: { old: 'young' },
    })),
  );
  expect(log).toEqual(['+inner']);
  expect(history.notes).toEqual([]);
  expect(foeOf(history).brain.states).toEqual(['young', 'inner']);
});

test('states that are only remembered, by history or a cooldown, may go without a word', async () => {
  const { version, started } = versions();
  const history = await started(
    version(
      only({
        outer: { history: 'deep', ...only({ inner: {} })(), after: { seconds: 0.1, to: 'rest' } },
        rest: { when: { if: () => true, since: { left: 'outer', seconds: 9 }, to: 'outer' } },
      }),
    ),
  );
  await history.reload(version(only({ other: {}, rest: {} })));
  expect({ notes: history.notes, states: foeOf(history).brain.states }).toEqual({ notes: [], states: ['rest'] });
});

test('a goal that is gone stops, and the others run on', async () => {
  const { log, state, version, started } = versions();
  const goals = (...names) =>
    version(() => ({ goals: Object.fromEntries(names.map((name) => [name, state(name, { priority: 1 })])) }));
  const history = await started(goals('hum', 'pace'));
  await history.reload(goals('pace', 'look'));
  run(history, 10);
  expect(log).toEqual(['-hum', '+look']);
  expect(history.notes).toEqual(['dummy 2 was in hum, which is gone from there. It is now in pace.']);
});

test('a machine that becomes a selector, and back, starts again', async () => {
  const { log, state, version, started } = versions();
  const machine = () => version(only({ wait: state('wait') }));
  const history = await started(machine());
  await history.reload(version(() => ({ goals: { hum: state('hum', { priority: 1 }) } })));
  run(history, 10);
  await history.reload(machine());
  expect(log).toEqual(['-wait', '+hum', '-hum', '+wait']);
  expect(history.notes[0]).toContain('starts again');
});

test('it says which memory and tuning could not be kept, and an edited default wins over a slider', async () => {
  const { version, started } = versions();
  const build = only({ wait: {} });
  const history = await started(
    version(build, { kit: { tuning: { kept: 1, edited: 1, pasted: 1, gone: 1, reset: 1 } } }),
  );
  history.tune({ dummy: { kept: 2, edited: 2, pasted: 2, gone: 2, reset: 2 } });
  history.step();
  history.tune({ 'dummy.reset': 1 });
  const kit = { tuning: { kept: 1, edited: 3, pasted: 2, reset: 4 }, memory: { count: 'none' } };
  await history.reload(version(build, { kit, kind: { health: 200 } }));
  expect(foeOf(history).brain.tuning).toEqual({ kept: 2, edited: 3, pasted: 2, reset: 4 });
  expect(foeOf(history).health).toBe(200);
  expect(history.notes).toEqual([
    'dummy 2 forgot count, whose type has changed.',
    'dummy.edited was tuned to 2, and is now 3, as the file says.',
    'dummy.gone was tuned to 2, and is gone.',
  ]);
});

test('a renamed kind is known by its place in the cast, and a new level starts the fight again', async () => {
  const { version, started } = versions();
  const history = await started(version(only({ wait: {} })));
  await history.reload(version(only({ wait: {} }), { kind: { name: 'ogre' } }));
  expect(foeOf(history).kind).toBe('ogre');
  expect(history.world.tick).toBe(30);
  expect(history.notes).toEqual([]);
  await history.reload(version(only({ wait: {} }), { scene: { level: '.....\n@...D\n#####' } }));
  expect(history.world.level.width).toBe(5);
  expect(history.last).toBe(0);
  expect(history.notes[0]).toBe('The level has changed.');
});

test('a version that cannot run changes nothing', async () => {
  const { version, started } = versions();
  const history = await started(version(only({ wait: {} })));
  history.seek(10);
  const { world } = history;
  const hash = world.hash();
  await expect(history.reload(version(only({ rage: { enter: ({ body }) => body.rage() } })))).rejects.toThrow(
    'enter threw',
  );
  await expect(history.reload(version(only({ wait: {} }), { scene: { level: '@\n#' } }))).rejects.toThrow('no enemy');
  expect(history.world).toBe(world);
  expect(world.hash()).toEqual(hash);
  expect(history.last).toBe(30);
});

test('the past stays as it was played, and a take-over there is under the new version', async () => {
  const { version, started } = versions();
  const counting = (by) => version(only({ wait: { update: ({ memory }) => (memory.count += by) } }));
  const history = await started(counting(1));
  const count = () => foeOf(history).brain.memory.count;
  const newer = counting(100);
  await history.reload(newer);
  run(history, 2);
  history.seek(20);
  run(history, 12);
  expect(count()).toBe(230);
  history.seek(20);
  history.takeOver();
  run(history, 3);
  expect(count()).toBe(320);
  expect(history.first).toBe(0);
  expect(history.last).toBe(23);
  expect(await playReplay(newer, history.replay())).toMatchObject({ ok: true, hash: history.world.hash() });
});
