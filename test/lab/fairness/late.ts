// Flaws that appear only late in a fight.
import { brainsFor } from 'foekit';
import { topDownHero } from 'foekit/bestiary';
import { projectile } from 'foekit/world';
import { blow, bossOf, jumper, machineOf, type Pair, pressAfter, room, versions, wait, windUp } from './support.ts';

/** With 2 of its 40 health left, the boss's blast covers the room for 30 ticks. The roll protects for only 21. */
function lastPhase(isFlawed: boolean) {
  const { goalSelector, guard } = brainsFor()({ name: 'boss' });
  const attackGoal = (name: string, ticks: number) => ({
    holds: ['move'],
    committed: true,
    initial: `${name}Rest`,
    states: {
      [`${name}Rest`]: wait(60, `${name}Tell`),
      [`${name}Tell`]: windUp(name, `${name}Blow`),
      [`${name}Blow`]: blow(name, 'everywhere', ticks, `${name}Done`),
      [`${name}Done`]: { final: true },
    },
  });
  const goals = {
    desperate: {
      priority: 1,
      if: guard('dying', ({ body }) => body.health <= 2),
      ...attackGoal('flare', isFlawed ? 30 : 12),
    },
    calm: { priority: 2, ...attackGoal('pulse', 6) },
  };
  return room('last-phase', topDownHero, [bossOf(goalSelector({ goals }))], { perspective: 'top-down' });
}

/**
 * A wave crosses the whole room, from inside the right wall. After 150 s it is a surge. A surge of 5 tiles is higher than
 * the jump of 3.3, and the hero has nothing else.
 */
function lateTimer(isFlawed: boolean) {
  const shot = (name: string, height: number) => projectile({ name, width: 1, height, walls: 'pass', lifetime: 0.5 });
  const send = ({ body, memory }) => {
    const isLate = memory.seconds >= 150;
    body.fire(isLate ? 'surge' : 'wave', { x: 19.5, y: body.y, vx: isLate ? -75 : -60 });
  };
  const states = {
    rest: wait(60, 'raise'),
    raise: windUp('tide', 'send'),
    send: wait(30, 'rest', { attack: 'tide', enter: send }),
  };
  const boss = bossOf(machineOf(states, 'boss', { seconds: 0 }), {
    fires: [shot('wave', 0.6), shot('surge', isFlawed ? 5 : 0.9)],
    step: ({ memory }) => {
      memory.seconds += 1 / 60;
    },
  });
  return room('late-timer', jumper, [boss]);
}

export const late: Pair[] = [
  {
    name: 'a last phase in goals',
    ...versions(lastPhase),
    why: 'At 5% of its health, the blast outlasts the roll.',
    script: pressAfter(70, 'roll', 'pulse', 'flare'),
    foeHealth: 2,
  },
  {
    name: 'a late timer with projectiles',
    ...versions(lateTimer),
    why: 'After 150 s the wave is too high to jump.',
    script: pressAfter(62, 'jump', 'tide'),
    seconds: 170,
  },
];
