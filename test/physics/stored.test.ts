import { execFileSync } from 'node:child_process';
import fc from 'fast-check';
import { parseLevel } from 'foekit/level';
import { physics, prop, propsOf } from 'foekit/physics';
import { crates } from 'foekit/scenes';
import { playReplay, record } from 'foekit/world';
import { describe, expect, test } from 'vitest';
import { inRoot } from '../../scripts/tools.mjs';
import { damaged } from '../support/mutate.ts';
import { yard } from '../support/props.ts';
import { dummy, room, steps } from '../support/worlds.ts';

const viaJson = (data) => JSON.parse(JSON.stringify(data));
const TICKS = 420;

/** Shatters the left block, throws a crate, shoots, pushes the stacks, and flips both switches. */
function play(stepper, tick) {
  const pointer = tick >= 60 && tick < 85 ? { x: 14.5 + (tick - 60) * 0.6, y: 10 - (tick - 60) * 0.2 } : undefined;
  const input = { left: tick < 30, right: tick > 40, fire: tick % 100 === 45, up: tick > 330, pointer };
  const set = { 260: { 'hero.pushes': false }, 300: { view: 'top-down' }, 320: { 'hero.pushes': true } }[tick];
  return stepper.step(input, set && [{ set }]);
}

async function run(between = (world) => world) {
  let world = await crates.start();
  const seen = new Set();
  for (let tick = 0; tick < TICKS; tick++) {
    for (const { type, name } of play(world, tick)) seen.add(`${type} ${name}`);
    if (propsOf(world).held) seen.add('held');
    world = await between(world, tick);
  }
  expect([...seen]).toEqual(expect.arrayContaining(['break block', 'held', 'sound fire', 'sound crateKnock']));
  return world.hash();
}

describe('10: a run of pushing, throwing and shattering', () => {
  test('ends on the same hash with a save and a restore on every tick', async () => {
    expect(await run((world) => crates.restore(viaJson(world.save())))).toBe(await run());
  });

  test('and with a detour and a rewind on every tick, also into another world', async () => {
    let spare = await crates.start({ seed: 5 });
    const hash = await run((world, tick) => {
      const snapshot = world.snapshot();
      steps(world, 2, { jump: true, fire: true, pointer: { x: 10.5, y: 16 } });
      const next = tick % 2 ? spare : world;
      if (next === spare) spare = world;
      next.rewind(snapshot);
      return next;
    });
    expect(hash).toBe(await run());
  });

  test('and with edits that wait for the next step in the save', async () => {
    const meddle = (world, tick) => {
      const props = propsOf(world);
      if (tick % 50 === 7) props.add('crate', { x: 20, y: 3 }).impulse(4, 0);
      if (tick % 50 === 9) props.all.at(-1).remove();
      if (tick === 120) props.all[3].mode = 'upright';
      return world;
    };
    expect(await run((world, tick) => crates.restore(viaJson(meddle(world, tick).save())))).toBe(await run(meddle));
  });

  test.each([0, 70])('replays exactly, recorded from tick %d', async (first) => {
    const world = await crates.start();
    for (let tick = 0; tick < first; tick++) play(world, tick);
    const recorder = record(world);
    for (let tick = first; tick < TICKS; tick++) play(recorder, tick);
    const replay = viaJson(recorder.replay());
    expect(await playReplay(crates, replay)).toMatchObject({ ok: true, hash: await run() });
    replay.inputs.find((entry) => entry.at(-1).x > 28).at(-1).y += 1;
    expect((await playReplay(crates, replay)).divergence.reason).toMatch(/physics › props/);
  });

  test('has its props in the hash', async () => {
    const world = await crates.start();
    const before = world.hash();
    propsOf(world).all[1].impulse(0.001, 0);
    expect(world.hash()).not.toBe(before);
  });
});

