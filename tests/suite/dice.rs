use std::collections::BTreeMap;

use jumptape::dice::{Budget, Dice, Distribution, Generator, sets};
use jumptape::script::{GivenDice, Tape};
use proptest::prelude::*;

use crate::support::{Desk, assert_has, assert_near, seeded};

fn rolled(expression: &str, faces: &str) -> jumptape::Result<i64> {
    let rolled = Tape::new(Generator::new(0), &[GivenDice::typed(None, faces)], None).roll(&expression.parse()?)?;
    assert_eq!(rolled.faces.len(), faces.split_whitespace().count(), "{expression} rolled dice of its own");
    Ok(rolled.total)
}

fn exact(expression: &str) -> Distribution {
    expression.parse::<Dice>().unwrap().distribution(&Budget::default()).unwrap()
}

#[test]
fn what_other_rollers_get_wrong() {
    let cases = [
        ("2d6+-2", "3 4", 5),
        ("1d6+20", "3", 23),
        ("2D6−4", "5 5", 6),
        ("-2d6", "3 4", -7),
        ("1d6+2*10", "1", 21),
        ("3d6dh1dl1", "6 4 1", 4),
        ("2d6kh1!", "6 2 3", 9),
        ("2d6kh3", "2 5", 7),
        ("(1d6-8)/2", "1", -4),
        ("2d6 [khaki drive]", "3 4", 7),
        ("1d8+(1d4)", "7 2", 9),
        ("d66", "2 5", 25),
        ("4dF", "−1 0 1 1", 1),
        ("4dF", "- 0 + +", 1),
    ];
    for (expression, faces, total) in cases {
        assert_eq!(rolled(expression, faces).unwrap(), total, "{expression}");
    }
}

#[test]
fn every_form_of_the_notation() {
    let cases = [
        ("2D", "3 4", 7),
        ("2d-1", "3 4", 6),
        ("2 d 8 + 1", "8 8", 17),
        ("2D 8+", "4 4", 1),
        ("2d6 8+", "3 4", 0),
        ("2d6kh 5+", "3 5", 1),
        ("2d6>=8", "4 4", 1),
        ("3D6x10", "1 2 3", 60),
        ("7 ÷ -1d2 – 1", "2", -5),
        ("d%", "100", 100),
        ("2d10", "0 3", 13),
        ("(1d6)d6", "2 5 6", 11),
        ("2d6ro1", "1 4 1", 5),
        ("2d6ro<3", "3 2 6", 9),
        ("1d6rr1", "1 1 2", 2),
        ("5d6cs>=5", "5 6 1 4 5", 3),
        ("max(1d6, 2, min(1d4, 3))", "1 4", 3),
        ("1d2!", &"2 ".repeat(21), 42),
    ];
    for (expression, faces, total) in cases {
        assert_eq!(rolled(expression, faces).unwrap(), total, "{expression}");
    }
}

#[test]
fn bad_dice_name_the_cause() {
    let cases = [
        ("3d1!", "explode for ever"),
        ("1d3rr<4", "rerolled for ever"),
        ("1d0", "0 sides"),
        ("1/0", "division by zero"),
        ("(1-3)d6", "cannot roll -2 dice"),
        ("(99999*99999)d6", "too many"),
        ("4d6k3", "`kh`"),
        ("4d6r1", "`ro`"),
        ("2d6 8", "before `8`"),
        ("1.5d6", "whole numbers"),
        ("99999999999999999999", "too large"),
        (&"(".repeat(500), "nested too deeply"),
        (&"1+".repeat(600), "too long"),
    ];
    for (expression, cause) in cases {
        assert_has(&expression.parse::<Dice>().unwrap_err().to_string(), cause);
    }
    assert_has(&rolled("4dF", "3 0 0 0").unwrap_err().message, "no face `3`");
    assert_has(&rolled("1d6", "3 4").unwrap_err().message, "left over");
}

#[test]
fn a_seed_rolls_the_same_in_every_release() {
    assert_eq!(Desk::empty().ok("roll 8d6 + d100 --seed 1105"), "8d6 + d100 [6 5 1 6 1 3 6 2 34] = 64\n");
}

