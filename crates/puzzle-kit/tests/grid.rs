//! Puzzles on a grid, and mistakes in them that only a wide check finds.

use std::cell::Cell;

use puzzle_kit::{
    Direction, Edge, Entry, Grid, GridRules, Input, Offer, OnGrid, Piece, Pieces, Point, Puzzle,
    ReadError, Rng, Runner, SettingError, Settings, Setup, Size, Solver, Square, Status, check,
    read_all,
};
use state_search::{Limits, SearchProblem, StopReason};

#[derive(Clone, Copy, PartialEq)]
enum Mistake {
    Overshoots,
    Collides,
    OneGoalOnly,
    Swapped,
    IntoWalls,
    NoWayBack,
}

thread_local! {
    /// Not a type parameter, since every search would then be compiled for each mistake.
    static MISTAKE: Cell<Option<Mistake>> = const { Cell::new(None) };
}

fn makes(mistake: Mistake) -> bool {
    MISTAKE.get() == Some(mistake)
}

fn fault<R: GridRules>(mistake: Option<Mistake>, text: &str) -> String {
    MISTAKE.set(mistake);
    check::plugin::<OnGrid<R>>(text).unwrap_err().to_string()
}

/// Tokens step to free cells, until `A` stands on a `+`.
struct Walk;

impl GridRules for Walk {
    const NAME: &'static str = "walk";
    const EXAMPLE: &'static str = "A.#\n..+";
    const FLOOR: &'static str = ".#+";
    const PIECES: &'static str = "AB,";

    type Move = &'static str;

    fn moves(floor: &Grid, pieces: &Pieces) -> Vec<(&'static str, Pieces)> {
        let mut moves = Vec::new();
        for (symbol, names) in
            [('A', ["U", "D", "L", "R"]), ('B', ["u", "d", "l", "r"]), (',', ["1", "2", "3", "4"])]
        {
            for (from, (way, name)) in pieces
                .find(symbol)
                .flat_map(|from| Direction::ALL.into_iter().zip(names).map(move |it| (from, it)))
            {
                let to = floor.step(from, way).filter(|&to| {
                    floor[to] != '#' && (makes(Mistake::Collides) || pieces.at(to).is_none())
                });
                moves.extend(to.map(|to| (name, pieces.moved(from, to))));
            }
        }
        moves
    }

    fn is_won(floor: &Grid, pieces: &Pieces) -> bool {
        pieces.find('A').all(|point| floor[point] == '+')
    }

    fn lower_bound(floor: &Grid, pieces: &Pieces) -> Option<u32> {
        let from = pieces.find('A').next()?;
        let away = |to: Point| (to.row.abs_diff(from.row) + to.column.abs_diff(from.column)) as u32;
        let steps = floor.once(marks).iter().copied().map(away).min()?;
        Some(steps + u32::from(makes(Mistake::Overshoots) && steps > 5))
    }
}

fn marks(floor: &Grid) -> Vec<Point> {
    floor.find('+').collect()
}

#[test]
fn two_pieces_on_one_cell_are_a_fault() {
    let fault = fault::<Walk>(Some(Mistake::Collides), "AB.\n..+");
    assert!(fault.contains("two pieces on"), "{fault}");
}

#[test]
fn pieces_are_a_sorted_list_whether_they_fit_inline_or_not() {
    let mut rng = Rng::new(1);
    for (count, side, symbols) in
        [(1, 4, "@"), (7, 4, "$@~"), (8, 4, "$@"), (3, 17, "$@"), (3, 9, "$é"), (200, 256, "$@")]
    {
        let floor = Grid::filled(Size::new(side, side), '.');
        let picture =
            rng.scatter(floor.size(), '.', &String::from_iter(symbols.chars().cycle().take(count)));
        let mut pieces = Pieces::of(&picture, ".");
        let mut model = pieces.all();
        for _ in 0..300 {
            let (nth, way) = (rng.below(count), Direction::ALL[rng.below(4)]);
            let (from, is_free) =
                (model[nth].point, |point: &Point| model.iter().all(|it| it.point != *point));
            let path = std::iter::successors(Some(from), |&it| floor.step(it, way).filter(is_free));
            let to = path.last().unwrap();
            assert_eq!(pieces.slide(&floor, from, way), to);
            pieces = pieces.moved(from, to);
            model[nth].point = to;
            assert_eq!(pieces.at(to), Some(model[nth].symbol));
            model.sort();
            assert_eq!((pieces.all(), &pieces), (model.clone(), &Pieces::from_iter(model.clone())));
        }
    }
}

