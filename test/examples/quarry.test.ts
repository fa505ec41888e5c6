import { tileAt } from 'foekit/level';
import type { Actor, World } from 'foekit/world';
import { expect, test } from 'vitest';
import quarry from '../../examples/quarry/quarry.ts';

const MAX_TICKS = 120 * 60;

/** What a hound is using at this moment, if it is more than level ground. */
function meansOf({ x, y, width, onFloor, climbing }: Actor, world: World): string | undefined {
  if (climbing) return `ladder at ${Math.floor(x)}`;
  if (!onFloor) return undefined;
  const isOnRock = [-width / 2, 0, width / 2].some((side) => tileAt(world.level, x + side, y + 0.05) !== 'empty');
  const platform = world.view().platforms.findIndex(({ top }) => Math.abs(y - top) < 0.01);
  if (!isOnRock && platform >= 0) return ['ferry', 'lift'][platform];
  return Math.abs(y - Math.round(y)) > 0.1 && /slope/i.test(tileAt(world.level, x, y + 0.05)) ? 'slope' : undefined;
}

/** The controls with which a player goes from the quarry's floor to the flag. */
function towardFlag(world: World): Record<string, boolean> {
  const { x, y, climbing, onFloor } = world.hero;
  const [ferry, lift] = world.view().platforms;
  const toward = (goal: number) => ({ left: x > goal + 0.2, right: x < goal - 0.2 });
  const isAt = (goal: number): boolean => Math.abs(x - goal) <= 0.2;
  if (climbing) return { up: true };
  if (y > 18.1) return isAt(54.5) ? { up: true } : { ...toward(54.5), jump: x > 40 && x < 43 };
  if (y > 11.1) {
    if (x > 36.4) return toward(ferry.left > 31.9 ? 34 : 36.8);
    if (x > 24 && ferry.left > 24.1) return toward(ferry.left + 2);
    return isAt(5.5) ? { up: true } : toward(5.5);
  }
  if (x < 45.6) return { ...toward(lift.top > 10.95 ? 48 : 45), jump: x > 26 && x < 29 };
  return toward(onFloor && y < 5.1 ? 57 : 48);
}

test('the hero can reach the flag, and the pack follows him over slopes, up both ladders and on both platforms', async () => {
  // The hounds may not pounce, so that the hero can wait for them at the top.
  const world = await quarry.start({ set: { 'stalker.atOnce': 0 } });
  const { hero } = world;
  const pack = world.actors.filter(({ kind, y }) => kind === 'stalker' && y === hero.y);
  const used = pack.map(() => new Set<string | undefined>());
  while (!world.outcome && world.tick < MAX_TICKS) {
    const isAtStop = hero.onFloor && hero.x > 52 && hero.y < 5.1;
    const waits = isAtStop && pack.some(({ y, x }) => y > 5.1 || x < 47);
    world.step(waits ? {} : towardFlag(world));
    for (const [i, hound] of pack.entries()) used[i].add(meansOf(hound, world));
  }
  expect(world.outcome).toBe('won');
  const means = ['ferry', 'ladder at 5', 'ladder at 54', 'lift', 'slope'];
  expect(used.map((each) => [...each].filter(Boolean).sort())).toEqual([means, means]);
  // Nobody has touched the spikes.
  for (const { health, maxHealth } of [hero, ...pack]) expect(health).toBe(maxHealth);
});

test('up and down take the hero up and down a ladder', async () => {
  const world = await quarry.start({ set: { 'stalker.atOnce': 0 } });
  const hold = (control: string, ticks: number): number => {
    for (let tick = 0; tick < ticks; tick++) world.step({ [control]: true });
    return world.hero.y;
  };
  world.hero.teleport(54.5, 25);
  expect(hold('up', 30)).toBeCloseTo(22.5, 0);
  expect(hold('up', 90)).toBeCloseTo(18, 6);
  expect(hold('down', 120)).toBeCloseTo(25, 6);
});
