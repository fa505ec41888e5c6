// The Tuning tab: a slider or a field for each tunable, and the changes as flags or code to copy.
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Tunable, TunableValue } from '../../brain/index.js';
import { isSameValue } from '../../game/internal.js';
import { shellQuote } from '../../lab/internal.js';
import type { InspectorState } from '../inspector-state.js';
import type { TunableEntry } from '../sources/source.js';

interface TuningTabProps {
  readonly inspector: InspectorState;
  readonly kind: string | undefined;
}

/** Lists every tunable, grouped by kind. The selected actor's group comes first, and is open. */
export function TuningTab({ inspector, kind }: TuningTabProps): JSX.Element {
  const [filter, setFilter] = useState('');
  const [flipped, setFlipped] = useState<readonly (string | undefined)[]>([]);
  const tunables = inspector.source.tunables(inspector.selected);
  const { timeline } = inspector.source;
  const isOwnGame = timeline !== undefined && !timeline.world.editor;
  const wanted = filter.trim().toLowerCase();
  const found = tunables.filter(({ tunable }) => tunable.name.toLowerCase().includes(wanted));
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
          const members = found.filter((entry) => entry.owner === owner);
          const isOpen = wanted !== '' || flipped.includes(owner) !== (owner === kind || isOwnGame);
          return (
            <section key={owner ?? 0} class="tunables">
              <button type="button" class="group" aria-expanded={isOpen} onClick={() => flip(owner)}>
                {owner ?? (isOwnGame ? 'game' : 'scene')} <small>{members.length}</small>
              </button>
              {isOpen &&
                members.map((entry) => <TunableRow key={entry.tunable.name} inspector={inspector} entry={entry} />)}
            </section>
          );
        })}
        {found.length === 0 && <p class="empty">There is no such tunable.</p>}
        {isOwnGame && <p class="empty">Changing a value in the game's "tuning" restarts the fight.</p>}
      </div>
      <Changes
        inspector={inspector}
        changed={tunables.filter(({ tunable, value }) => !isSameValue(tunable.value, value))}
      />
    </>
  );
}

interface ChangesProps {
  readonly inspector: InspectorState;
  readonly changed: readonly TunableEntry[];
}

