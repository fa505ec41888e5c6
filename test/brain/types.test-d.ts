import { brainsFor, slot, tunable } from 'foekit';
import { type Actor, creature, type Kind } from 'foekit/world';
import { expectTypeOf, test } from 'vitest';

interface Knight {
  health: number;
  dash(speed: number): void;
}
declare const body: Knight;

const { machine, guard, tuned, state, sum, tree, node, utility, between, either } = brainsFor<
  Knight,
  { parried: undefined; hit: { damage: number } }
>()({
  name: 'knight',
  tuning: {
    rest: [0, 0.5],
    windUp: 0.5,
    bold: false,
    mood: tunable('calm', { oneOf: ['calm', 'wild'] }),
    calm: { crouch: 40, idle: 60 },
    misspelt: { crouch: 1, idel: 1 },
  },
  memory: { lunges: 0, awake: false, target: slot<number | null>(null), path: slot<{ x: number }[]>([]) },
});
const slain = guard('slain', ({ body }) => body.health <= 0);

const knight = machine({
  initial: 'fight',
  when: { if: slain, to: 'dead', force: true },
  states: {
    fight: {
      initial: 'idle',
      on: { hit: { if: (_, { damage }) => damage > 1, to: 'crouch' } },
      states: {
        idle: { after: { seconds: tuned.rest, choose: [{ if: slain, pick: { crouch: 1 } }, { pick: tuned.calm }] } },
        crouch: {
          enter: ({ body, tuning }) => body.dash(tuning.windUp),
          after: { seconds: sum(tuned.windUp, 1), to: 'idle' },
        },
      },
    },
    dead: { final: true },
  },
});
const brain = knight.spawn(body);

test('names and types are inferred', () => {
  expectTypeOf(brain.states).toEqualTypeOf<readonly ('fight' | 'idle' | 'crouch' | 'dead')[]>();
  expectTypeOf(brain.tuning.mood).toEqualTypeOf<'calm' | 'wild'>();
  expectTypeOf(brain.tuning.bold).toEqualTypeOf<boolean>();
  expectTypeOf(brain.memory.target).toEqualTypeOf<number | null>();
  expectTypeOf(brain.memory.awake).toEqualTypeOf<boolean>();
});

test('a misspelt state does not compile', () => {
  // @ts-expect-error
  machine({ initial: 'idel', states: { idle: {} } });
  // @ts-expect-error
  machine({ initial: 'idle', states: { idle: { after: { seconds: 1, to: 'idel' } } } });
  // @ts-expect-error
  machine({ initial: 'idle', states: { idle: { on: { parried: 'idel' } } } });
  // @ts-expect-error
  machine({ initial: 'idle', states: { idle: { after: { seconds: 1, pick: { idle: 1, idel: 1 } } } } });
  // @ts-expect-error
  machine({ initial: 'idle', states: { crouch: {}, idle: { after: { seconds: 1, pick: tuned.misspelt } } } });
  // @ts-expect-error
  machine({ initial: 'idle', states: { idle: { when: { since: { left: 'idel', seconds: 1 }, to: 'idle' } } } });
  // @ts-expect-error
  brain.is('idel');
});

test('a misspelt event, or a wrong payload, does not compile', () => {
  brain.send('parried');
  brain.send('hit', { damage: 1 });
  // @ts-expect-error
  brain.send('paried');
  // @ts-expect-error
  brain.send('hit');
  // @ts-expect-error
  machine({ initial: 'idle', states: { idle: { on: { paried: 'idle' } } } });
  // @ts-expect-error
  machine({ initial: 'idle', states: { idle: { enter: ({ send }) => send('hit', { damage: '1' }) } } });
});

test('a misspelt tunable or memory key does not compile', () => {
  // @ts-expect-error
  tuned.windup;
  // @ts-expect-error
  knight.spawn(body, { set: { windup: 1 } });
  // @ts-expect-error
  brain.tune({ mood: 'sad' });
  // @ts-expect-error
  machine({ initial: 'idle', states: { idle: { after: { seconds: tuned.mood, to: 'idle' } } } });
  // @ts-expect-error
  guard('x', ({ memory }) => memory.lunge > 0);
  // @ts-expect-error
  brain.memory.path.push({ x: 1 });
});

