//! Control-flow graphs, laid out in layers by `dagre`. Lengths are in CSS pixels.

use super::ir::IrRows;
use super::pane::{Stage, Syntax};
use crate::explore::cfg;
use crate::ir::{BlockId, Body, GlobalId, Module, parallel};
use crate::llvm::{self, Listing};
use dagre::graph::{Graph, GraphOptions};
use dagre::layout::types::LabelPos;
use dagre::{EdgeLabel, LayoutOptions, NodeLabel};
use indexmap::IndexMap;
use rustc_hash::FxHashMap;
use serde::Serialize;

pub const GRAPH: Stage = Stage {
    id: "graph",
    title: "Control flow",
    introduction: "A box for each basic block, and an arrow for each way out of it. Dashed arrows close loops.",
    options: "--dot-cfg",
    syntax: Syntax::Graph,
};

/// A larger function is drawn in parts: nobody can follow more at once, and the parts are laid out in parallel.
const BLOCKS_PER_SHEET: usize = 48;

/// The size of a character in a box, as `web/page.css` sets it, and the room around the text.
const CHARACTER_WIDTH: f64 = 6.7;
const LINE_HEIGHT: f64 = 16.0;
const PADDING: f64 = 20.0;

/// Longer lines are cut short in the picture.
const WIDEST_LINE: usize = 52;

#[derive(Debug, Default, Serialize)]
pub struct Sheet {
    title: String,
    boxes: Vec<Node>,
    arrows: Vec<Arrow>,
}

#[derive(Debug, Default, Serialize)]
struct Node {
    title: String,
    /// Left, top, width and height.
    frame: [i32; 4],
    /// The first of the block's rows in the IR pane, and the one after the last.
    rows: [usize; 2],
    /// For a box that stands for another part of the function: how many sheets further on that is.
    continues: Option<isize>,
}

#[derive(Debug, Default, Serialize)]
struct Arrow {
    #[serde(skip)]
    ends: [usize; 2],
    label: String,
    points: Vec<[i32; 2]>,
    middle: [i32; 2],
}

pub fn sheets(module: &Module, functions: &[(GlobalId, &Body)], ir: &IrRows) -> Vec<Sheet> {
    let unplaced = functions.iter().flat_map(|&(id, body)| function_sheets(module, id, body, ir)).collect();
    let mut sheets = Vec::new();
    parallel::map_in_order(unplaced, || (), |(), sheet: Sheet| sheet.laid_out(), |sheet| sheets.push(sheet));
    sheets
}

fn function_sheets(module: &Module, id: GlobalId, body: &Body, ir: &IrRows) -> Vec<Sheet> {
    let mut listing = Listing::new(module, id, body, llvm::Options::default());
    let parts = body.layout.len().div_ceil(BLOCKS_PER_SHEET);
    let size = body.layout.len().div_ceil(parts);
    let places: FxHashMap<BlockId, usize> = body.layout.iter().copied().zip(0..).collect();
    let mut sheets = Vec::new();
    for (part, blocks) in body.layout.chunks(size).enumerate() {
        let mut sheet = Sheet { title: String::from_utf8_lossy(&module[id].name).into(), ..Sheet::default() };
        sheet.title.extend((parts > 1).then(|| format!(", part {} of {parts}", part + 1)));
        sheet.boxes.extend(blocks.iter().map(|&block| Node::of_block(listing.block(block), (id, block), ir)));
        let mut arrows = IndexMap::new();
        for (from, &block) in blocks.iter().enumerate() {
            for (target, label) in cfg::arrows(body, block, &mut listing) {
                let (target_part, place) = (places[&target] / size, places[&target] % size);
                let to = if target_part == part { place } else { sheet.link_to(target_part, part) };
                arrows.entry([from, to]).and_modify(|label: &mut String| *label = "…".into()).or_insert(label);
            }
        }
        sheet.arrows.extend(arrows.into_iter().map(|(ends, label)| Arrow { ends, label, ..Arrow::default() }));
        sheets.push(sheet);
    }
    sheets
}

impl Node {
    fn of_block(title: String, block: (GlobalId, BlockId), ir: &IrRows) -> Node {
        let rows = ir.blocks[&block].clone();
        let code = ir.rows[rows.clone()].iter().skip(1).map(|row| row.text.trim().len());
        let columns = code.fold(title.len(), usize::max);
        Node { rows: [rows.start, rows.end], ..Node::sized(title, columns, rows.len()) }
    }

    fn sized(title: String, columns: usize, lines: usize) -> Node {
        let width = columns.min(WIDEST_LINE) as f64 * CHARACTER_WIDTH + PADDING;
        let height = lines as f64 * LINE_HEIGHT + PADDING / 2.0;
        Node { title, frame: [0, 0, width as i32, height as i32], ..Node::default() }
    }
}

impl Sheet {
    /// The box that stands for another part of the function.
    fn link_to(&mut self, part: usize, own_part: usize) -> usize {
        let continues = Some(part as isize - own_part as isize);
        self.boxes.iter().position(|node| node.continues == continues).unwrap_or_else(|| {
            let title = format!("to part {}", part + 1);
            let columns = title.len();
            self.boxes.push(Node { continues, ..Node::sized(title, columns, 1) });
            self.boxes.len() - 1
        })
    }

    fn laid_out(mut self) -> Sheet {
        let mut graph = self.graph();
        let (nodesep, ranksep, marginx, marginy) = (28.0, 36.0, 16.0, 16.0);
        let options = LayoutOptions { nodesep, ranksep, marginx, marginy, ..LayoutOptions::default() };
        dagre::layout(&mut graph, Some(options));
        let point = |x: Option<f64>, y: Option<f64>| [x, y].map(|length| length.unwrap_or_default().round() as i32);
        for (index, node) in self.boxes.iter_mut().enumerate() {
            let [x, y] = graph.node(&name(index)).map(|placed| point(placed.x, placed.y)).unwrap_or_default();
            let [_, _, width, height] = node.frame;
            node.frame = [x - width / 2, y - height / 2, width, height];
        }
        for arrow in &mut self.arrows {
            let Some(placed) = graph.edge(&name(arrow.ends[0]), &name(arrow.ends[1]), None) else { continue };
            arrow.points = placed.points.iter().map(|it| point(Some(it.x), Some(it.y))).collect();
            arrow.middle = point(placed.x, placed.y);
        }
        self
    }

    fn graph(&self) -> Graph<NodeLabel, EdgeLabel> {
        let mut graph = Graph::with_options(GraphOptions { directed: true, multigraph: true, compound: false });
        for (index, node) in self.boxes.iter().enumerate() {
            let (width, height) = (node.frame[2].into(), node.frame[3].into());
            graph.set_node(name(index), Some(NodeLabel { width, height, ..NodeLabel::default() }));
        }
        for Arrow { ends: [from, to], label, .. } in &self.arrows {
            let width = label.chars().count() as f64 * CHARACTER_WIDTH;
            let height = if label.is_empty() { 0.0 } else { LINE_HEIGHT };
            let edge = EdgeLabel { width, height, labelpos: LabelPos::Center, ..EdgeLabel::default() };
            graph.set_edge(name(*from), name(*to), Some(edge), None);
        }
        graph
    }
}

/// The library knows a box by a string.
fn name(index: usize) -> String {
    index.to_string()
}
