import { parseLevel, setTile } from 'foekit/level';
import { findPlatformPath, pointsAhead, travel } from 'foekit/nav';
import { describe, expect, test, vi } from 'vitest';
import { platformGraphFor } from '../../src/nav/platforms/graph.js';
import { jumperStats } from '../../src/nav/platforms/jumper.js';
import { LeapSimulator } from '../../src/nav/platforms/leaps.js';
import { chase, finish, randomCourse } from '../support/platforms.js';
import { steps, until } from '../support/worlds.js';

/** It jumps 3.3 high, and is in the air for 4.4 tiles. */
const JUMPER = { width: 1, height: 1.5, speed: 6, jumpSpeed: 18 };
const at = (x, y) => ({ x, y });
const levelOf = (...rows) => parseLevel(rows.join('\n'));
const sky = (rows) => Array(rows).fill('.');
const typesOf = ({ links }) => links.map(({ type }) => type).filter((type) => type !== 'walk');
const placeOf = ({ x, y }) => at(Math.round(x * 100) / 100, y);

const GAPS = levelOf(...sky(5), '#####....#####.......####');
const SHELF = levelOf(...sky(3), '...====...', ...sky(2), '##########');

describe('findPlatformPath', () => {
  test('a jumper lands the gap that is in range, and reports the other unreachable', async () => {
    expect(findPlatformPath(GAPS, at(1.5, 5), at(11.5, 5), JUMPER).status).toBe('complete');
    const path = findPlatformPath(GAPS, at(1.5, 5), at(23.5, 5), JUMPER);
    expect(path).toMatchObject({ status: 'unreachable', reason: 'there is no way there' });
    const run = await chase(GAPS, at(1.5, 5), at(23.5, 5), JUMPER);
    expect(finish(run)).toEqual(['walk', 'jump', 'walk']);
    expect(run.trip()).toMatchObject({ status: 'stranded', link: null, path: 'unreachable' });
    expect(placeOf(run.body)).toEqual(at(14.25, 5));
  });

  test('a body two tiles wide takes the long way past a one-tile shortcut, and arrives', async () => {
    const level = levelOf(...sky(3), '###.##########..', ...sky(3), '################');
    for (const [width, farthest] of [
      [1, 3.5],
      [2, 15],
    ]) {
      const run = await chase(level, at(1.5, 3), at(1.5, 7), { ...JUMPER, width });
      let reached = 0;
      finish(run, 10, () => {
        reached = Math.max(reached, run.body.x);
      });
      expect(reached).toEqual(farthest);
      expect(run.trip().status).toBe('arrived');
      expect(placeOf(run.body)).toEqual(at(1.5, 7));
    }
  });

  test('a walk costs its time, and its links and points join the two ends', () => {
    const path = findPlatformPath(SHELF, at(0.7, 6), at(8.2, 6), JUMPER);
    expect(path.links).toEqual([{ type: 'walk', from: at(0.7, 6), to: at(8.2, 6) }]);
    expect(path.points).toEqual([at(0.7, 6), at(8.2, 6)]);
    expect(path.cost).toBeCloseTo(7.5 / 6, 9);
    expect(findPlatformPath(SHELF, at(0.7, 6), at(0.7, 6), JUMPER).cost).toBeCloseTo(0, 9);
  });

  test('it goes by what the body can do', () => {
    const down = (more) => typesOf(findPlatformPath(SHELF, at(4.5, 3), at(4.5, 6), { ...JUMPER, ...more }));
    expect([down(), down({ dropsThrough: false })]).toEqual([['dropThrough'], ['drop']]);
    const up = (more) => findPlatformPath(SHELF, at(4.5, 6), at(4.5, 3), { ...JUMPER, ...more }).status;
    expect(up()).toBe('complete');
    for (const more of [{ jumpSpeed: 17 }, { jumpSpeed: 0 }, { gravity: 60 }]) expect(up(more)).toBe('unreachable');
  });

  test('it hops onto a step, and jumps out and back onto a ledge that is overhead', () => {
    const step = findPlatformPath(levelOf(...sky(5), '...###', '######'), at(0.5, 6), at(4.5, 5), JUMPER);
    expect(6 - Math.min(...step.points.map(({ y }) => y))).toBeLessThan(1.7);
    const stacked = levelOf(...sky(3), '###....', ...sky(3), '###....');
    expect(typesOf(findPlatformPath(stacked, at(0.5, 7), at(0.5, 3), { ...JUMPER, jumpSpeed: 23 }))).toEqual(['jump']);
  });

  test('it drops down a shaft of any depth', () => {
    const level = levelOf(...sky(2), ...Array(60).fill('##.##'), '#####');
    expect(typesOf(findPlatformPath(level, at(0.5, 2), at(2.5, 62), JUMPER))).toEqual(['drop']);
  });

  test('it sees a changed tile at once', () => {
    const level = levelOf(...sky(5), '###......###');
    const status = () => findPlatformPath(level, at(0.5, 5), at(11.5, 5), JUMPER).status;
    expect(status()).toBe('unreachable');
    setTile(level, 5, 5, 'oneWay');
    expect(status()).toBe('complete');
  });

  test('it says why a path is not complete', () => {
    const level = levelOf(...sky(2), '...##...', '........', '######..');
    const reason = (from, to, more) => findPlatformPath(level, from, to, { ...JUMPER, ...more }).reason;
    expect(reason(at(7.5, 1), at(0.5, 4))).toBe('the start has no floor under it');
    expect(reason(at(0.5, 4), at(7.5, 1))).toBe('the goal has no floor under it');
    expect(reason(at(0.5, 4), at(4, 4))).toMatch(/^the goal .* no room/);
    const partial = findPlatformPath(GAPS, at(0.5, 5), at(11.5, 5), { ...JUMPER, limit: 2 });
    expect(partial).toMatchObject({ status: 'partial', expanded: 2 });
    expect(partial.points.at(-1)).toEqual(at(2.5, 5));
  });

  test('what it was asked before changes no answer', () => {
    const { level, jumper, random, places } = randomCourse(5);
    for (let i = 0; i < 10; i++) {
      const ends = [random.pick(places), random.pick(places)];
      const cold = { ...level, tiles: level.tiles.slice() };
      expect(findPlatformPath(level, ...ends, jumper)).toEqual(findPlatformPath(cold, ...ends, jumper));
    }
  });

  test('bad input is refused by name', () => {
    const find = (more, to) => () => findPlatformPath(GAPS, at(1, 5), to ?? at(2, 5), { ...JUMPER, ...more });
    expect(find({ jumpSped: 3 })).toThrow(/jumpSpeed/);
    expect(find({ speed: 0 })).toThrow(/findPlatformPath › speed/);
    expect(find({ gravity: -49 })).toThrow(/› gravity/);
    expect(find({}, at(NaN, 1))).toThrow(/› to\.x/);
    const body = { x: 1, y: 5, vy: 0, onFloor: true, move() {} };
    expect(() => travel(body, null, at(2, 5), JUMPER, 0.01)).toThrow(/travel › level/);
    expect(() => travel(body, {}, at(2, 5), { ...JUMPER, level: GAPS }, 0.01)).toThrow(/travel › trip/);
    expect(() => travel(body, null, at(2, 5), { ...JUMPER, level: GAPS })).toThrow(/travel › dt/);
  });
});

