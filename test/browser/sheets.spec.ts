import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { decode } from 'fast-png';
import { tempProject } from '../support/command.js';
import { type Colour, MARK, sheetOf } from '../support/sheets.js';
import { test } from './page.js';

const [GREEN, BLUE, YELLOW, RED]: Colour[] = [
  [0, 255, 0],
  [0, 0, 255],
  [255, 255, 0],
  [255, 0, 0],
];

const SCENE = `import { brainsFor } from 'foekit';
import { hero } from 'foekit/bestiary';
import { readSheet } from 'foekit/formats';
import { creature, scene } from 'foekit/world';
import sheet from './imp.json';
const states = { idle: { after: { seconds: 0.05, to: 'attack' } }, attack: {} };
const brain = brainsFor()({ name: 'imp' }).machine({ initial: 'idle', states });
const imp = creature({ brain, sheet, clips: readSheet(sheet).clips, width: 1, height: 2, health: 3, facing: -1 });
export default scene({ name: 'yard', level: '.@......I.\\n##########', hero, cast: { I: imp } });`;

/** The box around the pixels of the game that have exactly a colour, or undefined if there are none. */
async function boxOf(page, colour: Colour) {
  const style = '.stage > :not(.canvas) { display: none }';
  const { data, width, channels } = decode(await page.locator('.canvas').screenshot({ style }));
  const box = { left: Infinity, top: Infinity, right: 0, bottom: 0, count: 0 };
  for (let i = 0; i < data.length / channels; i++) {
    if (colour.some((value, c) => data[i * channels + c] !== value)) continue;
    const [x, y] = [i % width, Math.floor(i / width)];
    Object.assign(box, { left: Math.min(box.left, x), top: Math.min(box.top, y), right: Math.max(box.right, x + 1) });
    Object.assign(box, { bottom: y + 1, count: box.count + 1 });
  }
  return box.count > 50 ? box : undefined;
}

const shows = (page, colour: Colour) => expect.poll(() => boxOf(page, colour)).toBeDefined();

test("a kind shows its clip's frame, and its art can be saved, broken and dropped", async ({ page, open }) => {
  const project = tempProject();
  const writePicture = (png: Buffer) => writeFileSync(join(project.folder, 'imp.png'), png);
  const first = sheetOf([GREEN, BLUE, YELLOW]);
  project.write('yard.ts', SCENE);
  project.write('imp.json', first.json);
  writePicture(first.png);
  await page.setViewportSize({ width: 900, height: 500 });
  await open('yard.ts', { cwd: project.folder });
  await page.evaluate(() => Object.assign(window, { isWatched: true }));
  await shows(page, GREEN);

  // The imp faces left, so its mark is on the right. Its pixels are crisp if the mark is all of one colour.
  const [body, mark] = [await boxOf(page, GREEN), await boxOf(page, MARK)];
  expect((body.bottom - body.top) / (body.right - body.left)).toBeCloseTo(2, 0);
  expect([mark.right, mark.top]).toEqual([body.right, body.top]);
  expect(mark.count + body.count).toBe((body.right - body.left) * (body.bottom - body.top));

  for (let i = 0; i < 10; i++) await page.keyboard.press('Period');
  await shows(page, YELLOW);
  for (let i = 0; i < 4; i++) await page.keyboard.press('Comma');
  await shows(page, BLUE);
  writePicture(sheetOf([GREEN, RED, YELLOW]).png);
  await shows(page, RED);
  project.write('imp.json', first.json.replace('"x":16', '"x":0'));
  await shows(page, GREEN);
  writePicture(sheetOf([GREEN]).png);
  await expect(page.getByRole('region', { name: 'Art' })).toContainText(
    /The sheet of imp is not drawn.*outside its picture/,
  );
  await expect.poll(() => boxOf(page, MARK)).toBeUndefined();

  const atlas = sheetOf([RED, RED], { rotated: true, image: 'elsewhere.png' });
  const dataTransfer = await page.evaluateHandle(
    ([json, png]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([json], 'knight.json'));
      transfer.items.add(new File([new Uint8Array(png)], 'knight.png'));
      return transfer;
    },
    [atlas.json, [...atlas.png]] as const,
  );
  await page.dispatchEvent('.stage', 'drop', { dataTransfer });
  await page.getByLabel('knight.json').selectOption('hero');
  await shows(page, RED);
  const [hero, heroMark] = [await boxOf(page, RED), await boxOf(page, MARK)];
  expect([heroMark.left, heroMark.top, hero.bottom]).toEqual([hero.left, hero.top, body.bottom]);
  expect(hero.bottom - hero.top).toBe(body.bottom - body.top);
});
