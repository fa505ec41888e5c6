import { findPlatformPath, pointsAhead, travel } from 'foekit/nav';
import { describe, expect, test } from 'vitest';
import { chase, finish } from '../support/platforms.js';
import { depthInGround, levelOf, randomTerrain } from '../support/surfaces.js';

const WALKER = { width: 0.8, height: 1.5, speed: 6, jumpSpeed: 0 };
const CLIMBER = { ...WALKER, climbSpeed: 4 };
const JUMPER = { ...CLIMBER, jumpSpeed: 14 };

/** Returns what each link of a path is on, or else its type, once a body has followed it to its end without harm. */
async function follow(level, from, to, body) {
  const path = findPlatformPath(level, from, to, body);
  expect(path.status).toBe('complete');
  const run = await chase(level, from, to, body);
  finish(run, 60);
  expect([run.trip().status, run.body.health]).toEqual(['arrived', 1000]);
  expect(Math.hypot(run.body.x - to.x, run.body.y - to.y)).toBeLessThan(0.01);
  return path.links.map(({ type, on }) => on ?? type);
}

describe('slopes', () => {
  const hill = levelOf(['............', '............', '..../#\\.....', '..ab###cd...', '############']);

  test('a hill is one walk, whose points follow the ground', async () => {
    const [from, to] = [
      { x: 0.5, y: 4 },
      { x: 11.5, y: 4 },
    ];
    expect(await follow(hill, from, to, WALKER)).toEqual(['walk']);
    expect(Math.min(...findPlatformPath(hill, from, to, WALKER).points.map(({ y }) => y))).toBe(2);
  });

  test.each([2.5, 3])('a point on a slope, or at the bottom of its tile (y %s), is a goal', (y) => {
    const path = findPlatformPath(hill, { x: 0.5, y: 4 }, { x: 4.5, y }, WALKER);
    expect(path.status).toBe('complete');
    expect(path.points.at(-1).y).toBeCloseTo(2.1);
  });

  test('a body walks up through a one-way floor, but has to drop through it to go back', async () => {
    const wide = { ...WALKER, width: 1.4 };
    const level = levelOf(['........', '........', '...../##', '====/###', '.../####', '../#####', '########']);
    const [low, high] = [
      { x: 0.8, y: 6 },
      { x: 7, y: 2 },
    ];
    expect(await follow(level, low, high, wide)).toEqual(['walk']);
    expect(await follow(level, high, low, wide)).toContain('dropThrough');
    expect(findPlatformPath(level, high, low, { ...wide, dropsThrough: false }).status).toBe('unreachable');
  });

  test('a slope that leads under a low ceiling is too tight for a tall body', () => {
    const level = levelOf(['....####', '........', '.../####', '########']);
    const status = (height) => findPlatformPath(level, { x: 0.5, y: 3 }, { x: 7, y: 2 }, { ...WALKER, height }).status;
    expect([status(0.9), status(1.5)]).toEqual(['complete', 'unreachable']);
  });
});

