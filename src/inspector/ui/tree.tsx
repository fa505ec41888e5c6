import type { ComponentChildren, JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { NodeDescription } from '../../brain/index.js';
import { type InactiveReason, idWithin } from '../../brain/internal.js';
import { hasConditionalOdds, nodeClauses, nodeKindText, pickRulesText } from '../../lab/internal.js';
import { toneOf } from '../outline.js';
import type { Reading } from '../subjects/reading.js';
import { oddsText, rulingText } from '../words.js';
import type { Lighting } from './graph.js';
import { Scoring } from './scoring.js';

/** What is shown of a brain at one moment. */
export interface Shown extends Pick<Reading, 'cooldowns' | 'scores'> {
  readonly lighting: Lighting;
  rulingOn(id: string): InactiveReason | undefined;
  endingOf(id: string): InactiveReason | undefined;
}

interface BranchProps {
  readonly node: NodeDescription;
  readonly id: string;
  readonly parent?: { readonly node: NodeDescription; readonly id: string };
  readonly shown: Shown;
}

interface TreeProps extends BranchProps {
  readonly title: string;
  /** Draws the machine or the goals that a leaf runs. */
  inside(node: NodeDescription, id: string): ComponentChildren;
}

/** Paths in a square of 12, so that they need no font. */
const ICONS = {
  sequence: 'M1 6H11M7 2 11 6 7 10',
  selector: 'M3.5 4a2.5 2.5 0 1 1 3.6 2.2Q6 6.7 6 8M6 10.5v.3',
  parallel: 'M1 3.5H11M1 8.5H11M8.5 1.5 11 3.5 8.5 5.5M8.5 6.5 11 8.5 8.5 10.5',
  race: 'M2.5 11V1.5H10L8 4 10 6.5H2.5',
  pick: 'M1.5 1.5h9v9h-9ZM4 4h.1M6 6h.1M8 8h.1',
  utility: 'M2 11V7M6 11V1M10 11V4',
  condition: 'M6 1.5 10.5 6 6 10.5 1.5 6Z',
  action: 'M3.5 2.5 9.5 6 3.5 9.5Z',
};

/** How a run ended. Any other end is a failure. */
const MARKS: Partial<Record<InactiveReason, string>> = { done: '✓', 'timed out': 'timeout', interrupted: 'cut off' };

/** A tree as an outline, one row for each node. */
export function Tree({ title, inside, ...props }: TreeProps): JSX.Element {
  const { visits, focus } = props.shown.lighting;
  // These come and go, so they stand below the rows, which then hold still.
  const open = hostsIn(props.node, props.id).filter(({ id }) => visits.has(id) || `${focus}.`.startsWith(`${id}.`));
  return (
    <section class="tree">
      <h3>{title}</h3>
      <ul aria-label={title}>
        <Branch {...props} />
      </ul>
      {open.map(({ node, id }) => (
        <div key={id}>{inside(node, id)}</div>
      ))}
    </section>
  );
}

/** The leaves that run a machine or goals. */
function hostsIn(node: NodeDescription, id: string): { node: NodeDescription; id: string }[] {
  const { run } = node.body;
  if (run) return run.type === 'node' ? hostsIn(run, idWithin(id)) : [{ node, id }];
  return node.children.flatMap((child) => hostsIn(child, idWithin(id, child.name)));
}

function Branch(props: BranchProps): JSX.Element {
  const { node, id, parent, shown } = props;
  const { visits } = shown.lighting;
  const { children, body, kind, score } = node;
  const [isFolded, setFolded] = useState(false);
  const icon = (
    <svg viewBox="0 0 12 12" role="img" aria-label={nodeKindText(node)}>
      <title>{nodeKindText(node)}</title>
      <path d={ICONS[kind]} />
    </svg>
  );
  const holdsMore = children.length > 0 || body.run?.type === 'node';
  return (
    <li class={visits.has(id) ? 'running' : undefined}>
      <div class={`row ${toneOf(body)}`}>
        {holdsMore ? (
          <button
            type="button"
            class="kind"
            aria-label={`Inside ${node.name}`}
            aria-expanded={!isFolded}
            onClick={() => setFolded(!isFolded)}
          >
            {icon}
          </button>
        ) : (
          <span class="kind">{icon}</span>
        )}
        <Row {...props} />
      </div>
      {score && parent && (
        <Scoring
          option={score}
          score={shown.scores.get(id)}
          rivals={parent.node.children.map(({ name }) => shown.scores.get(idWithin(parent.id, name)))}
          isStale={!visits.has(parent.id)}
        />
      )}
      {holdsMore && !isFolded && (
        <ul>
          {children.map((child) => (
            <Branch {...props} key={child.name} node={child} id={idWithin(id, child.name)} parent={{ node, id }} />
          ))}
          {body.run?.type === 'node' && <Branch {...props} node={body.run} id={idWithin(id)} parent={undefined} />}
        </ul>
      )}
    </li>
  );
}

/** Its texts do not change as it runs, so that the rows hold still. */
function Row({ node, id, parent, shown: { lighting, cooldowns, rulingOn, endingOf } }: BranchProps): JSX.Element {
  const { name, chance, body } = node;
  const visit = lighting.visits.get(id);
  const ruling = visit ? undefined : rulingOn(id);
  const ending = visit ? undefined : endingOf(id);
  const countdowns = visit?.countdowns ?? cooldowns.get(id) ?? [];
  const blamed = { 'cannot continue': 'while', 'timed out': 'timeout' }[ruling as string] ?? ruling;
  const notes = [
    node.reactive && 'reactive',
    parent && chance && oddsText(chance.odds, hasConditionalOdds(parent.node)),
    chance && pickRulesText(chance),
    body.committed && 'committed',
    body.run && body.run.type !== 'node' && (body.run.type === 'goals' ? 'runs goals' : 'runs a machine'),
  ].filter(Boolean);
  return (
    <button
      type="button"
      class="node"
      title={visit ? 'running' : rulingText(node, ruling)}
      aria-current={visit ? 'true' : undefined}
      aria-pressed={lighting.focus === id}
      onClick={() => lighting.pick(id)}
    >
      <span>
        <b class={parent && lighting.breaksOn(name) ? 'breaks' : undefined}>{parent ? name : node.kind}</b>
        {notes.length > 0 && <small>{notes.join(' · ')}</small>}
        {nodeClauses(node).map(({ key, text }) => {
          const countdown = countdowns.find(({ type }) => type === key);
          const share = countdown && Math.min(countdown.elapsed / (countdown.length || 1), 1);
          // A cooldown that has run out is in nobody's way.
          const state = countdown ? `counts ${key}` : key === blamed && key !== 'cooldown' ? 'blamed' : '';
          return (
            <span key={key} class={`term ${state}`} style={countdown && { '--share': `${(share ?? 0) * 100}%` }}>
              {text}
            </span>
          );
        })}
      </span>
      <samp class={ending === 'done' ? 'done' : ending && ending !== 'interrupted' ? 'failed' : undefined}>
        {visit ? `${visit.elapsed.toFixed(1)} s` : ending && (MARKS[ending] ?? '✗')}
      </samp>
    </button>
  );
}
