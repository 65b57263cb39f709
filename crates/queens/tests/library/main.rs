//! The library through its public interface. One test binary, a module for each job.

use queens::{Board, Diagonal, Square};

mod any_board;
mod autosave;
mod checkpoint;
mod count;
mod estimate;
mod families;
mod generate;
mod list;
mod read;
mod released;
mod sample;
mod shards;
mod solve;
mod spoil;
mod textbook;
mod trace;
mod verify;

fn plain(size: u32) -> Board {
    Board::new(size).unwrap()
}

/// Seeded boards up to `max_size` with a mix of constraints, solvable about as often as not.
fn random_boards(count: usize, max_size: u32) -> impl Iterator<Item = Board> {
    let mut rng = fastrand::Rng::with_seed(u64::from(max_size));
    (0..count).map(move |_| {
        let size = rng.u32(1..=max_size);
        let mut squares = |most: u32| -> Vec<Square> {
            let count = if rng.bool() { rng.u32(..=most) } else { 0 };
            (0..count).map(|_| Square::new(rng.u32(..size), rng.u32(..size))).collect()
        };
        let (placed, blocked, diagonals) =
            (squares(2), squares(size * size / 2), squares(size / 2));
        let excluded = diagonals.iter().enumerate().map(|(i, square)| match i % 2 {
            0 => Diagonal::Rising(square.rising()),
            _ => Diagonal::Falling(square.falling(size)),
        });
        let board = plain(size).with_placed(placed).unwrap().with_blocked(blocked).unwrap();
        board.with_excluded(excluded).unwrap()
    })
}
