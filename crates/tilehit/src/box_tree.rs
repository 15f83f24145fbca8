//! Finds which of many rectangles are near a place, however their sizes differ.
//!
//! It is a dynamic bounding volume hierarchy. A leaf goes in beside the node whose perimeter it
//! grows least, and rotations keep the tree balanced as they do an AVL tree.

use alloc::vec::Vec;

use crate::geometry::Bounds;

/// A place in the tree's nodes.
pub(crate) type NodeId = u32;
const NO_NODE: NodeId = NodeId::MAX;

#[derive(Clone, Copy)]
struct Node {
    bounds: Bounds,
    /// For a leaf, the first is its item.
    children: [NodeId; 2],
    parent: NodeId,
    /// 0 for a leaf.
    height: u32,
}

#[derive(Default)]
pub(crate) struct BoxTree {
    nodes: Vec<Node>,
    root: Option<NodeId>,
    unused: Vec<NodeId>,
}

crate::__clone_by_field!(BoxTree { nodes, root, unused });

impl BoxTree {
    /// Calls `visit` with each item whose bounds are `wanted`, until it gives something. `wanted`
    /// must also hold for any bounds around those.
    #[inline(always)]
    pub(crate) fn find<T>(
        &self,
        wanted: impl Fn(Bounds) -> bool,
        mut visit: impl FnMut(u32) -> Option<T>,
    ) -> Option<T> {
        let root = &self.nodes[self.root? as usize];
        if wanted(root.bounds) { self.find_below(root, &wanted, &mut visit) } else { None }
    }

