import { duel } from 'foekit/scenes';
import { describe, expect, test } from 'vitest';
import { bindingsOf } from '../../playground/input/bindings.js';
import { InputBuffer } from '../../playground/input/devices.js';
import { legendOf, shortcutOf } from '../../playground/input/labels.js';

const hero = (controls, more = {}) => ({ controls, keys: {}, buttons: {}, ...more });
const bind = (...heroes) => bindingsOf({ heroes });
const table = (bindings, field) => Object.fromEntries(bindings.map((binding) => [binding.control, binding[field]]));

describe("a scene's own bindings", () => {
  test("replace a control's defaults, and take their keys and buttons from other controls", () => {
    const { heroes } = bind(
      hero(['jump', 'slash', 'guard'], {
        keys: { guard: ['KeyJ'], jump: ['KeyW'] },
        buttons: { guard: ['MouseLeft'] },
      }),
    );
    expect(table(heroes[0], 'keys')).toEqual({ jump: ['KeyW'], slash: ['KeyX'], guard: ['KeyJ'] });
    expect(table(heroes[0], 'buttons')).toEqual({ jump: ['A'], slash: ['X'], guard: ['MouseLeft'] });
  });

  test('leave a spare key and button to a control that has lost all its defaults, or has none', () => {
    const { heroes } = bind(
      hero(['fire', 'focus', 'constructor'], { keys: { focus: ['KeyF', 'Digit1'] }, buttons: { focus: ['Y'] } }),
    );
    expect(table(heroes[0], 'keys')).toEqual({ fire: ['Digit2'], focus: ['KeyF', 'Digit1'], constructor: ['Digit3'] });
    expect(table(heroes[0], 'buttons')).toEqual({ fire: ['A'], focus: ['Y'], constructor: ['X'] });
  });

  test("move the page's shortcuts out of their way", () => {
    const bindings = bind(
      hero(['reload'], { keys: { reload: ['KeyR', 'KeyP', 'KeyM', 'F9'] }, buttons: { reload: ['Start'] } }),
    );
    expect(['restart', 'pause', 'mute', 'boxes'].map((command) => shortcutOf(bindings, command))).toEqual([
      'Backspace',
      'Esc',
      undefined,
      'H',
    ]);
    expect([...bindings.commandButtons.keys()]).toEqual(['Back']);
  });
});

describe('several heroes', () => {
  const knight = hero(['left', 'right', 'jump', 'slash', 'taunt']);

  test('the first two share the keyboard, the first has the mouse, and each has a gamepad', () => {
    const { heroes } = bind(knight, knight, knight);
    expect(heroes.map((each) => Object.values(table(each, 'keys')).flat().join(' '))).toEqual([
      'KeyA KeyD Space KeyZ KeyX Digit1',
      'ArrowLeft ArrowRight KeyN ShiftRight KeyJ Digit2',
      '',
    ]);
    expect(heroes.map((each) => table(each, 'buttons').slash)).toEqual([['MouseLeft', 'X'], ['X'], ['X']]);
  });

  test('the second takes the letters if the scene gives the arrows to the first', () => {
    const { heroes } = bind({ ...knight, keys: { left: ['ArrowLeft'], right: ['ArrowRight'] } }, knight);
    expect(table(heroes[1], 'keys')).toMatchObject({ left: ['KeyA'], right: ['KeyD'] });
  });
});

test('one key can hold two controls', () => {
  const buffer = new InputBuffer();
  buffer.press('KeyW', 'up');
  buffer.press('KeyW', 'jump');
  buffer.take();
  expect([...buffer.take()]).toEqual(['up', 'jump']);
  buffer.release('KeyW');
  expect([...buffer.take()]).toEqual([]);
});

describe('the legend', () => {
  const lines = (bindings, isTopDown) =>
    legendOf(bindings.heroes[0], isTopDown).map(({ title, keys, other }) => `${title}: ${keys.join(' ')} (${other})`);

  test('groups the directions, and names the mouse and the gamepad', () => {
    expect(lines(bindingsOf(duel), false).slice(0, 4)).toEqual([
      'Move: A D (← → · stick)',
      'Aim: W S (↑ ↓ · pointer)',
      'Jump: Space Z (pad A)',
      'Slash: J X (click · pad X)',
    ]);
  });

  test('shows arrows as keys where they are the only ones', () => {
    const keys = { left: ['ArrowLeft'], right: ['ArrowRight'], focus: ['ShiftRight'] };
    const bindings = bind(hero(['left', 'right', 'focus'], { keys, buttons: { focus: ['MouseRight', 'LT'] } }));
    expect(lines(bindings, true)).toEqual(['Move: ← → (stick)', 'Focus: Right Shift (right click · pad LT)']);
  });
});
