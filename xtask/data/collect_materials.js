// Lists the materials that `modules` export or construct.
const materials = new Map();

function note(name, { vertexShader, fragmentShader, defines, glslVersion, isRawShaderMaterial }) {
  if (typeof vertexShader !== 'string' || typeof fragmentShader !== 'string') return;
  const raw = Boolean(isRawShaderMaterial);
  materials.set(vertexShader + fragmentShader, { name, raw, vertexShader, fragmentShader, defines: defines ?? {}, glslVersion: glslVersion ?? null });
}

const constructed = [];
const setValues = THREE.ShaderMaterial.prototype.setValues;
THREE.ShaderMaterial.prototype.setValues = function (values) {
  constructed.push(this);
  setValues.call(this, values);
};

const [renderer, scene, camera] = [new THREE.WebGLRenderer(), new THREE.Scene(), new THREE.PerspectiveCamera()];
const plausibleArguments = [
  [],
  [scene, camera, {}],
  [new THREE.Vector2(8, 8), scene, camera],
  [renderer],
  [new THREE.PlaneGeometry(), {}],
  [new THREE.DataTexture(null, 1, 1)],
  [{ renderer, scene, camera, selects: [] }],
];

for (const [path, exports] of modules) {
  for (const [name, value] of Object.entries(exports)) {
    note(`${path} ${name}`, value ?? {});
    for (const [key, inner] of Object.entries(value ?? {})) note(`${path} ${name}.${key}`, inner ?? {});
    for (const values of plausibleArguments) {
      constructed.length = 0;
      try { new value(...values); } catch { continue; }
      constructed.forEach((material, index) => note(`${path} new ${name} ${index}`, material));
      break;
    }
  }
}
output([...materials.values()]);
