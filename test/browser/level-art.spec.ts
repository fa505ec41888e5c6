import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { decode, encode } from 'fast-png';
import { tempProject } from '../support/command.js';
import { test, tickOf, waitTicks } from './page.js';

const [RED, GREEN, BLUE, YELLOW, PINK, SKY] = ['ff0000', '00ff00', '0000ff', 'ffff00', 'ff00ff', '204060'];
const [WIDTH, HEIGHT] = [22, 12];
const [FLIP_X, FLIP_DIAGONAL] = [2 ** 31, 2 ** 29];

/** Three tiles: a floor, one with a colour in each quarter, and a yellow one. */
function tileset(floor = GREEN): Buffer {
  const colourAt = (x: number, y: number): string =>
    x < 16 ? floor : x >= 32 ? YELLOW : [RED, BLUE, PINK, YELLOW][(x >= 24 ? 1 : 0) + (y >= 8 ? 2 : 0)];
  const pixels = Array.from({ length: 48 * 16 }, (_, i) => `${colourAt(i % 48, Math.floor(i / 48))}ff`);
  return Buffer.from(encode({ width: 48, height: 16, data: Buffer.from(pixels.join(''), 'hex') }));
}

function layer(attributes: string, gidAt: (x: number, y: number) => number | false): string {
  const gids = Array.from({ length: WIDTH * HEIGHT }, (_, i) => gidAt(i % WIDTH, Math.floor(i / WIDTH)) || 0);
  return `<layer ${attributes}><data encoding="csv">${gids}</data></layer>`;
}

const MAP = `<map width="${WIDTH}" height="${HEIGHT}" tilewidth="16" tileheight="16" backgroundcolor="#${SKY}">
  <tileset firstgid="1" tilewidth="16" tileheight="16"><image source="tiles.png" trans="${PINK}"/></tileset>
  ${layer('name="collision" visible="0"', (x, y) => (y >= 10 || (x === 12 && y >= 7)) && 1)}
  ${layer('name="picture"', (x, y) => (y >= 10 ? 1 : y === 4 && { 4: 2, 6: 2 + FLIP_X, 8: 2 + FLIP_DIAGONAL }[x]))}
  ${layer('name="tinted" tintcolor="#00ffff" offsetx="16"', (x, y) => x === 9 && y === 4 && 3)}
  <objectgroup>
    <object id="1" type="Player" x="24" y="160"/>
    <object id="2" type="Mob" gid="3" x="272" y="64" width="64" height="16"/>
    <object id="3" type="Sign" gid="3" x="240" y="64" width="16" height="16"/>
  </objectgroup>
</map>`;

const SCENE = `import { hero, patroller } from 'foekit/bestiary';
import { findMap, readLevel } from 'foekit/formats';
import { scene } from 'foekit/world';
import yard from './yard.tmx?raw';
const { map, read } = findMap({ 'yard.tmx': yard });
export default scene({
  name: 'yard', level: await readLevel(map, read), hero, cast: { P: patroller },
  step: ({ world }) => { if (world.tick === 5) { world.setTile(6, 11, 'empty'); world.setTile(2, 4, 'solid'); } },
});`;

/** The colours on the screen at some points of the level. The whole level is in view, with its bottom at the screen's. */
async function coloursAt(page, ...points: [number, number][]): Promise<string[]> {
  await page.addStyleTag({ content: '.stage > :not(.canvas) { display: none }' });
  const { width, height, data, channels } = decode(await page.locator('.stage canvas').first().screenshot());
  const scale = Math.min(width / (WIDTH + 1.5), height / HEIGHT);
  return points.map(([x, y]) => {
    const at = Math.floor(height - (HEIGHT - y) * scale) * width + Math.floor(width / 2 + (x - WIDTH / 2) * scale);
    return Buffer.from(data.subarray(at * channels, at * channels + 3)).toString('hex');
  });
}
const floorOf = async (page): Promise<string> => (await coloursAt(page, [8.5, 11.5]))[0];

