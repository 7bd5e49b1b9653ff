//! `swizzle build`: compiles each input and writes its products.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;
use swizzle_compiler::inputs::{Input, absolute};
use swizzle_compiler::{Compiler, Emit, Error, Product, Settings, output};

use crate::arguments::Shared;
use crate::session::{self, Session};
use crate::{Status, streams};

#[derive(clap::Args)]
pub struct Arguments {
    /// Files, folders, or `-` for standard input
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// A file, a folder (`DIR/`) or `-` [default: beside each input]
    #[arg(short, value_name = "PATH")]
    output: Option<PathBuf>,
    /// For GLSL: spv. For DreamShader: json, t3d, python or svg [default: the first]
    #[arg(long, value_name = "FORMAT")]
    emit: Option<Emit>,
    /// Make material graphs with the fewest nodes
    #[arg(short = 'O')]
    optimize: bool,
    /// Undo `-O` (also `-O0`)
    #[arg(long, overrides_with = "optimize")]
    no_optimize: bool,
    /// Put names and lines into SPIR-V
    #[arg(short = 'g')]
    debug: bool,
    /// Give locations and bindings to what has none
    #[arg(long)]
    auto_map: bool,
    /// Write a dependency file beside each output (also `-MD`)
    #[arg(long = "MD")]
    dependencies: bool,
    /// Write the dependencies to this file (also `-MF`)
    #[arg(long = "MF", value_name = "FILE")]
    dependency_file: Option<PathBuf>,
    /// The target that the dependencies name (also `-MT`)
    #[arg(long = "MT", value_name = "TARGET")]
    dependency_target: Option<PathBuf>,
    /// Write into the current folder by default, as glslc does
    #[arg(short = 'c')]
    into_current_folder: bool,
    #[command(flatten)]
    shared: Shared,
}

struct Built {
    input: Input,
    products: Vec<Product>,
    dependencies: Vec<PathBuf>,
}

/// Where products go.
enum Destination<'a> {
    Stdout,
    File(&'a Path),
    /// Sub-folders under `root`, which is absolute, are kept.
    Folder {
        folder: &'a Path,
        root: PathBuf,
    },
    CurrentFolder,
    BesideInput,
}

pub fn run(arguments: &Arguments) -> Result<Status, Error> {
    let settings = Settings {
        optimize: (arguments.optimize || arguments.no_optimize).then_some(arguments.optimize),
        debug: arguments.debug.then_some(true),
        auto_map: arguments.auto_map.then_some(true),
        ..arguments.shared.settings()?
    };
    let mut session = Session::new(Compiler::new(settings), &arguments.paths, &arguments.shared)?;
    session.groups.retain(|group| {
        group[0].found_in.is_none() || group[0].kind().refusal(arguments.emit).is_none()
    });
    let destination = Destination::new(arguments, &session.groups)?;
    let built = session.run(|compiler, group| {
        let input = group[0].clone();
        let mut build = compiler.build(&input.path, arguments.emit)?;
        if input.found_in.is_some()
            && build.analysis.is_library()
            && build.analysis.shaders[0].module.language.stage.is_none()
        {
            // A folder's libraries have no product, and are checked where they are included.
            build.analysis.diagnostics.clear();
        }
        let read = build
            .analysis
            .dependencies()
            .into_iter()
            .map(Path::to_owned)
            .chain(compiler.config_path(&input.path));
        let dependencies = read.filter(|path| *path != arguments.shared.stdin_name).collect();
        Ok((build.analysis, Built { input, products: build.products, dependencies }))
    });
    if let Err(error) = deliver(arguments, &destination, &built, &mut session) {
        session.report.fail(&error);
    }
    match destination {
        Destination::Stdout => Ok(session.report.print_aside()),
        _ => session.report.print(),
    }
}

