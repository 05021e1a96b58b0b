//! Fills one table, by spreading out from the goal a slide at a time.
//!
//! Other tiles move for free, so the blank is not a cell but a region: all that it can reach without
//! moving one of the group. A node is a set of cells with such a region, and has a bit for each order
//! in which the group's tiles may stand on those cells. A slide that passes none of them keeps every
//! order, so it is an OR of words.

use std::collections::HashMap;
use std::ops::Range;

use puzzle_kit::Size;
use state_search::{DefaultHasher, Limits, LookupTable, StopReason};

use super::partition::{MAX_GROUP, Partition};

type Cells = u32;
/// A bit for each of up to 6! orders.
type Orders = [u64; 12];
/// The tiles of the group, by their places in it, as they come row by row.
type Order = [u8; MAX_GROUP];

/// The tiles' cells, and the blank's region.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Node {
    taken: Cells,
    region: Cells,
}

/// The slides that bring `homes` home, at the sum of `cell * cells.pow(place in the group)`.
/// `report` is told of the entries as they are filled.
pub(super) fn table(
    partition: Partition,
    homes: &[u8],
    limits: &Limits,
    mut report: impl FnMut(u64),
) -> Result<LookupTable<u8>, StopReason> {
    let (size, tiles) = (partition.size, homes.len());
    let mut slides = LookupTable::filled(size.cells().pow(tiles as u32), 0, limits)?;
    let taken = homes.iter().fold(0, |taken, home| taken | 1 << home);
    let goal = Node { taken, region: flood(1 << partition.blank_home, taken, size) };
    let (nodes, edges) = graph(goal, size, limits)?;
    let reorderings = reorderings(tiles);
    let strides = |order: Order| order.map(|place| (size.cells() as u32).pow(place.into()));
    let strides: Vec<_> = orders(tiles).into_iter().map(strides).collect();

    let blank = || LookupTable::filled(nodes.len(), Orders::default(), limits);
    let (mut seen, mut layer, mut next_layer, mut filled) =
        (blank()?, blank()?, blank()?, blank()?);
    let mut listed = Vec::new();
    layer[0][0] = 1;
    for depth in 0.. {
        let mut is_done = true;
        for (nth, node) in nodes.iter().enumerate() {
            let fresh = claim(std::mem::take(&mut layer[nth]), &mut seen[nth]);
            if fresh == Orders::default() {
                continue;
            }
            is_done = false;
            let new_entries = claim(fresh, &mut filled[node.first_of_its_cells as usize]);
            let mut cells = [0; MAX_GROUP];
            cells.iter_mut().zip(members(node.taken)).for_each(|(slot, cell)| *slot = cell as u32);
            for &order in list(&new_entries, &mut listed) {
                let terms = cells
                    .iter()
                    .zip(&strides[usize::from(order)])
                    .map(|(cell, stride)| cell * stride);
                slides[terms.sum::<u32>() as usize] = depth;
            }
            report(listed.len() as u64);

            list(&fresh, &mut listed);
            for &Edge { to, from_rank, to_rank } in &edges[node.edges.clone()] {
                let target = &mut next_layer[to as usize];
                if from_rank == to_rank {
                    target.iter_mut().zip(fresh).for_each(|(word, fresh)| *word |= fresh);
                    continue;
                }
                let reordered = &reorderings[usize::from(from_rank)][usize::from(to_rank)];
                for order in listed.iter().map(|&order| usize::from(reordered[usize::from(order)]))
                {
                    target[order / 64] |= 1 << (order % 64);
                }
            }
            if nth % 256 == 0 {
                limits.check()?;
            }
        }
        if is_done {
            break;
        }
        std::mem::swap(&mut layer, &mut next_layer);
    }
    Ok(slides)
}

struct Vertex {
    taken: Cells,
    /// The number of the first node that has the same cells taken.
    first_of_its_cells: u32,
    edges: Range<usize>,
}

/// A slide, with the tile's rank in the order before and after.
struct Edge {
    to: u32,
    from_rank: u8,
    to_rank: u8,
}