// A small window is quick to draw. One that is any narrower hides the notes in its sidebar.
test.use({ viewport: { width: 840, height: 420 } });
test.beforeEach(({ page }) => page.addInitScript(() => Object.assign(window, { isWatched: true })));

test("a scene's map is drawn with its tileset, which reloads as it is saved, and falls back when it breaks", async ({
  page,
  open,
}) => {
  const project = tempProject();
  const savePicture = (content: Buffer) => writeFileSync(join(project.folder, 'tiles.png'), content);
  project.write('yard.ts', SCENE);
  project.write('yard.tmx', MAP);
  savePicture(tileset());
  await open('yard.ts', { cwd: project.folder });
  await expect.poll(() => floorOf(page)).toBe(GREEN);

  const quarters = (x: number): [number, number][] =>
    [4.25, 4.75].flatMap((y) => [
      [x + 0.25, y],
      [x + 0.75, y],
    ]);
  expect(await coloursAt(page, ...[4, 6, 8].flatMap(quarters))).toEqual([
    ...[RED, BLUE, SKY, YELLOW],
    ...[BLUE, RED, YELLOW, SKY],
    ...[RED, SKY, BLUE, YELLOW],
  ]);
  const [tinted, sign, whereMobWas, hiddenWall] = await coloursAt(
    page,
    [10.5, 4.5],
    [15.5, 3.5],
    [17.2, 3.5],
    [12.5, 8.5],
  );
  expect({ tinted, sign, whereMobWas }).toEqual({ tinted: GREEN, sign: YELLOW, whereMobWas: SKY });
  expect(hiddenWall).not.toBe(SKY);

  await page.keyboard.press('KeyA');
  await waitTicks(page, 10);
  await page.keyboard.press('KeyP');
  await expect(page.locator('.stage')).toHaveAttribute('data-phase', 'paused');
  const [removed, added] = await coloursAt(page, [6.5, 11.5], [2.5, 4.5]);
  expect([removed === SKY, added === SKY]).toEqual([true, false]);

  const tick = await tickOf(page);
  savePicture(tileset(BLUE));
  await expect.poll(() => floorOf(page)).toBe(BLUE);
  expect(await tickOf(page)).toBe(tick);

  await page.keyboard.press('KeyT');
  await expect.poll(() => floorOf(page)).not.toBe(BLUE);
  const plain = await floorOf(page);
  await page.keyboard.press('KeyT');
  await expect.poll(() => floorOf(page)).toBe(BLUE);
  savePicture(tileset().subarray(0, 40));
  await expect(page.getByRole('region', { name: 'Art' })).toContainText('tiles.png is not drawn: it is damaged.');
  await expect.poll(() => floorOf(page)).toBe(plain);
});

test('the art of --level follows its file, and a dropped map asks for its picture', async ({ page, open }) => {
  const project = tempProject();
  project.write('yard.tmx', MAP);
  writeFileSync(join(project.folder, 'tiles.png'), tileset());
  await open('patrol --level yard.tmx', { cwd: project.folder });
  await expect.poll(() => floorOf(page)).toBe(GREEN);
  await page.keyboard.press('KeyA');
  await waitTicks(page, 5);
  project.edit('yard.tmx', SKY, '112233');
  await expect.poll(() => coloursAt(page, [12, 2.5])).toEqual(['112233']);
  await expect(page.locator('.stage')).toHaveAttribute('data-phase', 'playing');

  const choose = (name: string, buffer: Buffer) =>
    page.locator('.save-controls input').setInputFiles({ name, mimeType: '', buffer });
  await choose('other.tmx', Buffer.from(MAP.replace('tiles.png', 'art/Stone.png')));
  const notes = page.getByRole('region', { name: 'Art' });
  await expect(notes).toContainText('art/Stone.png is not drawn: it was not found. Drop it on the page.');
  await choose('stone.png', tileset(RED));
  await expect.poll(() => floorOf(page)).toBe(RED);
  await expect(notes).toHaveCount(0);
});
