// A template tag that builds HTML and escapes all the text that is put into it.

/** The key is a symbol, so that no data from JSON can pass for markup. */
const SOURCE = Symbol('markup');

/** Markup that is safe to put in a page. Only `html` makes it. */
export interface Markup {
  readonly [SOURCE]: string;
}

/** What may be put into `html`. `false`, null and undefined leave nothing, for parts that depend on a condition. */
export type Content = Markup | string | number | false | null | undefined | readonly Content[];

const ENTITIES: Readonly<Record<string, string>> = {
  '&': '&amp;',
  '<': '&lt;',
  '>': '&gt;',
  '"': '&quot;',
  "'": '&#39;',
};

/** Makes markup from a template. Every string that is put into it is escaped. Attribute values must be in quotes. */
export function html(parts: TemplateStringsArray, ...contents: readonly Content[]): Markup {
  return { [SOURCE]: parts.map((part, i) => part.replace(/\n\s+/g, '\n') + render(contents[i])).join('') };
}

export function render(content: Content): string {
  if (content === false || content === null || content === undefined) return '';
  if (Array.isArray(content)) return content.map(render).join('');
  if (typeof content === 'object' && SOURCE in content) return content[SOURCE];
  return String(content).replace(/[&<>"']/g, (sign) => ENTITIES[sign]);
}
