import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { encode } from 'fast-png';
import { expect, test } from 'vitest';
import { servePlayground } from '../../scripts/serve.mjs';
import { tempProject } from '../support/command.js';

const png = (width: number, height = 1): Buffer =>
  Buffer.from(encode({ width, height, data: new Uint8Array(width * height * 4).fill(255) }));

const mapWith = (...pictures: string[]): string => `<map width="4" height="2" tilewidth="1" tileheight="1">
  <properties><property name="remark" value="secret.png"/></properties>
  <tileset firstgid="1" source="sets/stone.tsx"/>
  ${pictures.map((picture) => `<imagelayer><image source="${picture}"/></imagelayer>`).join('')}
  <layer name="collision"><data encoding="csv">0,0,0,0,1,1,1,1</data></layer>
  <objectgroup><object type="Player" x="0.5" y="1"/><object type="Mob" x="3" y="1"/></objectgroup>
</map>`;

const SCENE = `import { hero, patroller } from 'foekit/bestiary';
import { findMap, readLevel } from 'foekit/formats';
import { scene } from 'foekit/world';
import yard from './maps/yard.tmx?raw';
import stone from './maps/sets/stone.tsx?raw';
// This comment mentions 'secret.png'.
const { map, read } = findMap({ 'yard.tmx': yard, 'stone.tsx': stone });
export default scene({ name: 'yard', level: await readLevel(map, read), hero, cast: { P: patroller } });`;

test.each([
  { args: ['yard.ts'], folder: '' },
  { args: ['patrol', '--level', 'maps/yard.tmx'], folder: 'maps/' },
])('play $args serves the pictures that the map names, and nothing else', async ({ args, folder }) => {
  const project = tempProject();
  const write = (file: string, content: string | Buffer): void => {
    mkdirSync(dirname(join(project.folder, file)), { recursive: true });
    writeFileSync(join(project.folder, file), content);
  };
  const named = ['notes.txt', 'fake.png', 'link.png', 'wide.png', 'heavy.png', 'gone.png', 'sets', 'C:/art/Sky.png'];
  write('yard.ts', SCENE);
  write('maps/yard.tmx', mapWith(...named));
  write('maps/sets/stone.tsx', '<tileset tilewidth="1" tileheight="1"><image source="../art/stone.png"/></tileset>');
  write('maps/art/stone.png', png(2));
  write('maps/sky.png', png(3));
  write('maps/wide.png', png(8193));
  write('maps/heavy.png', Buffer.concat([png(1), Buffer.alloc(32 << 20)]));
  for (const file of ['maps/notes.txt', 'maps/fake.png']) write(file, 'private words');
  for (const file of ['secret.png', 'maps/secret.png', 'maps/art/secret.png']) write(file, png(4));
  symlinkSync(join(project.folder, 'maps/notes.txt'), join(project.folder, 'maps/link.png'));

  const server = await servePlayground(args, { cwd: project.folder });
  try {
    const ask = (path: string) => fetch(new URL(path, server.url));
    const picture = (name: string) => ask(`/picture?${new URLSearchParams({ name })}`);
    const bytesOf = async (name: string) => Buffer.from(await (await picture(name)).arrayBuffer());
    const refusalOf = async (name: string) => {
      const response = await picture(name);
      return `${response.status} ${await response.text()}`;
    };
    const stone = `${folder}art/stone.png`;
    expect((await picture(stone)).headers.get('content-type')).toBe('image/png');
    expect(await bytesOf(stone)).toEqual(png(2));
    expect(await bytesOf('C:/art/Sky.png')).toEqual(png(3));

    for (const name of ['notes.txt', 'fake.png', 'link.png'])
      expect(await refusalOf(folder + name)).toMatch(/^404 it is not a PNG/);
    expect(await refusalOf(`${folder}wide.png`)).toBe('404 it is 8193 by 1 pixels, and the limit is 8192 each way.');
    expect(await refusalOf(`${folder}heavy.png`)).toBe('404 it is over the limit of 32 MB.');
    for (const name of ['gone.png', 'sets']) expect(await refusalOf(folder + name)).toBe('404 there is no such file.');
    const secrets = ['secret.png', 'maps/secret.png', `${stone}/../secret.png`, join(project.folder, 'secret.png')];
    for (const name of [...secrets, 'yard.ts', 'maps/yard.tmx', '', '__proto__'])
      expect(await refusalOf(name)).toBe('404 the scene does not name it.');
    for (const path of ['/secret.png', '/maps/art/stone.png', '/picture', '/picture/secret.png'])
      expect((await ask(path)).status).toBe(404);

    const stampOf = async (name: string) => (await (await ask('/pictures.json')).json())[name];
    const before = await stampOf(stone);
    write('maps/art/stone.png', png(5, 5));
    expect(await stampOf(stone)).not.toBe(before);
    expect(await bytesOf(stone)).toEqual(png(5, 5));

    write('maps/yard.tmx', mapWith('secret.png'));
    await expect.poll(() => bytesOf(`${folder}secret.png`), { timeout: 30_000 }).toEqual(png(4));
    expect(await refusalOf('C:/art/Sky.png')).toBe('404 the scene does not name it.');
  } finally {
    server.stop();
  }
});

test('maps in two folders can each have a picture of one name, and neither is given the picture of the other', async () => {
  const project = tempProject();
  for (const [folder, width] of Object.entries({ cave: 1, yard: 2 })) {
    mkdirSync(join(project.folder, folder));
    project.write(
      `${folder}/${folder}.tmx`,
      mapWith('own.png', 'same.png').replace(/<tileset.*/, '<tileset firstgid="1"/>'),
    );
    writeFileSync(join(project.folder, folder, 'own.png'), png(width));
    writeFileSync(join(project.folder, folder, 'same.png'), png(3));
  }
  project.write(
    'game.ts',
    `import { findMap, readLevel } from 'foekit/formats';
    import cave from './cave/cave.tmx?raw';
    import yard from './yard/yard.tmx?raw';
    export { patrol as default } from 'foekit/scenes';
    for (const [name, text] of [['cave/cave.tmx', cave], ['yard/yard.tmx', yard], ['yard.tmx', yard]]) {
      const { map, read } = findMap({ [name]: text });
      await readLevel(map, read);
    }`,
  );
  const server = await servePlayground(['game.ts'], { cwd: project.folder });
  try {
    const bodyOf = async (name: string) =>
      Buffer.from(await (await fetch(new URL(`/picture?name=${name}`, server.url))).arrayBuffer());
    expect(await bodyOf('cave/own.png')).toEqual(png(1));
    expect(await bodyOf('yard/own.png')).toEqual(png(2));
    expect(await bodyOf('same.png')).toEqual(png(3));
    expect(String(await bodyOf('own.png'))).toMatch(/^it could be cave.own.png or yard.own.png\. Give findMap/);
  } finally {
    server.stop();
  }
});