    fn find_below<'a, T>(
        &'a self,
        mut node: &'a Node,
        wanted: &impl Fn(Bounds) -> bool,
        visit: &mut impl FnMut(u32) -> Option<T>,
    ) -> Option<T> {
        while node.height > 0 {
            let [first, second] = node.children.map(|child| self.node(child));
            node = match (wanted(first.bounds), wanted(second.bounds)) {
                (false, false) => return None,
                (true, false) => first,
                (false, true) => second,
                (true, true) => match self.find_below(first, wanted, visit) {
                    None => second,
                    found => return found,
                },
            };
        }
        visit(node.children[0])
    }

    /// Returns the leaf, to remove it by.
    pub(crate) fn insert(&mut self, bounds: Bounds, item: u32) -> NodeId {
        let leaf = self.add(Node { bounds, children: [item; 2], parent: NO_NODE, height: 0 });
        let Some(mut sibling) = self.root else {
            self.root = Some(leaf);
            return leaf;
        };
        while self.node(sibling).height > 0 {
            let [first, second] = self.node(sibling).children;
            let growth = |child| {
                let old = self.node(child).bounds;
                (old.union(bounds).perimeter() - old.perimeter(), old.perimeter())
            };
            sibling = if growth(first) <= growth(second) { first } else { second };
        }
        let branch = self.add(*self.node(sibling));
        self.replace(sibling, branch);
        self.adopt(branch, [sibling, leaf]);
        self.rebalance_from(self.node(branch).parent);
        leaf
    }

    pub(crate) fn remove(&mut self, leaf: NodeId) {
        self.unused.push(leaf);
        let branch = self.node(leaf).parent;
        if branch == NO_NODE {
            self.root = None;
            return;
        }
        let children = self.node(branch).children;
        let sibling = children[usize::from(children[0] == leaf)];
        self.replace(branch, sibling);
        self.unused.push(branch);
        self.rebalance_from(self.node(sibling).parent);
    }

    pub(crate) fn bounds(&self, leaf: NodeId) -> Bounds {
        self.node(leaf).bounds
    }

    pub(crate) fn heap_bytes(&self) -> usize {
        size_of_val(self.nodes.as_slice()) + size_of_val(self.unused.as_slice())
    }

    #[inline(always)]
    fn node(&self, id: NodeId) -> &Node {
        &self.nodes[id as usize]
    }

    fn add(&mut self, node: Node) -> NodeId {
        let Some(id) = self.unused.pop() else {
            self.nodes.push(node);
            return self.nodes.len() as NodeId - 1;
        };
        self.nodes[id as usize] = node;
        id
    }

    /// Hangs `new` where `old` hangs.
    fn replace(&mut self, old: NodeId, new: NodeId) {
        let parent = self.node(old).parent;
        self.nodes[new as usize].parent = parent;
        match self.nodes.get_mut(parent as usize) {
            Some(Node { children, .. }) => children[usize::from(children[1] == old)] = new,
            None => self.root = Some(new),
        }
    }

    fn adopt(&mut self, branch: NodeId, children: [NodeId; 2]) {
        let [first, second] = children.map(|child| *self.node(child));
        let node = &mut self.nodes[branch as usize];
        node.children = children;
        node.bounds = first.bounds.union(second.bounds);
        node.height = first.height.max(second.height) + 1;
        for child in children {
            self.nodes[child as usize].parent = branch;
        }
    }

    fn shorter_first(&self, branch: NodeId) -> [NodeId; 2] {
        let [first, second] = self.node(branch).children;
        let is_in_order = self.node(first).height <= self.node(second).height;
        if is_in_order { [first, second] } else { [second, first] }
    }

    fn rebalance_from(&mut self, mut branch: NodeId) {
        while branch != NO_NODE {
            let [short, tall] = self.shorter_first(branch);
            if self.node(tall).height > self.node(short).height + 1 {
                // The short child takes in one of the tall one's, and the other moves up.
                let [mut joining, mut rising] = self.shorter_first(tall);
                let joint =
                    |other| self.node(short).bounds.union(self.node(other).bounds).perimeter();
                if self.node(joining).height == self.node(rising).height
                    && joint(rising) < joint(joining)
                {
                    core::mem::swap(&mut joining, &mut rising);
                }
                self.adopt(tall, [short, joining]);
                self.adopt(branch, [tall, rising]);
            } else {
                self.regroup(branch, short, tall);
            }
            branch = self.node(branch).parent;
        }
    }

    /// Swaps grandchildren of the same height where that makes the children smaller. Without it,
    /// a level that is added row by row would end up in long strips that overlap.
    fn regroup(&mut self, branch: NodeId, first: NodeId, second: NodeId) {
        if self.node(first).height > 0 {
            let [a, b] = self.node(first).children;
            let [c, d] = self.node(second).children;
            let cost = |pairs: &[[NodeId; 2]; 2]| -> f32 {
                let nodes = pairs.map(|pair| pair.map(|id| self.node(id)));
                let is_balanced = nodes.iter().all(|[a, b]| a.height.abs_diff(b.height) <= 1);
                let perimeters = nodes.iter().map(|[a, b]| a.bounds.union(b.bounds).perimeter());
                if is_balanced { perimeters.sum() } else { f32::INFINITY }
            };
            let groupings = [[[a, b], [c, d]], [[a, c], [b, d]], [[a, d], [b, c]]];
            let best = groupings.iter().min_by(|x, y| cost(x).total_cmp(&cost(y)));
            for (child, pair) in [first, second].into_iter().zip(*best.unwrap_or(&groupings[0])) {
                self.adopt(child, pair);
            }
        }
        self.adopt(branch, [first, second]);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Vec2;

    #[test]
    fn it_finds_what_a_list_would_and_stays_shallow() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut tree = BoxTree::default();
        let mut items: Vec<(u32, Bounds, NodeId)> = Vec::new();
        for item in 0..3000 {
            let corner = Vec2::new(item as f32, rng.f32() * 100.0);
            let bounds = Bounds::between(corner, corner + Vec2::new(rng.f32(), rng.f32()) * 50.0);
            items.push((item, bounds, tree.insert(bounds, item)));
            if rng.u8(..3) == 0 {
                tree.remove(items.remove(rng.usize(..items.len())).2);
            }
            let mut found = Vec::new();
            tree.find(
                |other| other.touches(bounds),
                |item| {
                    found.push(item);
                    None::<()>
                },
            );
            found.sort_unstable();
            let listed = items.iter().filter(|(_, other, _)| other.touches(bounds));
            assert!(listed.map(|&(item, ..)| item).eq(found));
        }
        assert!(tree.node(tree.root.unwrap()).height <= 17);
    }
}
