import type { ComponentChildren, JSX } from 'preact';
import type { Launch } from '../game/launch.js';

const ICON = new URL('../icon.svg', import.meta.url).href;

export function Sidebar({
  launch,
  children,
}: {
  readonly launch: Launch | undefined;
  readonly children: ComponentChildren;
}): JSX.Element {
  return (
    <aside>
      <h1>
        <img src={ICON} alt="" /> foekit
      </h1>
      <nav aria-label="Scenes">
        <h2>Scenes</h2>
        {launch?.scenes.map(({ name, about }) => (
          <a
            key={name}
            title={about}
            href={`?${new URLSearchParams({ scene: name })}`}
            aria-current={name === launch.scene.name ? 'page' : undefined}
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
