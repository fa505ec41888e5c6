import type { DodgeCase, DodgeResult, Verdict } from '../../dodge/result.js';
import { legend, ramp } from '../charts.js';
import { type Content, html } from '../html.js';
import { card, cards, type Section, table } from '../page.js';
import { cssPercent } from '../scale.js';
import { badge, caseId, formatSeconds, VERDICTS } from './verdicts.js';

/** With this many seconds to spare, an escape has its fullest colour. */
const AMPLE_SECONDS = 0.5;
/** In pixels. The two grids stand side by side only where all their columns fit. */
const COLUMN_WIDTH = 78;

export function verdictGrid(result: DodgeResult): Section | undefined {
  const { attacks, settings } = result;
  const all = attacks.flatMap(({ cases }) => cases);
  if (all.length === 0) return undefined;
  const distances = [...new Set([...settings.distances, ...all.map(({ distance }) => distance)])].sort((a, b) => a - b);
  const hasKinds = new Set(attacks.map(({ kind }) => kind)).size > 1;
  const grid = (isCornered: boolean): Content => {
    const rows = attacks.map(({ name, kind, cases }, attack) => [
      html`${name}${hasKinds && html`<br><small>${kind}</small>`}`,
      ...distances.map((distance) => {
        const i = cases.findIndex((each) => each.distance === distance && each.cornered === isCornered);
        return i < 0 ? html`<small>not tried</small>` : cell(cases[i], caseId(attack, i), settings.reaction);
      }),
    ]);
    return html`<div class="verdicts">${table(['tiles away', ...distances], rows)}</div>`;
  };
  const grids = [card('In the open', grid(false)), card('Cornered', grid(true))];
  const keys = Object.entries(VERDICTS).map(([verdict, { meaning }]) => [badge(verdict as Verdict), meaning] as const);
  return {
    title: 'Time to spare',
    note: `How much longer than ${settings.reaction} s the hero can wait, once the telegraph begins, and still get away.
      Below zero, he would have to be that much quicker. Each cell leads to its details.`,
    body: [
      html`<div style="--least:${(distances.length + 1.5) * COLUMN_WIDTH}px">${cards('large', grids)}</div>`,
      html`<div class="keys">${legend([...keys, [ramp('spare', '0 s', `${AMPLE_SECONDS} s or more to spare`), '']])}</div>`,
    ],
  };
}

function cell({ verdict, latestReaction }: DodgeCase, id: string, reaction: number): Content {
  // An unfinished search may have missed a later escape, so its figure would mislead.
  const spare = latestReaction === null || verdict === 'unknown' ? null : latestReaction - reaction;
  const heat = cssPercent(Math.min(Math.max((spare ?? 0) / AMPLE_SECONDS, 0), 1));
  return html`<a class="verdict ${verdict}" style="--heat:${heat}" href="#${id}">${VERDICTS[verdict].label}${
    spare !== null && html` <small>${verdict === 'escape' ? '+' : '−'}${formatSeconds(Math.abs(spare))}</small>`
  }</a>`;
}
