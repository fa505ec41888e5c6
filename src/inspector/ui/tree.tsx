// Draws a behaviour tree as an indented list, with the scores of a utility selector's options.
import type { ComponentChildren, JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { NodeDescription } from '../../brain/index.js';
import { curveInput, curveOutput, type InactiveReason, idWithin, type Score } from '../../brain/internal.js';
import {
  factorText,
  hasConditionalOdds,
  nodeClauses,
  nodeKindText,
  pickRulesText,
  spanText,
} from '../../lab/internal.js';
import { threatOf } from '../brain-summary.js';
import { numberText, oddsText } from '../text.js';
import type { BrainView } from './brain-view.js';
import { nodeReasonText } from './reasons.js';

interface BranchProps {
  readonly node: NodeDescription;
  readonly id: string;
  readonly parent?: { readonly node: NodeDescription; readonly id: string };
  readonly view: BrainView;
}

interface TreeProps extends BranchProps {
  readonly title: string;
  /** Draws the machine or the goals that a leaf runs. */
  inside(node: NodeDescription, id: string): ComponentChildren;
}

/** SVG paths in a 12 by 12 square, so that the icons need no font. */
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

/** What a row shows for each way in which a run can end. Any other reason is shown as a failure. */
const END_REASON_TEXTS: Partial<Record<InactiveReason, string>> = {
  done: '✓',
  'timed out': 'timeout',
  interrupted: 'cut off',
};

/** A tree as an indented list, with one row for each node. */
export function Tree({ title, inside, ...props }: TreeProps): JSX.Element {
  const { activeParts, focus } = props.view.highlights;
  // The behaviours inside leaves appear and disappear, so they go below the rows, where they do not move the rows.
  const open = leavesWithBehaviours(props.node, props.id).filter(
    ({ id }) => activeParts.has(id) || `${focus}.`.startsWith(`${id}.`),
  );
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
function leavesWithBehaviours(node: NodeDescription, id: string): { node: NodeDescription; id: string }[] {
  const { run } = node.body;
  if (run) return run.type === 'node' ? leavesWithBehaviours(run, idWithin(id)) : [{ node, id }];
  return node.children.flatMap((child) => leavesWithBehaviours(child, idWithin(id, child.name)));
}

function Branch(props: BranchProps): JSX.Element {
  const { node, id, parent, view } = props;
  const { activeParts } = view.highlights;
  const { children, body, kind, score } = node;
  const [isFolded, setFolded] = useState(false);
  const icon = (
    <svg viewBox="0 0 12 12" role="img" aria-label={nodeKindText(node)}>
      <title>{nodeKindText(node)}</title>
      <path d={ICONS[kind]} />
    </svg>
  );
  const hasChildren = children.length > 0 || body.run?.type === 'node';
  return (
    <li class={activeParts.has(id) ? 'running' : undefined}>
      <div class={`row ${threatOf(body)}`}>
        {hasChildren ? (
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
          score={view.scores.get(id)}
          rivals={parent.node.children.map(({ name }) => view.scores.get(idWithin(parent.id, name)))}
          isStale={!activeParts.has(parent.id)}
        />
      )}
      {hasChildren && !isFolded && (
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

/** One node's row. Its labels do not change as the node runs, so that the rows hold still. */
function Row({ node, id, parent, view }: BranchProps): JSX.Element {
  const { highlights, cooldowns } = view;
  const { name, chance, body } = node;
  const activePart = highlights.activeParts.get(id);
  const reason = activePart ? undefined : view.inactiveReasonOf(id);
  const endReason = activePart ? undefined : view.endReasonOf(id);
  const countdowns = activePart?.countdowns ?? cooldowns.get(id) ?? [];
  const blamed = { 'cannot continue': 'while', 'timed out': 'timeout' }[reason as string] ?? reason;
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
      title={activePart ? 'running' : nodeReasonText(node, reason)}
      aria-current={activePart ? 'true' : undefined}
      aria-pressed={highlights.focus === id}
      onClick={() => highlights.pick(id)}
    >
      <span>
        <b class={parent && highlights.hasBreakpoint(name) ? 'breaks' : undefined}>{parent ? name : node.kind}</b>
        {notes.length > 0 && <small>{notes.join(' · ')}</small>}
        {nodeClauses(node).map(({ key, text }) => {
          const countdown = countdowns.find(({ type }) => type === key);
          const share = countdown && Math.min(countdown.elapsed / (countdown.length || 1), 1);
          // A cooldown that has run out no longer blocks the node, so it is not blamed.
          // The `interruptRatio` that keeps an option from starting is not that option's own.
          const isBlamed = key === blamed && key !== 'cooldown' && key !== 'interruptRatio';
          const state = countdown ? `counts ${key}` : isBlamed ? 'blamed' : '';
          return (
            <span key={key} class={`term ${state}`} style={countdown && { '--share': `${(share ?? 0) * 100}%` }}>
              {text}
            </span>
          );
        })}
      </span>
      <samp class={endReason === 'done' ? 'done' : endReason && endReason !== 'interrupted' ? 'failed' : undefined}>
        {activePart ? `${activePart.elapsed.toFixed(1)} s` : endReason && (END_REASON_TEXTS[endReason] ?? '✗')}
      </samp>
    </button>
  );
}

type OptionScoring = NonNullable<NodeDescription['score']>;
type ScoreFactor = OptionScoring['factors'][number];
type FactorResult = Score['factors'][number];

const PLOT = { width: 36, height: 12, steps: 24 };

interface ScoringProps {
  readonly option: OptionScoring;
  readonly score: Score | undefined;
  readonly rivals: readonly (Score | undefined)[];
  /** Whether the selector has stopped, so that these are the last scores that it gave. */
  readonly isStale: boolean;
}

/** Shows an option's score on the same scale as the other options' scores, and what each factor contributed. */
export function Scoring({ option: { weight, factors }, score, rivals, isStale }: ScoringProps): JSX.Element {
  const best = Math.max(1, ...rivals.map((rival) => rival?.total ?? 0));
  return (
    <div class={isStale ? 'scoring stale' : 'scoring'}>
      <label title="Its weight times its factors. While it runs, the inertia or its interruptRatio raises this.">
        <span>score{(weight.min !== 1 || weight.max !== 1) && `, weight ${spanText(weight, numberText)}`}</span>
        <progress value={score?.total ?? 0} max={best} />
        <samp>{score?.total.toFixed(2) ?? '?'}</samp>
      </label>
      {factors.map((factor, i) => {
        const measured = score?.factors[i];
        return (
          <p key={factor.name} title={factorText(factor)}>
            <span>{factor.name}</span>
            <samp>{measured && numberText(measured.input).replace('Infinity', '∞')}</samp>
            <Curve factor={factor} measured={measured} />
            <samp class={measured?.output === 0 ? 'failed' : undefined}>{measured?.output.toFixed(2)}</samp>
          </p>
        );
      })}
    </div>
  );
}

interface CurveProps {
  readonly factor: ScoreFactor;
  readonly measured: FactorResult | undefined;
}

/** Plots a factor's response curve. The input grows to the right, so the curve slopes down when less is better. */
function Curve({ factor, measured }: CurveProps): JSX.Element {
  const { width, height, steps } = PLOT;
  const [from, to] = [factor.from.min, factor.to.min];
  // If a guard decides an end of the range, the input has no single position on the curve.
  const isFixed = from === factor.from.max && to === factor.to.max;
  const xOf = (share: number): number => width * (from !== null && to !== null && to < from ? 1 - share : share);
  const points = Array.from(
    { length: steps + 1 },
    (_, i) => `${xOf(i / steps)},${height * (1 - curveOutput(factor.curve, i / steps))}`,
  );
  return (
    <svg viewBox={`-2 -2 ${width + 4} ${height + 4}`} role="img" aria-label={factorText(factor)}>
      <polyline points={points.join(' ')} />
      {measured && isFixed && from !== null && to !== null && (
        <circle cx={xOf(curveInput(measured.input, from, to))} cy={height * (1 - measured.output)} r={2} />
      )}
    </svg>
  );
}