function Changes({ inspector, changed }: ChangesProps): JSX.Element | null {
  const hasWorld = inspector.source.timeline !== undefined;
  const [isCode, setIsCode] = useState(!hasWorld);
  const [copied, setCopied] = useState<string>();
  if (changed.length === 0) return null;
  const textOf = (asCode: boolean): string => (asCode ? tuningAsCode(changed, !hasWorld) : tuningAsFlags(changed));
  const text = textOf(isCode);
  const copy = (asCode: boolean) => (): void => {
    setIsCode(asCode);
    // A page that is not secure has no clipboard, but the user can still select the text.
    navigator.clipboard?.writeText(textOf(asCode)).then(
      () => setCopied(textOf(asCode)),
      () => {},
    );
  };
  const resetAll = (): void =>
    inspector.attempt(() => {
      for (const { tunable } of changed) inspector.source.tune(tunable.name, tunable.value);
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

/** A slider reaches this many times its default. The field beside the slider takes any value. */
const SLIDER_REACH = 3;
const MAX_SLIDER_STEPS = 300;

interface TunableRowProps {
  readonly inspector: InspectorState;
  readonly entry: TunableEntry;
}

function TunableRow({ inspector, entry: { tunable, owner, value } }: TunableRowProps): JSX.Element {
  const { name } = tunable;
  const label = owner === undefined ? name : name.slice(owner.length + 1);
  const isChanged = !isSameValue(tunable.value, value);
  const tune = (to: TunableValue): void => inspector.attempt(() => inspector.source.tune(name, to));
  return (
    <div class={isChanged ? 'tunable changed' : 'tunable'}>
      <span title={`${name}, by default ${tunable.value}`}>{label}</span>
      {typeof value === 'number' && (
        <input
          type="range"
          aria-label={`${name} slider`}
          {...rangeOf(tunable, value)}
          value={value}
          onInput={({ currentTarget }) => tune(currentTarget.value)}
        />
      )}
      <ValueField tunable={tunable} value={value} tune={tune} />
      <button
        type="button"
        aria-label={`Reset ${name}`}
        title="Back to the default"
        aria-disabled={!isChanged}
        tabIndex={isChanged ? 0 : -1}
        onClick={() => tune(tunable.value)}
      >
        ↺
      </button>
    </div>
  );
}

interface ValueFieldProps {
  readonly tunable: Tunable;
  readonly value: TunableValue;
  tune(to: TunableValue): void;
}

function ValueField({ tunable: { name, oneOf }, value, tune }: ValueFieldProps): JSX.Element {
  // The panel is drawn again while the game runs, which must not undo what is being typed.
  const [draft, setDraft] = useState<string>();
  if (oneOf) {
    return (
      <select aria-label={name} value={String(value)} onChange={({ currentTarget }) => tune(currentTarget.value)}>
        {oneOf.map((option) => (
          <option key={option}>{option}</option>
        ))}
      </select>
    );
  }
  if (typeof value === 'boolean')
    return (
      <input
        type="checkbox"
        aria-label={name}
        checked={value}
        onChange={({ currentTarget }) => tune(currentTarget.checked)}
      />
    );
  const finish = (): void => {
    if (draft !== undefined) tune(draft);
    setDraft(undefined);
  };
  return (
    <input
      type="text"
      aria-label={name}
      value={draft ?? (Array.isArray(value) ? value.join(', ') : String(value))}
      onInput={({ currentTarget }) => setDraft(currentTarget.value)}
      onBlur={finish}
      onKeyDown={({ key }) => (key === 'Enter' ? finish() : key === 'Escape' && setDraft(undefined))}
    />
  );
}

function rangeOf(
  { value: defaultValue, min = -Infinity, max = Infinity, integer }: Tunable,
  value: number,
): { min: number; max: number; step: number } {
  const reach = Math.abs(defaultValue as number) * SLIDER_REACH || (integer ? 10 : 1);
  const fine = 10 ** Math.ceil(Math.log10(reach / MAX_SLIDER_STEPS));
  const step = integer ? Math.max(fine, 1) : fine;
  // A slider counts its steps from its lower end, so the lower end has to be a round number.
  const from = Math.ceil(Math.max(min, (defaultValue as number) < 0 ? -reach : 0) / step) * step;
  return {
    min: Math.min(Number(from.toPrecision(12)), value),
    max: Math.max(Math.min(max, from + reach), value),
    step,
  };
}

/** Writes tunables as `--set` flags, for any `foekit` command that takes a scene. */
export function tuningAsFlags(tunables: readonly TunableEntry[]): string {
  return tunables.map(({ tunable, value }) => `--set ${shellQuote(`${tunable.name}=${value}`)}`).join(' ');
}

/**
 * Writes tunables as the `set` option of a scene's `start`. With `isPerKind`, it writes one `set` for each kind's
 * `spawn` or `variant`.
 */
export function tuningAsCode(tunables: readonly TunableEntry[], isPerKind: boolean): string {
  const settings = tunables.map(({ tunable, owner, value }): Setting => {
    const own = owner === undefined ? tunable.name : tunable.name.slice(owner.length + 1);
    return [[...(owner === undefined ? [] : [owner]), ...own.split('.')], value];
  });
  if (!isPerKind) return `set: ${literalOf(settings)}`;
  return groupByFirstKey(settings)
    .map(([owner, members]) => `// ${owner.replace(/\s+/g, ' ')}\nset: ${literalOf(members)}`)
    .join('\n');
}

type Setting = readonly [path: readonly string[], value: unknown];

function groupByFirstKey(settings: readonly Setting[]): [string, Setting[]][] {
  const keys = [...new Set(settings.map(([[key]]) => key))];
  return keys.map((key) => [
    key,
    settings.filter(([[first]]) => first === key).map(([path, value]) => [path.slice(1), value]),
  ]);
}

function literalOf(settings: readonly Setting[]): string {
  if (settings[0]?.[0].length === 0) return JSON.stringify(settings[0][1]);
  const members = groupByFirstKey(settings).map(
    ([key, group]) => `${/^[A-Za-z_]\w*$/.test(key) ? key : JSON.stringify(key)}: ${literalOf(group)}`,
  );
  return `{ ${members.join(', ')} }`;
}