impl<'a> Destination<'a> {
    fn new(arguments: &'a Arguments, groups: &[Vec<Input>]) -> Result<Self, Error> {
        let is_folder = |path: &Path| {
            path.to_string_lossy().ends_with(std::path::is_separator) || path.is_dir()
        };
        let destination = match arguments.output.as_deref() {
            Some(path) if path == Path::new("-") => Destination::Stdout,
            Some(folder) if is_folder(folder) => {
                Destination::Folder { folder, root: common_folder(groups) }
            }
            Some(file) => Destination::File(file),
            None if arguments.paths == [Path::new("-")] => Destination::Stdout,
            None if arguments.into_current_folder => Destination::CurrentFolder,
            None => Destination::BesideInput,
        };
        if groups.is_empty() {
            return Err(Error::Usage("there is nothing to build".into()));
        }
        Ok(destination)
    }

    fn path(&self, input: &Input, product: &Product) -> PathBuf {
        match self {
            Destination::Stdout => "-".into(),
            Destination::File(file) => file.into(),
            Destination::Folder { folder, root } => {
                let source = absolute(&input.path);
                folder
                    .join(source.strip_prefix(root).unwrap_or(Path::new("_")))
                    .with_file_name(&product.file_name)
            }
            Destination::CurrentFolder => PathBuf::from(&product.file_name),
            Destination::BesideInput => input.path.with_file_name(&product.file_name),
        }
    }
}

/// The deepest folder that holds every file and folder that was named.
fn common_folder(groups: &[Vec<Input>]) -> PathBuf {
    let folders = groups
        .iter()
        .flatten()
        .map(|input| absolute(&input.found_in.clone().unwrap_or_else(|| input.path.join(".."))));
    let common = folders.reduce(|a, b| {
        a.iter().zip(&b).take_while(|(a, b)| a == b).map(|(part, _)| part).collect()
    });
    common.unwrap_or_default()
}

fn deliver(
    arguments: &Arguments,
    destination: &Destination,
    built: &[Built],
    session: &mut Session,
) -> Result<(), Error> {
    let mut files: Vec<(PathBuf, &[u8])> = Vec::new();
    let mut rules = Vec::new();
    for built in built.iter().filter(|built| !built.products.is_empty()) {
        let paths: Vec<_> =
            built.products.iter().map(|product| destination.path(&built.input, product)).collect();
        let targets = arguments.dependency_target.as_ref().map_or(&paths[..], std::slice::from_ref);
        if arguments.dependencies || arguments.dependency_file.is_some() {
            rules.push((
                paths[0].with_added_extension("d"),
                output::dependency_rule(targets, &built.dependencies),
            ));
        }
        files
            .extend(paths.into_iter().zip(built.products.iter().map(|product| &product.bytes[..])));
    }
    if let (Some(file), false) = (&arguments.dependency_file, rules.is_empty()) {
        rules = vec![(file.clone(), rules.into_iter().map(|(_, rule)| rule).collect())];
    }
    if files.len() > 1 && matches!(destination, Destination::File(_) | Destination::Stdout) {
        return Err(Error::Usage(format!(
            "there are {} products, so `-o` has to be a folder, as in `-o out/`",
            files.len()
        )));
    }
    if let Destination::Stdout = destination {
        if arguments.dependencies && arguments.dependency_file.is_none() {
            return Err(Error::Usage("with `-o -`, name the dependency file with `-MF`".into()));
        }
        files.drain(..).try_for_each(|(_, bytes)| streams::print(bytes))?;
    }
    files.extend(rules.iter().map(|(path, rule)| (path.clone(), rule.as_bytes())));
    refuse_collisions(&files, built)?;
    let written = session::in_parallel(&files, |(path, bytes)| output::write(path, bytes));
    written.into_iter().filter_map(Result::err).for_each(|error| session.report.fail(&error));
    Ok(())
}

/// No output may replace another, or a file that the build read.
fn refuse_collisions(files: &[(PathBuf, &[u8])], built: &[Built]) -> Result<(), Error> {
    let sources = built.iter().flat_map(|built| &built.dependencies);
    let mut taken: FxHashMap<_, _> =
        sources.map(|path| (absolute(path), "one of the inputs")).collect();
    for (path, _) in files {
        if let Some(other) = taken.insert(absolute(path), "another output") {
            return Err(Error::Usage(format!(
                "nothing was written, because {} would replace {other}",
                path.display()
            )));
        }
    }
    Ok(())
}
