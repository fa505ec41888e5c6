import { barrage } from 'foekit/scenes';
import { describe, expect, test } from 'vitest';
import { cornersOf } from '../../playground/draw/areas.js';
import { visibleBullets } from '../../playground/draw/bullet-culling.js';
import { picturesFor } from '../../playground/draw/bullet-styles.js';
import { withoutGuardedHits } from '../../playground/draw/hit-results.js';
import { interpolateView } from '../../playground/game/interpolation.js';

const BOUNDS = { left: 0, top: 0, width: 4, height: 2 };

describe('the corners of an area', () => {
  const rounded = (area) =>
    cornersOf(area).map((corner) => corner.map((value) => Math.round(value * 1e6) / 1e6 + 0).join());

  test.each([
    ['an upright box', undefined, ['0,0', '4,0', '4,2', '0,2']],
    [
      'a turned box',
      { shape: 'box', centre: { x: 5, y: 5 }, width: 10, height: 5, angle: Math.atan2(3, 4) },
      ['2.5,0', '10.5,6', '7.5,10', '-0.5,4'],
    ],
    [
      'a beam',
      { shape: 'beam', from: { x: 1, y: 1 }, to: { x: 1, y: 9 }, width: 1 },
      ['1.5,1', '1.5,9', '0.5,9', '0.5,1'],
    ],
  ])('are exact for %s', (_, outline, corners) => {
    expect(rounded({ ...BOUNDS, outline })).toEqual(corners);
  });

  test('lie on a circle', () => {
    const corners = cornersOf({ ...BOUNDS, outline: { shape: 'circle', centre: { x: 2, y: 1 }, radius: 3 } });
    for (const [x, y] of corners) expect(Math.hypot(x - 2, y - 1)).toBeCloseTo(3);
  });
});

describe('between two ticks', () => {
  /** The views of two ticks in a row, of which the first is the first to pass a test. */
  async function viewsWhen(isWanted, set) {
    const world = await barrage.start({ set: { 'pilot.health': 1000, ...set } });
    while (!isWanted(world.view()) && world.tick < 3000) world.step({});
    const before = world.view();
    world.step({});
    return [before, world.view()];
  }

  test('a bullet is part of the way along its path', async () => {
    const [before, latest] = await viewsWhen(({ bullets }) => bullets.count > 0);
    const { x, y } = interpolateView(before, latest, 0.25).bullets;
    expect(
      Math.hypot(latest.bullets.x[0] - before.bullets.x[0], latest.bullets.y[0] - before.bullets.y[0]),
    ).toBeGreaterThan(0.05);
    expect(x[0]).toBeCloseTo(0.75 * before.bullets.x[0] + 0.25 * latest.bullets.x[0]);
    expect(y[0]).toBeCloseTo(0.75 * before.bullets.y[0] + 0.25 * latest.bullets.y[0]);
  });

  test('a beam is part of the way through its sweep', async () => {
    const beamOf = ({ actors }) => actors[1].hitboxes.find(({ name }) => name === 'beam')?.outline;
    const [before, latest] = await viewsWhen(beamOf, { 'orrery.phases.0': 1 });
    expect(beamOf(latest).to.x).not.toBeCloseTo(beamOf(before).to.x);
    expect(beamOf(interpolateView(before, latest, 0.5)).to.x).toBeCloseTo(
      (beamOf(before).to.x + beamOf(latest).to.x) / 2,
    );
  });
});

test('damage through a guard shows as a block, and any other hit on that tick as a hit', () => {
  const block = { type: 'visual', name: 'blocked', actor: 1 };
  const hit = (actor) => ({ type: 'hit', name: 'cut', actor });
  expect(withoutGuardedHits([hit(2), block, hit(1), hit(1)])).toEqual([hit(2), block, hit(1)]);
});

describe('bullets', () => {
  const screen = { left: 0, top: 0, width: 32, height: 20 };
  const bulletsAt = (xs, styles = xs.map(() => 0)) => ({
    count: xs.length,
    x: xs,
    y: xs.map(() => 5),
    radius: xs.map(() => 0.2),
    style: styles,
  });

  test('are all drawn if they are on screen, even on top of each other', () => {
    expect(visibleBullets(bulletsAt([-5, -0.1, 3, 3, 40]), screen)).toEqual([1, 2, 3]);
  });

  test('are thinned in a dense swarm, but not a stray one, or one of another style', () => {
    const xs = [...Array(100_000).fill(3), 20, 3];
    const styles = xs.map((_, i) => Number(i === xs.length - 1));
    expect(visibleBullets(bulletsAt(xs, styles), screen)).toEqual([0, 100_000, 100_001]);
  });

  test('of unknown styles get pictures that tell them apart', () => {
    const pictures = picturesFor(['orb', 'fireball', 'shard', 'fireball']);
    expect(pictures[1]).toBe(pictures[3]);
    expect(new Set(pictures).size).toBe(3);
    expect(pictures).not.toContain(-1);
  });
});
