//! The readers of a name that the compilations of a rename have not seen.

use std::path::Path;

use rustc_hash::FxHashSet;
use swizzle_core::{Site, SourceFile, raw};
use swizzle_cost::pack::Readers;

use super::readers::ProjectReaders;
use crate::configuration::file_name;
use crate::variants::defines_main;
use crate::{Analysis, Project, SourceKind};

/// Who can come to rely on a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum NameReach {
    /// Only its own function, and a patch of that.
    Function,
    /// Whatever is compiled with the file that declares it.
    Shader,
    /// Also the other files that OpenGL links into the same stage.
    Stage,
    /// Also the other stages and the host, which OpenGL lets find it by its name.
    Program,
}

/// A rename that has been worked out for some compilations.
pub struct Renaming<'a> {
    pub name: &'a str,
    pub reach: NameReach,
    pub declaration: &'a Site,
    /// Every place that it changes.
    pub edited: &'a [Site],
    /// The compilations in which every mention of the name is accounted for.
    pub analyses: &'a [&'a Analysis],
}

fn first_mention(file: &SourceFile, name: &str) -> Option<Site> {
    if !file.text.contains(name) {
        return None;
    }
    Some(Site::new(file, raw::words(&file.text).find(|word| word.text == name)?.range()))
}

impl Project<'_> {
    /// Why the rename may break something that it has not seen, with the place.
    pub fn objection_to(&self, renaming: &Renaming) -> Option<String> {
        let read = renaming.analyses.iter().flat_map(|analysis| analysis.files_read());
        let read: FxHashSet<_> = read.map(|path| &*path.real).collect();
        let readers = ProjectReaders::new(self);
        let by_host = || match renaming.reach {
            NameReach::Program => readers.host_lookup_of(renaming.name),
            _ => None,
        };
        let is_patchable = renaming.analyses.iter().any(|analysis| !analysis.shaders.is_empty());
        let by_string = || {
            let site = readers.patch_with(renaming.name).or_else(by_host)?;
            Some(format!("{site} has it in a string"))
        };
        let by_patch = || renaming.edited.iter().find_map(|it| readers.against_editing(it));
        let by_importer = || {
            let file = &renaming.declaration.file.path;
            let is_script = SourceKind::of(&file.real) == Some(SourceKind::Script);
            if renaming.reach == NameReach::Function || !is_script {
                return None;
            }
            let import = readers.import_of_script(file)?;
            Some(format!("{import} imports its script, and may put it into another shader"))
        };
        self.mention_in_unread_include(renaming, &read)
            .map(|site| format!("{site} has it, and is included only under other defines"))
            .or_else(by_importer)
            .or_else(|| {
                let site = self.mention_in_linked_file(renaming, &read)?;
                Some(format!("{site} has it too, and OpenGL links files by their names"))
            })
            .or_else(|| if is_patchable { by_patch().or_else(by_string) } else { None })
    }

    /// Looks in the files that some configuration compiles together with the declaration.
    fn mention_in_unread_include(
        &self,
        renaming: &Renaming,
        read: &FxHashSet<&Path>,
    ) -> Option<Site> {
        let declaring_file = &renaming.declaration.file.path;
        let mut starts = vec![declaring_file.clone()];
        if renaming.reach > NameReach::Function {
            let includers = self.includes().includers_at_any_depth(&declaring_file.real);
            starts.extend(includers.into_iter().cloned());
        }
        // The imports of a material are known by their names alone, so only compiling tells.
        starts.retain(|path| SourceKind::of_named(&path.spelled) == SourceKind::Glsl);
        let files = self.compiler.with_all_includes(starts).into_iter();
        let mut unread = files.filter(|path| !read.contains(&*path.real));
        unread.find_map(|it| {
            first_mention(&self.compiler.files.read(&it.spelled).ok()?, renaming.name)
        })
    }

    /// Looks in the shaders that OpenGL may link with the one that has the declaration.
    fn mention_in_linked_file(&self, renaming: &Renaming, read: &FxHashSet<&Path>) -> Option<Site> {
        if renaming.reach < NameReach::Stage {
            return None;
        }
        let shaders = || renaming.analyses.iter().flat_map(|analysis| &analysis.shaders);
        let lacks_main = shaders().any(|shader| shader.module.main.is_none());
        self.files_of_kind(SourceKind::Glsl).find_map(|path| {
            let stage = file_name::stage(path);
            let is_of_same_stage =
                stage.is_some() && shaders().any(|shader| shader.module.language.stage == stage);
            if renaming.reach == NameReach::Stage && !is_of_same_stage {
                return None;
            }
            let file = self.compiler.files.read(path).ok()?;
            // Two files with a `main` are never one stage.
            let is_apart = is_of_same_stage && !lacks_main && defines_main(&file.text);
            if is_apart || read.contains(&*file.path.real) {
                return None;
            }
            first_mention(&file, renaming.name)
        })
    }
}
