import type { JSX, TargetedKeyboardEvent } from 'preact';
import { useState } from 'preact/hooks';
import type { ActorInfo } from '../actor-info.js';
import type { InspectorState } from '../inspector-state.js';
import { MAX_LISTED_ACTORS } from '../sources/source.js';
import { BrainTab, ReportedStates } from './brain-tab.js';
import { Reasons } from './reasons.js';
import { TuningTab } from './tuning-tab.js';

const TABS = ['Brain', 'Why', 'Body', 'Tuning'] as const;
type Tab = (typeof TABS)[number];

const MAX_REASONS = 100;
const TAB_KEYS: Readonly<Record<string, number>> = { ArrowRight: 1, ArrowLeft: TABS.length - 1 };

export function Panel({ inspector }: { readonly inspector: InspectorState }): JSX.Element {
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
        <ActorSelect inspector={inspector} />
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
        <TabContent inspector={inspector} tab={tab} />
      </div>
      {inspector.problem && <p role="alert">{inspector.problem}</p>}
    </section>
  );
}

function ActorSelect({ inspector }: { readonly inspector: InspectorState }): JSX.Element {
  const { source, selected } = inspector;
  const listed = source.listActors().slice(0, MAX_LISTED_ACTORS);
  const track = source.tracks.get(selected ?? 0);
  if (track && !listed.some(({ id }) => id === selected)) listed.push(track);
  return (
    <select
      aria-label="Actor"
      value={selected}
      onChange={({ currentTarget }) => inspector.select(Number(currentTarget.value))}
    >
      {listed.map(({ id, name }) => (
        <option key={id} value={id}>
          {name}
        </option>
      ))}
    </select>
  );
}

function TabContent({ inspector, tab }: { readonly inspector: InspectorState; readonly tab: Tab }): JSX.Element {
  const { source, selected } = inspector;
  const track = source.tracks.get(selected ?? 0);
  const info = track && source.infoOf(track.id);
  if (tab === 'Tuning') return <TuningTab inspector={inspector} kind={info?.kind} />;
  if (!track) return <p class="empty">There is no brain to show yet.</p>;
  if (tab === 'Why') {
    return (
      <div class="scroll">
        <Reasons inspector={inspector} track={track} limit={MAX_REASONS} />
      </div>
    );
  }
  if (!info) return <p class="empty">{track.name} is not here at this time.</p>;
  if (tab === 'Body') return <Facts info={info} />;
  const { timeline } = source;
  if (!info.description && timeline && !timeline.world.editor)
    return <ReportedStates inspector={inspector} track={track} kind={info.kind} timeline={timeline} />;
  if (!info.description) return <p class="empty">{track.name} has no brain.</p>;
  return <BrainTab key={info.kind} inspector={inspector} track={track} info={info} root={info.description.root} />;
}

function Facts({ info }: { readonly info: ActorInfo }): JSX.Element {
  const groups = Object.entries(info.facts).filter(([, facts]) => facts.length > 0);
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
