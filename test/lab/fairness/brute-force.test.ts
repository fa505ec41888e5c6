import { expect, test } from 'vitest';
import { hazardsOf, isHit, MAX_WINDOW, nextPhase, randomBoss, type SmallBoss, sceneOf, solve } from './brute-force.ts';
import { integers } from './support.ts';

const bosses = Array.from({ length: 60 }, (_, i) => randomBoss(i + 1));
const ROLL = { move: 'roll', ticks: 20, recovery: 10 } as const;
const attack = (tell, ...endings) => ({ rest: 1, tell, endings });
const ending = (height, active, lean = 0) => ({ lean, height, active });

/** Plays the first cycle in a world that draws a given ending, and returns the tick of the first hit. */
async function firstHit(boss: SmallBoss, drawn: number, isPressed: (tick: number) => boolean) {
  const attacks = boss.attacks.map((each) => ({ ...each, endings: [each.endings[drawn] ?? each.endings[0]] }));
  const world = await sceneOf({ ...boss, attacks }).start();
  const end = hazardsOf(boss, drawn).length;
  while (world.tick < end)
    if (world.step({ act: isPressed(world.tick + 1) }).some(({ type }) => type === 'hit')) return world.tick;
  return undefined;
}

test.each([
  ['a roll of 20 ticks through a blow of 6', ROLL, [attack(60, ending('everywhere', 6))], 15],
  ['a blow that comes 3 ticks after the hero can act', ROLL, [attack(18, ending('everywhere', 6))], 3],
  ['a blow that outlasts the roll', ROLL, [attack(60, ending('everywhere', 21))], 0],
  ['two blows within one roll', ROLL, [attack(60, ending('everywhere', 4)), attack(9, ending('everywhere', 4))], 3],
  [
    'a second blow in the recovery',
    ROLL,
    [attack(60, ending('everywhere', 18)), attack(3, ending('everywhere', 18))],
    0,
  ],
  ['a sweep of 36 ticks', { move: 'jump' }, [attack(60, ending('low', 36))], 1],
  ['a sweep of 37 ticks', { move: 'jump' }, [attack(60, ending('low', 37))], 0],
  ['a blow over a hero who stands', { move: 'jump' }, [attack(60, ending('high', 6))], MAX_WINDOW],
  ['endings that differ too late', { move: 'jump' }, [attack(60, ending('low', 6, 15), ending('high', 6, 15))], 0],
  ['endings that differ in time', { move: 'jump' }, [attack(60, ending('low', 6, 30), ending('high', 6, 30))], 11],
])('the solver finds the window of %s', (_, hero, attacks, window) => {
  expect(solve({ hero, attacks })).toMatchObject({ window, canSurvive: window > 0 });
});

test("the solver's model is hit on the same tick as the world's hero", async () => {
  const random = integers(1);
  for (const boss of bosses) {
    for (const drawn of [0, 1, 0, 1]) {
      const hazards = hazardsOf(boss, drawn);
      const pressed = hazards.map(() => random(0, 15) === 0);
      let phase = 0;
      const modelled = hazards.findIndex((hazard, tick) => {
        phase = nextPhase(boss.hero, phase, tick > 0 && pressed[tick]);
        return isHit(boss.hero, phase, hazard);
      });
      expect((await firstHit(boss, drawn, (tick) => pressed[tick] ?? false)) ?? -1, JSON.stringify(boss)).toBe(
        modelled,
      );
    }
  }
});

test('each plan works in the world at both ends of its window, and one tick later it does not', async () => {
  const solved = bosses.map((boss) => ({ boss, ...solve(boss) }));
  for (const { boss, window, presses } of solved.filter(({ canSurvive }) => canSurvive)) {
    const isUnhurt = async (late: number): Promise<boolean> => {
      const hits = presses.map((ticks, drawn) => firstHit(boss, drawn, (tick) => ticks.includes(tick - late)));
      return (await Promise.all(hits)).every((hit) => hit === undefined);
    };
    const results = [await isUnhurt(0), await isUnhurt(window - 1), window < MAX_WINDOW && (await isUnhurt(window))];
    expect(results, JSON.stringify(boss)).toEqual([true, true, false]);
  }
  // The generator is of use only if it makes bosses of each sort.
  const sorts = solved.map(({ window, windowsAlone }) =>
    window >= 3 ? 'fair' : window > 0 ? 'narrow' : Math.min(...windowsAlone) >= 3 ? 'unfair as a chain' : 'unfair',
  );
  expect(new Set(sorts).size).toBe(4);
});

test('a scene draws both endings', async () => {
  const world = await sceneOf({ hero: ROLL, attacks: [attack(5, ending('high', 1), ending('high', 1, 2))] }).start();
  const entered = new Set();
  world.trace(({ event, name }) => event === 'enter' && entered.add(name));
  while (world.tick < 200) world.step();
  expect([...entered].sort()).toEqual(['blow0_0', 'blow0_1', 'lean0_1', 'rest0', 'tell0']);
});
