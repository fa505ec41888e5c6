import { readdirSync, readFileSync } from 'node:fs';
import { inRoot } from '../../scripts/tools.mjs';

export const pages = [
  'README.md',
  'CONTRIBUTING.md',
  'examples/README.md',
  ...readdirSync(inRoot('docs')).flatMap((name) => (name.endsWith('.md') ? [`docs/${name}`] : [])),
];

export const textOf = (page) => readFileSync(inRoot(page), 'utf8').replaceAll('\r\n', '\n');

/**
 * A page's fenced blocks, each with the program as it stands there. A `ts` block that opens with an import begins a
 * program, any other adds to it, and a `diff` block edits it.
 */
export function blocksOf(page) {
  const text = textOf(page);
  let program = '';
  return [...text.matchAll(/^ *```(\w*)\n([\s\S]*?)^ *```$/gm)].map(({ 1: language, 2: code, index }) => {
    const place = `${page}:${text.slice(0, index).split('\n').length}`;
    if (language === 'ts') program = code.startsWith('import ') ? code : `${program}\n${code}`;
    if (language === 'diff')
      program = code.split('@@\n').reduce((before, hunk) => edited(before, hunk, place), program);
    return { page, place, language, code, program };
  });
}

function edited(program, hunk, place) {
  const without = (sign) => hunk.replace(new RegExp(`^\\${sign}.*\n`, 'gm'), '').replace(/^./gm, '');
  const parts = `\n${program}`.split(`\n${without('+')}`);
  if (parts.length !== 2) throw new Error(`${place}: this fits the program in ${parts.length - 1} places:\n${hunk}`);
  return parts.join(`\n${without('-')}`).slice(1);
}

export const blocks = pages.flatMap(blocksOf);

/** The `@example` blocks in the source's doc comments, each with the name of what it documents. */
export const examples = readdirSync(inRoot('src'), { recursive: true })
  .filter((name) => name.endsWith('.ts'))
  .flatMap((name) => {
    const text = textOf(`src/${name}`);
    return [...text.matchAll(/^ *\* @example\b/gm)].map(({ index }) => {
      const place = `src/${name}:${text.slice(0, index).split('\n').length}`;
      const [comment, code] = text.slice(index).split(/^ *\*\/\n/m);
      const program = /```ts\n([\s\S]*?)```/.exec(comment.replace(/^ *\* ?/gm, ''))?.[1];
      if (!program) throw new Error(`${place}: an @example needs a fenced ts block.`);
      return { place, program, of: /(\w+)\s*[(<:=]/.exec(code)[1] };
    });
  });

export const programs = [...blocks.filter(({ language }) => language === 'ts' || language === 'diff'), ...examples];

/** The commands of a `console` block, each with what the block shows it printing. */
export function transcriptOf({ code }) {
  return code
    .replace(/ \\\n +/g, ' ')
    .split(/^\$ /m)
    .slice(1)
    .map((turn) => {
      const [line, ...output] = turn.trimEnd().split('\n');
      return { line: line.replace(/^(npx )?foekit /, ''), output };
    });
}
