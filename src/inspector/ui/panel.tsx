import type { JSX, TargetedKeyboardEvent } from 'preact';
import { useState } from 'preact/hooks';
import type { Desk } from '../desk.js';
import type { Reading } from '../subjects/reading.js';
import { CROWD } from '../subjects/subject.js';
import { BrainTab } from './brain-tab.js';
import { Reasons } from './reasons.js';
import { ReportedStates } from './reported-states.js';
import { TuningTab } from './tuning-tab.js';

const TABS = ['Brain', 'Why', 'Body', 'Tuning'] as const;
type Tab = (typeof TABS)[number];

const MOST_REASONS = 100;
const TAB_KEYS: Readonly<Record<string, number>> = { ArrowRight: 1, ArrowLeft: TABS.length - 1 };

export function Panel({ desk }: { readonly desk: Desk }): JSX.Element {
  const [tab, setTab] = useState<Tab>('Brain');
  const onKeyDown = ({ key, currentTarget }: TargetedKeyboardEvent<HTMLElement>): void => {
    if (!Object.hasOwn(TAB_KEYS, key)) return;
    const next = (TABS.indexOf(tab) + TAB_KEYS[key]) % TABS.length;
    setTab(TABS[next]);
    (currentTarget.children[next] as HTMLElement).focus();
  };
  return (
    <section class="panel" aria-label="Inspector">
      <header>
        <Chooser desk={desk} />
        <div role="tablist" onKeyDown={onKeyDown}>
          {TABS.map((name) => (
            <button
              key={name}
              type="button"
              role="tab"
              aria-selected={name === tab}
              tabIndex={name === tab ? 0 : -1}
              onClick={() => setTab(name)}
            >
              {name}
            </button>
          ))}
        </div>
      </header>
      <div role="tabpanel" aria-label={tab}>
        <Content desk={desk} tab={tab} />
      </div>
      {desk.problem && <p role="alert">{desk.problem}</p>}
    </section>
  );
}

function Chooser({ desk }: { readonly desk: Desk }): JSX.Element {
  const { subject, selected } = desk;
  const listed = subject.cast().slice(0, CROWD);
  const lane = subject.lanes.get(selected ?? 0);
  if (lane && !listed.some(({ id }) => id === selected)) listed.push(lane);
  return (
    <select
      aria-label="Actor"
      value={selected}
      onChange={({ currentTarget }) => desk.select(Number(currentTarget.value))}
    >
      {listed.map(({ id, name }) => (
        <option key={id} value={id}>
          {name}
        </option>
      ))}
    </select>
  );
}

function Content({ desk, tab }: { readonly desk: Desk; readonly tab: Tab }): JSX.Element {
  const { subject, selected } = desk;
  const lane = subject.lanes.get(selected ?? 0);
  const reading = lane && subject.read(lane.id);
  if (tab === 'Tuning') return <TuningTab desk={desk} kind={reading?.kind} />;
  if (!lane) return <p class="empty">There is no brain to show yet.</p>;
  if (tab === 'Why') {
    return (
      <div class="scroll">
        <Reasons desk={desk} lane={lane} most={MOST_REASONS} />
      </div>
    );
  }
  if (!reading) return <p class="empty">{lane.name} is not here at this time.</p>;
  if (tab === 'Body') return <Facts reading={reading} />;
  const { timeline } = subject;
  if (!reading.description && timeline && !timeline.world.editor)
    return <ReportedStates desk={desk} lane={lane} kind={reading.kind} timeline={timeline} />;
  if (!reading.description) return <p class="empty">{lane.name} has no brain.</p>;
  return <BrainTab key={reading.kind} desk={desk} lane={lane} reading={reading} root={reading.description.root} />;
}

function Facts({ reading }: { readonly reading: Reading }): JSX.Element {
  const groups = Object.entries(reading.facts).filter(([, facts]) => facts.length > 0);
  return (
    <div class="scroll">
      {groups.map(([heading, facts]) => (
        <table key={heading}>
          <caption>{heading}</caption>
          <tbody>
            {facts.map(({ label, text, lit }, i) => (
              <tr key={i} class={lit ? 'lit' : undefined}>
                <th scope="row">{label}</th>
                <td>{text}</td>
              </tr>
            ))}
          </tbody>
        </table>
      ))}
    </div>
  );
}