describe('travel', () => {
  async function inMidJump(level = GAPS) {
    const run = await chase(level, at(1.5, 5), at(11.5, 5), JUMPER);
    until(run.world, () => run.trip().link === 'jump');
    steps(run.world, 8);
    return run;
  }
  const expectArrival = (run, place) => {
    expect(run.trip().status).toBe('arrived');
    expect(placeOf(run.body)).toEqual(place);
  };

  test('the trip is plain data, and is replaced only when something changes', async () => {
    const run = await chase(GAPS, at(1.5, 5), at(11.5, 5), JUMPER);
    const trips = new Set();
    for (let tick = 0; tick < 300; tick++) {
      run.world.step();
      trips.add(run.trip());
    }
    expect([...trips].map(({ link }) => link)).toEqual(['walk', 'jump', 'walk', null]);
    for (const trip of trips) expect(JSON.parse(JSON.stringify(trip))).toEqual(trip);
  });

  test('a body in mid-jump keeps its jump when the target moves, and turns back when it has landed', async () => {
    const run = await inMidJump();
    run.world.hero.teleport(0.5, 2);
    until(run.world, () => run.body.onFloor);
    expect(run.body.x).toBeGreaterThan(8.5);
    finish(run);
    expectArrival(run, at(0.5, 5));
  });

  test('it does not give up on a target that is jumping a pit, or that overhangs a ledge', async () => {
    const run = await chase(GAPS, at(1.5, 5), at(11.5, 5), JUMPER);
    run.world.step();
    run.world.hero.teleport(7, 2);
    run.world.step();
    expect(run.trip().path).toBe('complete');
    run.world.hero.teleport(14.2, 5);
    finish(run);
    expectArrival(run, at(14.2, 5));
  });

  test('knocked back in mid-jump, it saves itself and jumps again', async () => {
    const run = await inMidJump();
    run.body.hurt({ attack: 'shove', damage: 1, by: run.world.hero });
    expect(
      finish(run)
        .filter((link) => link !== 'walk')
        .slice(-2),
    ).toEqual(['fall', 'jump']);
    expectArrival(run, at(11.5, 5));
  });

  test('put in the air over a pit, it steers to a floor', async () => {
    const run = await inMidJump();
    run.body.move(0, 0);
    run.body.teleport(6, 2);
    expect(finish(run)[0]).toBe('fall');
    expectArrival(run, at(11.5, 5));
  });

  test('when its landing is taken away it turns back, and when that returns it goes on', async () => {
    const run = await inMidJump();
    const pave = (tile) => [9, 10].map((column) => run.world.setTile(column, 5, tile));
    pave('empty');
    finish(run);
    expect(run.trip().status).toBe('stranded');
    expect(placeOf(run.body)).toEqual(at(5.25, 5));
    pave('solid');
    finish(run);
    expectArrival(run, at(11.5, 5));
  });

  test('an old trip can be taken up again from anywhere', async () => {
    const run = await inMidJump();
    const old = run.trip();
    for (const x of [0.5, 4.9, 9.5, 13.5]) {
      run.body.move(0, 0);
      run.body.teleport(x, 5);
      run.body.brain.memory.trip = old;
      finish(run);
      expectArrival(run, at(11.5, 5));
    }
  });

  test('with a limit, it gets there by one partial route after another', async () => {
    const run = await chase(levelOf(...sky(5), '#'.repeat(30)), at(0.5, 5), at(29.5, 5), { ...JUMPER, limit: 4 });
    run.world.step();
    expect(run.trip().path).toBe('partial');
    finish(run);
    expectArrival(run, at(29.5, 5));
  });

  test('it goes by the gravityScale of the body, and is stranded while that floats', async () => {
    const run = await chase(GAPS, at(11.5, 5), at(23.5, 5), JUMPER);
    run.body.gravityScale = 0;
    expect(finish(run)).toEqual([]);
    expect(run.trip().status).toBe('stranded');
    run.body.gravityScale = 0.5;
    finish(run);
    expectArrival(run, at(23.5, 5));
  });

  test('it drives a bare body, which it does not ask to drop through', async () => {
    const { world, body } = await chase(SHELF, at(4.5, 3), at(4.5, 6), JUMPER);
    world.step({}, [{ park: body.id }]);
    let trip = null;
    const links = new Set();
    until(world, () => {
      const { x, y, vy, onFloor } = body;
      const bare = { x, y, vy, onFloor, move: body.move.bind(body) };
      trip = travel(bare, trip, at(4.5, 6), { ...JUMPER, level: SHELF }, 1 / 60);
      links.add(trip.link);
      return trip.status === 'arrived';
    });
    expect([...links]).toEqual(['walk', 'drop', null]);
  });

  test('pointsAhead gives the rest of the way, with the arc that the body then takes', async () => {
    const run = await inMidJump();
    const [{ points }] = run.world.gizmos(run.body.id);
    expect(points.at(-1)).toEqual(at(11.5, 5));
    for (const point of points.slice(0, -1)) {
      expect(placeOf(run.body)).toEqual(placeOf(point));
      run.world.step();
    }
    expect(points.length).toBeGreaterThan(20);
    expect(pointsAhead(run.body, null, JUMPER)).toHaveLength(1);
  });

  test('a world that is restored, with nothing cached, has the same future', async () => {
    const { level, jumper, random, places } = randomCourse(3, 20, 12);
    const { world } = await chase(level, places[0], places.at(-1), jumper);
    const stops = Array.from({ length: 6 }, () => random.pick(places));
    const play = (each, last) => {
      while (each.tick < last) {
        const stop = stops[Math.floor(each.tick / 50)];
        each.hero.teleport(stop.x, stop.y - 1);
        if (each.tick % 70 === 10) each.setTile(9, 6, each.tick % 140 === 10 ? 'solid' : 'empty');
        each.step();
      }
      return each.hash();
    };
    const saves = [];
    for (let tick = 13; tick < 300; tick += 23) {
      play(world, tick);
      saves.push(JSON.stringify(world.save()));
    }
    const future = play(world, 300);
    for (const save of saves) expect(play(await world.scene.restore(JSON.parse(save)), 300)).toBe(future);
    expect(saves.filter((save) => save.includes('"link":"jump"')).length).toBeGreaterThan(1);
  }, 30_000);
});

