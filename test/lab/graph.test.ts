import { graph } from 'foekit/lab';
import { duel, scenes } from 'foekit/scenes';
import { expect, test } from 'vitest';
import { back, chart, goalSelector, kit, machine, never, onTo, tuned } from './check-support.js';

const LABEL = String.raw`(?:[^"#;:<>{}\[\]&*_\\]|#\d+;|<br>)*`;
const ID = String.raw`(?:s\d+(?:_any|_tree)?|\[\*\])`;
const STATEMENT = new RegExp(
  `^ +(?:state "${LABEL}" as ${ID}(?: \\{)?|\\}|direction LR|${ID} --> ${ID}(?: : ${LABEL})?)$`,
);
const strayLines = (diagram) =>
  diagram
    .trimEnd()
    .split('\n')
    .slice(1)
    .filter((line) => !STATEMENT.test(line));

test('a goal has a "while" of true, and both ends of a figure that a guard decides', () => {
  const angry = never('angry');
  const eat = { priority: 1, if: angry, while: true, chance: kit.either(angry, 0.5, 0.1) };
  expect(graph(goalSelector({ goals: { eat } }))).toContain('if angry<br>while true<br>chance 10 to 50%');
});

test('a machine has its times, odds, guards and traits', () => {
  const brain = chart(
    {
      idle: { after: { seconds: [1, 2], choose: [{ if: never('angry'), to: 'jab' }, { pick: { jab: 3, idle: 1 } }] } },
      jab: { attack: 'jab', at: { seconds: tuned.windUp, do() {} }, on: { hit: 'idle' } },
      dead: { final: true },
    },
    { when: { if: never('slain'), to: 'dead', force: true } },
  );
  expect(graph(brain, { set: { windUp: 0.3 } })).toBe(`stateDiagram-v2
  state "imp" as s0 {
    state "idle" as s1
    state "jab<br>attack jab<br>cue at 0.3 s" as s2
    state "dead" as s3
    state "any state" as s0_any
    [*] --> s1
    s3 --> [*]
  }
  s0_any --> s3 : when slain, forced
  s1 --> s2 : after 1 to 2 s, if angry<br>after 1 to 2 s, otherwise, 75%
  s1 --> s1 : after 1 to 2 s, otherwise, 25%
  s2 --> s1 : on hit
`);
});

test('selectors and machines nest, and states of one name stay apart', () => {
  const run = chart({ idle: onTo('a'), a: back });
  const goals = {
    hunt: { priority: 1, holds: ['move'], if: never('sees'), run },
    roam: { priority: 2, every: 6, run },
  };
  const diagram = graph(chart({ idle: { run: goalSelector({ goals }) } }));
  expect(diagram).toContain('"hunt, priority 1, holds move, if sees"');
  expect(diagram).toContain('"roam, priority 2, about every 6 s"');
  expect(new Set(diagram.match(/(?<=state "a" as )\w+/g)).size).toBe(2);
});

test('a scene has all its brains but the hero, or those that are asked for', () => {
  const titles = (options) => graph(duel, options).match(/(?<=^ {2}state ")\w+/gm);
  expect(titles()).toEqual(['huntress', 'barb']);
  expect(titles({ kinds: ['hero'] })).toEqual(['hero']);
  for (const scene of scenes) expect(strayLines(graph(scene))).toEqual([]);
});

test.each([
  'end',
  'say "hi"; [*] --> x',
  '<img src=x> &amp; #35;',
  'a\nb {',
  '%%{init: {}}%%',
  'direction TB',
  'style a:#f; classDef',
  '**bold** `code` $$x$$',
])('the name %j stays text', (text) => {
  const name = text.replace('=', '');
  const diagram = graph(machine({ initial: name, states: { [name]: { when: { if: never(text), to: name } } } }));
  expect(strayLines(diagram)).toEqual([]);
  expect(diagram).not.toMatch(/%%|direction|style|classDef|\$|`/);
  const shown = diagram.replace(/#(\d+);/g, (_, code) => String.fromCodePoint(code));
  expect(shown).toContain(`when ${text.replace('\n', ' ')}\n`);
});

test('what is neither a scene nor a brain is refused', () => {
  expect(() => graph(duel.kinds[0])).toThrow("expected a scene, or a brain's definition");
  expect(() => graph(duel, { kinds: ['sword'] })).toThrow('no kind with a brain "sword"');
});

test('a tree has its kinds, decorators, order, odds and scores', () => {
  const hunger = { of: () => 1, to: 10, curve: 'late' };
  const brain = kit.tree({
    loop: true,
    reactive: true,
    selector: {
      fight: {
        if: never('near'),
        pick: { jab: { attack: 'jab', wait: tuned.windUp, maxInARow: 2 }, hop: { weight: 3, do() {} } },
      },
      live: { options: { eat: { weight: 2, score: { hunger }, run: chart({ idle: {} }) } } },
    },
  });
  expect(graph(brain)).toMatchInlineSnapshot(`
    "stateDiagram-v2
      state "imp" as s0_tree {
        direction LR
        state "reactive selector<br>loop" as s0
        state "fight<br>pick<br>if near" as s1
        state "jab<br>wait 0.5 s<br>attack jab" as s2
        state "hop<br>do" as s3
        state "live<br>utility<br>rethought every 0.1 s<br>inertia 25%" as s4
        state "eat, hunger 0 to 10, late" as s5 {
          state "machine" as s6 {
            state "idle" as s7
            [*] --> s7
          }
        }
      }
      s0 --> s1 : 1
      s0 --> s4 : 2
      s1 --> s2 : 25% (conditional), at most 2 in a row
      s1 --> s3 : 75% (conditional)
      s4 --> s5 : weight 2
    "
  `);
});

test('trees nest anywhere, and a failed route is drawn', () => {
  const bite = kit.tree({ race: { 'end "x"': { until: never('[*] -->'), timeout: 1 }, rest: { wait: 1 } } });
  const goals = goalSelector({ goals: { hunt: { priority: 1, run: kit.tree({ sequence: { a: { run: bite } } }) } } });
  const diagram = graph(chart({ idle: { run: bite, failed: 'a', done: 'idle' }, a: { run: goals } }));
  expect(strayLines(diagram)).toEqual([]);
  expect(diagram).toMatch(/s1 --> s\d+ : failed/);
  expect(new Set(diagram.match(/(?<=state "rest<br>wait 1 s" as )\w+/g)).size).toBe(2);
});
