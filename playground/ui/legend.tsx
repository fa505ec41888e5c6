// The footer that lists the keys of each control.
import type { Perspective, Scene } from 'foekit/world';
import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { bindingsFor, type ControlBinding } from '../input/bindings.js';

type KeyboardLayout = ReadonlyMap<string, string>;

const TOP_DOWN_ROWS = [{ title: 'Move', controls: ['left', 'right', 'up', 'down'], other: 'arrows · stick' }];
const SIDE_ROWS = [
  { title: 'Move', controls: ['left', 'right'], other: '← → · stick' },
  { title: 'Aim', controls: ['up', 'down'], other: '↑ ↓ · pointer' },
];
const ROWS = [
  { title: 'Jump', controls: ['jump'], other: 'pad A' },
  { title: 'Slash', controls: ['slash'], other: 'click · pad X' },
  { title: 'Roll', controls: ['roll'], other: 'right click · pad B' },
  { title: 'Fire', controls: ['fire'], other: 'pad Y' },
  { title: 'Bullet time', controls: ['slow'], other: 'hold · pad trigger' },
];

/** What is printed on each physical key, in browsers that report this. */
function useLayout(): KeyboardLayout | undefined {
  const [layout, setLayout] = useState<KeyboardLayout>();
  useEffect(() => {
    const { keyboard } = navigator as { keyboard?: { getLayoutMap(): Promise<KeyboardLayout> } };
    keyboard?.getLayoutMap().then(setLayout, () => {});
  }, []);
  return layout;
}

interface LegendProps {
  readonly scene: Scene;
  readonly perspective: Perspective;
}

export function Legend({ scene, perspective }: LegendProps): JSX.Element {
  const layout = useLayout();
  const bindings = bindingsFor(scene.controls);
  const keysOf = (chosen: readonly ControlBinding[]): string[] =>
    chosen
      .flatMap(({ keys }) => keys.filter((code) => !code.startsWith('Arrow')))
      .map(
        (code) => (code.startsWith('Key') && layout?.get(code)?.toUpperCase()) || code.replace(/^Key|^Digit|Left$/, ''),
      );
  const rows = [
    ...[...(perspective === 'side' ? SIDE_ROWS : TOP_DOWN_ROWS), ...ROWS].map((row) => ({
      ...row,
      keys: keysOf(bindings.filter(({ control }) => row.controls.includes(control))),
    })),
    ...bindings
      .filter(({ keys }) => keys[0]?.startsWith('Digit'))
      .map((binding) => ({ title: binding.control, keys: keysOf([binding]), other: '' })),
  ];
  return (
    <footer>
      {rows
        .filter(({ keys }) => keys.length > 0)
        .map(({ title, keys, other }) => (
          <div key={title}>
            <strong>{title}</strong>
            {keys.map((key) => (
              <kbd key={key}>{key}</kbd>
            ))}
            <small>{other}</small>
          </div>
        ))}
      {scene.props.length > 0 && (
        <div>
          <strong>Throw</strong>
          <small>drag a crate</small>
        </div>
      )}
    </footer>
  );
}
