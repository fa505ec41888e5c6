import { expect, test } from 'vitest';
import { tempProject } from '../support/command.ts';

test('frames prints a table in seconds and ticks, and follows --set and --attack', () => {
  const { status, stdout } = tempProject().foekit(
    'frames duel --attack silk --skip dodge,punish --set huntress.silkWindUp=0.4',
  );
  expect(status).toBe(0);
  expect(stdout).toMatch(/huntress › silk +s +0\.40 +0\.90 .* 3\.24\n +hitbox +ticks +24 +54 /);
  expect(stdout).not.toMatch(/sword|dodge|punish/);
});

test('frames --json gives what could not be measured as null, with a note', () => {
  const { json, write } = tempProject();
  write(
    'harmless.ts',
    `import { brainsFor } from 'foekit';
    import { hero } from 'foekit/bestiary';
    import { creature, scene } from 'foekit/world';
    const states = { idle: { after: { seconds: 1, to: 'wave' } }, wave: { attack: 'wave', after: { seconds: 1, to: 'idle' } } };
    const brain = brainsFor()({ name: 'boss' }).machine({ initial: 'idle', states });
    console.log('loaded');
    const boss = creature({ brain, width: 1, height: 1, health: 1 });
    export default scene({ name: 'harmless', hero, cast: { B: boss }, level: '.......\\n.......\\n.@...B.\\n#######' });`,
  );
  expect(json('frames harmless.ts')).toMatchObject({
    complete: true,
    attacks: [{ kind: 'boss', name: 'wave', startup: null, reach: null, dodgeWindow: null, punishWindow: null }],
    notes: expect.arrayContaining([
      { where: 'boss › wave', message: expect.stringContaining('never seen to do harm') },
    ]),
  });
});

test.each([
  ['--attack slik', 'no attack "slik"'],
  ['--reaction 99', 'frames › reaction: expected a number from 0 to 20'],
])('frames %s is bad input', (flags, message) => {
  const { status, stderr } = tempProject().foekit(`frames duel ${flags}`);
  expect({ status, stderr }).toEqual({ status: 2, stderr: expect.stringContaining(message) });
});
