import * as THREE from 'three';

const RINGS = 9;

// Its four varyings fit in two: after `npm install`, see `swizzle pack ripples.js`.
const material = new THREE.ShaderMaterial({
  uniforms: { tint: { value: new THREE.Color('#2f8fdd') } },
  vertexShader: /* glsl */ `
    #include <common>
    varying vec2 vUv;
    varying float vHeight;
    varying float vFacing;
    varying vec3 vNormal;

    void main() {
      vUv = uv;
      vHeight = sin(uv.y * PI2 * ${RINGS}.0);
      vNormal = normalize(normalMatrix * normal);
      vFacing = vNormal.z;
      gl_Position = projectionMatrix * modelViewMatrix * vec4(position + normal * vHeight * 0.04, 1.0);
    }`,
  fragmentShader: /* glsl */ `
    uniform vec3 tint;
    varying vec2 vUv;
    varying float vHeight;
    varying float vFacing;
    varying vec3 vNormal;

    void main() {
      float light = max(dot(normalize(vNormal), normalize(vec3(0.4, 0.7, 0.6))), 0.1);
      vec3 color = mix(tint, tint.bgr, vUv.x) * light + 0.08 * vHeight + pow(1.0 - abs(vFacing), 3.0);
      gl_FragColor = vec4(color, 1.0);
      #include <colorspace_fragment>
    }`,
});

const scene = new THREE.Scene().add(new THREE.Mesh(new THREE.SphereGeometry(1, 96, 96), material));
const camera = new THREE.PerspectiveCamera(45, 1, 0.1, 10);
camera.position.z = 3.2;

const renderer = new THREE.WebGLRenderer({ preserveDrawingBuffer: true });
renderer.setSize(400, 400);
document.body.append(renderer.domElement);
renderer.render(scene, camera);
