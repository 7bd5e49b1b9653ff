// node extract.mjs TESTS
// Prints, as JSON, the shader pairs of the WebGL conformance suite's folder `sdk/tests`.
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { recordConformanceTester, recordDeqpLibrary, recordOglesRunner } from './harnesses.mjs';
import { Page } from './page.mjs';

/** @import { WebGlVersion } from './page.mjs' */

/** What shows that a page uses a harness, and how to record what it gives that. */
const HARNESSES = [
  { sign: /GLSLConformanceTester|glsl-conformance-test\.js.*js\/tests\//s, record: recordConformanceTester },
  { sign: /OpenGLESTestRunner/, record: recordOglesRunner },
  { sign: /glsShaderLibrary/, record: recordDeqpLibrary },
];

/**
 * The pages under the test list `list`, each once for every version of WebGL that must pass it.
 * @param {string} list
 * @param {WebGlVersion[]} versions
 * @returns {Generator<{ file: string, version: WebGlVersion }>}
 */
function* listedPages(list, versions) {
  for (const line of readFileSync(list, 'utf8').split('\n')) {
    const name = /^(?!\/\/|#|;).*?(\S+\.(?:txt|html))\s*$/.exec(line)?.[1];
    if (name === undefined) continue;
    const first = Number(/--min-version (\d)/.exec(line)?.[1] ?? 1);
    const last = Number(/--max-version (\d)/.exec(line)?.[1] ?? 2);
    const remaining = versions.filter((version) => first <= version && version <= last);
    const file = path.join(path.dirname(list), name);
    if (name.endsWith('.txt')) {
      yield* listedPages(file, remaining);
    } else {
      yield* remaining.map((version) => ({ file, version }));
    }
  }
}

const suite = path.resolve(process.argv[2] ?? '.');
const pages = [];
for (const { file, version } of listedPages(path.join(suite, '00_test_list.txt'), [1, 2])) {
  const html = readFileSync(file, 'utf8');
  const harness = HARNESSES.find(({ sign }) => sign.test(html));
  if (harness === undefined) continue;
  const page = new Page(suite, file, html, version);
  let failure = null;
  try {
    harness.record(page);
  } catch (error) {
    failure = String(error);
  }
  pages.push({ name: path.relative(suite, file), target: `webgl${version}`, pairs: page.pairs, failure });
}
process.stdout.write(JSON.stringify(pages));
