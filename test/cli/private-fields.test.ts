import { join } from 'node:path';
import { originalPositionFor, TraceMap } from '@jridgewell/trace-mapping';
import { build } from 'esbuild';
import { describe, expect, test } from 'vitest';
import { editingSources } from '../../src/cli/bundling/sources.js';
import { tempProject } from '../support/command.js';

const project = tempProject();

async function bundled(source: string, renames: boolean, name = 'game.ts', compilerOptions = {}) {
  project.write(name, source);
  const { outputFiles } = await build({
    entryPoints: [join(project.folder, name)],
    outfile: join(project.folder, 'out.js'),
    bundle: true,
    format: 'iife',
    globalName: 'program',
    target: 'es2022',
    sourcemap: 'external',
    tsconfigRaw: { compilerOptions },
    write: false,
    plugins: [editingSources('node', renames ? 'game' : 'scene')],
  });
  const [map, code] = outputFiles.map(({ text }) => text);
  return { map, code, result: new Function(`'use strict'; ${code}; return program.default;`)() };
}

const hiddenValues = (object: object) =>
  Object.getOwnPropertyNames(object)
    .filter((key) => key.startsWith('#'))
    .map((key) => object[key]);

const PROGRAMS = {
  'fields, in the order that they are set': `
    const order = []; const note = (n) => order.push(n) && n;
    class A { #a = note(1); b = note(this.#a + 1); #c = (note(3), this.b); #d; sum() { return [this.#a, this.#c, this.#d]; } }
    export default [new A().sum(), order];`,
  'methods, accessors, generators and fields with no semicolons': `
    class A {
      #n = 1
      #twice() { return this.#n * 2 }
      plain = 5
      get #size() { return this.#n }
      set #size(n) { this.#n = n }
      #empty
      *#each() { yield this.#size; yield this.#empty }
      run() { this.#size += 3; this.#n++; return [this.#twice(), ...this.#each(), this.plain] }
    }
    export default new A().run();`,
  'static members': `
    class A { static #count = 0; static #only; static #next() { return ++A.#count; } static { A.#next(); }
      static get only() { return (A.#only ??= A.#next()); } }
    export default [A.only, A.only, Object.keys(A)];`,
  'a subclass with the same names': `
    class A { #x = 1; #m() { return 'a'; } a() { return [this.#x, this.#m()]; } }
    class B extends A { #x = 2; #m() { return 'b'; } b() { return [++this.#x, this.#m()]; } }
    const b = new B(); export default [b.b(), b.a()];`,
  'two classes with the same text': `
    class A { #x = 0; up(n) { return (this.#x += n); } }
    class B extends A { #x = 0; up(n) { return (this.#x += n); } }
    const b = new B(); export default [b.up(1), A.prototype.up.call(b, 10)];`,
  'a class inside a class': `
    class A { #x = 1; #y = 2; #inner = new (class { #x = 10; read(a) { return this.#x + a.#y; } })(); read() { return this.#inner.read(this) + this.#x; } }
    export default new A().read();`,
  'tests with "in"': `
    class A { #x; #m() {} get #g() { return 1; } static #s() {} static #t = 1;
      static has(o) { return [#x in o, #m in o, #g in o, #s in o, #t in o, #m in o && o.#g]; } }
    class B extends A {}
    export default [new A(), new B(), {}, Object.create(new A()), A, B].map(A.has);`,
  'optional chains, destructuring, comments and calls': `
    class A { #x = 1; #next = null; #f = function () { return this; }; #copy = this.#x
      run(o) { [this.#x] = [7]; ({ y: this.#next } = { y: this });
        return [o?.#x, this.#next?.#next.#x, (this) /* a.b */ . // c.d
          #x, this.#f() === this, this.#copy, 'this.#x', \`\${this.#x} #x\`, /this.#x/.source]; } }
    export default new A().run(undefined);`,
  'what keys, JSON and spreads show': `
    class A { #x = 1; y = 2; #m() { return this.#x; } }
    const a = new A(); const keys = []; for (const key in a) keys.push(key);
    export default [keys, Object.entries(a), JSON.stringify(a), { ...a }, Object.assign({}, a)];`,
  'a class that freezes its objects': `
    class A { #x = 1; constructor() { Object.freeze(this); } up() { return ++this.#x; } }
    export default new A().up();`,
};

describe('renaming does not change what a program does', () => {
  test.each(Object.entries(PROGRAMS))('%s', async (_, source) => {
    const expected = new Function(source.replace('export default', 'return'))();
    expect((await bundled(source, true, 'game.js')).result).toEqual(expected);
    expect((await bundled(source, true, 'game.ts')).result).toEqual(expected);
  });

  test.each([true, false])('TypeScript, with useDefineForClassFields %s', async (useDefineForClassFields) => {
    const source = `
      class A<T> { #a!: T; #b?: number; readonly #c: number = <number>3; plain = this.#c; accessor #d = 4;
        constructor(private readonly given: T) { this.#a = given; }
        #m(x: string): string;
        #m(x: number): number;
        #m(x: unknown) { return x; }
        run() { return [this.#a!, this.#b, this.plain, this.#m(this.#d), (this as A<T>).#c]; } }
      const a = new A('a'); export default [a, a.run()];`;
    const [object, values] = (await bundled(source, true, 'game.ts', { useDefineForClassFields })).result;
    expect(values).toEqual(['a', undefined, 3, 4, 3]);
    expect(hiddenValues(object)).toEqual(['a', undefined, 3]);
  });
});

test('each field becomes a property of its own, which can be written from outside', async () => {
  const source = `
    class A { static #count = 9; #x = 1; get a() { return this.#x; } }
    class B extends A { #x = 2; get b() { return this.#x; } }
    export default [new B(), A];`;
  const [object, parent] = (await bundled(source, true)).result;
  expect(hiddenValues(object)).toEqual([1, 2]);
  expect(hiddenValues(parent)).toEqual([9]);
  for (const key of Object.getOwnPropertyNames(object)) object[key] *= 10;
  expect([object.a, object.b]).toEqual([10, 20]);
  expect(hiddenValues((await bundled(source, false)).result[0])).toEqual([]);
});

test('the source map still leads to the line and column', async () => {
  const line = '  read() { return this.#x + this.#x + marker(); }';
  const { map, code } = await bundled(`class A {\n  #x = 1;\n${line}\n}\nexport default A;`, true);
  const lines = code.split('\n');
  const at = lines.findIndex((each) => each.includes('marker'));
  expect(originalPositionFor(new TraceMap(map), { line: at + 1, column: lines[at].indexOf('marker') })).toMatchObject({
    source: 'game.ts',
    line: 3,
    column: line.indexOf('marker'),
  });
});
