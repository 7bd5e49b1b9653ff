//! Places nodes in columns that flow from left to right, each beside the nodes that read it.
//! A region is laid out on its own and then placed as one block, so its box holds only its nodes.

use rustc_hash::FxHashMap;

use crate::{Asset, AssetKind, Comment, Graph, Kind, NodeId, Rectangle, RegionId};

pub(crate) const TITLE_HEIGHT: i32 = 32;
const ROW_HEIGHT: i32 = 26;
const NODE_WIDTH: i32 = 176;
const COLUMN_WIDTH: i32 = 256;
const GAP: i32 = 28;
const LANE_MARGIN: i32 = 12;
/// In columns. A longer wire may pass behind nodes.
const LONGEST_LANE: i32 = 12;
const REGION_MARGIN: i32 = 16;
const REGION_TITLE: i32 = 48;

pub(crate) struct Layout {
    pub nodes: Vec<Rectangle>,
    /// A material's result node.
    pub result: Option<Rectangle>,
    /// Regions, outer ones first, then the source's own boxes.
    pub comments: Vec<Comment>,
}

/// Whether a row under the title shows the node's values.
pub(crate) fn shows_values(kind: &Kind) -> bool {
    matches!(kind, Kind::Expression(expression) if !expression.properties.is_empty())
}

fn height(kind: &Kind) -> i32 {
    let pins = kind.pins();
    let outputs = if matches!(kind, Kind::Constant(_)) { 1 } else { pins.outputs.len() };
    let rows = pins.inputs.len().max(outputs).max(1) + usize::from(shows_values(kind));
    TITLE_HEIGHT + ROW_HEIGHT * rows as i32 + 6
}

/// How far below a node's top the middle of a row is.
pub(crate) fn row_center(row: usize) -> i32 {
    TITLE_HEIGHT + ROW_HEIGHT * row as i32 + ROW_HEIGHT / 2 + 2
}

#[derive(Clone, Copy)]
enum Content {
    Node(NodeId),
    Region(RegionId),
}

/// Room that something placed in an earlier column takes up in later ones.
struct Obstacle {
    last_column: i32,
    top: i32,
    bottom: i32,
}

/// The top nearest to `wanted` that is below `floor` and clear of the obstacles, which are sorted.
/// Moves `floor` below the block, and drops the obstacles that are above it.
fn clear_of(obstacles: &mut &[Obstacle], wanted: i32, height: i32, floor: &mut i32) -> i32 {
    let mut top = wanted.max(*floor);
    while let [next, rest @ ..] = *obstacles
        && next.top < top + height
    {
        let above = next.top - height;
        if next.bottom > top && above >= *floor && top - above <= next.bottom - top {
            top = above;
            break;
        }
        (top, *floor, *obstacles) = (top.max(next.bottom), next.bottom.max(*floor), rest);
    }
    *floor = top + height + GAP;
    top
}

/// A node, or a region with all that is in it.
#[derive(Clone, Copy)]
struct Block {
    content: Content,
    /// Columns count leftward from the result.
    first_column: i32,
    last_column: i32,
    height: i32,
}

struct Placer<'a> {
    graph: &'a Graph,
    columns: Vec<i32>,
    /// For each node, the nodes that read it and the pin that each reads it at.
    readers: Vec<Vec<(NodeId, u32)>>,
    /// The top of each placed node, from the top of the region that is being laid out.
    tops: Vec<i32>,
    /// That region's slot, for the nodes that are placed in it.
    placed_in: Vec<usize>,
    /// Per slot: 0 is the graph itself, and a region's is one more than its index.
    blocks: Vec<Vec<Block>>,
    members: Vec<Vec<NodeId>>,
    result_rows: FxHashMap<NodeId, i32>,
}

fn slot(region: Option<RegionId>) -> usize {
    region.map_or(0, |region| region.index() + 1)
}

impl<'a> Placer<'a> {
    fn new(graph: &'a Graph) -> Self {
        let count = graph.nodes.len();
        let mut columns = vec![1; count];
        let mut readers = vec![Vec::new(); count];
        let mut blocks = vec![Vec::new(); graph.regions.len() + 1];
        for (id, node) in graph.nodes.iter().rev() {
            let column = columns[id.index()];
            for input in &node.inputs {
                let read = input.wire.node.index();
                columns[read] = columns[read].max(column + 1);
                readers[read].push((id, input.pin));
            }
            let (content, height) = (Content::Node(id), height(&node.kind));
            let block = Block { content, first_column: column, last_column: column, height };
            blocks[slot(node.region)].push(block);
        }
        let result_rows = graph.results.iter().map(|result| result.1.node).zip(0..).collect();
        let members = vec![Vec::new(); blocks.len()];
        let (tops, placed_in) = (vec![0; count], vec![usize::MAX; count]);
        Placer { graph, columns, readers, tops, placed_in, blocks, members, result_rows }
    }

