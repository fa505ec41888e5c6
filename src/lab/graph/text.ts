/** Marks that are plain wherever they stand. Mermaid reads a label as its own syntax, then as Markdown, then as HTML. */
const MARKUP = /[^\p{L}\p{N} ,.'%?()-]|(?<=%)%|^[ -]| $|(?<=^\d+)[.)]/gu;
/** Words that Mermaid acts on even in the middle of a label. */
const KEYWORDS = /d(?=irection)|s(?=tyle)|c(?=lassDef)|w(?=ww\.)/gi;

/** Lines of any text, as a label that Mermaid shows as it is. */
export function mermaidLabel(lines: readonly string[]): string {
  const toEntity = (mark: string): string => `#${mark.codePointAt(0)};`;
  const escaped = (line: string): string =>
    line
      .replace(/[\s\p{Cc}]+/gu, ' ')
      .replace(MARKUP, toEntity)
      .replace(KEYWORDS, toEntity);
  return lines.map(escaped).join('<br>');
}
