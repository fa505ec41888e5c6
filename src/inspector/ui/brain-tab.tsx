import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import type { BehaviourDescription, NodeDescription, StateDescription } from '../../brain/index.js';
import { idWithin } from '../../brain/internal.js';
import type { ActorInfo } from '../actor-info.js';
import type { InspectorState } from '../inspector-state.js';
import type { ActorTrack } from '../time/actor-track.js';
import { countUpTo } from '../time/by-tick.js';
import { breakpointKey } from '../time/running-timeline.js';
import { describedPartsOf, runsIn, stateTreeOf } from './description.js';
import { Details } from './details.js';
import { Goals } from './goals.js';
import { type Highlights, StateGraph } from './graph.js';
import { Reasons } from './reasons.js';
import { type BrainView, Tree } from './tree.js';

export function BrainTab({
  inspector,
  track,
  info,
  root,
}: {
  readonly inspector: InspectorState;
  readonly track: ActorTrack;
  readonly info: ActorInfo;
  readonly root: BehaviourDescription;
}): JSX.Element {
  const { now, timeline } = inspector.source;
  const { activeParts, cooldowns, scores, kind } = info;
  const [picked, setPicked] = useState<string>();
  const parts = useMemo(() => describedPartsOf(root, ''), [root]);
  const focused = parts.find(({ id }) => id === picked);
  const transition = track.entries
    .slice(0, countUpTo(track.entries, now))
    .findLast(({ event }) => event === 'transition');
  const highlights: Highlights = {
    activeParts,
    focus: focused?.id,
    lastTaken: transition?.event === 'transition' ? { from: transition.from, to: transition.name } : undefined,
    hasBreakpoint: (name) => timeline?.breakpoints.has(breakpointKey(kind, name)) ?? false,
    pick: (id) => setPicked(id === picked ? undefined : id),
  };
  const view: BrainView = {
    highlights,
    cooldowns,
    scores,
    inactiveReasonOf: (id) => track.inactiveReasonAt(id, now),
    endReasonOf: (id) => track.endReasonOf(id, now),
  };
  // Of what is active, the innermost that waits for something is the most telling.
  const active = parts.filter(({ id }) => activeParts.has(id));
  const part =
    focused ??
    active.findLast(({ id }) => activeParts.get(id)?.countdowns.length) ??
    active.findLast(
      ({ state, goal, node }) => goal || node || state.transitions.some(({ branches }) => branches.length > 0),
    ) ??
    active.at(-1);
  return (
    <>
      <div class="scroll">
        <Behaviour behaviour={root} id="" isRunning view={view} />
      </div>
      <div class="foot">
        {part && (
          <Details
            inspector={inspector}
            kind={kind}
            part={part}
            activePart={activeParts.get(part.id)}
            cooldowns={cooldowns.get(part.id)}
            reason={view.inactiveReasonOf(part.id)}
          />
        )}
      </div>
      <div class="latest">
        <Reasons inspector={inspector} track={track} limit={2} />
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
  view,
}: {
  readonly behaviour: BehaviourDescription;
  readonly id: string;
  readonly owner?: string;
  readonly isRunning: boolean;
  readonly view: BrainView;
}): JSX.Element {
  const titled = (noun: string): string => (owner === undefined ? noun : `${noun} of ${owner}`);
  if (behaviour.type === 'state')
    return <Machine root={behaviour} id={id} title={owner && `Inside ${owner}`} view={view} />;
  if (behaviour.type === 'goals') {
    const inside = (body: StateDescription, goalId: string): JSX.Element => (
      <Machine key={goalId} root={body} id={goalId} title={`Inside ${body.name}`} view={view} />
    );
    return (
      <Goals selector={behaviour} id={id} title={titled('Goals')} isRunning={isRunning} {...view} inside={inside} />
    );
  }
  const inside = ({ name, body: { run } }: NodeDescription, leafId: string): JSX.Element | null =>
    run && (
      <Behaviour
        behaviour={run}
        id={idWithin(leafId)}
        owner={name}
        isRunning={view.highlights.activeParts.has(leafId)}
        view={view}
      />
    );
  return <Tree node={behaviour} id={id} title={titled('Tree')} view={view} inside={inside} />;
}

function Machine({
  root,
  id,
  title,
  view,
}: {
  readonly root: StateDescription;
  readonly id: string;
  readonly title?: string;
  readonly view: BrainView;
}): JSX.Element {
  const stateTree = useMemo(() => stateTreeOf(root, id), [root, id]);
  // What is running comes first, where it is seen without scrolling.
  const runs = runsIn(stateTree)
    .map((each) => ({ ...each, isRunning: view.highlights.activeParts.has(each.owner.id) }))
    .sort((a, b) => Number(b.isRunning) - Number(a.isRunning));
  return (
    <>
      {title && stateTree.inner.length > 0 && <h3>{title}</h3>}
      {stateTree.inner.length > 0 && <StateGraph stateTree={stateTree} highlights={view.highlights} />}
      {runs.map(({ id, owner, run, isRunning }) => (
        <Behaviour key={id} behaviour={run} id={id} owner={owner.state.name} isRunning={isRunning} view={view} />
      ))}
    </>
  );
}
