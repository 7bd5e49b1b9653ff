//! The script tags of an HTML page, or of a Vue, Svelte or Astro component.

use std::ops::Range;
use std::path::Path;

use html5gum::{DefaultEmitter, StartTag, Token, Tokenizer};
use oxc_span::SourceType;

const EXTENSIONS: [&str; 5] = ["html", "htm", "vue", "svelte", "astro"];

#[derive(Default)]
pub struct Page {
    /// Its code, with a blank for each other byte, so that offsets are those of the page.
    pub code: String,
    pub is_typescript: bool,
    /// The tags that hold something other than code.
    pub data_tags: Vec<DataTag>,
}

#[derive(Clone)]
pub struct DataTag {
    pub id: String,
    /// Its `type`, such as `x-shader/x-vertex`.
    pub kind: String,
    pub content: Range<usize>,
}

fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}

pub fn is_page(path: &Path) -> bool {
    EXTENSIONS.contains(&&*extension(path))
}

fn attribute(tag: &StartTag<usize>, name: &str) -> String {
    let value = tag.attributes.get(name.as_bytes());
    value.map(|it| String::from_utf8_lossy(it).into_owned()).unwrap_or_default()
}

/// The code between the two `---` lines that an Astro component starts with.
fn frontmatter(text: &str) -> Option<Range<usize>> {
    let start = text.len() - text.trim_start().strip_prefix("---")?.len();
    Some(start..start + text[start..].find("\n---")?)
}

impl Page {
    pub fn read(path: &Path, text: &str) -> Page {
        let mut page = Page::default();
        if extension(path) == "astro" {
            page.is_typescript = true;
            page.add_code(text, frontmatter(text).unwrap_or_default());
        }
        let start = page.code.len().saturating_sub(1);
        let mut emitter = DefaultEmitter::<usize>::new_with_span();
        emitter.naively_switch_states(true);
        let mut open = None;
        for token in Tokenizer::new_with_emitter(&text[start..], emitter).flatten() {
            match token {
                Token::StartTag(tag) if tag.name.as_slice() == b"script" => open = Some(tag),
                Token::EndTag(end) if end.name.as_slice() == b"script" => {
                    if let Some(tag) = open.take() {
                        page.add_tag(text, &tag, start + tag.span.end..start + end.span.start);
                    }
                }
                _ => {}
            }
        }
        if let Some(unclosed) = open {
            page.add_tag(text, &unclosed, start + unclosed.span.end..text.len());
        }
        page
    }

    fn add_tag(&mut self, text: &str, tag: &StartTag<usize>, content: Range<usize>) {
        if text.get(content.clone()).is_none() {
            return;
        }
        let kind = attribute(tag, "type").to_ascii_lowercase();
        let language = kind.rsplit('/').next().unwrap_or_default();
        if ["", "module", "javascript", "babel", "jsx", "typescript"].contains(&language) {
            self.is_typescript |=
                language == "typescript" || attribute(tag, "lang").starts_with("ts");
            self.add_code(text, content);
        } else {
            self.data_tags.push(DataTag { id: attribute(tag, "id"), kind, content });
        }
    }

    /// The line break ends a comment, and the `;` before the next piece ends a statement.
    fn add_code(&mut self, text: &str, range: Range<usize>) {
        let gap = range.start.saturating_sub(self.code.len());
        if gap > 0 {
            self.code.extend(std::iter::repeat_n(' ', gap - 1).chain([';']));
        }
        self.code += &text[range];
        self.code.push('\n');
    }

    pub fn syntax(&self) -> SourceType {
        if self.is_typescript { SourceType::ts() } else { SourceType::unambiguous().with_jsx(true) }
    }
}

#[test]
fn code_keeps_its_offsets_and_other_tags_are_kept_apart() {
    let text = "é<!-- <script>no</script> --><SCRIPT lang=\"ts\" x='>'>a('<b>')\r\n</SCRIPT>\
                <script id=vs type=x-shader/x-vertex>a < b</script><script>c</script>";
    let page = Page::read(Path::new("a.vue"), text);
    assert_eq!(page.code.split_whitespace().collect::<Vec<_>>(), [";a('<b>')", ";c"]);
    assert_eq!(page.code.rfind('c'), text.rfind(">c<").map(|at| at + 1));
    assert_eq!((&*page.data_tags[0].id, &text[page.data_tags[0].content.clone()]), ("vs", "a < b"));
    assert!(page.is_typescript);
}
