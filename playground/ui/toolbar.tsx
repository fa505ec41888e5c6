import type { ComponentChildren, JSX } from 'preact';
import { pictures } from '../art/pictures.js';
import type { PageProps } from '../game/playground.js';
import { bindingsOf, type PageCommand } from '../input/bindings.js';
import { shortcutOf } from '../input/labels.js';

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
  const button = (label: string, command: PageCommand, pressed?: boolean): JSX.Element => (
    <Button act={() => game.command(command)} shortcut={shortcutOf(bindingsOf(state.scene), command)} pressed={pressed}>
      {label}
    </Button>
  );
  return (
    <header>
      {button('Restart', 'restart')}
      {button('Pause', 'pause', state.phase === 'paused')}
      {button('Hitboxes', 'boxes', state.boxes)}
      {button('Gizmos', 'gizmos', state.gizmos)}
      {pictures.hasAny && button('Plain', 'plain', pictures.areHidden)}
      {button('Mute', 'mute', state.muted)}
      {button('Inspector', 'inspector', state.inspector)}
    </header>
  );
}
