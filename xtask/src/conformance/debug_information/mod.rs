//! Debug information is valid, holds the source, says what glslang's says, and changes no result.

mod description;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::{Context as _, Result, ensure};
use rayon::prelude::*;

use super::judge::{Buffer, Judge};
use super::{Report, Selection, expect_equal, interface, random_program};
use crate::context::{Context, root};
use crate::files;
use crate::process::Run;
use description::Description;

const TARGET: &str = "vulkan1.2";
const SAMPLE: usize = 60;

struct Comparison<'a> {
    context: &'a Context,
    judge: Judge<'a>,
    glslang: PathBuf,
    optimizer: PathBuf,
    declarations: AtomicUsize,
    /// The lines at which glslang's modules stop, and those of them at which ours do.
    reference_lines: AtomicUsize,
    shared_lines: AtomicUsize,
}

pub fn run(context: &Context, selection: &Selection) -> Result<Report> {
    let comparison = Comparison {
        context,
        judge: Judge::with_mesa(context)?,
        glslang: context.tools.khronos("glslang")?,
        optimizer: context.tools.khronos("spirv-opt")?,
        declarations: AtomicUsize::default(),
        reference_lines: AtomicUsize::default(),
        shared_lines: AtomicUsize::default(),
    };
    let shaders_in = |folder: &Path| {
        let paths = files::with_extension(folder, files::STAGES).into_iter();
        let named = paths.map(|path| (files::name_in(folder, &path), path));
        named.filter(|(name, _)| selection.includes(name)).collect::<Vec<_>>()
    };
    let outside = [&context.inputs.vulkan_samples, &context.inputs.shaders];
    let mut shaders: Vec<_> = outside.into_iter().flatten().flat_map(|it| shaders_in(it)).collect();
    selection.sample(&mut shaders, SAMPLE);
    shaders.extend(shaders_in(&root().join("crates/spirv/tests/shaders")));
    shaders.extend(shaders_in(&root().join("xtask/data/debug-information")));
    let mut cases: Vec<_> =
        shaders.into_par_iter().map(|(name, path)| (name, comparison.shader(&path))).collect();

    let count = if selection.full { 20 } else { 2 };
    let seeds = (0..count).map(|number| selection.seed * 10_000 + number);
    let mut programs: Vec<_> = seeds.map(|seed| (format!("seed-{seed}"), seed)).collect();
    programs.retain(|(name, _)| selection.includes(name));
    cases.par_extend(programs.into_par_iter().map(|(name, seed)| (name, comparison.results(seed))));
    Ok(Report::of(cases).note(format!(
        "{} declarations as glslang's, and {} of its {} lines",
        comparison.declarations.into_inner(),
        comparison.shared_lines.into_inner(),
        comparison.reference_lines.into_inner()
    )))
}

