//! The buffers of a project, the ways in which shaders declare them, and what the host puts there.

use std::collections::BTreeMap;

use fastrand::Rng;

use super::Api;
use super::values::{Guard, Value, guarded};

/// The members of each buffer. Its position is its binding.
pub struct Buffers(Vec<Vec<Value>>);

/// One way to declare a buffer.
#[derive(Clone)]
pub struct View {
    binding: usize,
    pub block_name: String,
    pub instance_name: Option<String>,
    pub members: Vec<Value>,
    pub guard: Option<Guard>,
    pub is_in_include: bool,
}

/// The byte offset of each lane, and the number there.
pub type Contents = BTreeMap<u32, f64>;

impl View {
    pub fn declaration(&self, api: Api) -> String {
        let View { binding, block_name, .. } = self;
        let set = if api == Api::Vulkan { "set = 0, " } else { "" };
        let line = |member: &Value| member.lines(|ty| format!("    {ty} {};\n", member.name));
        let members: String = self.members.iter().map(line).collect();
        let instance = self.instance_name.as_deref().unwrap_or_default();
        let head = format!("layout(std140, {set}binding = {binding}) readonly buffer {block_name}");
        guarded(self.guard, format!("{head} {{\n{members}}} {instance};\n"))
    }
}

impl Buffers {
    pub(super) fn random(random: &mut Rng) -> Buffers {
        let members = |binding| {
            let count = random.usize(3..7);
            let member = |position| {
                let member = Value::random(random, format!("m{binding}{position}"), position, 12);
                // A block can't be empty, however short its view.
                if position == 0 { Value { guard: None, ..member } } else { member }
            };
            (0..count).map(member).collect()
        };
        Buffers((0..3).map(members).collect())
    }

    fn whole_view(&self, binding: usize) -> View {
        View {
            binding,
            block_name: format!("Data{binding}"),
            instance_name: binding.is_multiple_of(2).then(|| format!("data{binding}")),
            members: self.0[binding].clone(),
            guard: None,
            is_in_include: false,
        }
    }

    /// A view that may be shorter, may have other names for its members, and may be under an `#if`.
    fn renamed_view(&self, random: &mut Rng, binding: usize, block_name: String) -> View {
        let mut view = self.whole_view(binding);
        view.members.truncate(random.usize(1..8));
        if random.bool() {
            for member in &mut view.members {
                member.name.replace_range(..1, "n");
            }
        }
        View {
            instance_name: Some(block_name.to_lowercase()),
            block_name,
            guard: (random.u8(..3) == 0).then(|| Guard::random(random)),
            ..view
        }
    }

    /// The views that all the stages of a family have.
    pub(super) fn views_for_family(&self, random: &mut Rng, family: usize) -> Vec<View> {
        let view = |binding| {
            let mut whole = self.whole_view(binding);
            match random.u8(..10) {
                0..3 => return None,
                3 => whole.members.truncate(random.usize(1..4)),
                4 => whole = self.renamed_view(random, binding, format!("Alias{family}{binding}")),
                5 | 6 => whole.is_in_include = true,
                _ => {}
            }
            Some(whole)
        };
        (0..self.0.len()).filter_map(view).collect()
    }

    /// Views that can be in one program with any others.
    pub(super) fn views_under_other_names(&self, random: &mut Rng, family: usize) -> Vec<View> {
        let binding = random.usize(..self.0.len());
        vec![self.renamed_view(random, binding, format!("Second{family}{binding}"))]
    }

    /// The binding and the member that a name stands for, in whichever view.
    fn member(&self, name: &str) -> Result<(usize, &Value), String> {
        let mut members = self
            .0
            .iter()
            .enumerate()
            .flat_map(|(binding, members)| members.iter().map(move |member| (binding, member)));
        let found = members.find(|(_, member)| name.get(1..) == member.name.get(1..));
        found.ok_or_else(|| format!("`{name}` is no member"))
    }

    /// The numbers that the host means a member to have. A fused one has its parts' names.
    pub fn lanes(&self, name: &str, defines: &[&str]) -> Result<Vec<f64>, String> {
        let mut lanes = Vec::new();
        for part in name.split('_') {
            let (binding, member) = self.member(part)?;
            let first = (binding * 32 + member.position * 4) as f64;
            lanes.extend((0..member.width_with(defines)).map(|it| (first + it as f64) / 64.0));
        }
        Ok(lanes)
    }

    /// What the host must put into each buffer, given the name and the offset of every member of
    /// every view. It fails unless all the views agree.
    pub fn contents(
        &self,
        members: &[(String, u32)],
        defines: &[&str],
    ) -> Result<Vec<Contents>, String> {
        let mut contents = vec![Contents::new(); self.0.len()];
        let mut offsets = BTreeMap::new();
        for (name, start) in members {
            let (binding, _) = self.member(name.split('_').next().unwrap_or_default())?;
            for (lane, offset) in self.lanes(name, defines)?.into_iter().zip((*start..).step_by(4))
            {
                // No two lanes have the same number.
                if *offsets.entry(lane.to_bits()).or_insert(offset) != offset
                    || *contents[binding].entry(offset).or_insert(lane) != lane
                {
                    return Err(format!("the views disagree about `{name}` at {start}"));
                }
            }
        }
        Ok(contents)
    }
}