#[test]
fn work_on_a_grid_is_done_once_until_it_changes() {
    let mut floor = Grid::filled(Size::new(1, 2), '+');
    assert_eq!(*floor.once(|it| it.once(marks).len()), 2);
    assert!(std::ptr::eq(floor.once(marks), floor.once(marks)));
    floor[Point::new(0, 0)] = '.';
    assert_eq!(*floor.once(marks), [Point::new(0, 1)]);
}

fn read(text: &str) -> Result<Vec<String>, ReadError> {
    let puzzle = OnGrid::<Walk>::new(&Settings::new()).unwrap();
    Ok(read_all(&puzzle, text)?.iter().map(ToString::to_string).collect())
}

#[test]
fn every_way_of_writing_gives_the_same_board() {
    for text in [
        "A.#\n.,+",
        "A . #\n. , +",
        "  A.#\r\n  .,+",
        "EXPERT\n\n# a note\nLevel 1\n```\nA.#\n.,+\n```\nsolved in 3 moves",
        "A.#\n.,+\n\nFloor:\n..#\n..+",
        r#"{"board": "A.#\n.,+"}"#,
    ] {
        assert_eq!(read(&format!("{text}\n\n{text}")).unwrap(), ["A.#\n.,+"; 2], "{text}");
    }
    for text in ["A,.,#\n.,.,+", "[\"A.#\",\n \"..+\"]", "| A | . | # |\n| . | . | + |"] {
        assert_eq!(read(text).unwrap(), ["A.#\n..+"], "{text}");
    }
    for (text, written) in [("A,+\n...", "A,+\n..."), ("A , +\n. , #", "A , +\n. , #")] {
        assert_eq!(read(text).unwrap(), [written], "commas that are pieces");
    }
    assert_eq!(read("A.#\nfloor\n+..").unwrap(), ["A.#\nfloor\n+.#"]);
}

