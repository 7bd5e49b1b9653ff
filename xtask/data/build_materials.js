// Has Three.js build each material in `input`. Gives null for one that links, and else WebGL's complaint.
const renderer = new THREE.WebGLRenderer();
const gl = renderer.getContext();

output(input.map(({ raw, vertexShader, fragmentShader, defines, glslVersion }) => {
  const Material = raw ? THREE.RawShaderMaterial : THREE.ShaderMaterial;
  const material = new Material({ vertexShader, fragmentShader, defines, glslVersion });
  try {
    renderer.compile(new THREE.Mesh(new THREE.PlaneGeometry(), material), new THREE.PerspectiveCamera());
    const built = renderer.properties.get(material).currentProgram;
    if (gl.getProgramParameter(built.program, gl.LINK_STATUS)) return null;
    return gl.getShaderInfoLog(built.vertexShader) + gl.getShaderInfoLog(built.fragmentShader) + gl.getProgramInfoLog(built.program);
  } catch (error) {
    return String(error);
  } finally {
    material.dispose();
  }
}));
