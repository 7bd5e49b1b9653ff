// Stand-ins for the suite's three harnesses. Each runs a page, and notes the pairs that it would compile.
import path from 'node:path';

/** @import { Page } from './page.mjs' */

/**
 * @typedef {object} TesterCase
 * @property {string} [vShaderSource]
 * @property {string} [fShaderSource]
 * @property {string} [vShaderId]
 * @property {string} [fShaderId]
 * @property {(source: string) => string} [vShaderPrep]
 * @property {(source: string) => string} [fShaderPrep]
 * @property {boolean} [linkSuccess]
 * @property {boolean} [ignoreResults]
 * @property {string} [passMsg]
 */

/** The other stage, for a case that gives only one. */
const PARTNERS = {
  es100: {
    vertex: 'void main() { gl_Position = vec4(0); }',
    fragment: 'void main() { gl_FragColor = vec4(1); }',
  },
  es300: {
    vertex: '#version 300 es\nvoid main() { gl_Position = vec4(0); }',
    fragment: '#version 300 es\nout mediump vec4 color;\nvoid main() { color = vec4(1); }',
  },
};

/** @param {Page} page */
export function recordConformanceTester(page) {
  /** @param {TesterCase} test */
  function record(test) {
    if (test.ignoreResults) return;
    const givenVertex = test.vShaderSource ?? (test.vShaderId && page.element(test.vShaderId)?.text);
    const givenFragment = test.fShaderSource ?? (test.fShaderId && page.element(test.fShaderId)?.text);
    const isEs300 = (givenVertex ?? givenFragment)?.split('\n')[0] === '#version 300 es';
    const partner = isEs300 ? PARTNERS.es300 : PARTNERS.es100;
    const vertex = givenVertex ?? partner.vertex;
    const fragment = givenFragment ?? partner.fragment;
    page.pairs.push({
      title: test.passMsg ?? '',
      vertex: test.vShaderPrep?.(vertex) ?? vertex,
      fragment: test.fShaderPrep?.(fragment) ?? fragment,
      mustLink: Boolean(test.linkSuccess),
    });
  }

  /** @param {TesterCase[]} tests */
  function recordAll(tests) {
    for (const test of tests) record(test);
  }

  // The page's own shaders, each of which says in its first line whether it must fail.
  function recordPageShaders() {
    const sources = ['vertexShader', 'fragmentShader'].map((id) => page.element(id)?.text.trim());
    const titles = sources.flatMap((source) => source?.split('\n', 1) ?? []);
    record({
      vShaderSource: sources[0],
      fShaderSource: sources[1],
      linkSuccess: !titles.some((title) => title.includes('fail')),
      passMsg: titles.at(-1),
    });
  }

  page.globals.GLSLConformanceTester = {
    runTest: recordPageShaders,
    runRenderTest: recordPageShaders,
    runTests: recordAll,
    runRenderTests: recordAll,
  };
  page.runScripts();
}

/** @typedef {{ vertexShader: string, fragmentShader: string }} OglesProgram */
/**
 * @typedef {object} OglesCase
 * @property {string} name
 * @property {OglesProgram} testProgram
 * @property {OglesProgram} [referenceProgram]
 * @property {boolean} [compstat]
 * @property {boolean} [linkstat]
 */

/** @param {Page} page */
export function recordOglesRunner(page) {
  /** @param {string} name */
  const source = (name) => (name === 'empty' ? '' : page.read(name));

  /** @param {{ tests: OglesCase[] }} list */
  function run({ tests }) {
    for (const test of tests) {
      for (const program of [test.testProgram, test.referenceProgram]) {
        if (!program) continue;
        page.pairs.push({
          title: test.name,
          vertex: source(program.vertexShader),
          fragment: source(program.fragmentShader),
          mustLink: test.compstat !== false && test.linkstat !== false,
        });
      }
    }
  }

  page.globals.OpenGLESTestRunner = { run };
  page.runScripts();
}

/**
 * The part of the Closure Library through which dEQP's modules find each other.
 * @param {Page} page
 */
function moduleLoader(page) {
  /** @type {Map<string, string>} */
  const unloaded = new Map();
  return {
    /** @type {(file: string, names: string[]) => void} */
    addDependency(file, names) {
      for (const name of names) unloaded.set(name, path.join(page.suite, 'closure-library/closure/goog', file));
    },
    /** @param {string} name */
    require(name) {
      const file = unloaded.get(name);
      unloaded.delete(name);
      if (file !== undefined) page.load(file);
    },
    /** @param {string} name */
    provide(name) {
      let scope = page.globals;
      for (const part of name.split('.')) scope = scope[part] ??= {};
    },
    /** @param {() => void} body */
    scope: (body) => body(),
  };
}

/**
 * dEQP's own code reads its `.test` files and fills in their templates.
 * @param {Page} page
 */
export function recordDeqpLibrary(page) {
  /** @param {string} testName */
  function run(testName) {
    const { glsShaderLibrary, glsShaderLibraryCase } = page.globals.modules.shared;
    const { tcuTestCase: { runner }, tcuSkipList } = page.globals.framework.common;
    // The list is of faults in drivers, which are no concern of a front end.
    tcuSkipList.getSkipStatus = () => ({ skip: false });
    const { EXPECT_PASS, EXPECT_BUILD_SUCCESSFUL, EXPECT_VALIDATION_FAIL } = glsShaderLibraryCase.expectResult;
    Object.assign(runner, { testName, testFile: page.read(`${testName}.test`) });
    glsShaderLibrary.generateTestCases();
    while (runner.next()) {
      const test = runner.currentTest;
      glsShaderLibraryCase.init();
      const [vertex, fragment] = test.programs[0].programSources.sources;
      page.pairs.push({
        title: test.fullName(),
        vertex: vertex.source,
        fragment: fragment.source,
        mustLink: [EXPECT_PASS, EXPECT_BUILD_SUCCESSFUL, EXPECT_VALIDATION_FAIL].includes(test.spec.expectResult),
      });
    }
  }

  const loader = moduleLoader(page);
  page.globals.goog = {
    ...loader,
    /** @param {string} name */
    require(name) {
      loader.require(name);
      if (name === 'modules.shared.glsShaderLibrary') page.globals.modules.shared.glsShaderLibrary.run = run;
    },
  };
  page.runScripts();
}