    /// The top that would make a node's wires level, by its readers that are placed.
    fn wanted_top(&self, node: NodeId, within: usize) -> Option<i32> {
        let readers = self.readers[node.index()].iter();
        let placed = readers.filter(|(reader, _)| self.placed_in[reader.index()] == within);
        let pins = placed.map(|&(reader, pin)| self.tops[reader.index()] + pin as i32 * ROW_HEIGHT);
        let result = self.result_rows.get(&node).filter(|_| within == 0);
        mean(pins.chain(result.map(|row| row * ROW_HEIGHT)))
    }

    /// Where a block's wires want to leave it, which orders a column, and the top that levels them.
    fn wanted_place(&self, block: &Block, within: usize) -> Option<(i32, i32)> {
        let nodes = match &block.content {
            Content::Node(node) => std::slice::from_ref(node),
            Content::Region(region) => &self.members[slot(Some(*region))],
        };
        let wanted =
            || nodes.iter().filter_map(|&node| Some((node, self.wanted_top(node, within)?)));
        let tops = wanted().map(|(node, top)| top - self.tops[node.index()]);
        mean(wanted().map(|(_, top)| top)).zip(mean(tops))
    }

    /// Places the blocks of one slot, and gives the top and bottom of them all.
    fn place(&mut self, within: usize) -> Option<(i32, i32)> {
        let mut blocks = std::mem::take(&mut self.blocks[within]);
        blocks.reverse();
        blocks.sort_by_key(|block| block.first_column);
        let mut obstacles: Vec<Obstacle> = Vec::new();
        let mut extent = None::<(i32, i32)>;
        for column in blocks.chunk_by(|a, b| a.first_column == b.first_column) {
            obstacles.retain(|obstacle| obstacle.last_column >= column[0].first_column);
            obstacles.sort_unstable_by_key(|obstacle| obstacle.top);
            let mut wanted: Vec<_> =
                column.iter().map(|block| (self.wanted_place(block, within), block)).collect();
            wanted.sort_by_key(|(place, _)| place.map_or(i32::MAX, |(exit, _)| exit));
            let (mut floor, mut ahead, mut added) = (i32::MIN, &obstacles[..], Vec::new());
            for (top, (_, block)) in spread_out(&wanted).into_iter().zip(&wanted) {
                let top = clear_of(&mut ahead, top, block.height, &mut floor);
                let bottom = top + block.height;
                extent = Some(extent.map_or((top, bottom), |e| (e.0.min(top), e.1.max(bottom))));
                self.put(block, top, within);
                match block.content {
                    Content::Node(node) => added.extend(self.lanes(node)),
                    Content::Region(_) => {
                        let (top, bottom) = (top - GAP, bottom + GAP);
                        added.push(Obstacle { last_column: block.last_column, top, bottom });
                    }
                }
            }
            obstacles.extend(added);
        }
        extent
    }

    /// The room for a placed node's wires that pass over columns: they run level into their pins.
    fn lanes(&self, id: NodeId) -> impl Iterator<Item = Obstacle> {
        let (node, column) = (&self.graph.nodes[id], self.columns[id.index()]);
        node.inputs.iter().filter_map(move |input| {
            let last_column = self.columns[input.wire.node.index()] - 1;
            let row = input.pin as usize + usize::from(shows_values(&node.kind));
            let y = self.tops[id.index()] + row_center(row);
            let lane = Obstacle { last_column, top: y - LANE_MARGIN, bottom: y + LANE_MARGIN };
            // A lane would push away the very region that its wire comes from.
            let region = self.graph.nodes[input.wire.node].region;
            let is_clear = region.is_none() || region == node.region || node.region.is_some();
            (is_clear && (1..=LONGEST_LANE).contains(&(last_column - column))).then_some(lane)
        })
    }

    fn put(&mut self, block: &Block, top: i32, within: usize) {
        let nodes = match block.content {
            Content::Node(node) => vec![node],
            Content::Region(region) => std::mem::take(&mut self.members[slot(Some(region))]),
        };
        for &node in &nodes {
            self.tops[node.index()] += top;
            self.placed_in[node.index()] = within;
        }
        self.members[within].extend(nodes);
    }

