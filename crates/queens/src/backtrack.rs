//! Backtracking for any problem that is solved one choice at a time.
//!
//! A [`Problem`] says which choices extend a partial solution. [`Steps`] walks the tree of
//! choices depth first and reports every move; [`first`], [`solutions`] and [`count`] are views
//! of that one walk.
//!
//! ```
//! use queens::backtrack::{self, Problem};
//!
//! /// Strings of four bits with no two ones side by side.
//! struct Sparse;
//!
//! impl Problem for Sparse {
//!     type Choice = u8;
//!     type Choices = std::ops::Range<u8>;
//!     type Objection = &'static str;
//!
//!     fn choices(&self, _: &[u8]) -> Self::Choices {
//!         0..2
//!     }
//!     fn objection(&self, bits: &[u8], next: &u8) -> Option<&'static str> {
//!         (*next == 1 && bits.last() == Some(&1)).then_some("two ones touch")
//!     }
//!     fn is_solution(&self, bits: &[u8]) -> bool {
//!         bits.len() == 4
//!     }
//! }
//!
//! assert_eq!(backtrack::first(Sparse), Some(vec![0, 0, 0, 0]));
//! assert_eq!(backtrack::count(Sparse), 8);
//! ```

/// A search problem. A partial solution is the list of choices made so far.
pub trait Problem {
    /// One decision.
    type Choice: Clone;
    /// The candidates for the next decision.
    type Choices: Iterator<Item = Self::Choice>;
    /// Why a candidate is turned down.
    type Objection;

    /// The candidates that may extend `partial`, in the order to try them.
    fn choices(&self, partial: &[Self::Choice]) -> Self::Choices;

    /// Why `choice` cannot extend `partial`, or `None` if it can.
    fn objection(&self, partial: &[Self::Choice], choice: &Self::Choice)
    -> Option<Self::Objection>;

    /// Whether `partial` is a whole solution. A solution is not extended further.
    fn is_solution(&self, partial: &[Self::Choice]) -> bool;

    /// Called just before `choice` joins `partial`. A problem that keeps state, so as not to work it
    /// out from the choices each time, updates it here.
    #[allow(unused_variables)]
    fn make(&mut self, partial: &[Self::Choice], choice: &Self::Choice) {}

    /// Called just after `choice` has left `partial`, to undo [`Problem::make`].
    #[allow(unused_variables)]
    fn take_back(&mut self, partial: &[Self::Choice], choice: &Self::Choice) {}
}

/// One move of the search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step<Choice, Objection> {
    /// The choice joined the partial solution.
    Place(Choice),
    /// The choice was tried and turned down.
    Reject(Choice, Objection),
    /// Nothing is left to try after the choice, so it was taken back.
    Backtrack(Choice),
    /// [`Steps::partial`] is now a solution.
    Solution,
}

/// Every step of a depth-first search, lazily.
pub struct Steps<P: Problem> {
    problem: P,
    partial: Vec<P::Choice>,
    /// For each choice in force, the candidates that come after it.
    untried: Vec<P::Choices>,
    state: State<P::Choices>,
}

/// How far the search is with the latest partial solution.
enum State<Choices> {
    Arrived,
    Trying(Choices),
    Done,
}

impl<P: Problem> Steps<P> {
    /// Starts at the empty partial solution.
    pub fn new(problem: P) -> Self {
        Self { problem, partial: Vec::new(), untried: Vec::new(), state: State::Arrived }
    }

    /// Starts just after the last of these choices was placed, or is `None` if the search never
    /// gets there. The choices so far are all that a depth-first search has to remember.
    pub fn resume(mut problem: P, partial: &[P::Choice]) -> Option<Self>
    where
        P::Choice: PartialEq,
    {
        let mut untried = Vec::new();
        for (depth, choice) in partial.iter().enumerate() {
            let before = &partial[..depth];
            if problem.is_solution(before) {
                return None;
            }
            let mut choices = problem.choices(before);
            choices.find(|other| other == choice && problem.objection(before, other).is_none())?;
            problem.make(before, choice);
            untried.push(choices);
        }
        Some(Self { problem, partial: partial.to_vec(), untried, state: State::Arrived })
    }

    /// The problem being searched.
    pub fn problem(&self) -> &P {
        &self.problem
    }

    /// The choices in force after the latest step.
    pub fn partial(&self) -> &[P::Choice] {
        &self.partial
    }

    /// Goes on to the next step that is wanted. Those in between then cost no more than a recursion's.
    #[inline(always)]
    fn advance(
        &mut self,
        is_wanted: impl Fn(&Step<P::Choice, P::Objection>) -> bool,
    ) -> Option<Step<P::Choice, P::Objection>> {
        let Self { problem, partial, untried, .. } = self;
        let mut state = std::mem::replace(&mut self.state, State::Done);
        loop {
            let mut choices = match state {
                State::Arrived if problem.is_solution(partial) => {
                    state = State::Done;
                    if is_wanted(&Step::Solution) {
                        return Some(Step::Solution);
                    }
                    continue;
                }
                State::Arrived => problem.choices(partial),
                State::Trying(choices) => choices,
                State::Done => {
                    let (choice, choices) = partial.pop().zip(untried.pop())?;
                    problem.take_back(partial, &choice);
                    let step = Step::Backtrack(choice);
                    if is_wanted(&step) {
                        self.state = State::Trying(choices);
                        return Some(step);
                    }
                    choices
                }
            };
            let found = choices.find_map(|choice| match problem.objection(partial, &choice) {
                None => Some(Step::Place(choice)),
                Some(objection) => Some(Step::Reject(choice, objection)).filter(&is_wanted),
            });
            state = match &found {
                Some(Step::Place(choice)) => {
                    problem.make(partial, choice);
                    partial.push(choice.clone());
                    untried.push(choices);
                    State::Arrived
                }
                Some(_) => State::Trying(choices),
                None => State::Done,
            };
            if found.as_ref().is_some_and(&is_wanted) {
                self.state = state;
                return found;
            }
        }
    }

    fn next_solution(&mut self) -> Option<&[P::Choice]> {
        self.advance(|step| matches!(step, Step::Solution)).map(|_| self.partial())
    }
}

impl<P: Problem> Iterator for Steps<P> {
    type Item = Step<P::Choice, P::Objection>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        self.advance(|_| true)
    }
}

/// Every solution, lazily, in the order of the choices.
pub fn solutions<P: Problem>(problem: P) -> impl Iterator<Item = Vec<P::Choice>> {
    let mut steps = Steps::new(problem);
    std::iter::from_fn(move || steps.next_solution().map(<[_]>::to_vec))
}

/// The first solution, if there is one.
pub fn first<P: Problem>(problem: P) -> Option<Vec<P::Choice>> {
    solutions(problem).next()
}

/// The number of solutions.
pub fn count<P: Problem>(problem: P) -> u128 {
    let mut steps = Steps::new(problem);
    std::iter::from_fn(|| steps.next_solution().map(|_| 1)).sum()
}
