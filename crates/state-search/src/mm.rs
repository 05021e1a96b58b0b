//! `MMε`: A* from both ends, which meets in the middle (Sharon, Holte, Felner and Sturtevant, 2016).
//!
//! A state's priority is the greater of f = g + h and 2g + 1. The second term keeps each side to its
//! own half of a shortest solution. The first meeting need not be the best, so the search goes on
//! until the open states prove that nothing shorter is left.

use state_search::parts::{Buffer, Node, OpenList, Place, Reached, Search, Workspace};
use state_search::{
    Ended, Limits, Outcome, Pruning, Report, Reversible, Side, StopReason, Strategy, Ties,
};

fn mm<P: Reversible>(
    search: &mut Search<P>,
    (forward, backward, buffer): &mut (Half<P>, Half<P>, Buffer<P>),
) -> Ended<P::Move> {
    if search.is_goal(&search.start()) {
        return Ok(Outcome::Solved(Vec::new()));
    }
    reach(search, Side::Forward, forward, search.start())?;
    for goal in search.goals(buffer)? {
        reach(search, Side::Backward, backward, goal)?;
    }
    let (mut shortest, mut best) = (u32::MAX, Outcome::Unsolvable);
    let (mut proved, mut layer) = (0, None);
    while let Some((ahead, behind)) = least(search, forward)?.zip(least(search, backward)?) {
        let priority = ahead.priority.min(behind.priority);
        proved = priority.max(ahead.f).max(behind.f).max(ahead.g + behind.g + 1).max(proved);
        if shortest <= proved {
            break;
        }
        search.meter.prove(proved)?;
        let side = if ahead.priority <= behind.priority { Side::Forward } else { Side::Backward };
        if layer.replace((side, priority)) != layer {
            search.meter.begin_layer(side, priority)?;
        }
        let (half, (other, _)) = side.own_first(&mut *forward, &mut *backward);
        let Some((node, _)) = half.0.close(side.own_first(ahead, behind).0.place) else { break };
        for child in search.expand_on(side, &node, buffer)? {
            if let Some(rest) = other.find(search, &child.state).map(|place| other.node(place))
                && child.depth + rest.depth < shortest
            {
                shortest = child.depth + rest.depth;
                best = Outcome::Solved(search.moves_through(side, &child, &rest));
            }
            reach(search, side, half, child)?;
        }
    }
    Ok(best)
}

/// The search from one end. Its open nodes wait three times: by priority, by f and by g.
type Half<P> = (Reached<P>, (OpenList, OpenList, OpenList));

/// Opens `node`, unless a way as short is known. So an inconsistent bound does no harm.
fn reach<P: Reversible>(
    search: &mut Search<P>,
    side: Side,
    (reached, (by_priority, by_f, by_g)): &mut Half<P>,
    node: Node<P>,
) -> Result<(), StopReason> {
    let g = node.depth;
    let Some(place) = reached.improve(search, node, g.into())? else { return Ok(()) };
    let bound = match side {
        Side::Forward => search.problem.lower_bound(reached.state(place)),
        Side::Backward => search.problem.lower_bound_from_start(reached.state(place)),
    };
    let Some(f) = bound.map(|h| g.saturating_add(h)) else { return Ok(()) };
    // Of equal priorities, the least g goes first.
    by_priority.push(search, u64::from(f.max(2 * g + 1)) << 32 | u64::from(g), place)?;
    by_f.push(search, f.into(), place)?;
    by_g.push(search, g.into(), place)
}

/// The least of each value over the open nodes of one side, and the node with that priority.
struct Least {
    priority: u32,
    f: u32,
    g: u32,
    place: Place,
}

fn least<P: Reversible>(
    search: &Search<P>,
    (reached, (by_priority, by_f, by_g)): &mut Half<P>,
) -> Result<Option<Least>, StopReason> {
    let first_open = |list: &mut OpenList| {
        list.ties = Ties::Newest;
        while list.peek().is_some_and(|(_, place)| !reached.is_open(place)) {
            list.pop(search)?;
        }
        Ok(list.peek())
    };
    let Some((key, place)) = first_open(by_priority)? else { return Ok(None) };
    let (Some((f, _)), Some((g, _))) = (first_open(by_f)?, first_open(by_g)?) else {
        return Ok(None);
    };
    Ok(Some(Least { priority: (key >> 32) as u32, f: f as u32, g: g as u32, place }))
}

/// Bidirectional A* that never expands a state beyond the middle of a shortest solution. It is
/// guided by [`lower_bound`](state_search::SearchProblem::lower_bound) and
/// [`lower_bound_from_start`](Reversible::lower_bound_from_start), and cannot honour costs.
#[derive(Debug, Clone, Copy, Default)]
pub struct Mm;

impl<P: Reversible> Strategy<P> for Mm {
    fn search(&mut self, problem: &P, limits: &Limits) -> Report<P::Move> {
        let mut workspace = Workspace::default();
        workspace.pruning = Pruning::NONE;
        workspace.run(problem, limits, |search, parts| {
            if search.has_costs() { Ok(Outcome::CannotHonourCosts) } else { mm(search, parts) }
        })
    }
}
