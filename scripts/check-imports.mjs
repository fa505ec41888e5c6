// Holds the layers apart: a folder imports only from rows below its own, through their index.ts or internal.ts.
import { readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { fileURLToPath } from 'node:url';
import ts from 'typescript';
import { inRoot } from './tools.mjs';

const ROWS = [
  ['core'],
  ['brain', 'level', 'source'],
  ['body', 'nav', 'dungeon', 'formats'],
  ['game'],
  ['world'],
  ['bestiary', 'lab', 'physics', 'host'],
  ['scenes', 'inspector', 'phaser', 'excalibur', 'kaplay'],
  ['cli', 'vite', 'playground', 'examples'],
];
/** Inside src/world, a part imports only from itself and the parts before it. */
const WORLD_PARTS =
  'pattern-types types constants definitions state systems features tick storage facades index internal'.split(' ');
const ONLY_PUBLIC = ['bestiary', 'scenes', 'playground', 'examples'];
const SEE_ONLY_GAMES = ['lab', 'inspector'];
const NO_PACKAGES = ['core', 'brain'];

const { exports } = JSON.parse(readFileSync(inRoot('package.json'), 'utf8'));
const rowOf = (folder) => ROWS.findIndex((row) => row.includes(folder));
const isForNode = (path) => path.startsWith('src/phaser/game/node/');
const folderOf = (path) => path.replace(/^src\//, '').split('/')[0];
const worldPartOf = (path) => path.split('/')[2].replace(/\.[jt]s$/, '');

/** What is wrong with a file's importing something, if anything. Paths are from the project's root. */
export function faultOf(file, specifier) {
  const own = folderOf(file);
  if (rowOf(own) < 0) return `the folder "${own}" has no row`;
  const isEntry = /^foekit($|\/)/.test(specifier);
  if (!isEntry && !specifier.startsWith('.'))
    return NO_PACKAGES.includes(own) ? `${own} has no dependencies` : undefined;

  const path = isEntry
    ? exports[`.${specifier.slice(6)}`]?.default?.replace('./dist', 'src')
    : posix.join(posix.dirname(file), specifier);
  if (!path) return 'there is no such entry point';
  const other = folderOf(path);
  if (isForNode(path) && !isForNode(file)) return 'code that runs in a browser cannot import the page for Node';
  if (own === 'world' && other === 'world' && !isEntry) {
    const [from, to] = [worldPartOf(file), worldPartOf(path)];
    if (!WORLD_PARTS.includes(from)) return `"${from}" is not in the list of the world's parts`;
    if (WORLD_PARTS.indexOf(to) > WORLD_PARTS.indexOf(from)) return `the world's ${to} are above its ${from}`;
  }
  if (other === own && !isEntry) return undefined;
  if (rowOf(other) < 0 || rowOf(other) >= rowOf(own)) return `${other} is not on a row below ${own}`;
  if (SEE_ONLY_GAMES.includes(own) && path === 'src/world/internal.js')
    return `the ${own} sees a world only through game/internal.ts`;
  // The readers of a user's art serve only the playground, so they are not published. To draw a map, the playground
  // must also know which of its objects became actors.
  if (own === 'playground' && path === 'src/formats/art/index.js') return undefined;
  if (file === 'playground/art/level-art.ts' && path === 'src/world/internal.js') return undefined;
  if (ONLY_PUBLIC.includes(own)) return isEntry ? undefined : `${own} imports as a user does, from "foekit/…"`;
  return /^src\/\w+\/(index|internal)\.js$/.test(path) ? undefined : `go through the index.ts of ${other}`;
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const files = ['src', 'playground', 'examples']
    .flatMap((top) =>
      readdirSync(inRoot(top), { recursive: true }).map((name) => `${top}/${name.replaceAll('\\', '/')}`),
    )
    .filter((file) => /\.tsx?$/.test(file) && !file.endsWith('.config.ts'));
  for (const file of files) {
    for (const { fileName } of ts.preProcessFile(readFileSync(inRoot(file), 'utf8')).importedFiles) {
      const fault = faultOf(file, fileName);
      if (!fault) continue;
      console.error(`${file} imports "${fileName}": ${fault}.`);
      process.exitCode = 1;
    }
  }
  console.log(`Checked the imports of ${files.length} files.`);
}