describe('ladders', () => {
  const tower = levelOf(['.......', '.......', '###H###', '...H...', '...H...', '...H...', '...H...', '#######']);
  const [bottom, top] = [
    { x: 0.5, y: 7 },
    { x: 6.5, y: 2 },
  ];

  test('a body climbs up and down, through a hole in a floor', async () => {
    expect(await follow(tower, bottom, top, CLIMBER)).toEqual(['walk', 'ladder', 'walk']);
    expect(await follow(tower, top, bottom, { ...CLIMBER, dropsThrough: false })).toContain('ladder');
  });

  test('a body that does not climb, or is too wide for the hole, has no path', () => {
    for (const body of [WALKER, { ...CLIMBER, width: 1.4 }])
      expect(findPlatformPath(tower, bottom, top, body).status).toBe('unreachable');
  });

  test('a traveller that has no `climb` method plans no climb', () => {
    const body = { ...bottom, ...WALKER, level: tower, vy: 0, onFloor: true, move() {} };
    expect(travel(body, null, top, { speed: 6, jumpSpeed: 0, climbSpeed: 4 }, 1 / 60).path).toBe('unreachable');
  });

  test('a wide body climbs a ladder that is against a wall', async () => {
    const level = levelOf(['.......', '.......', '...H###', '...H###', '...H###', '...H###', '#######']);
    expect(await follow(level, { x: 1, y: 6 }, { x: 6, y: 2 }, { ...CLIMBER, width: 1.4 })).toContain('ladder');
  });

  test('a body jumps to a ladder that hangs over a pit, and from it to a ledge', async () => {
    const rows = ['....H....', '....H....', '....H..##', ...Array(5).fill('....H....'), '##.......'];
    const links = await follow(levelOf(rows), { x: 0.5, y: 8 }, { x: 8.5, y: 2 }, JUMPER);
    expect(links.filter((type) => type !== 'walk').slice(0, 2)).toEqual(['jump', 'ladder']);
  });

  test('a body that climbs as high as a ceiling allows comes to rest there', async () => {
    const level = levelOf(['.......', '.......', '#######', ...Array(5).fill('...H...'), '#######']);
    const run = await chase(level, { x: 0.5, y: 8 }, { x: 3.5, y: 2 }, CLIMBER);
    finish(run, 10);
    for (let tick = 0; tick < 30; tick++) {
      run.world.step();
      expect([run.trip().status, run.body.climbing, run.body.y]).toEqual(['stranded', true, expect.closeTo(5)]);
    }
  });

  test('a jump from a ladder that peaks just under a one-way floor does not land on that floor', async () => {
    const rows = [
      '.H.......',
      '.H====...',
      '.H.......',
      '.H.......',
      '.H...####',
      '.H.......',
      '.H.......',
      '##.......',
    ];
    const body = { ...JUMPER, height: 1.9, speed: 6.3, dropsThrough: false };
    expect(await follow(levelOf(rows), { x: 0.5, y: 7 }, { x: 5.2, y: 4 }, body)).toContain('jump');
  });

  test('a follower comes to a target that hangs on a ladder', async () => {
    const run = await chase(tower, bottom, { x: 3.5, y: 4 }, CLIMBER);
    run.world.hero.climb(0);
    finish(run);
    expect([run.trip().status, run.body.climbing]).toEqual(['arrived', true]);
    expect(run.body.y).toBeCloseTo(4);
  });
});

