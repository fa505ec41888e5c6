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

const run = (line, ticks) => Array.from({ length: ticks }, () => line.step());
const foeOf = (line) => line.world.actor(2);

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
    const line = timeline(await scene.start());
    run(line, ticks);
    log.length = 0;
    return line;
  };
  return { log, state, version, started };
}

const only = (states) => () => ({ initial: Object.keys(states)[0], states });

test.each([duel, patrol, archer, crates, dungeon])('$name goes on exactly under itself', async (scene) => {
  const [world, twin] = [await scene.start(), await scene.start()];
  const [line, bot] = [timeline(world, { input: bots.random(world) }), bots.random(twin)];
  for (let round = 0; round < 6; round++) {
    for (const _ of run(line, 47)) twin.step(bot(twin));
    await line.reload(Object.freeze({ ...scene }));
    expect([line.notes, line.world.hash()]).toEqual([[], twin.hash()]);
  }
});

test('a state that still exists keeps its timer and memory, runs no hook, and takes the new routes', async () => {
  const { log, state, version, started } = versions();
  const wait = (to) => state('wait', { update: ({ memory }) => memory.count++, after: { seconds: 1, to } });
  const line = await started(version(only({ wait: wait('bite'), bite: state('bite') })));
  await line.reload(version(only({ claw: state('claw'), wait: wait('claw') })));
  expect([log, line.notes, foeOf(line).brain.memory.count]).toEqual([[], [], 30]);
  run(line, 29);
  expect(log).toEqual([]);
  line.step();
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
  const line = await started(withArm({ swipe: state('swipe', { during: hitbox('claw') }), rest: state('rest') }));
  expect(foeOf(line).strikes).toHaveLength(1);
  await line.reload(withArm({ rest: state('rest') }));
  expect([log, foeOf(line).strikes]).toEqual([['-swipe', '+rest'], []]);
  expect(line.notes).toEqual([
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
  const line = await started(swiping({ during: hitbox('claw') }));
  const boxes = () => foeOf(line).strikes.map(({ box }) => box);
  await line.reload(swiping(hooks));
  expect([boxes(), line.notes[0]]).toEqual([open, expect.stringContaining('left and entered swipe again')]);
  run(line, 30);
  expect([boxes(), foeOf(line).brain.states]).toEqual([[], ['rest']]);
});

test('a state that is moved to another parent stays, between the hooks of the two', async () => {
  const { log, state, version, started } = versions();
  const [pace, sit] = [state('pace'), state('sit')];
  const parent = (name, states) => state(name, only(states)());
  const line = await started(version(only({ calm: parent('calm', { pace, sit }) })));
  await line.reload(version(only({ calm: parent('calm', { sit }), wary: parent('wary', { look: {}, pace }) })));
  expect([log, foeOf(line).brain.states]).toEqual([
    ['-calm', '+wary'],
    ['wary', 'pace'],
  ]);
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
    const line = timeline(await first.start());
    for (const next of others) {
      run(line, 23);
      await line.reload(next);
    }
    foeOf(line).brain.stop();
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
    // Namesakes can run together, so each name has a count.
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
    const line = timeline(await version(build).start());
    for (let round = 0; round < 4; round++) {
      run(line, 1 + roll(25));
      for (let edits = 1 + roll(3); edits > 0; edits--) edit();
      const before = foeOf(line).brain.states;
      await line.reload(version(build));
      if (line.notes.length === 0 && foeOf(line).brain.states.length > before.length) movesKept++;
    }
    run(line, 10);
    foeOf(line).brain.stop();
    expect(Object.entries(open).filter(([, count]) => count !== 0)).toEqual([]);
  });
  await fc.assert(property, { seed: 1, numRuns: sized(50, 100) });
  expect(movesKept).toBeGreaterThan(0);
});

test('a node that is moved or renamed keeps its wait and what it runs, and one that is gone stops', async () => {
  const { log, state, version, started } = versions();
  const snap = ({ machine }) => state('snap', { wait: 1, run: machine(only({ jaws: state('jaws') })()) });
  const line = await started(version((kit) => ({ sequence: { snap: snap(kit), rest: state('rest') } })));
  const inBite = (kit, name) => ({
    sequence: { bite: state('bite', { sequence: { [name]: snap(kit) } }), rest: state('rest') },
  });
  await line.reload(version((kit) => inBite(kit, 'snap')));
  expect([log, line.notes]).toEqual([['+bite'], []]);
  await line.reload(version((kit) => ({ ...inBite(kit, 'chomp'), renamed: { 'bite.snap': 'bite.chomp' } })));
  run(line, 29);
  expect([log, foeOf(line).brain.states]).toEqual([['+bite'], ['bite', 'chomp', 'jaws']]);
  line.step();
  await line.reload(version(() => ({ sequence: { sniff: state('sniff') } })));
  line.step();
  expect(log.join(' ')).toBe('+bite -jaws -snap -bite +rest -rest +sniff');
});

test('an object in memory gains new fields, and a new cast or perspective starts the fight again', async () => {
  const { version, started } = versions();
  const counting = only({ wait: { enter: ({ memory }) => (memory.log = { ...memory.log, hits: 3 }) } });
  const line = await started(version(counting, { kit: { memory: { log: { hits: 0 } } } }));
  const kit = { memory: { log: { hits: 0, seen: [] } } };
  const scene = version(counting, { kit });
  await line.reload(scene);
  expect(foeOf(line).brain.memory.log).toEqual({ hits: 3, seen: [] });
  await line.reload(version(counting, { kit, scene: { cast: { D: dummy({ name: 'imp' }), E: scene.kinds[1] } } }));
  expect([line.notes[0], foeOf(line).kind]).toEqual(['The cast has changed.', 'imp']);
  await line.reload(version(counting, { kit, scene: { perspective: 'top-down' } }));
  expect([line.notes[0], line.world.perspective]).toEqual(['The perspective has changed.', 'top-down']);
});

