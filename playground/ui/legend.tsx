// The footer that lists the keys of each control.
import type { Scene, World } from 'foekit/world';
import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { cssColour, heroColour } from '../draw/palette.js';
import { bindingsOf } from '../input/bindings.js';
import { type KeyboardLayout, type LegendEntry, legendOf } from '../input/labels.js';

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
  readonly world: World;
}

function Entry({ title, keys, other }: LegendEntry): JSX.Element {
  return (
    <div>
      <strong>{title}</strong>
      {keys.map((key) => (
        <kbd key={key}>{key}</kbd>
      ))}
      <small>{other}</small>
    </div>
  );
}

export function Legend({ scene, world: { perspective, level } }: LegendProps): JSX.Element {
  const hasLadders = level.terrains?.some(({ ladder }) => ladder);
  const layout = useLayout();
  const heroes = bindingsOf(scene).heroes.map((bindings) =>
    legendOf(bindings, perspective === 'top-down', layout, hasLadders).map((entry) => (
      <Entry key={entry.title} {...entry} />
    )),
  );
  return (
    <footer>
      {heroes.length === 1
        ? heroes[0]
        : heroes.map((entries, i) => (
            <section key={i} aria-label={`Player ${i + 1}`} style={{ '--hero': cssColour(heroColour(i)) }}>
              <div class="player">
                <strong>Player {i + 1}</strong>
                <small>gamepad {i + 1}</small>
              </div>
              {entries}
            </section>
          ))}
      {scene.props.length > 0 && <Entry title="Throw" keys={[]} other="drag a crate" />}
    </footer>
  );
}