    /// Lays a region out and hands it to its parent as a block.
    fn close(&mut self, region: RegionId) {
        let within = slot(Some(region));
        let Some((top, bottom)) = self.place(within) else { return };
        let (mut first_column, mut last_column) = (i32::MAX, 0);
        for node in &self.members[within] {
            self.tops[node.index()] += REGION_TITLE - top;
            first_column = first_column.min(self.columns[node.index()]);
            last_column = last_column.max(self.columns[node.index()]);
        }
        let height = bottom - top + REGION_TITLE + REGION_MARGIN;
        let block = Block { content: Content::Region(region), first_column, last_column, height };
        self.blocks[slot(self.graph.regions[region].parent)].push(block);
    }
}

fn mean(values: impl Iterator<Item = i32>) -> Option<i32> {
    let (sum, count) = values.fold((0, 0), |(sum, count), v| (sum + i64::from(v), count + 1));
    (count > 0).then(|| (sum / count) as i32)
}

/// The tops nearest to the wanted ones at which blocks keep their order and don't overlap.
/// Blocks that would collide are pooled, and a pool sits where its members want it on average.
fn spread_out(wanted: &[(Option<(i32, i32)>, &Block)]) -> Vec<i32> {
    let mut pools: Vec<(i64, i64)> = Vec::new();
    let mut offsets = Vec::with_capacity(wanted.len());
    let mut offset = 0;
    for (place, block) in wanted {
        let after_last = pools.last().map_or(0, |(sum, count)| sum / count);
        let mut pool = (place.map_or(after_last, |(_, top)| i64::from(top - offset)), 1);
        while let Some((sum, count)) = pools.pop_if(|(sum, count)| *sum / *count > pool.0 / pool.1)
        {
            pool = (pool.0 + sum, pool.1 + count);
        }
        pools.push(pool);
        offsets.push(offset);
        offset += block.height + GAP;
    }
    let starts =
        pools.iter().flat_map(|&(sum, count)| (0..count).map(move |_| (sum / count) as i32));
    starts.zip(offsets).map(|(start, offset)| start + offset).collect()
}

fn region_boxes(graph: &Graph, nodes: &[Rectangle]) -> Vec<Comment> {
    let mut contents: Vec<Option<Rectangle>> = vec![None; graph.regions.len() + 1];
    let grow = |content: &mut Option<Rectangle>, place: Rectangle| {
        *content = Some(content.map_or(place, |old| old.union(place)));
    };
    for (node, &place) in graph.nodes.as_slice().iter().zip(nodes) {
        grow(&mut contents[slot(node.region)], place);
    }
    let mut boxes = Vec::new();
    for (id, region) in graph.regions.iter().rev() {
        let Some(content) = contents[slot(Some(id))] else { continue };
        let place = Rectangle {
            x: content.x - REGION_MARGIN,
            y: content.y - REGION_TITLE,
            width: content.width + 2 * REGION_MARGIN,
            height: content.height + REGION_TITLE + REGION_MARGIN,
        };
        grow(&mut contents[slot(region.parent)], place);
        boxes.push(Comment { title: region.name.clone(), place, color: None });
    }
    boxes.reverse();
    boxes
}

impl Layout {
    pub fn of(asset: &Asset) -> Layout {
        let graph = &asset.graph;
        let mut placer = Placer::new(graph);
        graph.regions.ids().rev().for_each(|region| placer.close(region));
        placer.place(0);
        let place = |(id, node): (NodeId, &crate::Node)| Rectangle {
            x: -placer.columns[id.index()] * COLUMN_WIDTH,
            y: placer.tops[id.index()],
            width: NODE_WIDTH,
            height: height(&node.kind),
        };
        let mut nodes: Vec<_> = graph.nodes.iter().map(place).collect();
        for &(node, [x, y]) in &graph.pinned {
            nodes[node.index()] = Rectangle { x, y, ..nodes[node.index()] };
        }
        let result = (asset.kind == AssetKind::Material).then(|| Rectangle {
            x: nodes.iter().map(|node| node.x + COLUMN_WIDTH).max().unwrap_or(0),
            y: 0,
            width: NODE_WIDTH + 32,
            height: TITLE_HEIGHT + ROW_HEIGHT * graph.results.len().max(1) as i32 + 6,
        });
        let mut comments = region_boxes(graph, &nodes);
        comments.extend(asset.comments.iter().cloned());
        Layout { nodes, result, comments }
    }
}
