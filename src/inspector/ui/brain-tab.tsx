import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import type { BehaviourDescription, SelectorDescription, StateDescription } from '../../brain/index.js';
import type { Verdict } from '../../brain/internal.js';
import type { Desk } from '../desk.js';
import type { Reading } from '../subjects/reading.js';
import type { Lane } from '../time/lane.js';
import { countUpTo } from '../time/ordered.js';
import { breakpointOf } from '../time/running-timeline.js';
import { chartOf, selectorsIn } from './chart.js';
import { Details, piecesOf } from './details.js';
import { Goals } from './goals.js';
import { type Lighting, StateGraph } from './graph.js';
import { Reasons } from './reasons.js';

interface Shown {
  readonly lighting: Lighting;
  verdictOn(id: string): Verdict | undefined;
}

export function BrainTab({
  desk,
  lane,
  reading,
  root,
}: {
  readonly desk: Desk;
  readonly lane: Lane;
  readonly reading: Reading;
  readonly root: BehaviourDescription;
}): JSX.Element {
  const { now, timeline } = desk.subject;
  const { visits, kind } = reading;
  const [picked, setPicked] = useState<string>();
  const pieces = useMemo(() => piecesOf(root, ''), [root]);
  const focused = pieces.find(({ id }) => id === picked);
  const transition = lane.entries
    .slice(0, countUpTo(lane.entries, now))
    .findLast(({ event }) => event === 'transition');
  const lighting: Lighting = {
    visits,
    focus: focused?.id,
    lastTaken: transition?.event === 'transition' ? { from: transition.from, to: transition.name } : undefined,
    breaksOn: (name) => timeline?.breakpoints.has(breakpointOf(kind, name)) ?? false,
    pick: (id) => setPicked(id === picked ? undefined : id),
  };
  const shown: Shown = { lighting, verdictOn: (id) => lane.verdictOn(id, now) };
  // Of what is active, the innermost that waits for something is the most telling.
  const active = pieces.filter(({ id }) => visits.has(id));
  const piece =
    focused ??
    active.findLast(({ id }) => visits.get(id)?.countdowns.length) ??
    active.findLast(({ state, goal }) => goal || state.transitions.some(({ branches }) => branches.length > 0)) ??
    active.at(-1);
  return (
    <>
      <div class="scroll">
        {root.type === 'state' ? (
          <Machine root={root} id="" shown={shown} />
        ) : (
          <Selector selector={root} id="" title="Goals" isRunning shown={shown} />
        )}
      </div>
      <div class="foot">{piece && <Details desk={desk} kind={kind} piece={piece} visit={visits.get(piece.id)} />}</div>
      <div class="latest">
        <Reasons desk={desk} lane={lane} most={2} />
      </div>
    </>
  );
}

function Machine({
  root,
  id,
  title,
  shown,
}: {
  readonly root: StateDescription;
  readonly id: string;
  readonly title?: string;
  readonly shown: Shown;
}): JSX.Element {
  const chart = useMemo(() => chartOf(root, id), [root, id]);
  return (
    <>
      {title && chart.inner.length > 0 && <h3>{title}</h3>}
      {chart.inner.length > 0 && <StateGraph chart={chart} lighting={shown.lighting} />}
      {selectorsIn(chart).map(({ id, owner, selector }) => (
        <Selector
          key={id}
          selector={selector}
          id={id}
          title={`Goals of ${owner.state.name}`}
          isRunning={shown.lighting.visits.has(owner.id)}
          shown={shown}
        />
      ))}
    </>
  );
}

function Selector({
  shown,
  ...props
}: {
  readonly selector: SelectorDescription;
  readonly id: string;
  readonly title: string;
  readonly isRunning: boolean;
  readonly shown: Shown;
}): JSX.Element {
  const inside = (body: StateDescription, id: string): JSX.Element => (
    <Machine key={id} root={body} id={id} title={`Inside ${body.name}`} shown={shown} />
  );
  return <Goals {...props} {...shown} inside={inside} />;
}
