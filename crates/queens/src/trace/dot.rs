//! A trace as a tree in Graphviz's language, for slides.

use std::fmt::Write;

use super::Trace;
use crate::backtrack::Step;
use crate::notation::Base;

/// The most nodes of a drawn tree. The whole tree for eight queens has 2,057.
pub const MAX_DRAWN_NODES: u64 = 10_000;

/// The search has more nodes than [`MAX_DRAWN_NODES`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("this tree has more than {MAX_DRAWN_NODES} nodes, which is the most that are drawn")]
pub struct TreeTooLarge;

const HEAD: &str = "\
digraph search {
  graph [ordering=out, nodesep=0.1, ranksep=0.3];
  node [shape=box, style=\"rounded,filled\", fillcolor=white, fontname=Helvetica, width=0.4, height=0.3];
  edge [arrowhead=none];
  0 [label=start];
";
/// The shapes differ too, for those who print in grey.
const DEAD_END: &str = "class=dead_end, shape=octagon, style=filled, fillcolor=\"#f4b6ad\"";
const SOLUTION: &str = "class=solution, peripheries=2, fillcolor=\"#9fe0b5\"";

impl Trace {
    /// Draws the search from its start: a node for each queen placed, labelled `row,column`.
    pub fn dot(&mut self, base: Base) -> Result<String, TreeTooLarge> {
        if u64::from(self.board().size()) >= MAX_DRAWN_NODES {
            return Err(TreeTooLarge);
        }
        let (mut text, mut path, mut nodes) = (HEAD.to_owned(), vec![0], 1);
        // The latest node, until it gets a child or turns out to be a solution.
        let mut leaf = Some(0);
        for event in self.by_ref() {
            let _ = match event {
                Step::Place(_) if nodes == MAX_DRAWN_NODES => return Err(TreeTooLarge),
                Step::Place(queen) => {
                    let [row, column] = [queen.row, queen.column].map(|line| line + base as u32);
                    let (parent, node) = (path[path.len() - 1], nodes);
                    path.push(node);
                    (leaf, nodes) = (Some(node), nodes + 1);
                    writeln!(text, "  {node} [label=\"{row},{column}\"]; {parent} -> {node};")
                }
                Step::Backtrack(_) => {
                    path.truncate(path.len().max(2) - 1);
                    leaf.take().map_or(Ok(()), |node| writeln!(text, "  {node} [{DEAD_END}];"))
                }
                Step::Solution => {
                    leaf.take().map_or(Ok(()), |node| writeln!(text, "  {node} [{SOLUTION}];"))
                }
                Step::Reject(..) => Ok(()),
            };
        }
        text.extend(leaf.map(|root| format!("  {root} [{DEAD_END}];\n")));
        Ok(text + "}\n")
    }
}