/// All the nodes that can be reached, the goal first.
fn graph(goal: Node, size: Size, limits: &Limits) -> Result<(Vec<Vertex>, Vec<Edge>), StopReason> {
    let (mut nodes, mut vertices, mut edges) = (vec![goal], Vec::new(), Vec::new());
    let mut numbers = HashMap::<_, _, DefaultHasher>::from_iter([(goal, 0)]);
    let mut firsts = HashMap::<_, _, DefaultHasher>::default();
    while let Some(&node) = nodes.get(vertices.len()) {
        let first_edge = edges.len();
        for_each_slide(node, size, |next, from_rank, to_rank| {
            let to = *numbers.entry(next).or_insert(nodes.len() as u32);
            if to as usize == nodes.len() {
                nodes.push(next);
            }
            edges.push(Edge { to, from_rank: from_rank as u8, to_rank: to_rank as u8 });
        });
        let first_of_its_cells = *firsts.entry(node.taken).or_insert(vertices.len() as u32);
        vertices.push(Vertex {
            taken: node.taken,
            first_of_its_cells,
            edges: first_edge..edges.len(),
        });
        if vertices.len() % 1024 == 0 {
            limits.check()?;
        }
    }
    Ok((vertices, edges))
}

/// Calls `visit` with the node after each slide, and the tile's rank in the order before and after.
fn for_each_slide(
    Node { taken, region }: Node,
    size: Size,
    mut visit: impl FnMut(Node, usize, usize),
) {
    for (rank, from) in members(taken).enumerate() {
        for to in members(neighbours(1 << from, size) & region) {
            let taken = taken ^ 1 << from ^ 1 << to;
            let next = Node { taken, region: flood(1 << from, taken, size) };
            visit(next, rank, (taken & ((1 << to) - 1)).count_ones() as usize);
        }
    }
}

/// In dictionary order, so the first is the goal's. Places beyond `tiles` hold 0.
fn orders(tiles: usize) -> Vec<Order> {
    let mut orders = vec![Order::default()];
    for place in 0..tiles {
        for mut order in std::mem::take(&mut orders) {
            for tile in 0..tiles as u8 {
                order[place] = tile;
                if !order[..place].contains(&tile) {
                    orders.push(order);
                }
            }
        }
    }
    orders
}

/// By two ranks and an order: the order once the tile of the first rank has moved to the second.
fn reorderings(tiles: usize) -> Vec<Vec<Vec<u16>>> {
    let orders = orders(tiles);
    let moved = |mut order: Order, from: usize, to: usize| {
        if from < to {
            order[from..=to].rotate_left(1);
        } else {
            order[to..=from].rotate_right(1);
        }
        orders.partition_point(|&other| other < order) as u16
    };
    let from = |from| {
        (0..tiles).map(|to| orders.iter().map(|&it| moved(it, from, to)).collect()).collect()
    };
    (0..tiles).map(from).collect()
}

/// Adds `orders` to `known`, and returns those that were new.
fn claim(orders: Orders, known: &mut Orders) -> Orders {
    let fresh = std::array::from_fn(|at| orders[at] & !known[at]);
    known.iter_mut().zip(orders).for_each(|(known, orders)| *known |= orders);
    fresh
}

/// Replaces `listed` with the numbers of `orders`.
fn list<'a>(orders: &Orders, listed: &'a mut Vec<u16>) -> &'a [u16] {
    listed.clear();
    for (at, &word) in orders.iter().enumerate() {
        listed.extend(members(word).map(|bit| (64 * at + bit) as u16));
    }
    listed
}

#[inline(always)]
fn members(set: impl Into<u64>) -> impl Iterator<Item = usize> {
    let mut rest = set.into();
    std::iter::from_fn(move || {
        let member = (rest != 0).then_some(rest.trailing_zeros() as usize);
        rest &= rest.wrapping_sub(1);
        member
    })
}

fn neighbours(cells: Cells, size @ Size { columns, .. }: Size) -> Cells {
    let all: Cells = (1 << size.cells()) - 1;
    let first_column = all / ((1 << columns) - 1);
    (cells << columns
        | cells >> columns
        | (cells << 1) & !first_column
        | (cells & !first_column) >> 1)
        & all
}

fn flood(mut region: Cells, taken: Cells, size: Size) -> Cells {
    loop {
        let grown = region | neighbours(region, size) & !taken;
        if std::mem::replace(&mut region, grown) == grown {
            return region;
        }
    }
}
