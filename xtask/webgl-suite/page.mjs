// Just enough of a browser to run the scripts of one page of the suite, with nothing drawn.
import { readFileSync } from 'node:fs';
import path from 'node:path';
import vm from 'node:vm';

/** @typedef {1 | 2} WebGlVersion */
/** @typedef {{ title: string, vertex: string, fragment: string, mustLink: boolean }} Pair */

/** Pages size their shaders by these. They are the limits that `check --link` applies. */
const LIMITS = {
  1: { MAX_VERTEX_UNIFORM_VECTORS: 4096, MAX_FRAGMENT_UNIFORM_VECTORS: 4096, MAX_VARYING_VECTORS: 8 },
  2: {
    MAX_VERTEX_UNIFORM_VECTORS: 4096,
    MAX_FRAGMENT_UNIFORM_VECTORS: 4096,
    MAX_VARYING_VECTORS: 15,
    MIN_PROGRAM_TEXEL_OFFSET: -8,
    MAX_PROGRAM_TEXEL_OFFSET: 7,
  },
};

/** The suite's functions that only report. */
const REPORTERS = ['description', 'debug', 'bufferedLogToConsole', 'testPassed', 'finishTest', 'quietMode'];

/** The suite's scripts that the stand-ins replace. */
const REPLACED = ['js-test-pre.js', 'js-test-post.js', 'glsl-conformance-test.js', 'ogles-utils.js', 'base.js'];

function doNothing() {}

/**
 * A context whose constants are their own names, and whose other methods do nothing.
 * @param {WebGlVersion} version
 */
function idleContext(version) {
  /** @type {Record<string, number>} */
  const limits = LIMITS[version];
  /** @type {Record<string, unknown>} */
  const methods = {
    getParameter: (/** @type {string} */ name) => limits[name],
    createShader: () => ({}),
    getShaderPrecisionFormat: () => ({ rangeMin: 127, rangeMax: 127, precision: 23 }),
  };
  return new Proxy(methods, {
    get: (_, key) => methods[String(key)] ?? (/^[A-Z]/.test(String(key)) ? key : doNothing),
  });
}

class ScriptElement {
  /**
   * @param {string} tag What stands between `<script` and `>`.
   * @param {string} text
   */
  constructor(tag, text) {
    /** @param {string} name */
    const attribute = (name) => new RegExp(`\\b${name}\\s*=\\s*["']?([^"'\\s]+)`).exec(tag)?.[1];
    this.id = attribute('id');
    this.type = attribute('type');
    this.src = attribute('src');
    this.text = text;
  }

  /** @param {string} text */
  set textContent(text) {
    this.text = text;
  }
}

export class Page {
  /** @type {Pair[]} */
  pairs = [];

  /**
   * @param {string} suite
   * @param {string} file
   * @param {string} html
   * @param {WebGlVersion} version
   */
  constructor(suite, file, html, version) {
    this.suite = suite;
    this.file = file;
    this.version = version;
    // A browser reads every line break of a page as a line feed.
    const elements = html.replace(/\r\n?/g, '\n').matchAll(/<!--.*?-->|<script([^>]*)>(.*?)<\/script>/gis);
    this.scripts = [...elements].flatMap(([, tag, text = '']) => (tag === undefined ? [] : new ScriptElement(tag, text)));
    this.onload = /<body[^>]*\bonload="([^"]*)"/i.exec(html)?.[1] ?? '';
    this.globals = vm.createContext({
      ...Object.fromEntries(REPORTERS.map((name) => [name, doNothing])),
      testFailed: (/** @type {string} */ message) => {
        throw new Error(message);
      },
      addEventListener: doNothing,
      console: { log: doNothing, assert: doNothing },
      location: { href: `?webglVersion=${version}`, search: '', pathname: file },
      document: { getElementById: (/** @type {string} */ id) => this.element(id) },
      // The helpers look these up as they load.
      WebGLRenderingContext: { POINTS: 0, RGBA: 0x1908 },
    });
    for (const script of this.scripts) {
      if (script.id !== undefined) this.globals[script.id] ??= script;
    }
    vm.runInContext('var window = globalThis;', this.globals);
  }

  /** @param {string} id */
  element(id) {
    return this.scripts.find((script) => script.id === id);
  }

  /** @param {string} name The path from the page's folder. */
  read(name) {
    return readFileSync(path.resolve(path.dirname(this.file), name), 'utf8');
  }

  /** @param {string} name The path from the page's folder. */
  load(name) {
    vm.runInContext(this.read(name), this.globals, name);
  }

  runScripts() {
    for (const { type, src, text } of this.scripts) {
      if (type !== undefined && !type.endsWith('/javascript')) continue;
      if (src === undefined) {
        vm.runInContext(text, this.globals, this.file);
      } else if (!REPLACED.includes(path.basename(src))) {
        this.load(src);
        if (path.basename(src) === 'webgl-test-utils.js') this.#detachUtilities();
      }
    }
    vm.runInContext(this.onload, this.globals, this.file);
  }

  /** Keeps the suite's helpers for text, and replaces those that need a canvas or a server. */
  #detachUtilities() {
    Object.assign(this.globals.WebGLTestUtils, {
      create3DContext: () => idleContext(this.version),
      readFile: (/** @type {string} */ name) => this.read(name),
      addShaderSource: doNothing,
      glErrorShouldBe: doNothing,
    });
  }
}
