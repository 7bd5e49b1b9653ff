//! A DreamShader source in each syntax, to every format. After a NUL may follow the header
//! `H.dsh`, and after another a catalog.

#![no_main]

use swizzle_core::{MemoryIncluder, Origin, SourceMap};
use swizzle_dream::{FileKind, Options};
use swizzle_graph::catalog::Catalog;
use swizzle_graph::{Asset, Format};

fn write(mut asset: Asset) {
    let json = asset.emit(Format::Json).0;
    serde_json::from_str::<serde_json::Value>(&json).expect("the output is JSON");
    let nodes = asset.graph.nodes.len();
    asset.graph = asset.graph.optimized();
    assert!(asset.graph.nodes.len() <= nodes, "-O made the graph larger");
    for format in [Format::T3d, Format::Python, Format::Svg] {
        asset.emit(format);
    }
}

libfuzzer_sys::fuzz_target!(|input: &str| {
    let mut parts = input.split('\0');
    let [text, header, catalog] = [(); 3].map(|()| parts.next().unwrap_or_default());
    let catalog = Catalog::from_json(catalog).unwrap_or_default();
    let cursor = Some(1 + text.len() as u32 / 2).filter(|_| text.len() % 4 == 0);
    for kind in [FileKind::Source, FileKind::Legacy, FileKind::Header] {
        let measures_swizzles = cursor.is_some();
        let options =
            Options { kind, catalog: &catalog, cursor, measures_swizzles, ..Options::default() };
        let mut sources = SourceMap::default();
        let file = sources.add("fuzzed", text, Origin::Root);
        let output = swizzle_dream::compile(
            &mut sources,
            file,
            &options,
            &MemoryIncluder(&[("H.dsh", header)]),
        );
        for found in &output.diagnostics {
            assert!(sources.location(found.span).is_some(), "{found:?} has no place");
            sources.text(found.span);
        }
        output.assets.into_iter().for_each(write);
    }
});
