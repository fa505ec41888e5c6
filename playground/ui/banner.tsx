import type { JSX } from 'preact';
import type { GameState } from '../game/game.js';
import { Button } from './toolbar.js';

export function Failure({ error }: { readonly error: unknown }): JSX.Element {
  return (
    <div class="banner failure" role="alert">
      <h2>Something is wrong</h2>
      <pre>{error instanceof Error ? error.message : String(error)}</pre>
      <p>
        Mend it and reload the page, or <a href="./">start afresh</a>.
      </p>
    </div>
  );
}

export function Banner({
  state: { phase, view, error, tool },
  restart,
}: {
  readonly state: GameState;
  readonly restart: () => void;
}): JSX.Element | null {
  if (phase === 'failed') return <Failure error={error} />;
  if (view.outcome) {
    return (
      <div key="over" class={`banner ${view.outcome}`} role="status">
        <h2>{view.outcome === 'won' ? 'Victory' : 'Defeat'}</h2>
        <Button act={restart} shortcut="R">
          Fight again
        </Button>
      </div>
    );
  }
  if (phase === 'playing' || phase === 'planning' || tool) return null;
  return (
    <div key="waiting" class="banner" role="status">
      <h2>{phase === 'ready' ? 'Ready' : 'Paused'}</h2>
      <p>Move or click to {phase === 'ready' ? 'begin' : 'go on'}</p>
    </div>
  );
}
