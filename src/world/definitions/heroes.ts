// A scene's heroes as the tools and the playground see them: their controls, and the keys and buttons for those.
import { inDefinition, mapValues, refuse } from '../../core/index.js';
import type { ButtonName, SceneHero } from '../types.js';
import type { KindSpec } from './kind.js';

const BUTTON_NAMES: readonly ButtonName[] = [
  ...(['A', 'B', 'X', 'Y', 'LB', 'RB', 'LT', 'RT', 'Back', 'Start', 'LS', 'RS'] as const),
  ...(['Up', 'Down', 'Left', 'Right', 'MouseLeft', 'MouseRight'] as const),
];
/** Every `KeyboardEvent.code` is two or more letters and digits, and begins with a capital. */
const KEY_CODE = /^[A-Z][A-Za-z0-9]+$/;

/** @param bindings The scene's `keys` and `buttons`. Each is one record for the first hero, or a list of records. */
export function describeHeroes(
  kinds: readonly KindSpec[],
  bindings: { readonly keys?: unknown; readonly buttons?: unknown },
  scene: string,
): readonly SceneHero[] {
  const bindingsOf = <Name>(option: 'keys' | 'buttons', index: number, check: (name: unknown, at: string) => Name) => {
    const given = bindings[option] ?? [];
    const list = Array.isArray(given) ? given : [given];
    if (list.length > kinds.length)
      refuse(
        'definition',
        `${scene} › ${option}`,
        `it lists ${list.length} heroes, but the scene has ${kinds.length}.`,
      );
    const place = `${scene} › ${option}${Array.isArray(given) ? `[${index}]` : ''}`;
    return Object.freeze(
      mapValues(inDefinition.record(list[index] ?? {}, place), (names, control) => {
        inDefinition.known(control, place, 'control', kinds[index].controls);
        return Object.freeze([names].flat().map((name) => check(name, `${place}.${control}`)));
      }),
    );
  };
  return Object.freeze(
    kinds.map(({ name, controls }, i) =>
      Object.freeze({
        kind: name,
        controls: Object.freeze([...controls]),
        keys: bindingsOf('keys', i, checkedKeyCode),
        buttons: bindingsOf('buttons', i, (button, place) => inDefinition.oneOf(button, place, BUTTON_NAMES)),
      }),
    ),
  );
}

function checkedKeyCode(code: unknown, place: string): string {
  return KEY_CODE.test(inDefinition.text(code, place))
    ? (code as string)
    : inDefinition.wrong(code, place, 'a KeyboardEvent.code, such as "KeyJ", "Space" or "ArrowLeft"');
}
