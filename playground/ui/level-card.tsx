import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Game } from '../game/game.js';
import type { Staging } from '../game/staging.js';
import type { GameState } from '../game/state.js';

const MOST_TYPES = 40;

/** The user's own level: which one of a project, what its objects become, and what was left out of it. */
export function LevelCard({
  game: { library },
  state,
}: {
  readonly game: Game;
  readonly state: GameState;
}): JSX.Element | null {
  const { offered, staging } = library;
  const { level, spawn = {}, project } = offered;
  const types = useMemo(
    () => [...new Set(level?.spawns.map(({ type }) => type))].filter(Boolean).slice(0, MOST_TYPES),
    [level],
  );
  if (!level) return null;

  const { kinds, props } = state.scene;
  const notes = (offered === staging && state.world.level.notes) || level.notes || [];
  const choose = (
    label: string,
    value: string,
    options: readonly string[],
    restage: (value: string) => Staging | Promise<Staging>,
  ): JSX.Element => (
    <label key={label} class="field">
      <span title={label}>{label}</span>
      <select
        value={value}
        onChange={({ currentTarget }) => {
          currentTarget.blur();
          void library.stage(level.name, () => restage(currentTarget.value));
        }}
      >
        {options.map((option) => (
          <option key={option} value={option}>
            {option || 'by default'}
          </option>
        ))}
      </select>
    </label>
  );
  const cast =
    (type: string) =>
    (kind: string): Staging => ({
      ...offered,
      spawn: Object.fromEntries([
        ...Object.entries(spawn).filter(([each]) => each !== type),
        ...(kind ? [[type, kind]] : []),
      ]),
    });
  return (
    <section class="level" aria-label="Level">
      <h2>Level</h2>
      <strong title={level.name}>{level.name.split(/[\\/]/).at(-1)}</strong>
      {project &&
        choose('level', project.choice, project.choices, async (choice) => ({
          spawn,
          level: await project.read(choice),
          project: { ...project, choice },
        }))}
      {types.map((type) =>
        choose(
          type,
          Object.hasOwn(spawn, type) ? spawn[type] : '',
          ['', ...kinds.map(({ name }) => name), ...props],
          cast(type),
        ),
      )}
      {notes.length > 0 && (
        <details>
          <summary>What was left out ({notes.length})</summary>
          {notes.map(({ message }) => (
            <p key={message}>{message}</p>
          ))}
        </details>
      )}
    </section>
  );
}
