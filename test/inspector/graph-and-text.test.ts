import { brainsFor } from 'foekit';
import { scenes } from 'foekit/scenes';
import { expect, test } from 'vitest';
import { summaryOf } from '../../src/inspector/brain-summary.js';
import { clockText } from '../../src/inspector/text.js';
import { branchesOf, describedPartsOf, nodesIn, stateTreeOf } from '../../src/inspector/ui/brain-view.js';
import { layOut } from '../../src/inspector/ui/graph-layout.js';
import { tuningAsCode, tuningAsFlags } from '../../src/inspector/ui/tuning-tab.js';

const programs = new Map(
  scenes.flatMap(({ kinds }) => kinds).flatMap(({ name, program }, i) => (program ? [[program, `${name} ${i}`]] : [])),
);
const summaries = [...programs].map(([program, name]) => [name, summaryOf(program)]);

test.each(summaries)('%s: the description and the running brain agree on ids', (_, { description, parts }) => {
  const ids = (list) => list.map(({ id }) => id).sort();
  expect(ids(describedPartsOf(description.root, ''))).toEqual(ids(parts));
  expect(new Set(ids(parts)).size).toBe(parts.length);
});

test.each(summaries.filter(([, { description }]) => description.root.type === 'state'))(
  '%s: no states overlap, and every arrow joins its own two',
  (_, { description }) => {
    const stateTree = stateTreeOf(description.root, '');
    const holds = (box, { x, y }) =>
      x > box.x - 0.1 && x < box.x + box.width + 0.1 && y > box.y - 0.1 && y < box.y + box.height + 0.1;
    let drawn = 0;
    const check = ({ node, inner, arrows, width, height }) => {
      const boxOf = (wanted) =>
        inner.find((box) => (wanted === node ? !box.node : box.node && nodesIn(box.node).includes(wanted)));
      for (const a of inner) {
        expect(a.x).toBeGreaterThanOrEqual(0);
        expect(a.y).toBeGreaterThanOrEqual(0);
        expect(a.x + a.width).toBeLessThanOrEqual(width);
        expect(a.y + a.height).toBeLessThanOrEqual(height);
        const isOver = (b) =>
          a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
        expect(inner.filter(isOver)).toHaveLength(1);
      }
      for (const { edges, points } of arrows) {
        drawn += edges.length;
        for (const { from, to } of edges) {
          expect(holds(boxOf(from), points[0])).toBe(true);
          expect(holds(boxOf(to), points.at(-1))).toBe(true);
        }
      }
      inner.forEach(check);
    };
    const box = layOut(stateTree);
    check(box);
    expect(drawn).toBe(
      nodesIn(stateTree)
        .flatMap(branchesOf)
        .flatMap(({ branch }) => branch.targets).length,
    );
    expect(box.width).toBeLessThan(400);
  },
);

test('changes are written as flags that a shell takes, and as code', () => {
  const tunables = [
    ['motto', undefined, "it's on"],
    ['old one.calm.rest', 'old one', [0, 0.5]],
    ['old one.health', 'old one', 5],
  ].map(([name, owner, value]) => ({ tunable: { name }, owner, value }));
  expect(tuningAsFlags(tunables)).toBe(
    `--set 'motto=it'\\''s on' --set 'old one.calm.rest=0,0.5' --set 'old one.health=5'`,
  );
  expect(tuningAsCode(tunables, false)).toBe(
    `set: { motto: "it's on", "old one": { calm: { rest: [0,0.5] }, health: 5 } }`,
  );
  expect(tuningAsCode(tunables.slice(1), true)).toBe('// old one\nset: { calm: { rest: [0,0.5] }, health: 5 }');
});

test('the clock carries into minutes', () => {
  expect([0, 31, 3599.9, 36_015].map((tick) => clockText(tick, 60))).toEqual([
    '0:00.00',
    '0:00.52',
    '1:00.00',
    '10:00.25',
  ]);
});

test("an arrow has a whole guard's label, or a timer's range", () => {
  const { machine, guard, between } = brainsFor()({ name: 'imp' });
  const states = {
    chase: { when: { if: guard('on the floor and in range', () => true), to: 'rest' } },
    rest: { after: { seconds: between(0.25, 1.5), to: 'chase' } },
  };
  const { arrows } = layOut(stateTreeOf(machine({ initial: 'chase', states }).describe().root, ''));
  expect(arrows.map(({ label }) => label)).toEqual([['on the', 'floor', 'and in', 'range'], ['0.25–1.5 s']]);
});
