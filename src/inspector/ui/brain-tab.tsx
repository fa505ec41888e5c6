import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import type { BehaviourDescription, NodeDescription, StateDescription } from '../../brain/index.js';
import { idWithin } from '../../brain/internal.js';
import type { Desk } from '../desk.js';
import type { Reading } from '../subjects/reading.js';
import type { Lane } from '../time/lane.js';
import { countUpTo } from '../time/ordered.js';
import { breakpointOf } from '../time/running-timeline.js';
import { chartOf, runsIn } from './chart.js';
import { Details } from './details.js';
import { Goals } from './goals.js';
import { type Lighting, StateGraph } from './graph.js';
import { piecesOf } from './pieces.js';
import { Reasons } from './reasons.js';
import { type Shown, Tree } from './tree.js';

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
  const { visits, cooldowns, scores, kind } = reading;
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
  const shown: Shown = {
    lighting,
    cooldowns,
    scores,
    rulingOn: (id) => lane.verdictOn(id, now),
    endingOf: (id) => lane.endingOf(id, now),
  };
  // Of what is active, the innermost that waits for something is the most telling.
  const active = pieces.filter(({ id }) => visits.has(id));
  const piece =
    focused ??
    active.findLast(({ id }) => visits.get(id)?.countdowns.length) ??
    active.findLast(
      ({ state, goal, node }) => goal || node || state.transitions.some(({ branches }) => branches.length > 0),
    ) ??
    active.at(-1);
  return (
    <>
      <div class="scroll">
        <Behaviour behaviour={root} id="" isRunning shown={shown} />
      </div>
      <div class="foot">
        {piece && (
          <Details
            desk={desk}
            kind={kind}
            piece={piece}
            visit={visits.get(piece.id)}
            cooldowns={cooldowns.get(piece.id)}
            ruling={shown.rulingOn(piece.id)}
          />
        )}
      </div>
      <div class="latest">
        <Reasons desk={desk} lane={lane} most={2} />
      </div>
    </>
  );
}

/** `owner` is the name of what runs it. */
function Behaviour({
  behaviour,
  id,
  owner,
  isRunning,
  shown,
}: {
  readonly behaviour: BehaviourDescription;
  readonly id: string;
  readonly owner?: string;
  readonly isRunning: boolean;
  readonly shown: Shown;
}): JSX.Element {
  const titled = (noun: string): string => (owner === undefined ? noun : `${noun} of ${owner}`);
  if (behaviour.type === 'state')
    return <Machine root={behaviour} id={id} title={owner && `Inside ${owner}`} shown={shown} />;
  if (behaviour.type === 'goals') {
    const inside = (body: StateDescription, goalId: string): JSX.Element => (
      <Machine key={goalId} root={body} id={goalId} title={`Inside ${body.name}`} shown={shown} />
    );
    return (
      <Goals selector={behaviour} id={id} title={titled('Goals')} isRunning={isRunning} {...shown} inside={inside} />
    );
  }
  const inside = ({ name, body: { run } }: NodeDescription, leafId: string): JSX.Element | null =>
    run && (
      <Behaviour
        behaviour={run}
        id={idWithin(leafId)}
        owner={name}
        isRunning={shown.lighting.visits.has(leafId)}
        shown={shown}
      />
    );
  return <Tree node={behaviour} id={id} title={titled('Tree')} shown={shown} inside={inside} />;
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
  // What is running comes first, where it is seen without scrolling.
  const runs = runsIn(chart)
    .map((each) => ({ ...each, isRunning: shown.lighting.visits.has(each.owner.id) }))
    .sort((a, b) => Number(b.isRunning) - Number(a.isRunning));
  return (
    <>
      {title && chart.inner.length > 0 && <h3>{title}</h3>}
      {chart.inner.length > 0 && <StateGraph chart={chart} lighting={shown.lighting} />}
      {runs.map(({ id, owner, run, isRunning }) => (
        <Behaviour key={id} behaviour={run} id={id} owner={owner.state.name} isRunning={isRunning} shown={shown} />
      ))}
    </>
  );
}
