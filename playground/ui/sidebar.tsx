// The sidebar: the list of scenes, the buttons for saves and replays, and the settings of a level that the user has
// loaded.
import type { Spawn } from 'foekit/level';
import type { ComponentChildren, JSX } from 'preact';
import { useMemo, useRef } from 'preact/hooks';
import { kindSheets } from '../art/kind-sheets.js';
import { levelArt } from '../art/level-art.js';
import { pictures } from '../art/pictures.js';
import type { LevelSetup } from '../game/library.js';
import type { PageProps } from '../game/playground.js';
import type { PageState } from '../game/state.js';
import { Button } from './toolbar.js';

const ICON = new URL('../icon.svg', import.meta.url).href;

interface SidebarProps {
  readonly state: PageState | undefined;
  readonly children: ComponentChildren;
}

export function Sidebar({ state, children }: SidebarProps): JSX.Element {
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

/** The buttons that save, load, download and open a fight. */
export function SaveControls({ game, state }: PageProps): JSX.Element {
  const chooser = useRef<HTMLInputElement>(null);
  const open = ({ currentTarget }: { currentTarget: HTMLInputElement }): void => {
    const files = [...(currentTarget.files ?? [])];
    // Without this, choosing the same file again would send no event.
    currentTarget.value = '';
    if (files.length > 0) void game.library.open(files);
  };
  return (
    <section class="save-controls">
      <h2>Saves and replays</h2>
      <div class="tools">
        <Button act={() => game.save()} disabled={state.phase === 'planning' || state.view.outcome !== null}>
          Save game
        </Button>
        <Button act={() => game.load()} disabled={!state.hasSave}>
          Continue
        </Button>
        <Button act={() => game.library.download('save')}>Get save</Button>
        <Button act={() => game.library.download('replay')}>Get replay</Button>
        <Button act={() => chooser.current?.click()}>Open a save, replay or map</Button>
      </div>
      <input ref={chooser} type="file" multiple hidden onChange={open} />
    </section>
  );
}

const MAX_ART_NOTES = 20;

/** Says which of the user's art cannot be drawn, and why. */
export function ArtNotes(): JSX.Element | null {
  const notes = [...(levelArt.note ? [levelArt.note] : []), ...pictures.notes, ...kindSheets.notes];
  if (notes.length === 0) return null;
  return (
    <section class="art-notes" aria-label="Art">
      <h2>Art</h2>
      {notes.slice(0, MAX_ART_NOTES).map((note) => (
        <p key={note}>{note}</p>
      ))}
      {notes.length > MAX_ART_NOTES && <p>There are {notes.length - MAX_ART_NOTES} more.</p>}
    </section>
  );
}

const MAX_LABELS_OF_A_SORT = 40;

/** Returns the names by which a level's objects can be cast, each with the text to show for it. */
function castLabelsOf(spawns: readonly Spawn[]): [name: string, text: string][] {
  const labels = new Map<string, string>();
  const add = (prefix: string, namesOf: (spawn: Spawn) => readonly (string | undefined)[]): void => {
    const names = [...new Set(spawns.flatMap(namesOf))].filter((name): name is string => !!name && !labels.has(name));
    for (const name of names.slice(0, MAX_LABELS_OF_A_SORT)) labels.set(name, prefix + name);
  };
  add('', ({ type, name, aliases }) => [type || name || aliases?.[0]]);
  add('layer ', ({ layers = [] }) => layers.slice(0, 1));
  // An object that has a name of its own needs no line for its tile's number.
  add('', ({ aliases = [] }) => aliases.filter((alias) => !/^tile \d+$/.test(alias)));
  return [...labels];
}

/**
 * Shows the user's own level: which level of its project it is, what its objects spawn as, and what could not be
 * imported.
 */
export function LevelCard({ game: { library }, state }: PageProps): JSX.Element | null {
  const { pendingSetup, levelSetup } = library;
  const { level, spawn = {}, project } = pendingSetup;
  const labels = useMemo(() => castLabelsOf(level?.spawns.filter(({ isPlatform }) => !isPlatform) ?? []), [level]);
  if (!level) return null;

  const { kinds, props } = state.scene;
  const notes = (pendingSetup === levelSetup && state.world.level.notes) || level.notes || [];
  const choose = (
    label: string,
    value: string,
    options: readonly string[],
    setupFor: (value: string) => LevelSetup | Promise<LevelSetup>,
  ): JSX.Element => (
    <label key={label} class="field">
      <span title={label}>{label}</span>
      <select
        value={value}
        onChange={({ currentTarget }) => {
          currentTarget.blur();
          void library.startLevel(level.name, () => setupFor(currentTarget.value));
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
    (kind: string): LevelSetup => ({
      ...pendingSetup,
      spawn: Object.fromEntries([
        ...Object.entries(spawn).filter(([each]) => each !== type),
        ...(kind ? [[type, kind]] : []),
      ]),
    });
  const withEnemy = (): LevelSetup => ({
    ...pendingSetup,
    level: { ...level, placements: [...(level.placements ?? []), { type: 'enemy' }] },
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
      {level.notes && (
        <div class="tools">
          <Button act={() => void library.startLevel(level.name, withEnemy)}>Add an enemy</Button>
        </div>
      )}
      {labels.map(([type, text]) =>
        choose(
          text,
          Object.hasOwn(spawn, type) ? spawn[type] : '',
          ['', ...kinds.map(({ name }) => name), ...props],
          cast(type),
        ),
      )}
      {notes.length > 0 && (
        <details>
          <summary>What was guessed or left out ({notes.length})</summary>
          {notes.map(({ message }) => (
            <p key={message}>{message}</p>
          ))}
        </details>
      )}
    </section>
  );
}
