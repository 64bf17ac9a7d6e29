//! Binary fractions are not exact: 0.1 + 0.2 + 0.3 and 0.3 + 0.2 + 0.1 differ in their last digit.
//! To a person both are 0.6, so odds count numbers that are this close as one.

/// What is left of cents after sums in the millions is this small.
const NOISE: f64 = 1e-9;
const RELATIVE_NOISE: f64 = 1e-13;
/// However large two numbers are, a real difference between them is never taken for noise.
const MOST_NOISE: f64 = 1e-3;
/// Nor, however small they are, is a difference of more than this share of them.
const MOST_RELATIVE_NOISE: f64 = 1e-6;
/// Except that 0.1 + 0.2 - 0.3 must be 0.
const NOISE_AT_ZERO: f64 = 1e-12;

pub(super) fn is_same_number(a: f64, b: f64) -> bool {
    let size = a.abs().max(b.abs());
    let noise = (size * RELATIVE_NOISE).clamp(NOISE, MOST_NOISE).min(size * MOST_RELATIVE_NOISE);
    (a - b).abs() <= noise || size <= NOISE_AT_ZERO
}

/// 0.6 for 0.6000000000000001. A third stays as it is.
pub(super) fn without_noise(number: f64) -> f64 {
    if number.fract() == 0.0 {
        return number;
    }
    let rounded = (number * 1e6).round() / 1e6;
    if is_same_number(number, rounded) { rounded } else { number }
}
