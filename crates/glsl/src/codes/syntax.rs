//! The preprocessor and the parser.

swizzle_core::codes! {
    /// A line starts with `#` and a word that is no directive.
    UNKNOWN_DIRECTIVE = Error "unknown-directive";
    /// A directive lacks a part, or has one too many.
    MALFORMED_DIRECTIVE = Error "malformed-directive";
    /// The preprocessor reached an `#error`.
    ///
    /// The message is the shader's own. Most often a macro that the shader needs is not defined;
    /// give it with `-D`.
    ERROR_DIRECTIVE = Error "error-directive";
    /// An `#if` has no `#endif`, or an `#elif`, `#else` or `#endif` has no `#if`.
    ///
    /// A conditional must end in the file in which it starts.
    UNBALANCED_CONDITIONAL = Error "unbalanced-conditional";
    /// The expression of an `#if`, `#elif` or `#line` cannot be evaluated.
    ///
    /// It may hold integers, macros, `defined` and C's operators but `?:`. It cannot see
    /// floating-point values or the shader's `const` variables.
    BAD_CONDITION = Error "bad-condition";
    /// An `#if` in GLSL ES uses a name that is no macro.
    ///
    /// C and desktop GLSL take such a name as 0. In GLSL ES, write `#if defined(NAME) && NAME > 1`.
    UNDEFINED_MACRO = Error "undefined-macro";
    /// A macro is defined again with another body.
    ///
    /// `#undef` it first, or guard the second definition with `#ifndef`.
    MACRO_REDEFINED = Error "macro-redefined";
    /// A macro is given the wrong number of arguments, or its `)` is missing.
    ///
    /// Only parentheses protect a comma: `M(a[1, 2])` has two arguments.
    MACRO_ARGUMENTS = Error "macro-arguments";
    /// `##` has nothing on one side, or joins two tokens that do not make one.
    BAD_PASTE = Error "bad-paste";
    /// The file of an `#include` cannot be found or read.
    ///
    /// `"path"` is looked for beside the including file and then in the `-I` folders;
    /// `<path>` only in those.
    INCLUDE_NOT_FOUND = Error "include-not-found";
    /// In GLSL ES, an `#extension` stands after code.
    ///
    /// Move it up, to just after `#version`. A `precision` statement counts as code, and so does
    /// what an engine such as Three.js puts in front. Only WebGL 1 lets a shader enable one later.
    LATE_EXTENSION = Error "late-extension";
    /// A `/*` comment never ends.
    UNCLOSED_COMMENT = Error "unclosed-comment";
    /// A character outside a comment is no part of GLSL.
    ///
    /// Text pasted from a web page or a chat often brings curly quotes, dashes, full-width
    /// punctuation or no-break spaces.
    STRAY_CHARACTER = Error "stray-character";
    /// A word that GLSL keeps for the future is used.
    ///
    /// `input`, `output`, `filter`, `half` and `active` are the usual ones. Choose another name.
    RESERVED_WORD = Error "reserved-word";
    /// A name is of a form that belongs to the language.
    ///
    /// Names that start with `gl_`, and macros that start with `GL_`, are reserved.
    RESERVED_NAME = Error "reserved-name";
    /// A number is spelled wrongly, or does not fit its type.
    ///
    /// An integer that starts with 0 is octal. A floating-point number needs a point or an
    /// exponent even with a suffix: `1.0f`, not `1f`.
    BAD_NUMBER = Error "bad-number";
    /// The text does not follow GLSL's grammar here.
    ///
    /// The message says what could have come. The cause is often just before the place shown.
    UNEXPECTED_TOKEN = Error "unexpected-token";
    /// A statement or declaration lacks its `;`.
    ///
    /// A struct and a block need one after their `}` too.
    MISSING_SEMICOLON = Error "missing-semicolon";
    /// A `{` is still open where the file ends or the next function starts.
    UNCLOSED_BRACE = Error "unclosed-brace";
}
