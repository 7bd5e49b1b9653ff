//! DreamShader: real sources against an empty process, and graphs of growing size.

use std::fmt::Write;
use std::process::Command;

use anyhow::Result;

use super::measure::compare;
use crate::context::{Context, root};

pub fn moontoon(context: &Context) -> Result<()> {
    let Some(folder) = &context.inputs.moontoon else {
        println!(
            "\nMoonToon DID NOT RUN: give --moontoon, the folder `DShader` of TypeDreamMoon/MoonToon"
        );
        return Ok(());
    };
    let catalog = root().join("xtask/unreal/moon-catalog.json");
    let (mut all, mut one) = (context.swizzle(), context.swizzle());
    all.arg("check").arg(folder).arg("--catalog").arg(catalog);
    one.arg("check").arg(root().join("examples/dreamshader/M_Hologram.dss"));
    let rows = vec![
        ("an empty process", Command::new("/bin/true")),
        ("one small material", one),
        ("all of MoonToon", all),
    ];
    compare("Checking DreamShader", rows)
}

/// A material of about `nodes` nodes: arithmetic, swizzles, parameters, branches and regions.
fn material(nodes: usize) -> Result<String> {
    let (mut globals, mut body) =
        (String::new(), String::from("float4 v0 = float4(UE.TexCoord(0), 0, 1);\n"));
    let steps = nodes / 14;
    for step in 1..=steps {
        let (last, earlier) = (step - 1, step / 2);
        writeln!(globals, "uniform float4 P{step} = float4({step}, 0, 0, 1);")?;
        writeln!(
            body,
            "#pragma region Step {step}\nfloat4 v{step} = lerp(v{last}.zwxy, v{earlier}, P{step}) * {step}.5;"
        )?;
        writeln!(body, "if (P{step}.r > 0.5) {{ v{step} = frac(v{step}); }}\n#pragma endregion")?;
    }
    Ok(format!(
        "{globals}export void M(inout material m) {{\n{body}m.BaseColor = v{steps}.rgb;\n}}\n"
    ))
}

pub fn scaling(context: &Context) -> Result<()> {
    const SIZES: [(&str, usize); 3] =
        [("1,000 nodes", 1_000), ("10,000 nodes", 10_000), ("100,000 nodes", 100_000)];
    let scratch = tempfile::tempdir()?;
    for (_, nodes) in SIZES {
        std::fs::write(scratch.path().join(format!("{nodes}.dss")), material(nodes)?)?;
    }
    let builds = ["-O", "--emit=json", "--emit=t3d", "--emit=python", "--emit=svg"]
        .map(|option| vec!["build", option, "-o", "-"]);
    for arguments in [vec!["check"]].into_iter().chain(builds) {
        let rows = SIZES.map(|(name, nodes)| {
            let mut command = context.swizzle();
            command.current_dir(&scratch).args(&arguments).arg(format!("{nodes}.dss"));
            (name, command)
        });
        compare(&format!("`{}`", arguments[..arguments.len().min(2)].join(" ")), rows.into())?;
    }
    Ok(())
}
