// The Brain tab. It draws an actor's machines, goals and trees, or lists the states that a user's game reports.
import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import type { BehaviourDescription, NodeDescription, StateDescription } from '../../brain/index.js';
import { idWithin } from '../../brain/internal.js';
import type { ActorInfo } from '../actor-info.js';
import type { InspectorState } from '../inspector-state.js';
import type { ActorTrack } from '../time/actor-track.js';
import { countUpTo, latestAt } from '../time/by-tick.js';
import { breakpointKey, type RunningTimeline } from '../time/running-timeline.js';
import { type BrainView, describedPartsOf, type Highlights, runsIn, stateTreeOf } from './brain-view.js';
import { Details } from './details.js';
import { Goals } from './goals.js';
import { StateGraph } from './graph.js';
import { Reasons } from './reasons.js';
import { Tree } from './tree.js';

interface BrainTabProps {
  readonly inspector: InspectorState;
  readonly track: ActorTrack;
  readonly info: ActorInfo;
  readonly root: BehaviourDescription;
}

export function BrainTab({ inspector, track, info, root }: BrainTabProps): JSX.Element {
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
  // With no part selected, the innermost active part that is waiting for something is the most useful to show.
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

interface BehaviourProps {
  readonly behaviour: BehaviourDescription;
  readonly id: string;
  readonly owner?: string;
  readonly isRunning: boolean;
  readonly view: BrainView;
}

/** Draws a machine, a goal selector or a tree. `owner` is the name of the state or leaf that runs it. */
function Behaviour({ behaviour, id, owner, isRunning, view }: BehaviourProps): JSX.Element {
  const titled = (noun: string): string => (owner === undefined ? noun : `${noun} of ${owner}`);
  if (behaviour.type === 'state')
    return <Machine root={behaviour} id={id} title={owner && `Inside ${owner}`} view={view} />;
  if (behaviour.type === 'goals') {
    const inside = (body: StateDescription, goalId: string): JSX.Element => (
      <Machine key={goalId} root={body} id={goalId} title={`Inside ${body.name}`} view={view} />
    );
    return (
      <Goals selector={behaviour} id={id} title={titled('Goals')} isRunning={isRunning} view={view} inside={inside} />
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

interface MachineProps {
  readonly root: StateDescription;
  readonly id: string;
  readonly title?: string;
  readonly view: BrainView;
}

function Machine({ root, id, title, view }: MachineProps): JSX.Element {
  const stateTree = useMemo(() => stateTreeOf(root, id), [root, id]);
  // Running behaviours come first, where they can be seen without scrolling.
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

interface ReportedStatesProps {
  readonly inspector: InspectorState;
  readonly track: ActorTrack;
  readonly kind: string;
  readonly timeline: RunningTimeline;
}

/**
 * The Brain tab of an actor that the game's own code drives. It lists the states seen so far, each with a breakpoint.
 * The user can type the name of a state that has not been seen yet.
 */
export function ReportedStates({
  inspector,
  track,
  kind,
  timeline: { breakpoints },
}: ReportedStatesProps): JSX.Element {
  const active = latestAt(track.segments, inspector.source.now)?.states ?? [];
  const withBreaks = [...breakpoints].map((each): string[] => JSON.parse(each)).filter(([owner]) => owner === kind);
  const names = new Set([...track.segments.flatMap(({ states }) => states), ...withBreaks.map(([, name]) => name)]);
  const add = (field: HTMLInputElement): void => {
    const name = field.value.trim();
    field.value = '';
    field.blur();
    if (name) inspector.attempt(() => breakpoints.add(breakpointKey(kind, name)));
  };
  return (
    <>
      <div class="scroll reported">
        <h3>The states that the game reports</h3>
        <ul aria-label="States">
          {[...names].sort().map((name) => (
            <li key={name} aria-current={active.includes(name) || undefined}>
              <b>{name}</b>
              <button
                type="button"
                aria-label={`Break on entry to ${name}`}
                aria-pressed={breakpoints.has(breakpointKey(kind, name))}
                onClick={() => inspector.toggleBreakpoint(breakpointKey(kind, name))}
              >
                Break on entry
              </button>
            </li>
          ))}
        </ul>
        {names.size === 0 && (
          <p>
            There are none yet. A state appears here once "actors" has given {track.name} a state, an attack or a
            telegraph.
          </p>
        )}
        <input
          type="text"
          aria-label="Break on another state"
          placeholder="To break on another state, type its name"
          onKeyDown={({ key, currentTarget }) => key === 'Enter' && add(currentTarget)}
        />
      </div>
      <div class="latest">
        <Reasons inspector={inspector} track={track} limit={2} />
      </div>
    </>
  );
}
