//! The variables of the fixed-function pipeline, which only the compatibility profile keeps.
#![allow(non_upper_case_globals)]

use swizzle_core::ScalarKind::F32;

use super::notation::*;

const ATTRIBUTE: Gate = FIXED_FUNCTION.only(Stages::VERTEX);
const VARYING: Gate = FIXED_FUNCTION.only(Stages::VERTEX_OUTPUT);
const FRAGMENT: Gate = FIXED_FUNCTION.only(Stages::FRAGMENT);
const PER_FRAGMENT: Kind = Kind::Member(PerVertex::Fragment);
const TEXTURES: Length = Length::Limit("gl_MaxTextureCoords");
const LIGHTS: Length = Length::Limit("gl_MaxLights");
const VEC3: Type = Type::Vector(F32, 3);
const VEC4: Type = Type::Vector(F32, 4);

const mat4: BuiltinType = matrix(4, 4);
const coordinates: BuiltinType = Array(&vec4, Length::UpTo("gl_MaxTextureCoords"));
const point: BuiltinType = Struct(
    "gl_PointParameters",
    &[
        ("size", Type::FLOAT),
        ("sizeMin", Type::FLOAT),
        ("sizeMax", Type::FLOAT),
        ("fadeThresholdSize", Type::FLOAT),
        ("distanceConstantAttenuation", Type::FLOAT),
        ("distanceLinearAttenuation", Type::FLOAT),
        ("distanceQuadraticAttenuation", Type::FLOAT),
    ],
);
const material: BuiltinType = Struct(
    "gl_MaterialParameters",
    &[
        ("emission", VEC4),
        ("ambient", VEC4),
        ("diffuse", VEC4),
        ("specular", VEC4),
        ("shininess", Type::FLOAT),
    ],
);
const light: BuiltinType = Struct(
    "gl_LightSourceParameters",
    &[
        ("ambient", VEC4),
        ("diffuse", VEC4),
        ("specular", VEC4),
        ("position", VEC4),
        ("halfVector", VEC4),
        ("spotDirection", VEC3),
        ("spotExponent", Type::FLOAT),
        ("spotCutoff", Type::FLOAT),
        ("spotCosCutoff", Type::FLOAT),
        ("constantAttenuation", Type::FLOAT),
        ("linearAttenuation", Type::FLOAT),
        ("quadraticAttenuation", Type::FLOAT),
    ],
);
const light_model: BuiltinType = Struct("gl_LightModelParameters", &[("ambient", VEC4)]);
const light_model_product: BuiltinType = Struct("gl_LightModelProducts", &[("sceneColor", VEC4)]);
const light_product: BuiltinType =
    Struct("gl_LightProducts", &[("ambient", VEC4), ("diffuse", VEC4), ("specular", VEC4)]);
const fog: BuiltinType = Struct(
    "gl_FogParameters",
    &[
        ("color", VEC4),
        ("density", Type::FLOAT),
        ("start", Type::FLOAT),
        ("end", Type::FLOAT),
        ("scale", Type::FLOAT),
    ],
);

