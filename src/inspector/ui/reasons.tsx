// Explains in words why an actor did what it did, and why a goal or a node is not running.
import type { JSX } from 'preact';
import type { Cause, GoalDescription, NodeDescription, Span } from '../../brain/index.js';
import type { InactiveReason, StopReason } from '../../brain/internal.js';
import { isHarmless } from '../../game/internal.js';
import { secondsText, shareText, spanText } from '../../lab/internal.js';
import { hitText } from '../combat-facts.js';
import type { InspectorState } from '../inspector-state.js';
import { clockText, numberText, percentText } from '../text.js';
import type { ActorTrack, LogEntry } from '../time/actor-track.js';
import { countUpTo } from '../time/by-tick.js';

const STOP_TEXTS: Readonly<Record<StopReason, string>> = {
  done: 'it was done',
  failed: 'it failed',
  'timed out': 'it ran out of time',
  disabled: 'it was no longer enabled',
  'cannot continue': 'it could not continue',
  interrupted: 'a more urgent goal took its controls',
  'selector stopped': 'its selector stopped',
};

interface ReasonsProps {
  readonly inspector: InspectorState;
  readonly track: ActorTrack;
  readonly limit: number;
}

/** Lists what an actor has done up to the present tick and why, latest first. Clicking a line seeks to its tick. */
export function Reasons({ inspector, track, limit }: ReasonsProps): JSX.Element {
  const { source } = inspector;
  const end = countUpTo(track.entries, source.now);
  const start = Math.max(end - limit, 0);
  const lines = track.entries.slice(start, end).map((entry, i) => {
    const { what, why } = entryText(entry);
    return (
      <li key={start + i}>
        <button
          type="button"
          class={entry.event === 'hit' && isHarmless(entry) ? 'defended' : entry.event}
          title={`${what}\n${why}`}
          onClick={() => inspector.attempt(() => source.seek(entry.tick))}
        >
          <time>{clockText(entry.tick, source.ticksPerSecond)}</time>
          <b>{what}</b>
          <span>{why}</span>
        </button>
      </li>
    );
  });
  return (
    <ol class="reasons" aria-label="Reasons">
      {lines.length > 0 ? lines.reverse() : <li class="empty">It has decided nothing yet.</li>}
    </ol>
  );
}

/** What happened, and why. */
function entryText(entry: LogEntry): { what: string; why: string } {
  const { name } = entry;
  switch (entry.event) {
    case 'transition':
      return { what: `${entry.from ?? 'any state'} → ${name}`, why: causeText(entry.cause) };
    case 'stop':
      if (entry.path === undefined) return { what: `${name} stopped`, why: STOP_TEXTS[entry.reason] };
      return { what: `${pathText(entry.path)} stopped`, why: nodeReasonText(entry.node, entry.reason) };
    case 'drop':
      return { what: `the event ${name} was dropped`, why: `${entry.committed} was committed` };
    case 'hit':
      return hitText(entry);
    case 'start':
      if (entry.path !== undefined)
        return { what: `${pathText(entry.path)} started`, why: entry.again ? 'another lap' : startText(entry.node) };
      return {
        what: `${name} started`,
        why: entry.goal ? startConditionsText(entry.goal) || 'it needs only its controls' : '',
      };
    case 'enter':
      return { what: `entered ${name}`, why: "as the game's own code reports" };
    default:
      return { what: entry.event === 'spawn' ? 'came in' : 'was removed', why: '' };
  }
}

function pathText(path: string): string {
  return path.replaceAll('.', ' › ');
}

function startText(node: NodeDescription | undefined): string {
  if (!node) return '';
  const conditions = [node.if, node.while].filter((label) => label !== null).join(' and ');
  const chosen = node.chance ? 'it was picked' : node.score && 'it scored best';
  const ratio = node.interruptRatio && spanText(node.interruptRatio);
  const finishes = ratio && `and it finishes unless another option scores over ${ratio} times as much`;
  return [chosen, conditions && `as ${conditions}`, finishes].filter(Boolean).join(', ') || 'its turn came';
}

/** Why a node is inactive: how its last run ended, or what kept it from starting. */
export function nodeReasonText(node: NodeDescription | undefined, reason: InactiveReason | undefined): string {
  switch (reason) {
    case undefined:
      return 'not tried yet';
    case 'if':
    case 'while':
      return `did not start: needs “${node?.[reason]}”`;
    case 'condition':
      return `“${node?.condition}” ${node?.invert ? 'held' : 'did not hold'}`;
    case 'cooldown': {
      const since = node?.cooldownSince;
      return `did not start: it was cooling down${since ? ` since ${since.node} was ${since.mark}` : ''}`;
    }
    case 'interruptRatio':
      return 'did not start: another option was finishing, and this one did not score enough to interrupt it';
    case 'cannot continue':
      return node ? `“${node.while}” no longer held` : STOP_TEXTS[reason];
    case 'interrupted':
      return 'it was interrupted';
    case 'done':
      return 'it succeeded';
    default:
      return STOP_TEXTS[reason as StopReason];
  }
}

function causeText({ trigger, guards, event, seconds, odds }: Cause): string {
  const triggerText = {
    timer: `after ${numberText(seconds ?? 0)} s`,
    event: `on the event ${event}`,
    done: 'it was done',
    failed: 'it failed',
    redirect: 'redirected',
    guard: guards.length === 0 && 'at once',
  }[trigger];
  const conditions = guards.map((label) => (label === 'unknown' ? 'a guard with no label' : label)).join(' and ');
  return [triggerText, conditions && `as ${conditions}`, odds !== undefined && `picked at ${percentText(odds)}`]
    .filter(Boolean)
    .join(', ');
}

/** What a goal needs in order to start. */
export function startConditionsText(goal: GoalDescription): string {
  const { enabled, chance, every } = goal;
  return [enabled && `enabled while ${enabled}`, chanceText(chance, every), goal.if && `if ${goal.if}`]
    .filter(Boolean)
    .join(', ');
}

/** Why a goal did not start at the last rethink. */
export function goalReasonText(goal: GoalDescription, reason: InactiveReason | undefined): string {
  if (reason === 'enabled') return `not enabled: needs “${goal.enabled}”`;
  if (reason === 'if') return `needs “${goal.if}”`;
  return reason === 'chance' ? `not drawn: ${chanceText(goal.chance, goal.every)}` : 'waits for the next rethink';
}

function chanceText(chance: Span | null, every: Span | null): string | null {
  return chance ? `a ${shareText(chance)} chance` : every && `about every ${secondsText(every)}`;
}
