//! The texture lookups of GLSL 1.10 and ES 1.00, which have the sampler's shape in their names.

use super::notation::*;

const OLD: Gate = DEPRECATED.opengl();
const OLD_DESKTOP: Gate = DESKTOP.removed(420, NEVER).opengl();
const OLD_3D: Gate = OLD_DESKTOP.or(&[OES_texture_3D]);
const RECT: Gate = Gate::desktop(140).or(&[ARB_texture_rectangle]).opengl();
const EXTERNAL: Gate = Gate::with(&[OES_EGL_image_external]).removed(NEVER, 300);
const ANY_STAGE_LOD: Gate =
    Gate::desktop(130).or(&[ARB_shader_texture_lod]).removed(420, NEVER).opengl();
const ARB_LOD: Gate = Gate::with(&[ARB_shader_texture_lod]);
const EXT_LOD: Gate = Gate::with(&[EXT_shader_texture_lod]);

functions! {
    /// The old name of `texture` for one kind of sampler.
    texture1D { OLD_DESKTOP, of(&[D1]) => vec4 (sampler: sampler, P: coordinate, bias: bias) = SAMPLE; }
    /// The old name of `textureProj` for one kind of sampler.
    texture1DProj {
        OLD_DESKTOP, of(&[D1]) => vec4 (sampler: sampler, P: projected, bias: bias) = PROJECT;
        OLD_DESKTOP, of(&[D1]) => vec4 (sampler: sampler, P: vec4, bias: bias) = PROJECT;
    }
    /// The old name of `textureLod` for one kind of sampler.
    texture1DLod {
        OLD_DESKTOP.only(Stages::VERTEX), of(&[D1]) => vec4 (sampler: sampler, P: coordinate, lod: lod) = SAMPLE;
        ANY_STAGE_LOD, of(&[D1]) => vec4 (sampler: sampler, P: coordinate, lod: lod) = SAMPLE;
    }
    /// The old name of `textureProjLod` for one kind of sampler.
    texture1DProjLod {
        OLD_DESKTOP.only(Stages::VERTEX), of(&[D1]) => vec4 (sampler: sampler, P: projected, lod: lod) = PROJECT;
        OLD_DESKTOP.only(Stages::VERTEX), of(&[D1]) => vec4 (sampler: sampler, P: vec4, lod: lod) = PROJECT;
        ANY_STAGE_LOD, of(&[D1]) => vec4 (sampler: sampler, P: projected, lod: lod) = PROJECT;
        ANY_STAGE_LOD, of(&[D1]) => vec4 (sampler: sampler, P: vec4, lod: lod) = PROJECT;
    }
    /// The old name of `textureGrad` for one kind of sampler.
    texture1DGradARB { ARB_LOD, of(&[D1]) => vec4 (sampler: sampler, P: coordinate, dPdx: gradient, dPdy: gradient) = SAMPLE; }
    /// The old name of `textureProjGrad` for one kind of sampler.
    texture1DProjGradARB {
        ARB_LOD, of(&[D1]) => vec4 (sampler: sampler, P: projected, dPdx: gradient, dPdy: gradient) = PROJECT;
        ARB_LOD, of(&[D1]) => vec4 (sampler: sampler, P: vec4, dPdx: gradient, dPdy: gradient) = PROJECT;
    }
    /// The old name of `texture` for one kind of sampler.
    texture2D {
        OLD, of(&[D2]) => vec4 (sampler: sampler, P: coordinate, bias: bias) = SAMPLE;
        EXTERNAL, of(&[External]) => vec4 (sampler: sampler, P: coordinate) = SAMPLE;
    }
    /// The old name of `textureProj` for one kind of sampler.
    texture2DProj {
        OLD, of(&[D2]) => vec4 (sampler: sampler, P: projected, bias: bias) = PROJECT;
        OLD, of(&[D2]) => vec4 (sampler: sampler, P: vec4, bias: bias) = PROJECT;
        EXTERNAL, of(&[External]) => vec4 (sampler: sampler, P: projected) = PROJECT;
        EXTERNAL, of(&[External]) => vec4 (sampler: sampler, P: vec4) = PROJECT;
    }
    /// The old name of `textureLod` for one kind of sampler.
    texture2DLod {
        OLD.only(Stages::VERTEX), of(&[D2]) => vec4 (sampler: sampler, P: coordinate, lod: lod) = SAMPLE;
        ANY_STAGE_LOD, of(&[D2]) => vec4 (sampler: sampler, P: coordinate, lod: lod) = SAMPLE;
    }
    /// The old name of `textureProjLod` for one kind of sampler.
    texture2DProjLod {
        OLD.only(Stages::VERTEX), of(&[D2]) => vec4 (sampler: sampler, P: projected, lod: lod) = PROJECT;
        OLD.only(Stages::VERTEX), of(&[D2]) => vec4 (sampler: sampler, P: vec4, lod: lod) = PROJECT;
        ANY_STAGE_LOD, of(&[D2]) => vec4 (sampler: sampler, P: projected, lod: lod) = PROJECT;
        ANY_STAGE_LOD, of(&[D2]) => vec4 (sampler: sampler, P: vec4, lod: lod) = PROJECT;
    }
    /// The old name of `textureGrad` for one kind of sampler.
    texture2DGradARB { ARB_LOD, of(&[D2]) => vec4 (sampler: sampler, P: coordinate, dPdx: gradient, dPdy: gradient) = SAMPLE; }
    /// The old name of `textureProjGrad` for one kind of sampler.
    texture2DProjGradARB {
        ARB_LOD, of(&[D2]) => vec4 (sampler: sampler, P: projected, dPdx: gradient, dPdy: gradient) = PROJECT;
        ARB_LOD, of(&[D2]) => vec4 (sampler: sampler, P: vec4, dPdx: gradient, dPdy: gradient) = PROJECT;
    }
    /// The old name of `textureLod` for one kind of sampler.
    texture2DLodEXT { EXT_LOD.only(Stages::FRAGMENT), of(&[D2]) => vec4 (sampler: sampler, P: coordinate, lod: lod) = SAMPLE; }
    /// The old name of `textureProjLod` for one kind of sampler.
    texture2DProjLodEXT {
        EXT_LOD.only(Stages::FRAGMENT), of(&[D2]) => vec4 (sampler: sampler, P: projected, lod: lod) = PROJECT;
        EXT_LOD.only(Stages::FRAGMENT), of(&[D2]) => vec4 (sampler: sampler, P: vec4, lod: lod) = PROJECT;
    }
    /// The old name of `textureGrad` for one kind of sampler.
    texture2DGradEXT { EXT_LOD, of(&[D2]) => vec4 (sampler: sampler, P: coordinate, dPdx: gradient, dPdy: gradient) = SAMPLE; }
    /// The old name of `textureProjGrad` for one kind of sampler.
    texture2DProjGradEXT {
        EXT_LOD, of(&[D2]) => vec4 (sampler: sampler, P: projected, dPdx: gradient, dPdy: gradient) = PROJECT;
        EXT_LOD, of(&[D2]) => vec4 (sampler: sampler, P: vec4, dPdx: gradient, dPdy: gradient) = PROJECT;
    }
    /// The old name of `texture` for one kind of sampler.
    texture3D { OLD_3D, of(&[D3]) => vec4 (sampler: sampler, P: coordinate, bias: bias) = SAMPLE; }
    /// The old name of `textureProj` for one kind of sampler.
    texture3DProj { OLD_3D, of(&[D3]) => vec4 (sampler: sampler, P: vec4, bias: bias) = PROJECT; }
    /// The old name of `textureLod` for one kind of sampler.
    texture3DLod {
        OLD_3D.only(Stages::VERTEX), of(&[D3]) => vec4 (sampler: sampler, P: coordinate, lod: lod) = SAMPLE;
        ANY_STAGE_LOD, of(&[D3]) => vec4 (sampler: sampler, P: coordinate, lod: lod) = SAMPLE;
    }
    /// The old name of `textureProjLod` for one kind of sampler.
    texture3DProjLod {
        OLD_3D.only(Stages::VERTEX), of(&[D3]) => vec4 (sampler: sampler, P: vec4, lod: lod) = PROJECT;
        ANY_STAGE_LOD, of(&[D3]) => vec4 (sampler: sampler, P: vec4, lod: lod) = PROJECT;
    }
    /// The old name of `textureGrad` for one kind of sampler.
    texture3DGradARB { ARB_LOD, of(&[D3]) => vec4 (sampler: sampler, P: coordinate, dPdx: gradient, dPdy: gradient) = SAMPLE; }
    /// The old name of `textureProjGrad` for one kind of sampler.
    texture3DProjGradARB { ARB_LOD, of(&[D3]) => vec4 (sampler: sampler, P: vec4, dPdx: gradient, dPdy: gradient) = PROJECT; }
    /// The old name of `texture` for one kind of sampler.
    textureCube { OLD, of(&[Cube]) => vec4 (sampler: sampler, P: coordinate, bias: bias) = SAMPLE; }
    /// The old name of `textureLod` for one kind of sampler.
    textureCubeLod {
        OLD.only(Stages::VERTEX), of(&[Cube]) => vec4 (sampler: sampler, P: coordinate, lod: lod) = SAMPLE;
        ANY_STAGE_LOD, of(&[Cube]) => vec4 (sampler: sampler, P: coordinate, lod: lod) = SAMPLE;
    }
    /// The old name of `textureGrad` for one kind of sampler.
    textureCubeGradARB {
        ARB_LOD, of(&[Cube]) => vec4 (sampler: sampler, P: coordinate, dPdx: gradient, dPdy: gradient) = SAMPLE;
    }
    /// The old name of `textureLod` for one kind of sampler.
    textureCubeLodEXT {
        EXT_LOD.only(Stages::FRAGMENT), of(&[Cube]) => vec4 (sampler: sampler, P: coordinate, lod: lod) = SAMPLE;
    }
    /// The old name of `textureGrad` for one kind of sampler.
    textureCubeGradEXT {
        EXT_LOD, of(&[Cube]) => vec4 (sampler: sampler, P: coordinate, dPdx: gradient, dPdy: gradient) = SAMPLE;
    }
    /// The old name of `texture` for one kind of sampler.
    shadow1D { OLD_DESKTOP, of(&[D1]) => vec4 (sampler: shadow, P: shadow_coordinate, bias: bias) = SAMPLE; }
    /// The old name of `textureProj` for one kind of sampler.
    shadow1DProj { OLD_DESKTOP, of(&[D1]) => vec4 (sampler: shadow, P: vec4, bias: bias) = PROJECT; }
    /// The old name of `textureLod` for one kind of sampler.
    shadow1DLod {
        OLD_DESKTOP.only(Stages::VERTEX), of(&[D1]) => vec4 (sampler: shadow, P: shadow_coordinate, lod: lod) = SAMPLE;
        ANY_STAGE_LOD, of(&[D1]) => vec4 (sampler: shadow, P: shadow_coordinate, lod: lod) = SAMPLE;
    }
    /// The old name of `textureProjLod` for one kind of sampler.
    shadow1DProjLod {
        OLD_DESKTOP.only(Stages::VERTEX), of(&[D1]) => vec4 (sampler: shadow, P: vec4, lod: lod) = PROJECT;
        ANY_STAGE_LOD, of(&[D1]) => vec4 (sampler: shadow, P: vec4, lod: lod) = PROJECT;
    }
    /// The old name of `textureGrad` for one kind of sampler.
    shadow1DGradARB {
        ARB_LOD, of(&[D1]) => vec4 (sampler: shadow, P: shadow_coordinate, dPdx: gradient, dPdy: gradient) = SAMPLE;
    }
    /// The old name of `textureProjGrad` for one kind of sampler.
    shadow1DProjGradARB { ARB_LOD, of(&[D1]) => vec4 (sampler: shadow, P: vec4, dPdx: gradient, dPdy: gradient) = PROJECT; }
    /// The old name of `texture` for one kind of sampler.
    shadow2D { OLD_DESKTOP, of(&[D2]) => vec4 (sampler: shadow, P: shadow_coordinate, bias: bias) = SAMPLE; }
    /// The old name of `textureProj` for one kind of sampler.
    shadow2DProj { OLD_DESKTOP, of(&[D2]) => vec4 (sampler: shadow, P: vec4, bias: bias) = PROJECT; }
    /// The old name of `textureLod` for one kind of sampler.
    shadow2DLod {
        OLD_DESKTOP.only(Stages::VERTEX), of(&[D2]) => vec4 (sampler: shadow, P: shadow_coordinate, lod: lod) = SAMPLE;
        ANY_STAGE_LOD, of(&[D2]) => vec4 (sampler: shadow, P: shadow_coordinate, lod: lod) = SAMPLE;
    }
    /// The old name of `textureProjLod` for one kind of sampler.
    shadow2DProjLod {
        OLD_DESKTOP.only(Stages::VERTEX), of(&[D2]) => vec4 (sampler: shadow, P: vec4, lod: lod) = PROJECT;
        ANY_STAGE_LOD, of(&[D2]) => vec4 (sampler: shadow, P: vec4, lod: lod) = PROJECT;
    }
    /// The old name of `textureGrad` for one kind of sampler.
    shadow2DGradARB {
        ARB_LOD, of(&[D2]) => vec4 (sampler: shadow, P: shadow_coordinate, dPdx: gradient, dPdy: gradient) = SAMPLE;
    }
    /// The old name of `textureProjGrad` for one kind of sampler.
    shadow2DProjGradARB { ARB_LOD, of(&[D2]) => vec4 (sampler: shadow, P: vec4, dPdx: gradient, dPdy: gradient) = PROJECT; }
    /// The old name of `texture` for one kind of sampler.
    texture2DRect { RECT, of(&[Rect]) => vec4 (sampler: sampler, P: coordinate) = SAMPLE; }
    /// The old name of `textureProj` for one kind of sampler.
    texture2DRectProj {
        RECT, of(&[Rect]) => vec4 (sampler: sampler, P: projected) = PROJECT;
        RECT, of(&[Rect]) => vec4 (sampler: sampler, P: vec4) = PROJECT;
    }
    /// The old name of `textureGrad` for one kind of sampler.
    texture2DRectGradARB {
        ARB_LOD, of(&[Rect]) => vec4 (sampler: sampler, P: coordinate, dPdx: gradient, dPdy: gradient) = SAMPLE;
    }
    /// The old name of `textureProjGrad` for one kind of sampler.
    texture2DRectProjGradARB {
        ARB_LOD, of(&[Rect]) => vec4 (sampler: sampler, P: projected, dPdx: gradient, dPdy: gradient) = PROJECT;
        ARB_LOD, of(&[Rect]) => vec4 (sampler: sampler, P: vec4, dPdx: gradient, dPdy: gradient) = PROJECT;
    }
    /// The old name of `texture` for one kind of sampler.
    shadow2DRect { RECT, of(&[Rect]) => vec4 (sampler: shadow, P: shadow_coordinate) = SAMPLE; }
    /// The old name of `textureProj` for one kind of sampler.
    shadow2DRectProj { RECT, of(&[Rect]) => vec4 (sampler: shadow, P: vec4) = PROJECT; }
    /// The old name of `textureGrad` for one kind of sampler.
    shadow2DRectGradARB {
        ARB_LOD, of(&[Rect]) => vec4 (sampler: shadow, P: shadow_coordinate, dPdx: gradient, dPdy: gradient) = SAMPLE;
    }
    /// The old name of `textureProjGrad` for one kind of sampler.
    shadow2DRectProjGradARB {
        ARB_LOD, of(&[Rect]) => vec4 (sampler: shadow, P: vec4, dPdx: gradient, dPdy: gradient) = PROJECT;
    }
}
