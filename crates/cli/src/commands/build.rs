//! `swizzle build`: compiles each input and writes its products.

use std::path::{Path, PathBuf};

use swizzle_compiler::{
    Built, Compiler, DebugInformation, Emit, EntryKind, Error, FileSystem, Input, Optimization,
    Product, Settings, SpirvVersion, dependency_rule, parse_debug_information, parse_spirv_version,
};

use crate::arguments::Shared;
use crate::session::Session;
use crate::{Status, outputs, report, streams};

#[derive(clap::Args)]
pub struct Arguments {
    /// Files, folders, or `-` for standard input
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// A file, a folder (`DIR/`) or `-` [default: beside each input]
    #[arg(short, value_name = "PATH")]
    output: Option<PathBuf>,
    /// For GLSL: spv, spvasm, c or glsl. For DreamShader: json, t3d, python or svg [default: the first]
    #[arg(long, value_name = "FORMAT")]
    emit: Option<Emit>,
    /// The version of SPIR-V: spv1.0 to spv1.6 [default: the latest that the target takes]
    #[arg(long, value_name = "VERSION", value_parser = parse_spirv_version)]
    target_spv: Option<SpirvVersion>,
    /// The name that `main` has in SPIR-V
    #[arg(long, value_name = "NAME")]
    entry_name: Option<String>,
    /// Optimize SPIR-V, and make material graphs with the fewest nodes
    #[arg(short = 'O')]
    optimize: bool,
    /// As `-O`, but unroll a loop only where that makes the code smaller (also `-Os`)
    #[arg(long, overrides_with = "optimize")]
    optimize_size: bool,
    /// Undo `-O` (also `-O0`)
    #[arg(long, overrides_with_all = ["optimize", "optimize_size"])]
    no_optimize: bool,
    /// Put the source, its lines and its names into SPIR-V
    #[arg(short = 'g')]
    debug: bool,
    /// What SPIR-V tells a debugger: none, source (as `-g`), symbols, or full (both)
    #[arg(long, value_name = "LEVEL", value_parser = parse_debug_information)]
    #[arg(overrides_with = "debug")]
    debug_info: Option<DebugInformation>,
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
        optimize: match arguments {
            Arguments { optimize: true, .. } => Some(Optimization::Speed),
            Arguments { optimize_size: true, .. } => Some(Optimization::Size),
            Arguments { no_optimize: true, .. } => Some(Optimization::None),
            _ => None,
        },
        debug: arguments.debug_info.or(arguments.debug.then_some(DebugInformation::Source)),
        spirv_version: arguments.target_spv,
        entry_name: arguments.entry_name.clone(),
        auto_map: arguments.auto_map.then_some(true),
        ..arguments.shared.settings()
    };
    let session = Session::new(settings, &arguments.paths, &arguments.shared)?;
    let mut project = session.project();
    project
        .retain_inputs(|it| it.found_in.is_none() || it.kind().refusal(arguments.emit).is_none());
    let destination =
        Destination::new(arguments, project.inputs(), session.compiler.file_system())?;
    let (mut report, built) = project.build(arguments.emit, &session.check_options());
    match deliver(arguments, &destination, &built, &session.compiler) {
        Ok(mut failures) => report.failures.append(&mut failures),
        Err(error) => report.failures.push(error),
    }
    match destination {
        Destination::Stdout => Ok(report::print_aside(&report, arguments.shared.format)),
        _ => report::print(&report, arguments.shared.format),
    }
}

impl<'a> Destination<'a> {
    fn new(
        arguments: &'a Arguments,
        inputs: &[Input],
        system: &dyn FileSystem,
    ) -> Result<Self, Error> {
        if inputs.is_empty() {
            return Err(Error::Usage("there is nothing to build".into()));
        }
        let is_folder = |path: &Path| {
            path.to_string_lossy().ends_with(std::path::is_separator)
                || system.kind(path) == Some(EntryKind::Folder)
        };
        Ok(match arguments.output.as_deref() {
            Some(path) if path == Path::new("-") => Destination::Stdout,
            Some(folder) if is_folder(folder) => {
                let named = inputs
                    .iter()
                    .map(|it| it.found_in.clone().unwrap_or_else(|| it.path.join("..")));
                Destination::Folder {
                    folder,
                    root: system.common_folder(&named.collect::<Vec<_>>()),
                }
            }
            Some(file) => Destination::File(file),
            None if arguments.paths == [Path::new("-")] => Destination::Stdout,
            None if arguments.into_current_folder => Destination::CurrentFolder,
            None => Destination::BesideInput,
        })
    }

    fn path(&self, input: &Input, product: &Product, system: &dyn FileSystem) -> PathBuf {
        match self {
            Destination::Stdout => "-".into(),
            Destination::File(file) => file.into(),
            Destination::Folder { folder, root } => {
                let source = system.absolute(&input.path);
                folder
                    .join(source.strip_prefix(root).unwrap_or(Path::new("_")))
                    .with_file_name(&product.file_name)
            }
            Destination::CurrentFolder => PathBuf::from(&product.file_name),
            Destination::BesideInput => input.path.with_file_name(&product.file_name),
        }
    }
}

/// Fails if nothing may be written, and else gives the failures of single files.
fn deliver(
    arguments: &Arguments,
    destination: &Destination,
    built: &[Built],
    compiler: &Compiler,
) -> Result<Vec<Error>, Error> {
    let system = compiler.file_system();
    let mut files: Vec<(PathBuf, &[u8])> = Vec::new();
    let mut rules = Vec::new();
    for Built { input, products, dependencies } in built.iter().filter(|it| !it.products.is_empty())
    {
        let paths: Vec<_> = products.iter().map(|it| destination.path(input, it, system)).collect();
        let targets = arguments.dependency_target.as_ref().map_or(&paths[..], std::slice::from_ref);
        if arguments.dependencies || arguments.dependency_file.is_some() {
            let sources = dependencies.iter().map(|path| &path.spelled);
            let sources: Vec<_> =
                sources.filter(|it| **it != arguments.shared.stdin_name).collect();
            rules.push((paths[0].with_added_extension("d"), dependency_rule(targets, &sources)));
        }
        files.extend(paths.into_iter().zip(products.iter().map(|product| &product.bytes[..])));
    }
    if let (Some(file), false) = (&arguments.dependency_file, rules.is_empty()) {
        rules = vec![(file.clone(), rules.into_iter().flat_map(|(_, rule)| rule).collect())];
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
    files.extend(rules.iter().map(|(path, rule)| (path.clone(), &rule[..])));
    let sources = built.iter().flat_map(|built| &built.dependencies);
    outputs::write(&files, sources.map(|path| path.real.clone()), compiler)
}
