//! Each store against a plain model of it, made of `std`'s collections.

use std::collections::{BTreeSet, HashMap, HashSet, VecDeque};
use std::num::NonZeroU32;

use proptest::collection::vec;
use proptest::prelude::{ProptestConfig, any, prop_oneof, proptest};
use proptest::test_runner::RngSeed;

use super::*;
use crate::memory::Account;
use crate::parts::{Buffer, Node, OpenList, Part, Queue, Reached, Search, Visited};
use crate::{DefaultHasher, Limits, Meter, Pruning, SearchProblem, Tuning};

/// Numbers as states, which have an index if it is given a bound.
struct Numbers(Option<usize>);

impl SearchProblem for Numbers {
    type State = u32;
    type Move = u8;

    fn start(&self) -> u32 {
        0
    }

    fn is_goal(&self, _: &u32) -> bool {
        false
    }

    fn successors(&self, number: &u32, _: Option<u8>, mut visit: impl FnMut(u8, u32)) {
        (0..number % 4 + 1).for_each(|step| visit(step as u8, (number * 7 + step * 13 + 1) % 2999));
    }

    fn tuning(&self) -> &impl Tuning<u32, u8> {
        self
    }
}

impl Tuning<u32, u8> for Numbers {
    fn index_bound(&self) -> Option<usize> {
        self.0
    }

    fn index(&self, &number: &u32) -> usize {
        number as usize
    }
}

fn with_meter(test: impl FnOnce(&mut Meter)) {
    let limits = Limits::new();
    test(&mut Meter::new(&limits, &Account::new(&limits, 0)));
}

fn with_part<T: Part<Numbers>>(problem: &Numbers, test: impl FnOnce(&mut Search<Numbers>, &mut T)) {
    let limits = Limits::new();
    let memory = Account::new(&limits, 0);
    let mut search = Search::new(problem, Meter::new(&limits, &memory), Pruning::ALL);
    let mut part = T::default();
    part.reset(&mut search).unwrap();
    test(&mut search, &mut part);
}