describe('unusual options', () => {
  const LEGS = { speed: 6, jumpSpeed: 18 };
  const body = (more) => ({
    ...at(1.5, 5),
    vy: 0,
    onFloor: true,
    level: GAPS,
    width: 1,
    height: 1,
    move() {},
    ...more,
  });
  const goal = at(11.5, 5);

  test.each([
    [() => findPlatformPath(undefined, goal, goal, JUMPER), 'findPlatformPath › level: expected a level'],
    [() => findPlatformPath('..\n##', goal, goal, JUMPER), 'findPlatformPath › level: expected a level'],
    [() => travel(body({ gravityScale: Number.NaN }), null, goal, LEGS, 0.02), 'travel › body.gravityScale: expected'],
    [() => travel(body({ vy: Number.NaN }), null, goal, LEGS, 0.02), 'travel › body.vy: expected a number'],
    [() => travel(body({ onFloor: undefined }), null, goal, LEGS, 0.02), 'travel › body.onFloor: expected true or'],
    [() => travel(body(), { leaps: [] }, goal, LEGS, 0.02), 'travel › trip: expected null, or what travel returned'],
    [() => travel(body(), null, goal, LEGS, 1e300), 'travel › dt: expected a number from 0 to'],
  ])('%s is refused', (call, message) => expect(call).toThrow(message));

  test('a very short longest tick costs no more than a fine one', () => {
    const stepsWith = (longestTick) => {
      const step = vi.spyOn(LeapSimulator.prototype, 'step');
      expect(findPlatformPath(GAPS, at(1.5, 5), goal, { ...JUMPER, longestTick }).status).toBe('complete');
      const { length } = step.mock.calls;
      step.mockRestore();
      return length;
    };
    expect(stepsWith(0.001)).toBeLessThan(1.1 * stepsWith(1 / 120));
  });

  test('a body whose speed changes on every tick does not push out the graphs of others, nor pile up its own', () => {
    const graphAt = (speed) => platformGraphFor(SHELF, jumperStats({ ...JUMPER, speed }, JUMPER, 'test'));
    const [steady, first] = [graphAt(6), graphAt(7)];
    for (let tick = 1; tick < 200; tick++) {
      graphAt(7 + tick / 100);
      expect(graphAt(6) === steady).toBe(true);
    }
    expect(graphAt(7) === first).toBe(false);
  });
});
