import type { DodgeCase, Verdict } from '../../dodge/result.js';
import { html, type Markup } from '../html.js';

/** Each has a sign and a word, so that none is told by its colour alone. */
export const VERDICTS: Readonly<Record<Verdict, { readonly label: string; readonly meaning: string }>> = {
  escape: { label: '✓ escape', meaning: 'some inputs get the hero out unhurt' },
  safe: { label: '○ safe', meaning: 'it misses a hero who does nothing' },
  none: { label: '✕ none', meaning: 'every input that was tried is hit' },
  instant: { label: '! instant', meaning: 'it hits on its first tick' },
  unknown: { label: '? unknown', meaning: 'the search ran out of budget' },
};

export function isUnfair({ verdict }: DodgeCase): boolean {
  return verdict === 'none' || verdict === 'instant';
}

export function badge(verdict: Verdict): Markup {
  return html`<span class="verdict ${verdict}">${VERDICTS[verdict].label}</span>`;
}

export function placeOf({ distance, cornered }: DodgeCase): string {
  return `${cornered ? 'cornered' : 'in the open'} at ${distance}`;
}

export function formatSeconds(seconds: number): string {
  return `${seconds.toFixed(2)} s`;
}

/** The id of a case's details. It is made of numbers, so that any name will do. */
export function caseId(attack: number, index: number): string {
  return `case-${attack}-${index}`;
}