/// Lowers the value of `key` in `model`, and tells whether it did.
fn improve<V: Copy + Ord>(model: &mut HashMap<u32, V>, key: u32, value: V) -> bool {
    let is_less = model.get(&key).is_none_or(|&least| value < least);
    if is_less {
        model.insert(key, value);
    }
    is_less
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::with_cases(100)
    })]

    #[test]
    fn slots_are_a_vec(steps in vec((any::<bool>(), 0..400_usize), 0..900)) {
        with_meter(|meter| {
            let (mut stack, mut model) = (Slots::default(), Vec::new());
            for (is_wanted, item) in steps {
                stack.push_if(is_wanted, item, meter).unwrap();
                model.extend(is_wanted.then_some(item));
                if item == 0 {
                    model.truncate(model.len() / 2);
                    stack.cut_to(model.len());
                }
                assert_eq!(*stack, *model);
            }
        });
    }

    /// The largest bound makes it begin as a table and go on as bits.
    #[test]
    fn the_visited_set_is_a_hash_set(
        numbers in vec(0..3000_u32, 0..3000),
        bound in proptest::sample::select(&[None, Some(3000), Some(1 << 19)][..]),
    ) {
        with_part(&Numbers(bound), |search, visited: &mut Visited<_>| {
            let mut model = HashSet::new();
            for number in numbers {
                assert_eq!(visited.contains(search, &number), model.contains(&number));
                assert_eq!(visited.insert(search, &number), Ok(model.insert(number)));
            }
        });
    }

    #[test]
    fn a_flat_map_is_a_hash_map(steps in vec((0..500_u32, any::<NonZeroU32>()), 0..1500)) {
        with_meter(|meter| {
            let (mut map, mut model) = (FlatMap::<_, _, DefaultHasher>::default(), HashMap::new());
            for (key, value) in steps {
                if matches!(map.slot(&key), Slot::Full) {
                    map.grow(meter).unwrap();
                }
                match (map.slot(&key), model.insert(key, value)) {
                    (Slot::Taken(known), Some(old)) => assert_eq!(std::mem::replace(known, value), old),
                    (Slot::Free(slot), None) => slot.fill(key, value),
                    _ => panic!("the model differs at {key}"),
                }
            }
            let mut drained = HashMap::new();
            let keep = |key, value| {
                drained.insert(key, value);
                Ok(())
            };
            map.drain(meter, keep).unwrap();
            assert_eq!((drained, meter.memory.held()), (model, 0));
        });
    }

    #[test]
    fn a_bounded_map_is_a_hash_map_that_keeps_to_its_size(
        steps in vec((0..200_u32, any::<NonZeroU32>(), 0..3_usize), 0..600),
        max_bytes in 0..9000_usize,
    ) {
        with_meter(|meter| {
            let (mut map, mut model) = (BoundedMap::<_, _, DefaultHasher>::default(), HashMap::new());
            map.reset(max_bytes, meter);
            for (key, value, heap) in steps {
                match map.improve(&key, 20 * heap, value, meter).unwrap() {
                    Lookup::Full => assert!(!model.contains_key(&key)),
                    found => assert_eq!(found == Lookup::Improved, improve(&mut model, key, value)),
                }
                assert!(map.len() == model.len() && meter.memory.held() <= max_bytes);
            }
        });
    }

    /// `None` is a pop. Some priorities fit the window, and some do not.
    #[test]
    fn the_open_list_is_a_sorted_set(
        steps in vec(proptest::option::weighted(0.6, prop_oneof![0..9_u64, 0..9000_u64, any::<u64>()]), 0..600),
    ) {
        with_part(&Numbers(None), |search, (open, reached): &mut (OpenList, Reached<_>)| {
            let mut model = BTreeSet::new();
            for (state, step) in (0..).zip(steps) {
                if let Some(priority) = step {
                    let place = reached.add_root(search, Node::new(state, 0, Link::ROOT)).unwrap();
                    open.push(search, priority, place).unwrap();
                    model.insert((priority, place));
                } else {
                    let least = model.first().map(|it| it.0);
                    assert_eq!(open.peek().map(|it| it.0), least);
                    let popped = open.pop(search).unwrap();
                    assert_eq!(popped.map(|it| it.0), least);
                    assert!(popped.is_none_or(|it| model.remove(&it)));
                }
            }
        });
    }

    #[test]
    fn the_open_list_gives_the_deepest_among_ties(ways in vec((0..8_u64, 0..6_u32), 0..300)) {
        with_part(&Numbers(None), |search, (open, reached): &mut (OpenList, Reached<_>)| {
            for (state, &(f, depth)) in (0..).zip(&ways) {
                let place = reached.add_root(search, Node::new(state, depth, Link::ROOT)).unwrap();
                open.push(search, f, place).unwrap();
            }
            let mut model = Vec::from_iter(0..ways.len() as u32);
            model.sort_by_key(|&it| (ways[it as usize].0, std::cmp::Reverse((ways[it as usize].1, it))));
            let popped = std::iter::from_fn(|| Some(*reached.state(open.pop(search).unwrap()?.1)));
            assert_eq!(Vec::from_iter(popped), model);
        });
    }

    /// The `n`th node to be expanded has `children[n]`.
    #[test]
    fn a_node_stack_is_a_vec_of_paths(children in vec(0..4_u8, 0..200)) {
        with_meter(|meter| {
            let (mut stack, mut model) = (NodeStack::default(), vec![Vec::new()]);
            stack.add_if(true, Frame { state: (), last: None, depth: 0 }, meter).unwrap();
            let mut children = children.into_iter();
            while let Some(path) = model.pop() {
                let depth = stack.advance(meter).unwrap().unwrap().depth + 1;
                assert_eq!(stack.moves(), path);
                let count = children.next().unwrap_or(0);
                for step in 0..4 {
                    let child = Frame { state: (), last: Some(step), depth };
                    stack.add_if(step < count, child, meter).unwrap();
                }
                model.extend((0..count).rev().map(|step| [&path[..], &[step]].concat()));
            }
            assert!(stack.advance(meter).unwrap().is_none());
        });
    }

    #[test]
    fn a_queue_is_a_deque_of_paths(start in 0..2999_u32, pops in any::<bool>()) {
        with_part(&Numbers(None), |search, (queue, visited): &mut (Queue<_>, Visited<_>)| {
            let (mut model, mut seen) = (VecDeque::from([(start, Vec::new())]), HashSet::from([start]));
            let (mut expected, mut found, buffer) = (Vec::new(), Vec::new(), &mut Buffer::default());
            while let Some((state, path)) = model.pop_front() {
                search.problem.successors(&state, None, |step, next| {
                    let child = (next, [&path[..], &[step]].concat());
                    model.extend(seen.insert(next).then(|| child.clone()));
                    expected.push(child);
                });
            }
            queue.push_if_new(search, visited, Node::new(start, 0, Link::ROOT)).unwrap();
            while let Some(depth) = queue.depth() {
                while let Some(children) = match pops {
                    true => queue.pop_at(depth).map(|node| Vec::from_iter(search.expand(&node, buffer).unwrap())),
                    false => queue.next_child(search, depth).unwrap().map(|child| vec![child]),
                } {
                    for child in children {
                        found.push((child.state, search.moves_to(&child)));
                        queue.push_if_new(search, visited, child).unwrap();
                    }
                }
            }
            assert_eq!(found, expected);
        });
    }
}
