import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { inRoot } from '../../scripts/tools.mjs';

export const VERSIONS = readdirSync(inRoot('test/fixtures')).filter((name) => /^v\d+$/.test(name));

/** The text of a fixture, such as `duel.save`. */
export function fixture(name, version = 'v1') {
  return readFileSync(inRoot(`test/fixtures/${version}/${name}.json`), 'utf8');
}

/** The text of a fixture in the first version that has it. A scene that came later has none in version 1. */
export function oldestFixture(name) {
  return fixture(
    name,
    VERSIONS.find((version) => existsSync(inRoot(`test/fixtures/${version}/${name}.json`))),
  );
}

export function fixturesOf(type, version) {
  const files = readdirSync(inRoot(`test/fixtures/${version}`));
  return files.filter((file) => file.endsWith(`.${type}.json`)).map((file) => file.split('.')[0]);
}
