//! Headless Chromium, with WebGL 2 on its software renderer.

use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::process::Command;

use anyhow::{Context as _, Result};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::context::Context;
use crate::process::Run;

const FLAGS: &str = "--headless --use-angle=swiftshader --enable-unsafe-swiftshader --allow-file-access-from-files \
    --no-first-run --disable-background-networking --disable-component-update --disable-sync --disable-quic \
    --window-size=400,500";

fn open(context: &Context, page: &Path, action: &str) -> Result<String> {
    context.tools.debian(&["chromium"])?;
    let profile = tempfile::tempdir()?;
    let mut chromium = Command::new("chromium");
    chromium
        .args(FLAGS.split_whitespace())
        .arg(format!("--user-data-dir={}", profile.path().display()));
    // Chromium's sandbox does not start for root.
    if profile.path().metadata()?.uid() == 0 {
        chromium.arg("--no-sandbox");
    }
    chromium.arg(action).arg(format!("file://{}", page.display())).text()
}

/// The page as a PNG file.
pub fn screenshot(context: &Context, page: &Path) -> Result<Vec<u8>> {
    let picture = page.with_extension("png");
    open(context, page, &format!("--screenshot={}", picture.display()))?;
    Ok(std::fs::read(picture)?)
}

/// Runs `script` in `project`. It finds `THREE` and `input`, and calls `output` with its result.
pub fn run<T: DeserializeOwned>(
    context: &Context,
    project: &Path,
    script: &str,
    input: &impl Serialize,
) -> Result<T> {
    let page = project.join("judge.html");
    let input = serde_json::to_string(input)?.replace('<', "\\u003c");
    let html = format!(
        r#"<!doctype html><meta charset="utf-8"><body>
<script type="importmap">{{ "imports": {{ "three": "./node_modules/three/build/three.module.js",
"three/webgpu": "./node_modules/three/build/three.webgpu.js", "three/tsl": "./node_modules/three/build/three.tsl.js" }} }}</script>
<script type="module">
import * as THREE from 'three';
const input = {input};
const output = (value) => document.body.innerHTML = `<pre>${{JSON.stringify(value).replace(/[<>&\u00a0]/g, (c) => '\\u' + c.charCodeAt(0).toString(16).padStart(4, '0'))}}</pre>`;
{script}
</script>"#
    );
    std::fs::write(&page, html)?;
    let dom = open(context, &page, "--dump-dom")?;
    let result = dom
        .split_once("<body><pre>")
        .and_then(|(_, rest)| rest.split_once("</pre>"))
        .context("the page gave no result")?;
    Ok(serde_json::from_str(result.0)?)
}
