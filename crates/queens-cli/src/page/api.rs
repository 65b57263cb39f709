//! The questions that the page asks, answered by the library. None takes more than a few seconds.

use std::time::Duration;

use queens::backtrack::Step;
use queens::estimate::Estimate;
use queens::generate::Puzzle;
use queens::textbook::Objection;
use queens::{
    Board, CountOptions, EstimateOptions, Fault, GenerateOptions, ListOptions, Monitor, Solution,
    SolveOptions, Symmetry, Verdict,
};
use serde::Deserialize;
use serde_json::{Value, json};

use super::wire::{self, Mark, Search};

const MARKS_PER_ANSWER: usize = 100;
/// How long to count, solve or list before answering with what is known.
const PATIENCE: Duration = Duration::from_secs(2);
/// The gallery comes in batches of about this many queens in its classes' first members.
const QUEENS_PER_BATCH: usize = 1000;

#[derive(Deserialize)]
struct Question {
    search: Search,
    /// The mark to go on from.
    #[serde(default)]
    path: Vec<u32>,
    /// How many classes the gallery has already.
    #[serde(default)]
    skip: usize,
}

/// The JSON answer to a JSON question, or what is wrong with the question.
pub fn answer(topic: &str, question: &[u8], monitor: &Monitor) -> Result<String, String> {
    let Question { search, path, skip } =
        serde_json::from_slice(question).map_err(|error| format!("bad request: {error}"))?;
    let answer = match topic {
        "marks" => json!(marks(&search, &path, monitor)?),
        "steps" => json!(steps(&search, &path)?),
        "conflicts" => json!(conflicts(search.board()?)),
        "completions" => completions(search.board()?, monitor),
        "gallery" => gallery(search.board()?, skip, monitor),
        "puzzle" => puzzle(search.board()?.size(), monitor)?,
        _ => return Err("there is no such question".into()),
    };
    Ok(answer.to_string())
}

fn marks(search: &Search, path: &[u32], monitor: &Monitor) -> Result<Vec<Mark>, String> {
    let mut trace = search.resume(path)?;
    let mut marks: Vec<Mark> = Vec::new();
    while marks.len() < MARKS_PER_ANSWER && !marks.last().is_some_and(|mark| mark.last) {
        monitor.check().map_err(|stopped| stopped.to_string())?;
        marks.push(search.next_mark(&mut trace, drop));
    }
    Ok(marks)
}

fn steps(search: &Search, path: &[u32]) -> Result<Vec<Vec<u32>>, String> {
    let mut steps = Vec::new();
    search.next_mark(&mut search.resume(path)?, |event| steps.push(wire::step(event)));
    Ok(steps)
}

/// The faults among the placed queens, as the rejections that the page already knows how to show.
pub fn conflicts(board: &Board) -> Vec<Vec<u32>> {
    let rejection = |fault| match fault {
        Fault::Attack(by, queen, along) => Some((queen, Objection::Attacked { by, along })),
        Fault::Blocked(queen) => Some((queen, Objection::Blocked)),
        Fault::Excluded(queen, diagonal) => Some((queen, Objection::Excluded(diagonal))),
        _ => None,
    };
    let rejections = board.faults(board.placed().to_vec()).filter_map(rejection);
    rejections.map(|(queen, objection)| wire::step(Step::Reject(queen, objection))).collect()
}

/// The number of solutions. If that takes too long, a number that it is known to reach, and an estimate.
fn completions(board: &Board, monitor: &Monitor) -> Value {
    let within = |time| monitor.clone().with_time_limit(time);
    let answer = |count: u128, exact| json!({ "count": count.to_string(), "exact": exact });
    let solving = within(PATIENCE);
    let Some(solved) = any_class(board, &solving) else {
        return answer(0, solving.check().is_ok());
    };
    let options = CountOptions { monitor: within(PATIENCE), ..Default::default() };
    if let Ok(count) = queens::count(board, &options) {
        return answer(count.total, true);
    }
    let mut answer = answer(solved.len() as u128, false);
    let options = EstimateOptions {
        always_sample: true,
        monitor: within(PATIENCE / 2),
        ..Default::default()
    };
    if let Ok(estimate @ Estimate { is_rough: false, .. }) = queens::estimate(board, &options) {
        answer["estimate"] = estimate.to_string().into();
    }
    answer
}

/// The queens of a new puzzle, or null if the size has none.
fn puzzle(size: u32, monitor: &Monitor) -> Result<Value, String> {
    let options =
        GenerateOptions { with_nodes: false, monitor: monitor.clone(), ..Default::default() };
    let puzzle = queens::generate(size, &options).ok().and_then(|mut puzzles| puzzles.next());
    let puzzle = puzzle.transpose().map_err(|error| error.to_string())?;
    let queens = |puzzle: Puzzle| {
        Vec::from_iter(puzzle.board.placed().iter().map(|queen| [queen.row, queen.column]))
    };
    Ok(json!(puzzle.map(queens)))
}

/// The next classes of solutions, and why the batch ends.
fn gallery(board: &Board, skip: usize, monitor: &Monitor) -> Value {
    let patient = || monitor.clone().with_time_limit(PATIENCE);
    let batch = QUEENS_PER_BATCH / board.size().max(1) as usize;
    let listing = patient();
    let mut classes: Vec<_> = classes(board, &listing).skip(skip).take(batch + 1).collect();
    let end = match (classes.len() > batch, listing.check()) {
        (true, _) => "more",
        (false, Ok(())) => "complete",
        (false, Err(_)) => "late",
    };
    classes.truncate(batch);
    // On a large board the first solution in order is out of reach, but some solution is not.
    if end == "late" && skip == 0 && classes.is_empty() {
        classes.extend(any_class(board, &patient()));
    }
    json!({ "classes": classes, "end": end })
}

/// Solutions that the board's symmetries turn into each other, each as its rows' columns.
type Class = Vec<Vec<u32>>;

/// The classes in order, until the monitor stops.
fn classes(board: &Board, monitor: &Monitor) -> impl Iterator<Item = Class> {
    let options = ListOptions { unique: true, monitor: monitor.clone(), ..Default::default() };
    let symmetries = board.symmetries();
    let least_members = queens::list(board, &options).into_iter().flatten();
    least_members.map(move |least| class_of(&least, &symmetries))
}

/// The class of whichever solution the solver finds before the monitor stops.
fn any_class(board: &Board, monitor: &Monitor) -> Option<Class> {
    match queens::solve(board, &SolveOptions { monitor: monitor.clone(), ..Default::default() }) {
        Verdict::Solved(solution) => Some(class_of(&solution, &board.symmetries())),
        _ => None,
    }
}

fn class_of(member: &Solution, symmetries: &[Symmetry]) -> Class {
    let mut members = Vec::from_iter(symmetries.iter().map(|s| s.solution(member).into_vec()));
    members.sort();
    members.dedup();
    members
}
