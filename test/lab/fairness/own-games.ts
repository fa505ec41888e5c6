// Flaws in games of a user's own, which the lab sees only through their actors.
import { defineGame } from 'foekit/game';
import { type Pair, pressAfter, TELL, versions } from './support.ts';

/** A block stops high blows, and a hop clears low ones. Either lasts 15 ticks, and the next can begin 50 after it began. */
const GUARD = { ticks: 15, every: 50 };
const ROOM = 18;

class Duel {
  knight = { x: 6, health: 5, guard: 'block', sinceGuard: GUARD.every };
  /** The ogre's `timer` counts the ticks of its cycle. The rules set its other fields. */
  ogre = { health: 40, timer: 0, telegraph: undefined, attack: undefined, plan: 'high' };
  bomb: { x: number; isShown: boolean } | undefined = undefined;

  moveKnight({ left, right, block, hop }): void {
    const { knight } = this;
    knight.x = Math.min(Math.max(knight.x + (right - left) / 8, 0.5), ROOM - 0.5);
    knight.sinceGuard = Math.min(knight.sinceGuard + 1, GUARD.every);
    if (knight.sinceGuard === GUARD.every && (block || hop))
      Object.assign(knight, { guard: block ? 'block' : 'hop', sinceGuard: 0 });
  }

  /** A blow reaches the whole room. No guard stops one that is neither `high` nor `low`. */
  strike(height: string): void {
    const { knight } = this;
    const isGuarded = knight.sinceGuard < GUARD.ticks && knight.guard === { high: 'block', low: 'hop' }[height];
    if (!isGuarded) knight.health--;
  }

  /** Reports a wind-up that ends on a tick of the cycle, and then an attack. It returns whether this is that tick. */
  announce(name: string, tick: number, telegraph = name): boolean {
    const { ogre } = this;
    if (ogre.timer >= tick - TELL && ogre.timer < tick) ogre.telegraph = telegraph;
    if (ogre.timer >= tick && ogre.timer < tick + 4) ogre.attack = name;
    return ogre.timer === tick;
  }
}

/** `rules` runs on each tick of a cycle of `length` ticks. */
function duelGame(name: string, length: number, rules: (duel: Duel) => void) {
  return defineGame({
    name,
    controls: ['left', 'right', 'block', 'hop'],
    start() {
      const duel = new Duel();
      const { knight, ogre } = duel;
      const box = { y: 10, width: 1, height: 2 };
      return {
        state: [duel],
        step(input) {
          duel.moveKnight(input);
          Object.assign(ogre, { timer: (ogre.timer + 1) % length, telegraph: undefined, attack: undefined });
          rules(duel);
        },
        actors: () => [
          {
            ...{ id: 1, kind: 'knight', team: 'hero', ...box, x: knight.x, health: knight.health },
            state: knight.sinceGuard < GUARD.ticks ? knight.guard : 'stand',
          },
          {
            id: 2,
            kind: 'ogre',
            team: 'foe',
            ...box,
            x: 12,
            health: ogre.health,
            telegraph: ogre.telegraph,
            attack: ogre.attack,
          },
          ...(duel.bomb?.isShown
            ? [{ id: 3, kind: 'bomb', team: 'foe', projectile: true, ...box, x: duel.bomb.x }]
            : []),
        ],
        setHealth: (id, health) => Object.assign(id === 1 ? knight : ogre, { health }),
      };
    },
  });
}

/** The tick of the cycle on which the first blow lands. */
const BLOW = 60 + TELL;

/**
 * An unreported second blow comes 33 ticks after the first. A block that stops the first begins at most 14 ticks before it,
 * so it has ended by then, and the next can begin 36 ticks after the first blow at the soonest.
 */
const secondBlow = (isFlawed: boolean) =>
  duelGame('second-blow', 300, (duel) => {
    if (duel.announce('chop', BLOW)) duel.strike('high');
    if (isFlawed ? duel.ogre.timer === BLOW + 33 : duel.announce('backhand', BLOW + 90)) duel.strike('high');
  });

/**
 * The chop can be blocked, but it leaves a bomb at the knight's feet, which goes off after 2.5 s. The flawed bomb is not
 * listed, and hurts him anywhere. The mended bomb is listed, and reaches 2 tiles.
 */
const delayedBomb = (isFlawed: boolean) =>
  duelGame('delayed-bomb', 330, (duel) => {
    const { knight, ogre, bomb } = duel;
    if (duel.announce('chop', BLOW)) {
      duel.strike('high');
      duel.bomb = { x: knight.x, isShown: !isFlawed };
    }
    if (!bomb || ogre.timer !== BLOW + 150) return;
    if (isFlawed || Math.abs(knight.x - bomb.x) < 2) duel.strike('blast');
    duel.bomb = undefined;
  });

/** Each swing is high or low at random, and no guard stops both. Nothing that the flawed game reports says which. */
const hiddenHeight = (isFlawed: boolean) =>
  duelGame('hidden-height', 180, (duel) => {
    const { ogre } = duel;
    if (ogre.timer === 1) ogre.plan = Math.random() < 0.5 ? 'high' : 'low';
    if (duel.announce(isFlawed ? 'swing' : ogre.plan, BLOW)) duel.strike(ogre.plan);
  });

/** One chop in 100 cannot be blocked. */
const critical = (isFlawed: boolean) =>
  duelGame('critical', 150, (duel) => {
    if (duel.announce('chop', BLOW)) duel.strike(Math.random() < 0.01 && isFlawed ? 'critical' : 'high');
  });

const blocks = pressAfter(67, 'block', 'chop', 'backhand', 'high', 'swing');

export const ownGames: Pair[] = [
  {
    name: 'an unreported second blow in an own game',
    ...versions(secondBlow),
    why: 'A second blow that is not reported comes before the block is ready again.',
    script: blocks,
  },
  {
    name: 'delayed harm in an own game',
    ...versions(delayedBomb),
    why: 'The chop hurts the knight 2.5 s later, wherever he is.',
    script: (sight) =>
      sight.age('bomb') < 155 ? { [sight.xOf('bomb') < ROOM / 2 ? 'right' : 'left']: true } : blocks(sight),
  },
  {
    name: 'tells that look alike in an own game',
    ...versions(hiddenHeight),
    why: 'Math.random makes a swing high or low, and both have the same telegraph.',
    script: (sight) => pressAfter(67, 'hop', 'low')(sight) ?? blocks(sight),
  },
  {
    name: 'a chance of 1% in an own game',
    ...versions(critical),
    why: 'Math.random makes one chop in 100 unblockable.',
    script: blocks,
    seconds: 600,
  },
];
