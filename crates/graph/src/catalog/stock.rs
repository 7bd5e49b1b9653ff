//! Reads the built-in table, whose format `catalog/README.md` describes. The first look-up
//! indexes the entries' first lines; an entry is parsed when it is first used.

use std::sync::{Arc, LazyLock, OnceLock};

use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use swizzle_core::SwizzleRules;

use super::class::*;

macro_rules! table {
    ($name:literal) => {
        include_str!(concat!("../../catalog/", $name, ".txt"))
    };
}

const NODES: [&str; 8] = [
    table!("math"),
    table!("inputs"),
    table!("parameters"),
    table!("textures"),
    table!("utility"),
    table!("switches"),
    table!("material"),
    table!("substrate"),
];

struct Index {
    entries: Vec<(&'static str, OnceLock<Arc<Class>>)>,
    names: FxHashMap<(Namespace, &'static str), usize>,
}

static INDEX: LazyLock<Index> = LazyLock::new(|| {
    let entries: Vec<_> =
        NODES.into_iter().flat_map(entries).map(|e| (e, OnceLock::new())).collect();
    let mut names = FxHashMap::with_capacity_and_hasher(entries.len() * 2, Default::default());
    for (position, (entry, _)) in entries.iter().enumerate() {
        let head = Line::head(entry);
        let namespace = head.namespace();
        for name in [head.word(0)].into_iter().chain(head.items("aliases")) {
            names.insert((namespace, name), position);
        }
    }
    Index { entries, names }
});

type ByName<T> = LazyLock<FxHashMap<&'static str, T>>;

static BLOCKS: ByName<&str> =
    LazyLock::new(|| entries(table!("shared")).map(|e| (Line::head(e).word(0), e)).collect());

static ENUMS: ByName<(&str, OnceLock<Arc<Enumeration>>)> = LazyLock::new(|| {
    entries(table!("enums")).map(|e| (Line::head(e).word(0), (e, OnceLock::new()))).collect()
});

pub(super) fn find(namespace: Namespace, name: &str) -> Option<&'static Arc<Class>> {
    let index: &'static Index = &INDEX;
    let names: &FxHashMap<(Namespace, &str), usize> = &index.names;
    let (entry, class) = &index.entries[*names.get(&(namespace, name))?];
    Some(class.get_or_init(|| Arc::new(read_class(entry))))
}

/// A class that the compiler itself builds nodes of.
///
/// # Panics
/// If the built-in table lacks it.
pub fn stock(name: &str) -> &'static Arc<Class> {
    let class = find(Namespace::Ue, name).or_else(|| find(Namespace::Substrate, name));
    class.unwrap_or_else(|| panic!("the built-in catalog lacks {name}"))
}

pub(super) fn names(namespace: Namespace) -> impl Iterator<Item = &'static str> {
    INDEX.names.keys().filter(move |key| key.0 == namespace).map(|key| key.1)
}

pub(super) fn attributes() -> &'static [Attribute] {
    static ALL: LazyLock<Vec<Attribute>> =
        LazyLock::new(|| entries(table!("attributes")).map(read_attribute).collect());
    &ALL
}

/// The editable properties of a material asset.
pub fn material_settings() -> &'static [PropertyInfo] {
    static ALL: LazyLock<Vec<PropertyInfo>> = LazyLock::new(|| {
        entries(table!("settings")).flat_map(body).map(|line| read_property(&line)).collect()
    });
    &ALL
}

/// Splits a file before each line that starts with a name.
fn entries(text: &'static str) -> impl Iterator<Item = &'static str> {
    let bytes = text.as_bytes();
    let line_starts = [0].into_iter().chain(memchr::memchr_iter(b'\n', bytes).map(|end| end + 1));
    let mut starts = line_starts
        .filter(|&start| bytes.get(start).is_some_and(u8::is_ascii_alphabetic))
        .peekable();
    std::iter::from_fn(move || Some(&text[starts.next()?..*starts.peek().unwrap_or(&text.len())]))
}

fn body(entry: &'static str) -> impl Iterator<Item = Line> {
    let lines = entry.lines().skip(1).map(str::trim);
    lines.filter(|line| !line.is_empty() && !line.starts_with('#')).map(Line::new)
}

/// The words of a line, with their quotes.
struct Line(SmallVec<[&'static str; 8]>);

impl Line {
    fn new(text: &'static str) -> Line {
        let mut quoted = false;
        let words = text.split(|letter| {
            quoted ^= letter == '"';
            letter == ' ' && !quoted
        });
        Line(words.filter(|word| !word.is_empty()).collect())
    }

    fn head(entry: &'static str) -> Line {
        Line::new(entry.lines().next().unwrap_or(entry))
    }

    fn word(&self, position: usize) -> &'static str {
        self.0[position].trim_matches('"')
    }

    fn flag(&self, name: &str) -> bool {
        self.0.contains(&name)
    }

    fn value(&self, key: &str) -> Option<&'static str> {
        let value = self.0.iter().find_map(|word| word.strip_prefix(key)?.strip_prefix('='));
        value.map(|value| value.trim_matches('"'))
    }

    fn text(&self, key: &str) -> Option<Text> {
        self.value(key).map(Text::from)
    }

    fn items(&self, key: &str) -> impl Iterator<Item = &'static str> + use<> {
        self.value(key).into_iter().flat_map(|list| list.split(','))
    }

    fn list(&self, key: &str) -> Vec<Text> {
        self.items(key).map(Text::from).collect()
    }

    fn namespace(&self) -> Namespace {
        self.value("namespace").and_then(Namespace::named).unwrap_or(Namespace::Ue)
    }

    fn python(&self) -> PythonName {
        let otherwise = if self.flag("no-py") { PythonName::Absent } else { PythonName::ByRule };
        self.text("py").map_or(otherwise, PythonName::Named)
    }
}

