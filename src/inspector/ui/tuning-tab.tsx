import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Desk } from '../desk.js';
import type { Knob } from '../subjects/subject.js';
import { isSameValue } from '../time/tuning.js';
import { codeOf, flagsOf } from '../tuning-text.js';
import { KnobRow } from './knob-row.js';

/** Every tunable, in groups. The shown actor's comes first, and is open. */
export function TuningTab({ desk, kind }: { readonly desk: Desk; readonly kind: string | undefined }): JSX.Element {
  const [filter, setFilter] = useState('');
  const [flipped, setFlipped] = useState<readonly (string | undefined)[]>([]);
  const knobs = desk.subject.knobs(desk.selected);
  const { timeline } = desk.subject;
  const isOwnGame = timeline !== undefined && !timeline.world.editor;
  const wanted = filter.trim().toLowerCase();
  const found = knobs.filter(({ tunable }) => tunable.name.toLowerCase().includes(wanted));
  const owners = [...new Set(found.map(({ owner }) => owner))].sort((a, b) => Number(b === kind) - Number(a === kind));
  const flip = (owner: string | undefined): void =>
    setFlipped(flipped.includes(owner) ? flipped.filter((each) => each !== owner) : [...flipped, owner]);
  return (
    <>
      <input
        class="filter"
        type="text"
        aria-label="Find a tunable"
        placeholder="Find a tunable"
        onInput={({ currentTarget }) => setFilter(currentTarget.value)}
      />
      <div class="scroll">
        {owners.map((owner) => {
          const members = found.filter((knob) => knob.owner === owner);
          const isOpen = wanted !== '' || flipped.includes(owner) !== (owner === kind || isOwnGame);
          return (
            <section key={owner ?? 0} class="knobs">
              <button type="button" class="group" aria-expanded={isOpen} onClick={() => flip(owner)}>
                {owner ?? (isOwnGame ? 'game' : 'scene')} <small>{members.length}</small>
              </button>
              {isOpen && members.map((knob) => <KnobRow key={knob.tunable.name} desk={desk} knob={knob} />)}
            </section>
          );
        })}
        {found.length === 0 && <p class="empty">There is no such tunable.</p>}
        {isOwnGame && <p class="empty">Changing a value in the game's "tuning" restarts the fight.</p>}
      </div>
      <Changes desk={desk} changed={knobs.filter(({ tunable, value }) => !isSameValue(tunable.value, value))} />
    </>
  );
}

function Changes({ desk, changed }: { readonly desk: Desk; readonly changed: readonly Knob[] }): JSX.Element | null {
  const hasWorld = desk.subject.timeline !== undefined;
  const [isCode, setIsCode] = useState(!hasWorld);
  const [copied, setCopied] = useState<string>();
  if (changed.length === 0) return null;
  const textOf = (asCode: boolean): string => (asCode ? codeOf(changed, !hasWorld) : flagsOf(changed));
  const text = textOf(isCode);
  const copy = (asCode: boolean) => (): void => {
    setIsCode(asCode);
    // A page that is not secure has no clipboard. The text is there to select.
    navigator.clipboard?.writeText(textOf(asCode)).then(
      () => setCopied(textOf(asCode)),
      () => {},
    );
  };
  const resetAll = (): void =>
    desk.attempt(() => {
      for (const { tunable } of changed) desk.subject.tune(tunable.name, tunable.value);
    });
  return (
    <div class="changes">
      <textarea aria-label="Changes" readOnly rows={3} value={text} />
      <p>
        {hasWorld && (
          <button type="button" onClick={copy(false)}>
            Copy flags
          </button>
        )}
        <button type="button" onClick={copy(true)}>
          Copy code
        </button>
        <output>{copied === text && 'Copied'}</output>
        <button type="button" onClick={resetAll}>
          Reset all
        </button>
      </p>
    </div>
  );
}
