// The messages that cover the game: errors, the fight's outcome, and hints while it is paused.
import type { JSX } from 'preact';
import { errorLines, type ProblemReport } from '../game/messages.js';
import type { PageState } from '../game/state.js';
import { bindingsOf } from '../input/bindings.js';
import { shortcutOf } from '../input/labels.js';
import { Button } from './toolbar.js';

export function Failure({ error }: { readonly error: unknown }): JSX.Element {
  return (
    <div class="banner failure" role="alert">
      <h2>Something is wrong</h2>
      <pre>{errorLines(error).join('\n')}</pre>
      <p>
        Mend it, or <a href="./">start afresh</a>.
      </p>
    </div>
  );
}

interface ReportBoxProps {
  readonly report: ProblemReport;
  readonly dismiss: () => void;
}

export function ReportBox({ report: { severity, title, lines }, dismiss }: ReportBoxProps): JSX.Element {
  return (
    <div class={`report ${severity}`} role="alert">
      <strong>{title}</strong>
      <Button act={dismiss}>Dismiss</Button>
      <pre>{lines.join('\n')}</pre>
    </div>
  );
}

interface BannerProps {
  readonly state: PageState;
  readonly restart: () => void;
}

export function Banner({ state: { scene, phase, view, tool, isInThePast }, restart }: BannerProps): JSX.Element | null {
  const bindings = bindingsOf(scene);
  if (view.outcome) {
    return (
      <div key="over" class={`banner ${view.outcome}`} role="status">
        <h2>{view.outcome === 'won' ? 'Victory' : 'Defeat'}</h2>
        <Button act={restart} shortcut={shortcutOf(bindings, 'restart')}>
          Fight again
        </Button>
      </div>
    );
  }
  if (phase === 'playing' || phase === 'planning' || phase === 'failed' || tool) return null;
  return (
    <div key="waiting" class="banner" role="status">
      <h2>{phase === 'ready' ? 'Ready' : 'Paused'}</h2>
      <p>{hintOf(phase, isInThePast, shortcutOf(bindings, 'pause') ?? 'The Pause button')}</p>
    </div>
  );
}

function hintOf(phase: PageState['phase'], isInThePast: boolean, pauseKey: string): string {
  if (phase === 'stopped') return `At a break. ${pauseKey} goes on`;
  if (isInThePast) return `${pauseKey} shows what came next. Move to play on from here`;
  return `Move or click to ${phase === 'ready' ? 'begin' : 'go on'}`;
}