describe('moving platforms', () => {
  const air = Array(4).fill('.'.repeat(24));
  const [near, far] = [
    { x: 0.5, y: 4 },
    { x: 23.5, y: 4 },
  ];
  const ferry = (motion) =>
    levelOf([...air, '###---...............###'], { '-': { moves: [{ x: 15 }], speed: 4, ...motion } });

  test.each([false, true])(
    'a body that cannot jump waits, walks on, rides and walks off (solid: %s)',
    async (solid) => {
      expect(await follow(ferry({ solid }), far, near, WALKER)).toContain('platform');
    },
  );

  test('a platform that stops short is no way across for a walker, but is for a jumper', async () => {
    const level = ferry({ moves: [{ x: 12.5 }] });
    expect(findPlatformPath(level, near, far, WALKER).status).toBe('unreachable');
    expect(await follow(level, near, far, JUMPER)).toContain('platform');
  });

  test('a body leaps from one platform to another that has a round of another length', async () => {
    const level = levelOf([...air, '###--..............++###'], {
      '-': { moves: [{ x: 6 }], speed: 3 },
      '+': { moves: [{ x: -6 }], speed: 2.3 },
    });
    expect((await follow(level, near, far, JUMPER)).filter((type) => type === 'platform')).toHaveLength(2);
  });

  test('a ride that a wall cuts short is no path', () => {
    const wall = '............#...........';
    const level = levelOf([wall, wall, wall, wall, '###---...............###'], { '-': { moves: [{ x: 15 }] } });
    expect(findPlatformPath(level, near, far, WALKER).status).toBe('unreachable');
  });

  test.each([false, true])('a body walks off the end of one that is above its floor (solid: %s)', async (solid) => {
    const rows = [...air, '......-------...........', air[0], '#'.repeat(24)];
    for (const moves of [[], [{ x: 3 }], [{ y: -2 }]])
      for (const x of [0.5, 23.5]) {
        const level = levelOf(rows, { '-': { moves, solid } });
        const links = await follow(level, { x: 9.5, y: 4 }, { x, y: 6 }, { ...WALKER, dropsThrough: false });
        expect(links).toEqual(['platform', 'drop', 'walk']);
      }
  });

  test.each(['-', '------'])('a jumper gets past a solid %s on its floor, and a walker is blocked', async (letters) => {
    const rows = [...air, `......${letters}`.padEnd(24, '.'), '#'.repeat(24)];
    const level = levelOf(rows, { '-': { moves: [{ x: 3 }], solid: true } });
    const [from, to] = [near, far].map(({ x }) => ({ x, y: 5 }));
    await follow(level, from, to, JUMPER);
    const run = await chase(level, from, to, WALKER);
    finish(run, 20);
    expect(run.trip()).toMatchObject({ status: 'stranded', reason: 'blocked' });
  });

  test('a climber that a solid one blocks takes another ladder, or else is stranded', async () => {
    const outcomeWith = async (shaft) => {
      const rows = [air[0], air[0], '===H===H===', ...Array(8).fill(shaft), '###########'];
      const platforms = [{ left: 3, top: 4, width: 1, height: 1, moves: [], solid: true }];
      const run = await chase({ ...levelOf(rows), platforms }, { x: 2.5, y: 11 }, { x: 2.5, y: 2 }, CLIMBER);
      finish(run, 20);
      return [run.trip().status, run.trip().reason];
    };
    expect(await outcomeWith('...H...H...')).toEqual(['arrived', undefined]);
    expect(await outcomeWith('...H.......')).toEqual(['stranded', 'blocked']);
  });

  test('a body that has set off on a drop with little room to spare does not turn back', async () => {
    const rows = [...Array(4).fill('.......H'), '----...H', '.......H', '........', '........'];
    const level = levelOf(rows, { '-': { moves: [] } });
    const body = { width: 1, height: 1.9, speed: 8, jumpSpeed: 0, climbSpeed: 4 };
    const rung = { x: 7.5, y: 2 };
    const run = await chase(level, { x: 2, y: 4 }, rung, body, rung);
    finish(run, 10);
    expect([run.trip().status, run.body.climbing, run.body.y]).toEqual(['arrived', true, expect.closeTo(2)]);
  });

  test('a climber does not wait for ever to make a jump that peaks exactly at another floor', async () => {
    const rows = ['#.......', 'H.......', 'H=======', 'H.-=====', ...Array(3).fill('H.......'), '########'];
    const level = levelOf(rows, { '-': { moves: [{ x: 4 }] } });
    const body = { width: 1, height: 0.2, speed: 6, jumpSpeed: 14, climbSpeed: 2.3, dropsThrough: false };
    await follow(level, { x: 0.5, y: 7 }, { x: 5.5, y: 2 }, body);
  });

  test('a body does not count on dropping through a floor where it also stands on a solid one', async () => {
    const rows = [...air, '.===-.....', '..........', '....======'];
    const level = levelOf(rows, { '-': { moves: [], solid: true } });
    await follow(level, { x: 3.5, y: 4 }, { x: 9.5, y: 6 }, { width: 0.9, height: 0.2, speed: 9, jumpSpeed: 14 });
  });

  test('a body walks to the end of its platform to jump up past a ledge that is overhead', async () => {
    const { level, jumper } = randomTerrain(184);
    const links = await follow(level, { x: 32.45, y: 11 }, { x: 31, y: 7 }, { ...jumper, width: 1.4, climbWidth: 0.9 });
    expect(links).toContain('platform');
  });

  test('a follower boards the platform that its target rides', async () => {
    const run = await chase(ferry(), far, { x: 4.5, y: 4 }, WALKER);
    run.world.hero.gravityScale = 1;
    finish(run, 20);
    expect(run.trip().status).toBe('arrived');
    expect(run.body.x).toBeCloseTo(run.world.hero.x);
    expect(run.body.x).toBeLessThan(21);
  });

  test('a trip that is saved and restored on every tick goes the same way', async () => {
    const run = await chase(ferry({ moves: [{ x: 12.5 }] }), near, far, JUMPER);
    let copy = run.world;
    for (let tick = 0; tick < 330; tick++) {
      copy = await run.stage.restore(JSON.parse(JSON.stringify(copy.save())));
      copy.step();
      run.world.step();
      expect(
        pointsAhead(run.body, run.trip(), { speed: 6, jumpSpeed: 14 }).every(({ x, y }) => Number.isFinite(x + y)),
      ).toBe(true);
    }
    expect([copy.hash(), run.trip().status]).toEqual([run.world.hash(), 'arrived']);
  });
});

