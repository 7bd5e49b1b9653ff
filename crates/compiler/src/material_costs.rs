//! What the materials of an analysis spend on swizzles.

use serde::Serialize;
use swizzle_graph::Graph;

use crate::{Analysis, MaterialSource};

#[derive(Debug, Serialize)]
pub struct MaterialCost {
    pub file: String,
    pub assets: Vec<AssetCost>,
    pub swizzles: Vec<SwizzleCost>,
}

#[derive(Debug, Serialize)]
pub struct AssetCost {
    pub name: String,
    pub default: GraphSize,
    pub optimized: GraphSize,
}

#[derive(Debug, Serialize)]
pub struct GraphSize {
    pub nodes: usize,
    /// The masks and appends among them.
    pub swizzle_nodes: usize,
}

/// What one swizzle would cost alone. Equal nodes merge, so the costs may add up to more than the graph's.
#[derive(Debug, Serialize)]
pub struct SwizzleCost {
    pub file: String,
    pub line: u32,
    pub column: u32,
    pub selector: String,
    pub nodes: u32,
    pub optimized: u32,
}

impl Analysis {
    /// The swizzles are listed only if [`Detail::Names`](crate::Detail::Names) was asked for.
    pub fn material_costs(&self) -> Vec<MaterialCost> {
        self.materials
            .iter()
            .filter(|it| !it.assets.is_empty())
            .map(|it| self.material_cost(it))
            .collect()
    }

    fn material_cost(&self, material: &MaterialSource) -> MaterialCost {
        let size = |graph: &Graph| GraphSize {
            nodes: graph.nodes.len(),
            swizzle_nodes: graph.shuffle_count(),
        };
        let assets = material.assets.iter().map(|asset| AssetCost {
            name: asset.name.clone(),
            default: size(&asset.graph),
            optimized: size(&asset.graph.clone().optimized()),
        });
        let swizzles = material.swizzles.iter().filter_map(|swizzle| {
            let at = self.sources.location(swizzle.span)?;
            let (selector, cost) = (swizzle.selector.to_string(), swizzle.cost);
            Some(SwizzleCost {
                file: at.name.to_owned(),
                line: at.line,
                column: at.column,
                selector,
                nodes: cost.default,
                optimized: cost.optimized,
            })
        });
        MaterialCost {
            file: self.sources[material.file].name.to_string(),
            assets: assets.collect(),
            swizzles: swizzles.collect(),
        }
    }
}