variables! {
    /// The vertex's position attribute.
    gl_Vertex { ATTRIBUTE => IN, vec4; }
    /// The vertex's normal attribute.
    gl_Normal { ATTRIBUTE => IN, vec3; }
    /// The primary colour.
    gl_Color {
        ATTRIBUTE => IN, vec4;
        FRAGMENT => PER_FRAGMENT, vec4;
    }
    /// The secondary colour.
    gl_SecondaryColor {
        ATTRIBUTE => IN, vec4;
        FRAGMENT => PER_FRAGMENT, vec4;
    }
    /// The vertex's fog attribute.
    gl_FogCoord { ATTRIBUTE => IN, float; }
    /// The coordinate attribute of texture unit 0.
    gl_MultiTexCoord0 { ATTRIBUTE => IN, vec4; }
    /// The coordinate attribute of texture unit 1.
    gl_MultiTexCoord1 { ATTRIBUTE => IN, vec4; }
    /// The coordinate attribute of texture unit 2.
    gl_MultiTexCoord2 { ATTRIBUTE => IN, vec4; }
    /// The coordinate attribute of texture unit 3.
    gl_MultiTexCoord3 { ATTRIBUTE => IN, vec4; }
    /// The coordinate attribute of texture unit 4.
    gl_MultiTexCoord4 { ATTRIBUTE => IN, vec4; }
    /// The coordinate attribute of texture unit 5.
    gl_MultiTexCoord5 { ATTRIBUTE => IN, vec4; }
    /// The coordinate attribute of texture unit 6.
    gl_MultiTexCoord6 { ATTRIBUTE => IN, vec4; }
    /// The coordinate attribute of texture unit 7.
    gl_MultiTexCoord7 { ATTRIBUTE => IN, vec4; }
    /// The position to test against the user's clip planes.
    gl_ClipVertex { VARYING => PER_VERTEX, vec4; }
    /// The primary colour of front faces.
    gl_FrontColor { VARYING => PER_VERTEX, vec4; }
    /// The primary colour of back faces.
    gl_BackColor { VARYING => PER_VERTEX, vec4; }
    /// The secondary colour of front faces.
    gl_FrontSecondaryColor { VARYING => PER_VERTEX, vec4; }
    /// The secondary colour of back faces.
    gl_BackSecondaryColor { VARYING => PER_VERTEX, vec4; }
    /// The interpolated texture coordinates.
    gl_TexCoord {
        VARYING => PER_VERTEX, coordinates;
        FRAGMENT => PER_FRAGMENT, coordinates;
    }
    /// The interpolated fog distance.
    gl_FogFragCoord {
        VARYING => PER_VERTEX, float;
        FRAGMENT => PER_FRAGMENT, float;
    }
    /// The model-view matrix.
    gl_ModelViewMatrix { FIXED_FUNCTION => UNIFORM, mat4; }
    /// The inverse of the model-view matrix.
    gl_ModelViewMatrixInverse { FIXED_FUNCTION => UNIFORM, mat4; }
    /// The transpose of the model-view matrix.
    gl_ModelViewMatrixTranspose { FIXED_FUNCTION => UNIFORM, mat4; }
    /// The transposed inverse of the model-view matrix.
    gl_ModelViewMatrixInverseTranspose { FIXED_FUNCTION => UNIFORM, mat4; }
    /// The projection matrix.
    gl_ProjectionMatrix { FIXED_FUNCTION => UNIFORM, mat4; }
    /// The inverse of the projection matrix.
    gl_ProjectionMatrixInverse { FIXED_FUNCTION => UNIFORM, mat4; }
    /// The transpose of the projection matrix.
    gl_ProjectionMatrixTranspose { FIXED_FUNCTION => UNIFORM, mat4; }
    /// The transposed inverse of the projection matrix.
    gl_ProjectionMatrixInverseTranspose { FIXED_FUNCTION => UNIFORM, mat4; }
    /// The model-view-projection matrix.
    gl_ModelViewProjectionMatrix { FIXED_FUNCTION => UNIFORM, mat4; }
    /// The inverse of the model-view-projection matrix.
    gl_ModelViewProjectionMatrixInverse { FIXED_FUNCTION => UNIFORM, mat4; }
    /// The transpose of the model-view-projection matrix.
    gl_ModelViewProjectionMatrixTranspose { FIXED_FUNCTION => UNIFORM, mat4; }
    /// The transposed inverse of the model-view-projection matrix.
    gl_ModelViewProjectionMatrixInverseTranspose { FIXED_FUNCTION => UNIFORM, mat4; }
    /// The matrix of each texture unit.
    gl_TextureMatrix { FIXED_FUNCTION => UNIFORM, Array(&mat4, TEXTURES); }
    /// The inverse of the matrix of each texture unit.
    gl_TextureMatrixInverse { FIXED_FUNCTION => UNIFORM, Array(&mat4, TEXTURES); }
    /// The transpose of the matrix of each texture unit.
    gl_TextureMatrixTranspose { FIXED_FUNCTION => UNIFORM, Array(&mat4, TEXTURES); }
    /// The transposed inverse of the matrix of each texture unit.
    gl_TextureMatrixInverseTranspose { FIXED_FUNCTION => UNIFORM, Array(&mat4, TEXTURES); }
    /// The matrix that takes normals to eye space.
    gl_NormalMatrix { FIXED_FUNCTION => UNIFORM, matrix(3, 3); }
    /// The factor that rescales normals.
    gl_NormalScale { FIXED_FUNCTION => UNIFORM, float; }
    /// The user's clip planes.
    gl_ClipPlane { FIXED_FUNCTION => UNIFORM, Array(&vec4, Length::Limit("gl_MaxClipPlanes")); }
    /// The point size settings.
    gl_Point { FIXED_FUNCTION => UNIFORM, point; }
    /// The settings of each light.
    gl_LightSource { FIXED_FUNCTION => UNIFORM, Array(&light, LIGHTS); }
    /// The scene's ambient light.
    gl_LightModel { FIXED_FUNCTION => UNIFORM, light_model; }
    /// The fog settings.
    gl_Fog { FIXED_FUNCTION => UNIFORM, fog; }
    /// The environment colour of each texture unit.
    gl_TextureEnvColor { FIXED_FUNCTION => UNIFORM, Array(&vec4, Length::Limit("gl_MaxTextureUnits")); }
    /// The material of front faces.
    gl_FrontMaterial { FIXED_FUNCTION => UNIFORM, material; }
    /// The ambient light on the front material.
    gl_FrontLightModelProduct { FIXED_FUNCTION => UNIFORM, light_model_product; }
    /// Each light times the front material.
    gl_FrontLightProduct { FIXED_FUNCTION => UNIFORM, Array(&light_product, LIGHTS); }
    /// The material of back faces.
    gl_BackMaterial { FIXED_FUNCTION => UNIFORM, material; }
    /// The ambient light on the back material.
    gl_BackLightModelProduct { FIXED_FUNCTION => UNIFORM, light_model_product; }
    /// Each light times the back material.
    gl_BackLightProduct { FIXED_FUNCTION => UNIFORM, Array(&light_product, LIGHTS); }
    /// The eye-space planes that generate the s coordinate.
    gl_EyePlaneS { FIXED_FUNCTION => UNIFORM, Array(&vec4, TEXTURES); }
    /// The eye-space planes that generate the t coordinate.
    gl_EyePlaneT { FIXED_FUNCTION => UNIFORM, Array(&vec4, TEXTURES); }
    /// The eye-space planes that generate the r coordinate.
    gl_EyePlaneR { FIXED_FUNCTION => UNIFORM, Array(&vec4, TEXTURES); }
    /// The eye-space planes that generate the q coordinate.
    gl_EyePlaneQ { FIXED_FUNCTION => UNIFORM, Array(&vec4, TEXTURES); }
    /// The object-space planes that generate the s coordinate.
    gl_ObjectPlaneS { FIXED_FUNCTION => UNIFORM, Array(&vec4, TEXTURES); }
    /// The object-space planes that generate the t coordinate.
    gl_ObjectPlaneT { FIXED_FUNCTION => UNIFORM, Array(&vec4, TEXTURES); }
    /// The object-space planes that generate the r coordinate.
    gl_ObjectPlaneR { FIXED_FUNCTION => UNIFORM, Array(&vec4, TEXTURES); }
    /// The object-space planes that generate the q coordinate.
    gl_ObjectPlaneQ { FIXED_FUNCTION => UNIFORM, Array(&vec4, TEXTURES); }
}