describe('hazards', () => {
  const level = (spikes) => levelOf([...Array(4).fill('.'.repeat(16)), `...${spikes}`.padEnd(16, '.'), '#'.repeat(16)]);
  const [from, to] = [
    { x: 0.5, y: 5 },
    { x: 15.5, y: 5 },
  ];

  test('a body jumps over a narrow one, and has no path over a wide one unless it does not avoid them', async () => {
    expect(await follow(level('^'), from, to, { ...JUMPER, jumpSpeed: 18 })).toEqual(['walk', 'jump', 'walk']);
    const wide = level('^'.repeat(9));
    expect(findPlatformPath(wide, from, to, JUMPER).status).toBe('unreachable');
    expect(findPlatformPath(wide, from, to, { ...JUMPER, avoidsHazards: false }).status).toBe('complete');
  });

  test('a body that is in one gets out', async () => {
    const run = await chase(level('^'.repeat(9)), { x: 8, y: 5 }, to, JUMPER);
    finish(run);
    expect([run.trip().status, run.body.x]).toEqual(['arrived', expect.closeTo(to.x)]);
  });
});

test('on 200 random levels a follower arrives whenever a path is reported, unhurt and never in the ground', async () => {
  const used = new Set();
  const problems = [];
  let followed = 0;
  for (let seed = 1; seed <= 200; seed++) {
    const { level, rows, jumper, random } = randomTerrain(seed);
    // A body that is dropped anywhere comes to rest at a place that is not chosen by the planner.
    const fixed = { ...level, platforms: undefined };
    const places = Array.from({ length: 12 }, () => ({ x: random.int(1, level.width - 2) + 0.5, y: random.int(0, 16) }))
      .map((point) => findPlatformPath(fixed, point, point, { ...jumper, climbSpeed: 0, limit: 0 }).points[0])
      .filter(Boolean)
      .map((point) => ({ ...point, width: jumper.width }));
    const [from, ...goals] = places;
    for (const to of goals.slice(0, 3)) {
      const path = findPlatformPath(level, from, to, jumper);
      if (path.status !== 'complete') continue;
      const run = await chase(level, from, from, jumper, to).catch(() => undefined);
      if (!run) continue;
      let deepest = 0;
      const links = finish(run, 3 * path.cost + 60, () => (deepest = Math.max(deepest, depthInGround(rows, run.body))));
      for (const link of links) used.add(link);
      followed++;
      const end = path.points.at(-1);
      const miss = Math.hypot(run.body.x - end.x, run.body.y - end.y);
      const { status } = run.trip();
      if (status !== 'arrived' || miss > 0.1 || deepest > 1e-6 || run.body.health < 1000)
        problems.push({ seed, from, to, status, miss, deepest, health: run.body.health });
    }
  }
  expect(problems).toEqual([]);
  expect(followed).toBeGreaterThan(300);
  expect([...used]).toEqual(
    expect.arrayContaining(['ladder', 'drop', 'dropThrough', 'jump', 'platform', null, 'walk']),
  );
}, 600_000);