#[test]
fn the_ends_survive_where_their_odds_underflow() {
    for (expression, least, greatest, mean) in
        [("1000d6", 1000, 6000, 3500.0), ("2000d20kh1", 1, 20, 20.0), ("300d6!", 300, 37800, 1260.0)]
    {
        let totals = exact(expression);
        assert_eq!((totals.least(), totals.greatest()), (least, greatest), "{expression}");
        assert_near(totals.pairs().iter().map(|&(total, p)| total as f64 * p).sum(), mean, 1e-8);
    }
}

#[test]
fn patterns_of_sets_have_their_known_odds() {
    let patterns: BTreeMap<_, _> = sets::patterns(5, 6, &Budget::default()).unwrap().into_iter().collect();
    assert_near(patterns[&vec![3, 2]], 300.0 / 7776.0, 1e-15);
    assert_near(patterns[&vec![2, 2, 1]], 1800.0 / 7776.0, 1e-15);
}

fn expressions() -> impl Strategy<Value = String> {
    let modifiers =
        prop::sample::subsequence(vec!["kh2", "kl", "dh1", "dl1", "!", "ro1", "rr1", "ro>2"], 0..3).prop_shuffle();
    let sides = prop::sample::select(vec!["3", "4", "6", "10", "F", "66"]);
    let counting = prop::sample::select(vec!["", "", "cs>=3"]);
    let pool = (0..5u8, sides, modifiers, counting);
    let written =
        pool.prop_map(|(count, sides, modifiers, counting)| format!("{count}d{sides}{}{counting}", modifiers.concat()));
    let leaf = prop_oneof![4 => written, 1 => (-5..20).prop_map(|n: i32| n.to_string())];
    leaf.prop_recursive(2, 4, 2, |inner| {
        let forms = prop::sample::select(vec![
            "(A)+(B)",
            "(A)-(B)",
            "(A)*(B)",
            "(A)/3",
            "(A)>=(B)",
            "min(A,B)",
            "max(A,B)",
            "(1d3)d4+(A)",
        ]);
        (forms, inner.clone(), inner).prop_map(|(form, a, b)| form.replace('A', &a).replace('B', &b))
    })
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn seeded_rolls_agree_with_exact_odds(expression in expressions(), seed: u64) {
        const ROLLS: usize = 4_000;
        let dice: Dice = expression.parse().unwrap();
        let totals = dice.distribution(&Budget::new(100_000_000));
        prop_assume!(totals.is_ok());
        let (totals, mut generator) = (totals.unwrap(), Generator::new(seed));
        let mut counts: BTreeMap<i64, usize> = totals.pairs().iter().map(|&(total, _)| (total, 0)).collect();
        for _ in 0..ROLLS {
            *counts.get_mut(&dice.roll(&mut generator).unwrap()).expect("rolled an impossible total") += 1;
        }
        // The Kolmogorov–Smirnov distance passes 0.045 by chance once in five million tries.
        let (mut expected, mut seen) = (0.0, 0.0);
        for (total, p) in totals.pairs() {
            (expected, seen) = (expected + p, seen + counts[total] as f64 / ROLLS as f64);
            prop_assert!((expected - seen).abs() < 0.045, "up to {total}: {expected} exactly, but {seen} rolled");
        }
        prop_assert!((expected - 1.0).abs() < 1e-12);
    }
}

proptest! {
    #![proptest_config(seeded(3_000))]

    #[test]
    fn any_text_rolls_within_its_odds_or_is_refused(
        text in "([0-9]{1,3}|d|D|k[hl]|d[hl]|r[or]|cs|min\\(|[-+*/x!<>=%F(), −\\[\\]é]){0,10}"
    ) {
        if let Ok(dice) = text.parse::<Dice>()
            && let Ok(totals) = dice.distribution(&Budget::new(5_000_000))
            && let Ok(total) = dice.roll(&mut Generator::new(1))
        {
            prop_assert!(totals.pairs().iter().any(|&(possible, _)| possible == total));
        }
    }
}