test('a variant knows old and new states', () => {
  const shield = state<'idle'>({ enter: ({ body }) => body.dash(0), after: { seconds: 1, to: 'idle' } });
  const captain = knight.variant({
    set: { windUp: 0.3 },
    add: { shield },
    replace: { crouch: { on: { parried: 'shield' } } },
  });
  expectTypeOf(captain.spawn(body).is).parameter(0).toEqualTypeOf<'fight' | 'idle' | 'crouch' | 'dead' | 'shield'>();
  const lost = state<'idel'>({ after: { seconds: 1, to: 'idel' } });
  // @ts-expect-error
  knight.variant({ add: { lost } });
  // @ts-expect-error
  state<'idle'>({ on: { parried: 'idle', paried: 'idle' } });
  // @ts-expect-error
  knight.variant({ replace: { idel: {} } });
});

test('a brain only takes a body that can do what it asks', () => {
  // @ts-expect-error
  knight.spawn({ health: 1 });
  // @ts-expect-error
  creature({ brain: knight, width: 1, height: 1, health: 1 });
});

const lunge = node({
  sequence: {
    crouch: { telegraph: 'lunge', wait: tuned.windUp },
    leap: { attack: 'lunge', committed: true, do: ({ body, memory }) => body.dash(memory.lunges++) },
  },
});

test("a tree's hooks know the body, the memory and the payloads at any depth", () => {
  const squire = tree({
    loop: true,
    on: { hit: { if: (_, { damage }) => damage > 1, do: ({ body }, { damage }) => (body.health -= damage) } },
    selector: {
      fall: { condition: slain },
      fight: { pick: { lunge: { ...lunge, weight: 2, maxInARow: 2 }, rest: { wait: between(0, 1) } } },
      copy: { run: knight, until: ({ memory }) => memory.awake, cooldown: tuned.rest },
    },
  });
  const doze = node({ weight: 0.5, score: { calm: { of: ({ memory }) => memory.lunges } } });
  const page = utility({
    options: { doze, lunge: { ...lunge, score: { vigour: { of: ({ body }) => body.health, curve: tuned.rest } } } },
  });
  expectTypeOf(squire.spawn(body).memory.target).toEqualTypeOf<number | null>();
  machine({ initial: 'drill', states: { drill: { run: page.variant({ replace: { lunge: { wait: 1 } } }) } } });
});

test('a slip in a tree does not compile', () => {
  // @ts-expect-error
  tree({ sequence: { rest: { wiat: 1 } } });
  // @ts-expect-error
  tree({ sequence: { lunge: { ...lunge, cooldwon: 1 } } });
  // @ts-expect-error
  tree({ sequence: [lunge] });
  // @ts-expect-error
  tree({ sequence: { rest: { weight: 1 } } });
  // @ts-expect-error
  tree({ on: { paried: { do: () => {} } } });
  // @ts-expect-error
  tree({ wait: tuned.mood });
  // @ts-expect-error
  tree({ run: lunge });
  // @ts-expect-error
  tree({ sequence: { inner: tree(lunge) } });
  // @ts-expect-error
  utility({ options: { rest: { score: { calm: { of: () => 1, curve: 'smoth' } } } } });
  // @ts-expect-error
  utility({ options: { rest: { score: { calm: { of: ({ memory }) => memory.awake } } } } });
  // @ts-expect-error
  tree(lunge).variant({ set: { windup: 1 } });
});

test('hooks come in lists, guards can be asked, and either() is a weight', () => {
  machine({
    initial: 'idle',
    states: {
      idle: {
        enter: [({ memory }) => memory.lunges++, (context) => slain(context)],
        at: { every: tuned.rest, do: ({ body }) => body.health-- },
        after: { seconds: either(slain, between(1, 2), 3), pick: { idle: either(slain, 0, 1) } },
      },
    },
  });
  // @ts-expect-error
  machine({ initial: 'idle', states: { idle: { after: { seconds: 1, pick: { idle: either(slain, [1, 2], 1) } } } } });
});

test("a kind, and its variants, keep their brain's types", () => {
  const kind = creature({
    brain: brainsFor<Actor>()({ name: 'imp', memory: { anger: 0 } }).machine({ initial: 'idle', states: { idle: {} } }),
    width: 1,
    height: 1,
    health: 1,
  });
  const angry = kind.variant({ step: ({ memory }) => memory.anger++ });
  expectTypeOf(angry.brainOf(undefined)?.memory.anger).toEqualTypeOf<number | undefined>();
  expectTypeOf(angry).toExtend<Kind>();
  // @ts-expect-error
  angry.brainOf(undefined)?.is('idel');
});
