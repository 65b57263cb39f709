use queens::notation::{Base, Naming, chess};
use queens::{Board, Fault, Solution, Square, textbook};

use crate::{plain, random_boards};

/// The definition, pair by pair.
fn is_solution(board: &Board, columns: &[u32]) -> bool {
    let queens = Vec::from_iter((0..).zip(columns).map(|(row, &column)| Square::new(row, column)));
    queens.len() == board.size() as usize
        && board.placed().iter().all(|queen| queens.contains(queen))
        && queens.iter().all(|&queen| {
            queen.column < board.size()
                && !board.is_blocked(queen)
                && board.excluded_through(queen).is_none()
                && queens.iter().all(|other| other.line_to(queen).is_none())
        })
}

#[test]
fn both_checks_agree_with_the_definition() {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut right = 0;
    for board in random_boards(300, 7) {
        for solution in textbook::solutions(&plain(board.size())) {
            let mut columns = solution.into_vec();
            match rng.u8(..8) {
                0 => columns[rng.usize(..board.size() as usize)] = rng.u32(..=board.size()),
                1 => rng.shuffle(&mut columns),
                2 => columns.truncate(columns.len() - 1),
                3 => columns.push(0),
                _ => {}
            }
            let solution = Solution::try_from(columns.clone());
            let expected = is_solution(&board, &columns);
            assert_eq!(
                solution.is_ok_and(|solution| board.is_solved_by(&solution)),
                expected,
                "{board:?} {columns:?}"
            );
            assert_eq!(board.verify(&columns).next().is_none(), expected, "{board:?} {columns:?}");
            right += u32::from(expected);
        }
    }
    assert!(right > 100);
}

#[test]
fn faults_are_named_in_the_given_numbering() {
    let board = plain(4).with_placed([Square::new(3, 2)]).unwrap();
    let board = board.with_blocked([Square::new(0, 0)]).unwrap();
    let faults: Vec<Fault> = board.verify(&[0, 1, 4]).collect();
    let words = |naming: Naming| faults.iter().map(|&f| naming.fault(f, 4)).collect::<Vec<_>>();
    assert_eq!(
        words(Naming::Chess),
        [
            "the queen on e2 is outside the 4 x 4 board",
            "rank 1 has no queen",
            "the placed queen on c1 is missing",
            "the queen on a4 is on a blocked square",
            "a4 attacks b3 along a falling diagonal",
        ]
    );
    assert_eq!(words(Naming::Numbers(Base::Zero))[1], "row 3 has no queen");
    assert_eq!(words(Naming::Numbers(Base::One))[1], "row 4 has no queen");
}

#[test]
fn a_crowded_line_gives_a_linear_number_of_attacks() {
    assert_eq!(plain(1000).verify(&[7; 1000]).count(), 999);
}

#[test]
fn chess_names_read_back() {
    for square in (0..800).map(|column| Square::new(799 - column, column)) {
        let name = chess::name(square, 800);
        assert_eq!(chess::square(&name, 800), Some(square));
        assert_eq!(chess::square(&name.to_uppercase(), 800), Some(square));
    }
    assert_eq!(chess::square("Qb4", 4), Some(Square::new(0, 1)));
    for name in ["", "a", "4", "a0", "e1", "a5", "a+1", "a1x", "é1", "zzzzzzzzz1"] {
        assert_eq!(chess::square(name, 4), None, "{name}");
    }
}
