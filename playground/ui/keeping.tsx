import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import type { Game } from '../game/game.js';
import type { GameState } from '../game/state.js';
import { Button } from './toolbar.js';

/** The ways to keep a fight, and to get one back. */
export function Keeping({ game, state }: { readonly game: Game; readonly state: GameState }): JSX.Element {
  const chooser = useRef<HTMLInputElement>(null);
  const open = ({ currentTarget }: { currentTarget: HTMLInputElement }): void => {
    const files = [...(currentTarget.files ?? [])];
    // Otherwise choosing the same file again would do nothing.
    currentTarget.value = '';
    if (files.length > 0) void game.library.open(files);
  };
  return (
    <section class="keeping">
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
