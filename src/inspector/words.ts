import type { Cause, GoalDescription, NodeDescription, Span } from '../brain/index.js';
import type { InactiveReason, StopReason } from '../brain/internal.js';
import { secondsText, shareText } from '../lab/internal.js';
import type { Point } from '../level/index.js';
import type { Entry } from './time/lane.js';

const LONGEST_VALUE = 300;

const STOPS: Readonly<Record<StopReason, string>> = {
  done: 'it was done',
  failed: 'it failed',
  'timed out': 'it ran out of time',
  disabled: 'it was no longer enabled',
  'cannot continue': 'it could not continue',
  interrupted: 'a more urgent goal took its controls',
  'selector stopped': 'its selector stopped',
};

export function numberText(value: number): string {
  return String(Math.abs(value) < 1 ? Number(value.toPrecision(2)) : Number(value.toFixed(2)));
}

export function pointText({ x, y }: Point): string {
  return `${Number(x.toFixed(2))}, ${Number(y.toFixed(2))}`;
}

function percentText(odds: number | null): string {
  return odds === null ? '?%' : `${odds < 0.01 ? numberText(odds * 100) : Math.round(odds * 100)}%`;
}

/** Odds that can give way to a rule have a star. */
export function oddsText(odds: number | null, isConditional: boolean): string {
  return percentText(odds) + (isConditional ? '*' : '');
}

export function valueText(value: unknown): string {
  if (typeof value === 'number') return numberText(value);
  let text: string;
  try {
    const rounded = (_: string, each: unknown): unknown => (typeof each === 'number' ? Number(numberText(each)) : each);
    text = typeof value === 'object' ? JSON.stringify(value, rounded, ' ').replace(/\s+/g, ' ') : String(value);
  } catch {
    text = 'not plain data';
  }
  return text.length > LONGEST_VALUE ? `${text.slice(0, LONGEST_VALUE)}…` : text;
}

/** Such as `1:04.25`. */
export function clockText(tick: number, ticksPerSecond: number): string {
  const hundredths = Math.round((tick / ticksPerSecond) * 100);
  return `${Math.floor(hundredths / 6000)}:${((hundredths % 6000) / 100).toFixed(2).padStart(5, '0')}`;
}

/** What happened, and why. */
export function entryText(entry: Entry): { what: string; why: string } {
  const { name } = entry;
  switch (entry.event) {
    case 'transition':
      return { what: `${entry.from ?? 'any state'} → ${name}`, why: causeText(entry.cause) };
    case 'stop':
      if (entry.path === undefined) return { what: `${name} stopped`, why: STOPS[entry.reason] };
      return { what: `${pathText(entry.path)} stopped`, why: rulingText(entry.node, entry.reason) };
    case 'drop':
      return { what: `the event ${name} was dropped`, why: `${entry.committed} was committed` };
    case 'hit':
      return { what: `hit by ${name}`, why: `${numberText(entry.damage)} damage, ${numberText(entry.health)} left` };
    case 'start':
      if (entry.path !== undefined)
        return { what: `${pathText(entry.path)} started`, why: entry.again ? 'another lap' : startText(entry.node) };
      return { what: `${name} started`, why: entry.goal ? termsText(entry.goal) || 'it needs only its controls' : '' };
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
  const held = [node.if, node.while].filter((label) => label !== null).join(' and ');
  const chosen = node.chance ? 'it was picked' : node.score && 'it scored best';
  return [chosen, held && `as ${held}`].filter(Boolean).join(', ') || 'its turn came';
}

/** What came of a node's last turn. */
export function rulingText(node: NodeDescription | undefined, ruling: InactiveReason | undefined): string {
  switch (ruling) {
    case undefined:
      return 'not tried yet';
    case 'if':
    case 'while':
      return `did not start: needs “${node?.[ruling]}”`;
    case 'condition':
      return `“${node?.condition}” ${node?.invert ? 'held' : 'did not hold'}`;
    case 'cooldown':
      return 'did not start: it was cooling down';
    case 'cannot continue':
      return node ? `“${node.while}” no longer held` : STOPS[ruling];
    case 'interrupted':
      return 'it was interrupted';
    case 'done':
      return 'it succeeded';
    default:
      return STOPS[ruling as StopReason];
  }
}

function causeText({ trigger, guards, event, seconds, odds }: Cause): string {
  const opening = {
    timer: `after ${numberText(seconds ?? 0)} s`,
    event: `on the event ${event}`,
    done: 'it was done',
    failed: 'it failed',
    redirect: 'redirected',
    guard: guards.length === 0 && 'at once',
  }[trigger];
  const held = guards.map((label) => (label === 'unknown' ? 'a guard with no label' : label)).join(' and ');
  return [opening, held && `as ${held}`, odds !== undefined && `picked at ${percentText(odds)}`]
    .filter(Boolean)
    .join(', ');
}

/** What a goal needs in order to start. */
export function termsText(goal: GoalDescription): string {
  const { enabled, chance, every } = goal;
  return [enabled && `enabled while ${enabled}`, diceText(chance, every), goal.if && `if ${goal.if}`]
    .filter(Boolean)
    .join(', ');
}

/** Why a goal did not start at the last rethink. */
export function verdictText(goal: GoalDescription, verdict: InactiveReason | undefined): string {
  if (verdict === 'enabled') return `not enabled: needs “${goal.enabled}”`;
  if (verdict === 'if') return `needs “${goal.if}”`;
  return verdict === 'chance' ? `not drawn: ${diceText(goal.chance, goal.every)}` : 'waits for the next rethink';
}

function diceText(chance: Span | null, every: Span | null): string | null {
  return chance ? `a ${shareText(chance)} chance` : every && `about every ${secondsText(every)}`;
}
