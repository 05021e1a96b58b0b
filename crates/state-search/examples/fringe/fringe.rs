//! Fringe search (Björnsson, Enzenberger, Holte and Schaeffer, 2005), from the public parts.
//!
//! It is IDA* that remembers where each iteration was cut off, and goes on from there.

use state_search::parts::{Buffer, Nodes, Search, Table, Workspace};
use state_search::{Ended, Limits, Outcome, Report, SearchProblem, Side, Strategy};

type Parts<P> = (Nodes<P>, Nodes<P>, Table<P>, Buffer<P>);

fn fringe<P: SearchProblem>(
    search: &mut Search<P>,
    (now, later, least_g, buffer): &mut Parts<P>,
) -> Ended<P::Move> {
    if search.has_costs() {
        return Ok(Outcome::CannotHonourCosts);
    }
    let start = search.start();
    let Some(mut limit) = search.moves_left(&start) else { return Ok(Outcome::Unsolvable) };
    least_g.insert(search, &start)?;
    later.push(search, start)?;
    while !later.is_empty() {
        search.meter.prove(limit)?;
        search.meter.begin_layer(Side::Forward, limit)?;
        std::mem::swap(now, later);
        let mut next_limit = u32::MAX;
        while let Some(node) = now.pop() {
            let Some(h) = search.moves_left(&node) else { continue };
            if node.depth + h > limit {
                next_limit = next_limit.min(node.depth + h);
                later.push(search, node)?;
            } else if h == 0 {
                return Ok(Outcome::Solved(search.moves_to(&node)));
            } else {
                for child in search.expand(&node, buffer)? {
                    if least_g.insert(search, &child)? {
                        now.push(search, child)?;
                    }
                }
            }
        }
        limit = next_limit;
    }
    Ok(Outcome::Unsolvable)
}

pub(crate) struct Fringe<P: SearchProblem>(pub(crate) Workspace<P, Parts<P>>);

impl<P: SearchProblem> Strategy<P> for Fringe<P> {
    fn search(&mut self, problem: &P, limits: &Limits) -> Report<P::Move> {
        self.0.run(problem, limits, fringe)
    }
}
