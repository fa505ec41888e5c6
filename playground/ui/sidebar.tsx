import type { JSX } from 'preact';
import type { Launch } from '../game/launch.js';

const ICON = new URL('../icon.svg', import.meta.url).href;

export function Sidebar({ launch }: { readonly launch: Launch | undefined }): JSX.Element {
  const tunables = Object.entries(launch?.tunables ?? {});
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
            href={`?${new URLSearchParams({ scene: name })}`}
            aria-current={name === launch.scene.name ? 'page' : undefined}
          >
            <strong>{name}</strong>
            <span>{about}</span>
          </a>
        ))}
      </nav>
      <section class="tunables">
        <h2>Tunables</h2>
        {tunables.map(([name, value]) => (
          <p key={name}>
            <code>
              {name} = {value}
            </code>
          </p>
        ))}
        <p>
          Add one to the address, as in <code>&amp;hero.health=20</code>. A link holds the scene, the seed and the
          tunables.
        </p>
      </section>
    </aside>
  );
}
