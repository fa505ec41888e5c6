// The frame of a report's page, and the building blocks that both reports use.
import { type Content, html, type Markup, render } from './html.js';
import { REPORT_STYLE } from './style.js';

/** The options that every report takes. */
export interface ReportOptions {
  /** The scene as it is typed on the command line, for the commands in the page. The default is the scene's name. */
  readonly source?: string;
}

export interface Section {
  readonly title: string;
  /** A sentence on how to read the section. */
  readonly note?: Content;
  readonly body: Content;
}

interface Page {
  readonly scene: string;
  readonly kind: string;
  readonly isOwnGame: boolean;
  readonly headline: Content;
  /** The options that were used, shown as chips under the headline. */
  readonly settings: readonly string[];
  readonly summary: Content;
  readonly sections: readonly (Section | undefined)[];
}

export function page({ scene, kind, isOwnGame, headline, settings, summary, sections }: Page): string {
  const shown = sections.filter((section) => section !== undefined);
  const idOf = (title: string): string => title.toLowerCase().replaceAll(' ', '-');
  const source = isOwnGame
    ? html`These results come from playing the game's own code.`
    : html`These results are exact for foekit's world only.`;
  return render(html`<!doctype html>
    <html lang="en">
    <head>
      <meta charset="utf-8">
      <meta name="viewport" content="width=device-width, initial-scale=1">
      <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
      <title>${scene} · ${kind} · foekit</title>
      <style>${REPORT_STYLE}</style>
    </head>
    <body>
      <header>
        <p class="kicker">foekit ${kind} · <b>${scene}</b></p>
        <h1>${headline}</h1>
        <ul class="chips">${settings.map((setting) => html`<li>${setting}</li>`)}</ul>
        ${summary}
        <p class="note">${source} The bots are models that nobody has calibrated
          against people.</p>
        ${shown.length > 2 && html`<nav>${shown.map(({ title }) => html`<a href="#${idOf(title)}">${title}</a>`)}</nav>`}
      </header>
      <main>${shown.map(
        ({ title, note, body }) => html`
        <section id="${idOf(title)}"><h2>${title}</h2>${note && html`<p class="note">${note}</p>`}${body}</section>`,
      )}</main>
    </body>
    </html>
`);
}

export function card(caption: Content, body: Content): Markup {
  return html`<figure><figcaption>${caption}</figcaption>${body}</figure>`;
}

/** Lays cards out with as many to a row as fit. */
export function cards(size: 'small' | 'large', items: readonly Content[]): Markup {
  return html`<div class="cards ${size}">${items}</div>`;
}

export function bullets(items: readonly Content[]): Content {
  const shown = items.filter(Boolean);
  return shown.length > 0 && html`<ul class="bullets">${shown.map((item) => html`<li>${item}</li>`)}</ul>`;
}

/** A table in which the first cell of each row is the row's heading. */
export function htmlTable(heads: readonly Content[], rows: readonly (readonly Content[])[], style = ''): Markup {
  return html`<div class="scroll" tabindex="0"><table class="${style}">
    <thead><tr>${heads.map((head) => html`<th scope="col">${head}</th>`)}</tr></thead>
    <tbody>${rows.map(
      ([name, ...cells]) => html`<tr><th scope="row">${name}</th>${cells.map((cell) => html`<td>${cell}</td>`)}</tr>`,
    )}</tbody></table></div>`;
}

/**
 * A shell command with a label. A flag is kept on one line, because a break after its dashes would make it hard to
 * read.
 */
export function command(purpose: string, line: string): Markup {
  const words = line.split(/( )/).map((word) => (word.startsWith('--') ? html`<span>${word}</span>` : word));
  return html`<p class="command"><small>${purpose}</small><code>${words}</code></p>`;
}