impl Comparison<'_> {
    /// Builds with a command that takes glslang's options.
    fn build(&self, mut compiler: Command, source: &Path, options: &[&str]) -> Result<PathBuf> {
        let module = self.judge.file("spv", "")?;
        compiler.args(options).arg("-o").arg(&module).arg(source).text()?;
        self.judge.validate(&module, TARGET)?;
        Ok(module)
    }

    fn ours(&self, source: &Path, options: &[&str]) -> Result<PathBuf> {
        let mut compiler = self.context.swizzle();
        compiler.args(["glslang", "--target-env", TARGET]);
        self.build(compiler, source, options)
    }

    fn shader(&self, source: &Path) -> Result<()> {
        let Ok(plain) = self.ours(source, &[]) else {
            // The other parts judge what is refused, and it has to be refused here too.
            ensure!(self.ours(source, &["-gVS"]).is_err(), "it builds only for a debugger");
            return Ok(());
        };
        let at_level = |level| self.level(source, level, &plain).context(level);
        let (lines, symbols, full) = (at_level("-g")?, at_level("-gV")?, at_level("-gVS")?);
        ensure!(symbols.files.is_empty(), "-gV has the text");
        expect_equal(&symbols.declarations, &full.declarations)?;
        for description in [&lines, &full] {
            check_texts(description, source)?;
        }
        ensure!(lines.lines.is_subset(&full.lines), "-g has lines that -gVS lacks");
        for (level, unoptimized) in [("-g", &lines), ("-gVS", &full)] {
            self.keeps_lines(source, level, unoptimized).with_context(|| format!("{level} -O"))?;
        }

        // A debugger gives the recorded options to glslang.
        let options: Vec<_> = full.arguments.split(' ').chain(["-gVS"]).collect();
        match self.build(Command::new(&self.glslang), source, &options) {
            Ok(reference) => self.compare(&full, &Description::of(&reference)?),
            Err(error) => {
                let mut glslang = Command::new(&self.glslang);
                glslang.args(["--target-env", TARGET]);
                if self.build(glslang, source, &["-gVS"]).is_ok() { Err(error) } else { Ok(()) }
            }
        }
    }

    /// A module that differs from the `plain` one only for a debugger, and that can be optimized.
    fn level(&self, source: &Path, level: &str, plain: &Path) -> Result<Description> {
        let module = self.ours(source, &[level])?;
        let description = Description::of(&module)?;
        expect_equal(&description.capabilities, &Description::of(plain)?.capabilities)?;
        expect_equal(interface::describe(&module)?, interface::describe(plain)?)?;
        let optimized = self.judge.file("spv", "")?;
        let mut optimizer = Command::new(&self.optimizer);
        optimizer.args(["-O", "--scalar-block-layout"]).arg(&module).arg("-o").arg(&optimized);
        optimizer.text()?;
        self.judge.validate(&optimized, TARGET).context("after spirv-opt")?;
        Ok(description)
    }

    /// Lines go with their code, so what is asked is that the code that stays has its own.
    fn keeps_lines(&self, source: &Path, level: &str, unoptimized: &Description) -> Result<()> {
        let optimized = Description::of(&self.ours(source, &[level, "-O"])?)?;
        expect_equal(&optimized.files, &unoptimized.files)?;
        let added: Vec<_> = optimized.lines.difference(&unoptimized.lines).collect();
        ensure!(added.is_empty(), "the lines {added:?} have code only when optimized");
        ensure!(
            unoptimized.has_effect_without_line || !optimized.has_effect_without_line,
            "a store or a call has lost its line"
        );
        Ok(())
    }

    fn compare(&self, ours: &Description, reference: &Description) -> Result<()> {
        let shared_lines = ours.lines.intersection(&reference.lines).count();
        // A line with only a constant, a sampler or a parameter has code in glslang's module alone.
        let missing: Vec<_> = reference.lines.difference(&ours.lines).collect();
        ensure!(missing.len() <= 1 + shared_lines / 10, "only glslang has the lines {missing:?}");
        self.shared_lines.fetch_add(shared_lines, Ordering::Relaxed);
        self.reference_lines.fetch_add(reference.lines.len(), Ordering::Relaxed);
        let (ours, reference) = (&ours.declarations, &reference.declarations);
        self.declarations.fetch_add(ours.intersection(reference).count(), Ordering::Relaxed);
        let only_ours = ours.difference(reference).map(|it| format!("\n  only ours:    {it}"));
        let only_reference = reference.difference(ours).map(|it| format!("\n  only glslang: {it}"));
        let differences: String = only_ours.chain(only_reference).collect();
        ensure!(differences.is_empty(), "the declarations differ{differences}");
        Ok(())
    }

    /// A random program computes the same on Mesa at each level.
    fn results(&self, seed: u64) -> Result<()> {
        let source = self.judge.file("comp", &random_program::generate(seed))?;
        let build = |options: &[&str]| self.judge.build(&source, "vulkan1.1", options);
        let modules = [
            build(&["--debug-info", "none"])?,
            build(&["--debug-info", "source"])?,
            build(&["--debug-info", "full"])?,
            build(&["--debug-info", "full", "-O"])?,
        ];
        let mut random = fastrand::Rng::with_seed(seed);
        let words: Vec<_> = (0..random_program::WORDS).map(|_| random.u32(..16)).collect();
        let buffers = [Buffer::storage([0; 256]), Buffer::storage(words.clone())];
        let results = self.judge.execute(&modules.each_ref().map(PathBuf::as_path), &buffers)?;
        ensure!(results[0] != words, "the program wrote nothing");
        results[1..].iter().try_for_each(|result| expect_equal(result, &results[0]))
    }
}

/// The first text is the shader's, and each is its file but for a byte-order mark and added empty lines.
fn check_texts(description: &Description, source: &Path) -> Result<()> {
    let first = description.files.first().map(|(name, _)| Path::new(name));
    expect_equal(first, Some(source))?;
    for (name, text) in &description.files {
        let file = files::read_text(Path::new(name))?;
        let added = text.strip_prefix(file.trim_start_matches('\u{feff}'));
        let is_equal = added.is_some_and(|added| {
            added.is_empty() || (file.contains("#line") && added.bytes().all(|byte| byte == b'\n'))
        });
        ensure!(is_equal, "the embedded text of {name} is not the file");
    }
    Ok(())
}
