// Has Three.js build the material of each module. It uses only what every release since r120 has.

/**
 * @typedef {{ dispose(): void }} Material
 * @typedef {{ fog: object | null, add(...objects: object[]): void }} Scene
 * @typedef {{ getContext(): WebGL2RenderingContext, compile(scene: Scene, camera: object): void }} Renderer
 * @typedef {object} Three
 * @property {new () => Renderer} WebGLRenderer
 * @property {new () => Scene} Scene
 * @property {new (color: number) => object} Fog
 * @property {new () => object} DirectionalLight
 * @property {new () => object} PerspectiveCamera
 * @property {new () => object} PlaneGeometry
 * @property {(new () => object) | undefined} PlaneBufferGeometry
 * @property {new (geometry: object, material: Material) => object} Mesh
 */

/**
 * @param {WebGL2RenderingContext} gl
 * @param {WebGLProgram} program
 */
function complaintOf(gl, program) {
  if (gl.getProgramParameter(program, gl.LINK_STATUS)) return null;
  const logs = (gl.getAttachedShaders(program) ?? []).map((shader) => gl.getShaderInfoLog(shader));
  return logs.join('') + gl.getProgramInfoLog(program);
}

/**
 * Gives null for each material that links, and else the complaint of WebGL or of Three.js.
 *
 * @param {Three} three
 * @param {{ createMaterial(): Material }[]} modules
 * @returns {(string | null)[]}
 */
export function buildAll(three, modules) {
  const renderer = new three.WebGLRenderer();
  const gl = renderer.getContext();
  const geometry = new (three.PlaneBufferGeometry ?? three.PlaneGeometry)();

  // Releases keep their programs in different places, so the verdict is taken as each is linked.
  /** @type {(string | null)[]} */
  const verdicts = [];
  const link = gl.linkProgram.bind(gl);
  gl.linkProgram = (program) => {
    link(program);
    verdicts.push(complaintOf(gl, program));
  };

  return modules.map((module) => {
    const material = module.createMaterial();
    const scene = new three.Scene();
    scene.fog = new three.Fog(0);
    scene.add(new three.DirectionalLight(), new three.Mesh(geometry, material));
    verdicts.length = 0;
    try {
      renderer.compile(scene, new three.PerspectiveCamera());
    } catch (error) {
      // Any other exception is a fault of this page, and must not pass for a refusal.
      if (!String(error).includes('resolve #include')) throw error;
      return String(error);
    }
    if (verdicts.length === 0) throw new Error('Three.js linked no program');
    material.dispose();
    return verdicts.find((verdict) => verdict !== null) ?? null;
  });
}
