//! What only the largest boards reach, on tables that are made up to reach it.

use super::*;
use crate::count::split::cpu::tests::tall_level;
use crate::count::split::gpu::batch::{Batch, Table};
use crate::count::split::gpu::check::crowded::Crowd;
use crate::count::split::lists::{LAYER_BITS, Quarters, Visited};
use crate::count::split::{Colour, Unit};

fn value(batch: &Batch) -> Result<u128, CountError> {
    Ok(station(1 << 24, None).run(batch, &Monitor::default())?[0])
}

/// The sum of the table's cells, each times its row's number from 1.
fn weigh(crowd: &Crowd, mut batch: Batch, table: Table) -> Result<u128, CountError> {
    crowd.weigh(&mut batch, table, 1)?;
    value(&batch)
}

#[test]
#[ignore = "needs a card"]
fn lanes_carry_and_products_keep_their_high_halves() {
    let (batch, expected) = Crowd::new(&plain(16)).sample().unwrap();
    assert_eq!(value(&batch).unwrap(), expected);
}

#[test]
#[ignore = "needs a card"]
fn a_cell_is_exact_up_to_32_bits_and_an_error_past_them() {
    let plan = plain(16);
    let (crowd, layers) = (Crowd::new(&plan), 16);
    let in_one_cell = |pairs: u64| {
        let (mut batch, words) = (Batch::default(), pairs as usize / (layers * LAYER_BITS));
        let table = crowd.add_table(&mut batch, layers, |_| Some(0), vec![0; words])?;
        weigh(&crowd, batch, table)
    };
    let most = (1 << 32) - (layers * LAYER_BITS) as u64;
    assert_eq!(in_one_cell(most).unwrap(), most.into());
    assert!(matches!(in_one_cell(1 << 32), Err(CountError::Overflow)));
}

#[test]
#[ignore = "needs a card"]
fn tall_quarters_match_the_definition() {
    let (mut rng, monitor) = (fastrand::Rng::with_seed(1), Monitor::default());
    let plan = plain(16);
    let crowd = Crowd::new(&plan);
    for queens in 5..=12 {
        let (level, rows) = tall_level(queens, &mut rng);
        let unit = Unit { level: &level, rows, rank: 0, odd_rank: 0 };
        let cell = |columns| reference::colour_count(&unit, Colour::Black, columns);
        let row = |even: u32| level.columns[1].iter().map(|odd| cell(even | odd.set)).sum::<u128>();
        let expected: u128 =
            (1..).zip(&level.columns[0]).map(|(at, even)| at * row(even.set)).sum();
        assert!(expected > 0);
        for tuning in &tunings(&[Some(1)]) {
            let builder = Builder::new(Instructions::new(), tuning, &monitor, 1 << 24);
            let (mut batch, mut visited) = (Batch::default(), Visited::default());
            let quarters = Quarters::new(
                std::slice::from_ref(&unit),
                Colour::Black,
                &mut visited,
                &builder.tuning,
            );
            let table = builder.add_table(&quarters, &mut batch).unwrap();
            assert_eq!(weigh(&crowd, batch, table).unwrap(), expected, "{queens} rows, {tuning:?}");
        }
    }
}