describe('a save whose Rapier bytes are of no use', () => {
  test.each([
    ['cut off', (save) => Object.assign(save.engine, { bytes: save.engine.bytes.slice(0, 400) })],
    ['scrambled', (save) => Object.assign(save.engine, { bytes: save.engine.bytes.replaceAll('A', 'B') })],
    ['not base64', (save) => Object.assign(save.engine, { bytes: '???' })],
    ['from another version', (save) => Object.assign(save.engine, { rapier: '0.21.0' })],
    ['missing', (save) => delete save.engine],
  ])('opens with every prop in place when they are %s', async (_, damage) => {
    const world = await crates.start();
    for (let tick = 0; tick < 80; tick++) play(world, tick);
    const save = viaJson(world.save());
    damage(save);
    const opened = await crates.restore(save);
    expect(opened.view()).toEqual(world.view());
    expect(opened.hash()).toEqual(world.hash());
    for (let tick = 80; tick < 100; tick++) for (const each of [world, opened]) play(each, tick);
    const places = (each) => propsOf(each).all.flatMap(({ x, y }) => [x, y]);
    expect(places(opened)).toEqual(places(world).map((value) => expect.closeTo(value, 0)));
  });

  test('a prop that is moved by hand in the file is where the file says', async () => {
    const { world, add } = await yard();
    add(20);
    steps(world, 60);
    const save = viaJson(world.save());
    save.state.physics.props[0].x = 30;
    const opened = await crates.restore(save);
    opened.step();
    expect(propsOf(opened).all[0].x).toBeCloseTo(30);
  });
});

test('a damaged save opens and plays on, or gives our own error', async () => {
  const world = await crates.start();
  for (let tick = 0; tick < 70; tick++) play(world, tick);
  const save = viaJson(world.save());
  save.state.physics.props.length = 16;
  let refused = 0;
  for (const props of fc.sample(damaged(save.state.physics), { seed: 1, numRuns: 300 })) {
    const opened = await crates.restore({ ...save, state: { ...save.state, physics: props } }).catch((error) => {
      expect(error.name, error.stack).toBe('FoekitError');
      refused++;
    });
    if (opened) steps(opened, 3, { pointer: { x: 9, y: 9 } });
  }
  expect(refused).toBeGreaterThan(100);
});

test.each([
  ['rewinds', (world, snapshot) => world.rewind(snapshot) ?? world],
  ['restores into new worlds', (_, __, save) => crates.restore(save)],
])('20,000 %s do not grow memory', async (_, restored) => {
  const { world, add } = await yard({ level: parseLevel('@.......\n########') });
  for (const y of [-3, -1]) add(5, y);
  steps(world, 20);
  const [snapshot, save] = [world.snapshot(), world.save()];
  const restore = async (times) => {
    for (let i = 0; i < times; i++) (await restored(world, snapshot, save)).step();
    globalThis.gc();
    globalThis.gc();
    // WebAssembly's memory counts as external, and never shrinks.
    const { heapUsed, external } = process.memoryUsage();
    return heapUsed + external;
  };
  const before = await restore(500);
  expect((await restore(20_000)) - before).toBeLessThan(1_000_000);
});

test('a world goes on exactly after so many others have run that its engine was put away', async () => {
  const crowd = await Promise.all(Array.from({ length: 130 }, () => crates.start()));
  const hash = await run((world, tick) => {
    if (tick % 100 === 70) for (const other of crowd) other.step();
    return world;
  });
  expect(hash).toBe(await run());
});

test('a scene without props never loads Rapier', () => {
  const loadsRapier = (name) => {
    const script = `const { instantiate } = WebAssembly; let used = false;
      WebAssembly.instantiate = (...given) => ((used = true), instantiate(...given));
      const { ${name} } = await import('foekit/scenes'); (await ${name}.start()).step(); console.log(used);`;
    return execFileSync(process.execPath, ['--input-type=module', '-e', script], { cwd: inRoot(''), encoding: 'utf8' });
  };
  expect(['duel', 'archer', 'crates'].map(loadsRapier)).toEqual(['false\n', 'false\n', 'true\n']);
});