#[test]
fn an_error_points_at_its_cell() {
    for (text, message) in [
        ("A.#\n.X+", ":2:2: board 1: unknown cell 'X'"),
        ("A.#\n.+", ":2:1: board 1: this row has 2 cells, but the first has 3"),
        ("A.+\nfloor\n#..", ":3:1: board 1: the picture has 'A' here"),
        ("A.+\nfloor", ":2:1: board 1: no grid follows"),
        ("Easy\nA..+", ":1:1: board 1: is this a title, or a row?"),
    ] {
        let error = read(text).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn a_bound_that_is_too_high_only_far_from_the_goal_is_found() {
    let open = format!("A.......B,\n{}.........+", "..........\n".repeat(8));
    check::plugin::<OnGrid<Walk>>(&open).unwrap();
    let fault = fault::<Walk>(Some(Mistake::Overshoots), &open);
    assert!(fault.contains("its bound is 7, but a goal is 6 moves away"), "{fault}");
}

/// Counts from 0 to 15,000. Each number from 14,990 on is a goal, but its problem overlooks half.
struct Count(u32);

impl SearchProblem for Count {
    type State = u32;
    type Move = u32;

    fn start(&self) -> u32 {
        self.0
    }

    fn is_goal(&self, &sum: &u32) -> bool {
        sum == 3 || sum >= 14_990 && sum % 2 == 0
    }

    fn successors(&self, &sum: &u32, _: Option<u32>, mut visit: impl FnMut(u32, u32)) {
        self.moves(&sum).into_iter().for_each(|(step, next)| visit(step, next));
    }
}

impl Puzzle for Count {
    const NAME: &'static str = "count";

    type Board = u32;
    type Move = u32;

    fn new(_: &Settings) -> Result<Self, SettingError> {
        Ok(Self(0))
    }

    fn read(&self, input: &mut Input) -> Result<Option<u32>, ReadError> {
        input.next_line()?.map(|line| line.text().parse().map_err(|it| line.error(it))).transpose()
    }

    fn problem<O: Offer>(
        &self,
        &sum: &u32,
        _: &Setup,
        offer: O,
    ) -> Result<Solver<u32>, StopReason> {
        Ok(offer.forward(Self(sum)))
    }

    fn moves(&self, &sum: &u32) -> Vec<(u32, u32)> {
        [1, 7].into_iter().map(|step| (step, sum + step)).filter(|it| it.1 <= 15_000).collect()
    }

    fn move_name(&self, _: &u32, step: u32) -> String {
        step.to_string()
    }

    fn status(&self, &sum: &u32) -> Status {
        if sum == 3 || sum >= 14_990 { Status::Won } else { Status::Playing }
    }

    fn random(&self, _: &mut Rng) -> u32 {
        0
    }
}

#[test]
fn a_small_space_is_checked_whole() {
    let fault = check::plugin::<Count>("0").unwrap_err().to_string();
    assert!(fault.starts_with("`is_goal` says false, but `status` says Won"), "{fault}");
}

#[test]
fn a_puzzle_knows_that_it_has_no_random_boards() {
    assert!(!Count(0).makes_random_boards());
    assert!(!OnGrid::<Walk>::new(&Settings::new()).unwrap().makes_random_boards());
}

/// Peg solitaire, with one of these mistakes.
struct Pegs<const IS_CALLED_UNDIRECTED: bool = false>;

/// Each line of three cells that begins on a peg, with a number for its move.
fn lines(floor: &Grid, pegs: &Pieces) -> Vec<(usize, [Point; 3])> {
    let line = |from: Point, way| {
        let over = floor.step(from, way)?;
        Some((
            (from.row * 9 + from.column) * 4 + way as usize,
            [from, over, floor.step(over, way)?],
        ))
    };
    pegs.find('o').flat_map(|from| Direction::ALL.map(|way| line(from, way))).flatten().collect()
}

impl<const IS_CALLED_UNDIRECTED: bool> GridRules for Pegs<IS_CALLED_UNDIRECTED> {
    const NAME: &'static str = "pegs";
    const EXAMPLE: &'static str = "##...##\n##.o.##\n..ooo..\n...o...\n...o...\n##...##\n##...##";
    const FLOOR: &'static str = ".#";
    const PIECES: &'static str = "o";
    const IS_UNDIRECTED: bool = IS_CALLED_UNDIRECTED;

    type Move = usize;

    fn moves(floor: &Grid, pegs: &Pieces) -> Vec<(usize, Pieces)> {
        let is_free = |to| (makes(Mistake::IntoWalls) || floor[to] != '#') && pegs.at(to).is_none();
        let jump = |(step, [from, over, to]): (usize, [Point; 3])| {
            let (one, other) = if makes(Mistake::Swapped) { (to, from) } else { (from, to) };
            (pegs.at(over).is_some() && is_free(to))
                .then(|| (step, pegs.without(over).moved(one, other)))
        };
        lines(floor, pegs).into_iter().filter_map(jump).collect()
    }

    fn is_won(_: &Grid, pegs: &Pieces) -> bool {
        pegs.iter().count() == 1
    }

    fn goals(floor: &Grid, _: &Pieces) -> Option<Vec<Pieces>> {
        let cells =
            floor.find('.').filter(|&it| !makes(Mistake::OneGoalOnly) || it == Point::new(3, 3));
        Some(cells.map(|point| Pieces::default().with(Piece { symbol: 'o', point })).collect())
    }

    fn before(floor: &Grid, pegs: &Pieces) -> Option<Vec<Pieces>> {
        let is_free = |point| floor[point] != '#' && pegs.at(point).is_none();
        let unjump = |(_, [to, point, from]): (usize, [Point; 3])| {
            (is_free(point) && is_free(from))
                .then(|| pegs.moved(to, from).with(Piece { symbol: 'o', point }))
        };
        (!makes(Mistake::NoWayBack))
            .then(|| lines(floor, pegs).into_iter().filter_map(unjump).collect())
    }

    /// Mostly dead ends.
    fn random(size: Size, rng: &mut Rng) -> Option<Grid> {
        Some(rng.scatter(size, '.', "ooo"))
    }
}

#[test]
fn check_finds_each_mistake_in_a_backward_search_or_a_move() {
    assert_eq!(check::plugin::<OnGrid<Pegs>>("").unwrap().untested().count(), 0);
    for (fault, expected) in [
        (fault::<Pegs<true>>(None, ""), "every move can be undone"),
        (fault::<Pegs>(Some(Mistake::OneGoalOnly), ""), "this goal is not listed"),
        (fault::<Pegs>(Some(Mistake::Swapped), ""), "are the two swapped?"),
        (fault::<Pegs>(Some(Mistake::IntoWalls), "oo#"), "a piece into the wall"),
    ] {
        assert!(fault.contains(expected), "{fault}");
    }
}

#[test]
fn solve_goes_backwards_only_if_the_rules_leave_nothing_out() {
    fn lengths<R: GridRules>(text: &str) -> (&'static str, Option<Option<usize>>) {
        let puzzle = OnGrid::<R>::new(&Settings::new()).unwrap();
        let (board, entry) =
            (&read_all(&puzzle, text).unwrap()[0], Entry::new(&puzzle, "bidirectional").unwrap());
        let run = Runner::new(&puzzle).run(board, &entry, &Limits::new());
        (puzzle.fastest(board), run.ok().map(|it| it.report.outcome.length()))
    }
    let nine = "##...##\n##.o.##\n...o...\n.ooooo.\n...o...\n##.o.##\n##...##";
    assert_eq!(lengths::<Pegs>(nine), ("bidirectional", Some(Some(8))));
    MISTAKE.set(Some(Mistake::NoWayBack));
    assert_eq!(lengths::<Pegs>(nine), ("pruned-bfs", None));
    assert_eq!(lengths::<Walk>("A.+"), ("astar", None));
}

#[test]
fn pieces_that_come_and_go_have_one_form() {
    let mut rng = Rng::new(2);
    for side in [3, 9, 40] {
        let (mut pieces, mut model) = (Pieces::default(), Vec::<Piece>::new());
        for _ in 0..2000 {
            let point = Point::new(rng.below(side), rng.below(side));
            if model.len() > rng.below(20) {
                pieces = pieces.without(model.remove(rng.below(model.len())).point);
            } else if model.iter().all(|it| it.point != point) {
                pieces =
                    pieces.with(*model.push_mut(Piece { symbol: ['a', 'b'][rng.below(2)], point }));
            }
            model.sort();
            assert_eq!(
                (pieces.all(), &pieces),
                (model.clone(), &model.iter().rev().copied().collect())
            );
        }
    }
}

/// Marbles that are tilted to a goal, between thin walls.
struct Tilt;

impl GridRules for Tilt {
    const NAME: &'static str = "tilt";
    const EXAMPLE: &'static str = "+-+-+-+\n|R B|r|\n+ + + +\n|. + .|\n+-+-+-+\ngoal\n...\n.RB";
    const FLOOR: &'static str = ".#+r";
    const PIECES: &'static str = "RB";
    const HAS_THIN_WALLS: bool = true;
    const HAS_GOAL: bool = true;

    type Move = Direction;

    fn moves(floor: &Grid, pieces: &Pieces) -> Vec<(Direction, Pieces)> {
        Direction::ALL.map(|way| (way, pieces.tilted(floor, way))).into()
    }

    fn is_won(floor: &Grid, pieces: &Pieces) -> bool {
        pieces.contains_all(floor.goal())
    }
}

#[test]
fn thin_walls_and_goals_are_read_played_drawn_and_written() {
    let puzzle = OnGrid::<Tilt>::new(&Settings::new()).unwrap();
    let board = &read_all(&puzzle, &format!("Level 1\n\n{}", Tilt::EXAMPLE)).unwrap()[0];
    assert_eq!(puzzle.after(board, Direction::Right).unwrap().to_string(), Tilt::EXAMPLE);
    let down = puzzle.after(board, Direction::Down).unwrap();
    assert_eq!(puzzle.status(&puzzle.after(&down, Direction::Right).unwrap()), Status::Won);
    let picture = puzzle.draw(board);
    assert!(picture.has_wall(0, 1, Edge::Right) && picture.rows()[0][2] == Square::Letter('r'));
    check::plugin::<OnGrid<Tilt>>("").unwrap();
    check::plugin::<OnGrid<Tilt>>("R.\n.B\nfloor\n+.\n..\ngoal\n..\nRB").unwrap();
    for (text, cause) in
        [("R.", "no line `goal`"), ("R#\ngoal\n.R", "a wall here"), ("R.\ngoal\n..", "no piece")]
    {
        assert!(read_all(&puzzle, text).err().unwrap().cause().contains(cause), "{text}");
    }
}
