import type { ComponentChildren, JSX } from 'preact';
import type { PageProps } from '../game/playground.js';

interface ButtonProps {
  readonly act: () => void;
  readonly shortcut?: string;
  readonly pressed?: boolean;
  readonly disabled?: boolean;
  readonly children: ComponentChildren;
}

export function Button({ act, shortcut, pressed, disabled, children }: ButtonProps): JSX.Element {
  return (
    // A click must not take the focus, or the space bar would then press the button in place of jumping.
    <button
      type="button"
      disabled={disabled}
      aria-pressed={pressed}
      aria-keyshortcuts={shortcut}
      onMouseDown={(event) => event.preventDefault()}
      onClick={act}
    >
      {children}
      {shortcut && <kbd>{shortcut}</kbd>}
    </button>
  );
}

export function Toolbar({ game, state }: PageProps): JSX.Element {
  return (
    <header>
      <Button act={() => game.command('restart')} shortcut="R">
        Restart
      </Button>
      <Button act={() => game.command('pause')} shortcut="P" pressed={state.phase === 'paused'}>
        Pause
      </Button>
      <Button act={() => game.command('boxes')} shortcut="H" pressed={state.boxes}>
        Hitboxes
      </Button>
      <Button act={() => game.command('gizmos')} shortcut="G" pressed={state.gizmos}>
        Gizmos
      </Button>
      <Button act={() => game.command('mute')} shortcut="M" pressed={state.muted}>
        Mute
      </Button>
      <Button act={() => game.command('inspector')} shortcut="I" pressed={state.inspector}>
        Inspector
      </Button>
    </header>
  );
}
