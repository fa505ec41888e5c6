// The part of the sidebar in which the user chooses the kind that each dropped sheet draws.
import type { JSX } from 'preact';
import { kindSheets } from '../art/kind-sheets.js';
import type { PageProps } from '../game/playground.js';

export function DroppedSheets({ state }: PageProps): JSX.Element | null {
  if (kindSheets.dropped.length === 0) return null;
  return (
    <section class="level" aria-label="Sheets">
      <h2>Sheets</h2>
      {kindSheets.dropped.map(({ name, kind }) => (
        <label key={name} class="field">
          <span title={name}>{name}</span>
          <select
            value={kind}
            onChange={({ currentTarget }) => {
              currentTarget.blur();
              kindSheets.assign(name, currentTarget.value);
            }}
          >
            <option value="">no kind</option>
            {state.scene.kinds.map((each) => (
              <option key={each.name} value={each.name}>
                {each.name}
              </option>
            ))}
          </select>
        </label>
      ))}
    </section>
  );
}
