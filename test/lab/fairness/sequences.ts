// Attacks that can each be escaped alone, but not one after the other. The built-in heroes' roll protects them for 21
// ticks, and can begin once in 45. Each blast here covers the whole room for 12 ticks.
import { brainsFor } from 'foekit';
import { hero, topDownHero } from 'foekit/bestiary';
import { hitbox } from 'foekit/body';
import { blow, bossOf, machineOf, type Pair, pressAfter, room, TELL, versions, wait, windUp } from './support.ts';

const BLAST = 12;
/**
 * If one blast begins on tick 0 and the next 21 ticks after it ends, the first roll must begin on ticks -9 to 0, and the
 * second on ticks 24 to 33. Those are at most 42 ticks apart, so the second roll is never ready.
 */
const SHORT_GAP = 21;
const FROM_ABOVE = { perspective: 'top-down' };

function chain(isFlawed: boolean) {
  const blast = (name: string) => ({ attack: name, during: hitbox('everywhere'), wait: BLAST / 60 });
  const brain = brainsFor()({ name: 'boss' }).tree({
    loop: true,
    sequence: {
      rest: { wait: 1.5 },
      inhale: { telegraph: 'roar', wait: TELL / 60 },
      bellow: blast('roar'),
      lift: { telegraph: 'stamp', wait: (isFlawed ? SHORT_GAP : TELL) / 60 },
      drop: blast('stamp'),
    },
  });
  return room('chain', hero, [bossOf(brain)]);
}

/** Two bells ring every 4 s. The second rings either 33 ticks after the first, or 2 s after it. */
function twoBells(isFlawed: boolean) {
  const bell = (name: string, delay: number) =>
    bossOf(
      machineOf(
        {
          start: wait(delay, 'swing'),
          swing: windUp(name, 'ring'),
          ring: blow(name, 'everywhere', BLAST, 'rest'),
          rest: wait(240 - TELL - BLAST, 'swing'),
        },
        name,
      ),
    );
  const bells = [bell('tenor', 60), bell('bass', 60 + (isFlawed ? BLAST + SHORT_GAP : 120))];
  return room('two-bells', topDownHero, bells, FROM_ABOVE);
}

/** The second blast comes only if the hero rolled through the first, which he has to. A hero who stands never sees it. */
function retort(isFlawed: boolean) {
  const states = {
    rest: wait(90, 'gather'),
    gather: windUp('nova', 'burst'),
    burst: {
      attack: 'nova',
      during: hitbox('everywhere'),
      enter: ({ body, memory }) => {
        memory.hasRolled = body.hero.dodging;
      },
      after: { seconds: BLAST / 60, choose: [{ if: ({ memory }) => memory.hasRolled, to: 'turn' }, { to: 'rest' }] },
    },
    turn: windUp('retort', 'lash', isFlawed ? SHORT_GAP : TELL),
    lash: blow('retort', 'everywhere', BLAST, 'rest'),
  };
  return room('retort', topDownHero, [bossOf(machineOf(states, 'boss', { hasRolled: false }))], FROM_ABOVE);
}

export const sequences: Pair[] = [
  {
    name: 'a chain in a tree',
    ...versions(chain),
    why: 'The stamp follows the roar before the roll is ready again.',
    script: pressAfter(70, 'roll', 'roar', 'stamp'),
  },
  {
    name: 'two enemies, from above',
    ...versions(twoBells),
    why: 'The second bell rings after the roll has ended, and before it is ready again.',
    script: pressAfter(70, 'roll', 'tenor', 'bass'),
  },
  {
    name: 'an answer to a roll',
    ...versions(retort),
    why: 'The nova must be rolled through, and the boss answers a roll before the next one is ready.',
    script: pressAfter(70, 'roll', 'nova', 'retort'),
  },
];