test('a reload or a wrong edit in the past keeps the future, until play goes on', async () => {
  const { version, started } = versions();
  const line = await started(version(only({ wait: {} })));
  line.seek(10);
  await line.reload(version(only({ pace: {} })));
  expect(() => line.step([{ set: { nope: 1 } }])).toThrow('nope');
  run(line, 20);
  expect([line.last, foeOf(line).brain.states]).toEqual([30, ['wait']]);
  line.step();
  expect([line.last, foeOf(line).brain.states, line.notes.length]).toEqual([31, ['pace'], 1]);
});

test('a rename is followed, and a new inner state is entered with its hooks', async () => {
  const { log, state, version, started } = versions();
  const line = await started(version(only({ old: state('old') })));
  await line.reload(
    version(() => ({
      ...only({ first: {}, young: state('young', only({ inner: state('inner') })()) })(),
      renamed: { old: 'young' },
    })),
  );
  expect([log, line.notes, foeOf(line).brain.states]).toEqual([['+inner'], [], ['young', 'inner']]);
});

test('states that are only remembered, by history or a cooldown, may go without a word', async () => {
  const { version, started } = versions();
  const line = await started(
    version(
      only({
        outer: { history: 'deep', ...only({ inner: {} })(), after: { seconds: 0.1, to: 'rest' } },
        rest: { when: { if: () => true, since: { left: 'outer', seconds: 9 }, to: 'outer' } },
      }),
    ),
  );
  await line.reload(version(only({ other: {}, rest: {} })));
  expect([line.notes, foeOf(line).brain.states]).toEqual([[], ['rest']]);
});

test('a goal that is gone stops, and the others run on', async () => {
  const { log, state, version, started } = versions();
  const goals = (...names) =>
    version(() => ({ goals: Object.fromEntries(names.map((name) => [name, state(name, { priority: 1 })])) }));
  const line = await started(goals('hum', 'pace'));
  await line.reload(goals('pace', 'look'));
  run(line, 10);
  expect([log, line.notes]).toEqual([
    ['-hum', '+look'],
    ['dummy 2 was in hum, which is gone from there. It is now in pace.'],
  ]);
});

test('a machine that becomes a selector, and back, starts again', async () => {
  const { log, state, version, started } = versions();
  const machine = () => version(only({ wait: state('wait') }));
  const line = await started(machine());
  await line.reload(version(() => ({ goals: { hum: state('hum', { priority: 1 }) } })));
  run(line, 10);
  await line.reload(machine());
  expect([log, line.notes[0]]).toEqual([['-wait', '+hum', '-hum', '+wait'], expect.stringContaining('starts again')]);
});

test('it says which memory and tuning could not be kept, and an edited default wins over a slider', async () => {
  const { version, started } = versions();
  const build = only({ wait: {} });
  const line = await started(version(build, { kit: { tuning: { kept: 1, edited: 1, pasted: 1, gone: 1, reset: 1 } } }));
  line.tune({ dummy: { kept: 2, edited: 2, pasted: 2, gone: 2, reset: 2 } });
  line.step();
  line.tune({ 'dummy.reset': 1 });
  const kit = { tuning: { kept: 1, edited: 3, pasted: 2, reset: 4 }, memory: { count: 'none' } };
  await line.reload(version(build, { kit, kind: { health: 200 } }));
  expect([foeOf(line).brain.tuning, foeOf(line).health]).toEqual([{ kept: 2, edited: 3, pasted: 2, reset: 4 }, 200]);
  expect(line.notes).toEqual([
    'dummy 2 forgot count, whose type has changed.',
    'dummy.edited was tuned to 2, and is now 3, as the file says.',
    'dummy.gone was tuned to 2, and is gone.',
  ]);
});

test('a renamed kind is known by its place in the cast, and a new level starts the fight again', async () => {
  const { version, started } = versions();
  const line = await started(version(only({ wait: {} })));
  await line.reload(version(only({ wait: {} }), { kind: { name: 'ogre' } }));
  expect([foeOf(line).kind, line.world.tick, line.notes]).toEqual(['ogre', 30, []]);
  await line.reload(version(only({ wait: {} }), { scene: { level: '.....\n@...D\n#####' } }));
  expect([line.world.level.width, line.last, line.notes[0]]).toEqual([5, 0, 'The level has changed.']);
});

test('a version that cannot run changes nothing', async () => {
  const { version, started } = versions();
  const line = await started(version(only({ wait: {} })));
  line.seek(10);
  const { world } = line;
  const hash = world.hash();
  await expect(line.reload(version(only({ rage: { enter: ({ body }) => body.rage() } })))).rejects.toThrow(
    'enter threw',
  );
  await expect(line.reload(version(only({ wait: {} }), { scene: { level: '@\n#' } }))).rejects.toThrow('no enemy');
  expect([line.world === world, world.hash(), line.last]).toEqual([true, hash, 30]);
});

test('the past stays as it was played, and a take-over there is under the new version', async () => {
  const { version, started } = versions();
  const counting = (by) => version(only({ wait: { update: ({ memory }) => (memory.count += by) } }));
  const line = await started(counting(1));
  const count = () => foeOf(line).brain.memory.count;
  const newer = counting(100);
  await line.reload(newer);
  run(line, 2);
  line.seek(20);
  run(line, 12);
  expect(count()).toBe(230);
  line.seek(20);
  line.takeOver();
  run(line, 3);
  expect([count(), line.first, line.last]).toEqual([320, 0, 23]);
  expect(await playReplay(newer, line.replay())).toMatchObject({ ok: true, hash: line.world.hash() });
});
