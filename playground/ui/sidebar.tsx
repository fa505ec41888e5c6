import type { ComponentChildren, JSX } from 'preact';
import type { GameState } from '../game/state.js';

const ICON = new URL('../icon.svg', import.meta.url).href;

export function Sidebar({
  state,
  children,
}: {
  readonly state: GameState | undefined;
  readonly children: ComponentChildren;
}): JSX.Element {
  return (
    <aside>
      <h1>
        <img src={ICON} alt="" /> foekit
      </h1>
      <nav aria-label="Scenes">
        <h2>Scenes</h2>
        {state?.scenes.map(({ name, about }) => (
          <a
            key={name}
            title={about}
            href={`?${new URLSearchParams({ scene: name })}`}
            aria-current={name === state.scene.name ? 'page' : undefined}
          >
            <strong>{name}</strong>
            <span>{about}</span>
          </a>
        ))}
      </nav>
      {children}
    </aside>
  );
}
