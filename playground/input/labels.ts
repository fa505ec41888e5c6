// The words that the page shows for keys and buttons.
import { type Bindings, type ControlBinding, isAim, MOUSE_BUTTONS, type PageCommand } from './bindings.js';

/** What is printed on each physical key, in browsers that report this. */
export type KeyboardLayout = ReadonlyMap<string, string>;

/** One entry of the legend: a control, or a group of controls such as the four directions. */
export interface LegendEntry {
  readonly title: string;
  readonly keys: readonly string[];
  /** The other ways to use the control, in small print. */
  readonly other: string;
}

const KEY_LABELS = new Map(
  Object.entries({
    ArrowLeft: '←',
    ArrowRight: '→',
    ArrowUp: '↑',
    ArrowDown: '↓',
    Escape: 'Esc',
    Comma: ',',
    Period: '.',
    Slash: '/',
    Semicolon: ';',
    Quote: "'",
    BracketLeft: '[',
    BracketRight: ']',
  }),
);
const CLICK_LABELS = ['click', 'middle click', 'right click'];
/** The legend lists these controls straight after the directions, and then the others in the hero's own order. */
const FIRST_ACTIONS = ['jump', 'slash'];
const DIRECTIONS = ['left', 'right', 'up', 'down'];

export function keyLabel(code: string, layout?: KeyboardLayout): string {
  const printed = code.startsWith('Key') ? layout?.get(code)?.toUpperCase() : undefined;
  return (
    printed ??
    KEY_LABELS.get(code) ??
    code
      .replace(/^Key|^Digit|Left$/, '')
      .replace(/^(.+)Right$/, 'Right $1')
      .replace(/^Numpad/, 'Num ')
  );
}

/** The label of a command's first key. It is undefined if the scene's controls have taken all of the command's keys. */
export function shortcutOf({ commandKeys }: Bindings, command: PageCommand): string | undefined {
  const code = [...commandKeys].find(([, each]) => each === command)?.[0];
  return code && keyLabel(code);
}

/** The legend of one hero's controls. */
export function legendOf(
  bindings: readonly ControlBinding[],
  isTopDown: boolean,
  layout?: KeyboardLayout,
  hasLadders = false,
): LegendEntry[] {
  const pick = (controls: readonly string[]): ControlBinding[] =>
    controls.flatMap((name) => bindings.filter(({ control }) => control === name));
  const aims = bindings.filter(({ control }) => isAim(control));
  const clicksToAim = aims.length > 0 && bindings.some(({ buttons }) => buttons.includes('MouseLeft'));
  const groups = [
    { title: 'Move', members: pick(isTopDown ? DIRECTIONS : ['left', 'right']), device: 'stick' },
    {
      title: aims.length === 0 ? 'Up, down' : hasLadders ? 'Climb, aim' : 'Aim',
      members: isTopDown ? [] : pick(['up', 'down']),
      device: clicksToAim && !hasLadders ? 'pointer' : 'stick',
    },
    ...[...pick(FIRST_ACTIONS), ...bindings.filter(({ control }) => !FIRST_ACTIONS.includes(control))]
      .filter(({ control, keys, buttons }) => !DIRECTIONS.includes(control) && keys.length + buttons.length > 0)
      .map((binding) => ({ title: titleOf(binding.control), members: [binding], device: '' })),
  ];
  return groups
    .filter(({ members }) => members.length > 0)
    .map(({ title, members, device }) => {
      const codes = members.flatMap(({ keys }) => keys);
      // Arrows go in the small print, unless a control has no other key.
      const isArrow = (code: string): boolean => code.startsWith('Arrow');
      const arrows = members.every(({ keys }) => !keys.every(isArrow)) ? codes.filter(isArrow) : [];
      const other = [
        arrows.length === DIRECTIONS.length ? 'arrows' : arrows.map((code) => keyLabel(code)).join(' '),
        ...buttonLabels(
          members.flatMap(({ control, buttons }) =>
            buttons.filter((name) => name.toLowerCase() !== control || !device),
          ),
        ),
        device,
      ];
      return {
        title,
        keys: codes.filter((code) => !arrows.includes(code)).map((code) => keyLabel(code, layout)),
        other: other.filter(Boolean).join(' · '),
      };
    });
}

function titleOf(control: string): string {
  return control === 'slow' ? 'Bullet time' : control.charAt(0).toUpperCase() + control.slice(1);
}

function buttonLabels(buttons: readonly string[]): string[] {
  const onPad = buttons.filter((name) => !MOUSE_BUTTONS.includes(name));
  return [
    ...CLICK_LABELS.filter((_, i) => buttons.includes(MOUSE_BUTTONS[i])),
    onPad.length > 0 ? `pad ${onPad.join(' ')}` : '',
  ];
}
