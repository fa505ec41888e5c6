import { readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { tempProject } from '../support/command.js';
import { downloadReplay, drop, test, tickOf, waitTicks } from './page.js';

const TILESET = `<tileset name="t" tilewidth="16" tileheight="16" tilecount="1">
  <tile id="0"><properties><property name="collides" type="bool" value="true"/></properties></tile>
</tileset>`;
const mapWith = (type) => `<map width="12" height="4" tilewidth="16" tileheight="16">
  <tileset firstgid="1" source="art\\Stone Tiles.tsx"/>
  <layer name="ground"><data encoding="csv">${[...Array(36).fill(0), ...Array(12).fill(1)]}</data></layer>
  <objectgroup>
    <object type="Player" x="24" y="48"/><object type="${type}" x="160" y="48"/><object type="&lt;b>Bird" x="80" y="16"/>
  </objectgroup>
</map>`;

const firstSave = async (page) => {
  const { level, checkpoints } = JSON.parse(await downloadReplay(page));
  return { rows: level, kinds: checkpoints[0].state.actors.map(({ kind }) => kind) };
};

test('a dropped map says what it lacks, is cast in the sidebar, and plays', async ({ page, open }) => {
  await open('patrol');
  await page.keyboard.press('KeyD');
  await waitTicks(page, 10);
  await drop(page, { 'yard.tmx': mapWith('Statue') });
  await expect(page.getByRole('alert')).toContainText(/yard.tmx does not open.*Stone Tiles.tsx/s);
  await drop(page, { 'stone tiles.tsx': TILESET, 'yard.tmx': mapWith('Statue') });
  await expect(page.getByRole('alert')).toContainText('it has no enemy');
  expect(await tickOf(page)).toBeGreaterThanOrEqual(10);

  await page.getByLabel('Statue').selectOption('patroller');
  await expect(page.locator('.stage')).toHaveAttribute('data-phase', 'ready');
  await expect(page.getByRole('alert')).toHaveCount(0);
  await expect(page.getByRole('region', { name: 'Level' }).locator('details')).toContainText('<b>Bird');
  await page.keyboard.press('KeyR');
  await waitTicks(page, 10);
  expect(await firstSave(page)).toEqual({
    rows: [...Array(3).fill('.'.repeat(12)), '#'.repeat(12)],
    kinds: ['hero', 'patroller'],
  });
});

test('--level takes a map, and reloading the page shows its latest edit', async ({ page, open }) => {
  const project = tempProject();
  project.write('tiles.tsx', TILESET);
  project.write('yard.tmx', mapWith('Guard').replace('art\\Stone Tiles', 'tiles'));
  await open('patrol --level yard.tmx --spawn guard=patroller', { cwd: project.folder });
  expect((await firstSave(page)).kinds).toEqual(['hero', 'patroller']);
  project.edit('yard.tmx', '&lt;b>Bird', 'Mob');
  await page.reload();
  expect((await firstSave(page)).kinds).toEqual(['hero', 'patroller', 'patroller']);
});

test("a dropped LDtk project's levels can be chosen", async ({ page, open }) => {
  const samples = process.env.FOEKIT_SAMPLES;
  test.skip(!samples, 'FOEKIT_SAMPLES is not set');
  await open('patrol');
  await drop(page, {
    'p.ldtk': readFileSync(`${samples}/ldtk/ldtk/app/extraFiles/samples/Typical_2D_platformer_example.ldtk`, 'utf8'),
  });
  const choice = page.getByRole('combobox', { name: 'level', exact: true });
  await expect(choice).toBeVisible();
  const first = await firstSave(page);
  expect(first.kinds).toEqual(['hero', 'patroller', 'patroller', 'patroller']);
  await choice.selectOption({ index: 1 });
  await expect.poll(async () => (await firstSave(page)).rows).not.toEqual(first.rows);
});