fn read_class(entry: &'static str) -> Class {
    let head = Line::head(entry);
    let (mut pins, mut properties) = (Pins::default(), Vec::new());
    let mut read = |line: Line| match line.word(0) {
        "in" => pins.inputs.push(read_input(&line)),
        "out" => pins.outputs.push(read_output(&line)),
        _ => properties.push(read_property(&line)),
    };
    for line in body(entry).chain([Line::new("use Expression")]) {
        match line.word(0) {
            "use" => body(BLOCKS[line.word(1)]).for_each(&mut read),
            _ => read(line),
        }
    }
    let (name, module) = (head.word(0), head.value("module").unwrap_or("Engine"));
    Class {
        name: name.into(),
        path: format!("/Script/{module}.MaterialExpression{name}"),
        namespace: head.namespace(),
        aliases: head.list("aliases"),
        positional: head.list("positional"),
        is_parameter: head.flag("parameter"),
        is_custom_output: head.flag("custom-output"),
        is_abstract: false,
        has_dynamic_pins: head.flag("dynamic"),
        pins: Arc::new(pins),
        properties,
    }
}

fn read_input(line: &Line) -> InputPin {
    InputPin {
        name: line.word(1).into(),
        ty: PinType::named(line.word(2)),
        required: line.flag("required"),
        constant: line.text("const"),
        aliases: line.list("aliases"),
        member: line.text("member"),
        label: line.text("pin"),
    }
}

fn read_output(line: &Line) -> OutputPin {
    let view = line.value("view").and_then(|view| SwizzleRules::DREAMSHADER.parse(view, 4).ok());
    OutputPin {
        name: line.word(1).into(),
        ty: PinType::named(line.word(2)),
        view: view.map(|selector| selector.swizzle),
    }
}

fn read_property(line: &Line) -> PropertyInfo {
    let enumeration = line.value("enum").map(|name| {
        let (entry, read) = &ENUMS[name];
        PropertyType::Enum(read.get_or_init(|| Arc::new(read_enumeration(entry))).clone())
    });
    PropertyInfo {
        name: line.word(1).into(),
        ty: enumeration.unwrap_or_else(|| property_type(line.word(2))),
        default: line.text("default"),
        aliases: line.list("aliases"),
        python: line.python(),
    }
}

/// Reads the built-in table's spellings and, in lower case, those of an exported catalog.
pub(super) fn property_type(name: &str) -> PropertyType {
    match name {
        "bool" | "staticbool" => PropertyType::Bool,
        "int" => PropertyType::Int,
        "float" | "float1" | "numeric" => PropertyType::Float,
        "name" | "string" => PropertyType::Text,
        "object" | "texture" => PropertyType::Asset,
        "color" | "float3" | "float4" => PropertyType::Color,
        _ => PropertyType::Struct,
    }
}

fn read_enumeration(entry: &'static str) -> Enumeration {
    let head = Line::head(entry);
    let name = head.word(0);

    let value = |line: Line| Enumerator { name: line.word(0).into(), python: line.python() };
    Enumeration {
        prefix: head.text("prefix").unwrap_or_default(),
        python: name.strip_prefix('E').map(Text::from),
        values: body(entry).map(value).collect(),
    }
}

fn read_attribute(entry: &'static str) -> Attribute {
    let line = Line::head(entry);
    let name = line.word(0);
    let pin = |key| Some(line.text(key).unwrap_or(name.into())).filter(|pin| !pin.is_empty());
    Attribute {
        name: name.into(),
        property: line.word(1).into(),
        ty: PinType::named(line.word(2)),
        aliases: line.list("aliases"),
        guid: line.text("guid"),
        make_pin: pin("make"),
        break_pin: pin("break"),
        python: line.text("py"),
    }
}