describe('bad input', () => {
  const BAD = [Number.NaN, 0, -1, Number.POSITIVE_INFINITY, null];

  test.each(['width', 'height', 'mass'])('a wrong %s is refused when it is defined, added or tuned', async (key) => {
    const { world, props, add } = await yard();
    const good = add(20, 5);
    for (const value of BAD) {
      if (value !== null)
        expect(() => prop({ name: 'box', width: 1, height: 1, [key]: value })).toThrow(
          `box › ${key}: expected a number from`,
        );
      expect(() => add(30, 5, { [key]: value })).toThrow(`crate › ${key}: expected a number from`);
      expect(() => world.step({}, [{ set: { [`crate.${key}`]: value } }])).toThrow(`crate.${key}: expected a number`);
    }
    steps(world, 60);
    expect(props.all.length).toBe(1);
    expect(good.y).toBeCloseTo(11, 1);
  });

  test('so are wrong places, impulses, modes and pointers, and the world goes on', async () => {
    const { world, hero, add } = await yard();
    const crate = add(20, 5);
    const wrongs = [
      [() => add(Number.NaN), 'crate › add › x'],
      [() => add(0.5, 5), 'it would be inside a wall'],
      [() => add(1, 1, {}, 'crat'), 'no kind of prop "crat". Did you mean "crate"?'],
      [() => crate.teleport(1, 1e9), 'crate 1 › teleport › y'],
      [() => crate.impulse(Number.NaN, 0), 'crate 1 › impulse › x'],
      [() => crate.throw(1, 0, undefined), 'crate 1 › throw › by'],
      [() => crate.move(300, 300), 'crate 1 › move › speed'],
      [() => crate.shatter(), 'has no "breaks"'],
      [() => Object.assign(crate, { mode: 'fixed' }), 'crate 1 › mode'],
      [() => world.step({ pointer: { x: Number.NaN, y: 1 } }), 'pointer.x'],
      [() => world.step({ pointer: true }), 'pointer.x'],
    ];
    for (const [act, message] of wrongs) expect(act).toThrow(message);
    crate.throw(0, 1e12, hero);
    expect(crate.vy).toBe(400);
    steps(world, 60);
    expect(world.tick).toBe(60);
    expect(crate.y).toBeCloseTo(11, 1);
  });

  test('a removed prop’s id is refused, and never finds the next prop', async () => {
    const { world, props, add } = await yard();
    const gone = add(20);
    world.step();
    gone.remove();
    const next = add(20, 5);
    world.step();
    for (const use of [() => gone.remove(), () => gone.impulse(1, 0), () => gone.x, () => props.get(gone.id)])
      expect(use).toThrow('prop 1: it has been removed');
    expect(() => props.get(99)).toThrow('prop 99: there is no prop with this id');
    steps(world, 60);
    expect(next.id).toBe(2);
    expect(next.y).toBeCloseTo(11, 1);
  });

  test('definitions that cannot work say why', async () => {
    const box = prop({ name: 'box', width: 1, height: 1 });
    expect(() => prop({ name: 'orb', radius: 1, width: 1 })).toThrow('a ball has a "radius"');
    expect(() => prop({ name: 'orb', radius: 1, mas: 1 })).toThrow('Did you mean "mass"?');
    expect(() => physics({ kinds: [box, prop({ name: 'box', radius: 1 })] })).toThrow('two kinds are called "box"');
    expect(() => physics({ cast: { c: dummy() } })).toThrow('cast.c: expected a kind made by prop()');
    expect(() => room(dummy(), { physics: physics({ cast: { D: box } }) })).toThrow('"D" already stands for');
    expect(() => room(dummy({ name: 'box' }), { physics: physics({ kinds: [box] }) })).toThrow(
      '"box" is also the name',
    );
    const jar = prop({ name: 'jar', width: 1, height: 1, breaks: { by: ['herro'] } });
    await expect(room(dummy(), { physics: physics({ kinds: [jar] }) }).start()).rejects.toThrow('Did you mean "hero"?');
    const bare = await room().start();
    expect(() => propsOf(bare)).toThrow('not a world whose scene has "physics"');
  });

  test('more than 5,000 props are refused', async () => {
    const { add } = await yard();
    for (let i = 0; i < 5000; i++) add(20);
    expect(() => add(20)).toThrow('at most 5000 props');
  });
});
