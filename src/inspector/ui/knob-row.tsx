import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Tunable, TunableValue } from '../../brain/index.js';
import type { Desk } from '../desk.js';
import type { Knob } from '../subjects/subject.js';
import { isSameValue } from '../time/tuning.js';

/** A slider reaches this many times its default. The field beside it takes any value. */
const REACH = 3;
const MOST_NOTCHES = 300;

export function KnobRow({
  desk,
  knob: { tunable, owner, value },
}: {
  readonly desk: Desk;
  readonly knob: Knob;
}): JSX.Element {
  const { name } = tunable;
  const label = owner === undefined ? name : name.slice(owner.length + 1);
  const isChanged = !isSameValue(tunable.value, value);
  const tune = (to: TunableValue): void => desk.attempt(() => desk.subject.tune(name, to));
  return (
    <div class={isChanged ? 'knob changed' : 'knob'}>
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
      <Field tunable={tunable} value={value} tune={tune} />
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

function Field({
  tunable: { name, oneOf },
  value,
  tune,
}: {
  readonly tunable: Tunable;
  readonly value: TunableValue;
  tune(to: TunableValue): void;
}): JSX.Element {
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
  { value: standard, min = -Infinity, max = Infinity, integer }: Tunable,
  value: number,
): { min: number; max: number; step: number } {
  const reach = Math.abs(standard as number) * REACH || (integer ? 10 : 1);
  const fine = 10 ** Math.ceil(Math.log10(reach / MOST_NOTCHES));
  const step = integer ? Math.max(fine, 1) : fine;
  // A slider counts its steps from its lower end, so that has to be a round number.
  const from = Math.ceil(Math.max(min, (standard as number) < 0 ? -reach : 0) / step) * step;
  return {
    min: Math.min(Number(from.toPrecision(12)), value),
    max: Math.max(Math.min(max, from + reach), value),
    step,
  };
}
