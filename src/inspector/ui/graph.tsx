// Draws a state machine as an SVG graph.
import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Point } from '../../level/index.js';
import { threatOf } from '../brain-summary.js';
import type { Highlights, StateNode } from './brain-view.js';
import { type Arrow, type GraphBox, LINE_HEIGHT, layOut, STATE_HEIGHT, stateLabel, titleOf } from './graph-layout.js';
import { TARGET_WIDTH } from './row-layout.js';

/** A graph shrinks to fit the panel, down to this scale. A wider graph scrolls. */
const MIN_SCALE = 0.75;
const MAX_SCALE = 1.25;

interface StateGraphProps {
  readonly stateTree: StateNode;
  readonly highlights: Highlights;
}

export function StateGraph({ stateTree, highlights }: StateGraphProps): JSX.Element {
  const box = useMemo(() => layOut(stateTree), [stateTree]);
  const { width, height } = box;
  return (
    <div class="graph">
      {/* biome-ignore lint/a11y/useSemanticElements: a fieldset cannot hold SVG */}
      <svg
        role="group"
        aria-label="States"
        viewBox={`0 0 ${width} ${height}`}
        style={{
          minWidth: `${width * MIN_SCALE}px`,
          maxWidth: `min(${(width / TARGET_WIDTH) * 100}%, ${width * MAX_SCALE}px)`,
        }}
      >
        <marker
          id="head"
          viewBox="0 0 6 6"
          refX="5"
          refY="3"
          markerWidth="6"
          markerHeight="6"
          markerUnits="userSpaceOnUse"
          orient="auto"
        >
          <path d="M0 0 6 3 0 6Z" fill="context-stroke" />
        </marker>
        <StateBox box={box} highlights={highlights} />
      </svg>
    </div>
  );
}

function StateBox({ box, highlights }: { readonly box: GraphBox; readonly highlights: Highlights }): JSX.Element {
  const { node, x, y, width, height, inner, arrows } = box;
  const lit = (arrow: Arrow): string => arrowClassOf(arrow, highlights);
  return (
    <g transform={`translate(${x} ${y})`}>
      {node?.machine && <State node={node} box={box} highlights={highlights} />}
      {!node && (
        <g class="any">
          <rect width={width} height={height} rx={height / 2} />
          <text x={width / 2} y={height / 2}>
            any
          </text>
          <title>any state</title>
        </g>
      )}
      {arrows.map((arrow, i) => (
        <path
          key={i}
          class={`arrow ${lit(arrow)} ${arrow.edges.every(({ route }) => route.trigger === 'failed') ? 'failure' : ''}`}
          d={curveThrough(arrow.points)}
          marker-end="url(#head)"
          stroke-dasharray={arrow.label.length > 0 ? undefined : '2 3'}
        >
          <title>{titleOf(arrow)}</title>
        </path>
      ))}
      {arrows.map((arrow, i) => (
        <text key={i} class={`odds ${lit(arrow)}`}>
          {arrow.label.map((line, row, { length }) => (
            <tspan key={row} x={arrow.labelAt.x} y={arrow.labelAt.y + (row - (length - 1) / 2) * LINE_HEIGHT}>
              {line}
            </tspan>
          ))}
          <title>{titleOf(arrow)}</title>
        </text>
      ))}
      {inner.map((child) => (
        <StateBox key={child.node?.id ?? ''} box={child} highlights={highlights} />
      ))}
    </g>
  );
}

interface StateProps {
  readonly node: StateNode;
  readonly box: GraphBox;
  readonly highlights: Highlights;
}

function State({ node, box: { width, height }, highlights }: StateProps): JSX.Element {
  const { id, state, inner } = node;
  const activePart = highlights.activeParts.get(id);
  const timers = activePart?.countdowns.filter(({ type }) => type === 'timer') ?? [];
  const progress = Math.max(0, ...timers.map(({ elapsed, length }) => Math.min(elapsed / (length || elapsed || 1), 1)));
  const pick = (event: Event): void => {
    event.preventDefault();
    highlights.pick(id);
  };
  return (
    // biome-ignore lint/a11y/useSemanticElements: SVG has no button
    <g
      class={`state ${threatOf(state)} ${inner.length > 0 ? 'outer' : ''}`}
      role="button"
      tabindex={0}
      aria-label={state.name}
      aria-current={activePart ? 'true' : undefined}
      aria-pressed={highlights.focus === id}
      onClick={pick}
      onKeyDown={(event) => (event.key === 'Enter' || event.key === ' ') && pick(event)}
    >
      <rect width={width} height={height} rx={state.final ? STATE_HEIGHT / 2 : 5} />
      {timers.length > 0 && (
        <rect class="timer" x={3} y={height - 5} width={(width - 6) * progress} height={3} rx={1.5} />
      )}
      <text x={inner.length > 0 ? 7 : width / 2} y={inner.length > 0 ? 11 : height / 2}>
        {stateLabel(node)}
      </text>
      {node.parent?.state.initial === state.name && <path class="initial" d="M-3 8 2 12-3 16Z" />}
      {highlights.hasBreakpoint(state.name) && <circle class="break" cx={width - 1} cy={1} r={4} />}
    </g>
  );
}

/** An arrow is `taken` if it led to an active state, and `open` if it leaves the selected or an active state. */
function arrowClassOf({ edges }: Arrow, { activeParts, focus, lastTaken }: Highlights): string {
  const wasTaken = edges.some(
    ({ from, to }) =>
      activeParts.has(to.id) &&
      to.state.name === lastTaken?.to &&
      (from.machine ? from.state.name : null) === lastTaken.from,
  );
  if (wasTaken) return 'taken';
  return edges.some(({ from }) => (focus === undefined ? activeParts.has(from.id) : from.id === focus)) ? 'open' : '';
}

/** Makes an SVG path that rounds its corners by passing through the midpoint of each segment. */
function curveThrough([first, ...rest]: readonly Point[]): string {
  const legs = rest.map(({ x, y }, i) => {
    const next = rest[i + 1];
    return next ? `Q${x} ${y} ${(x + next.x) / 2} ${(y + next.y) / 2}` : `L${x} ${y}`;
  });
  return `M${first.x} ${first.y}${legs.join('')}`;
}
