//! Measures a recording: when it is how loud, and at what pitch.

use crate::vice::record::RATE;

/// A recording from its first sound on, scaled so that its loudest 20 ms have a loudness of 1.
pub struct Heard(Vec<f64>);

impl Heard {
    pub fn new(samples: &[i16]) -> Heard {
        // A click is no sound: ten milliseconds on, a sound is still swinging.
        let swings = |at: usize| {
            let near = &samples[at..samples.len().min(at + RATE / 200)];
            near.iter().max().zip(near.iter().min()).is_some_and(|(most, least)| most.abs_diff(*least) > 1500)
        };
        let last = samples.len() - RATE / 50;
        let begins = |at: &usize| samples[*at].abs_diff(samples[at + 8]) > 500 && swings(at + RATE / 100);
        let first = (0..last).find(begins).expect("it is silent");
        let heard = Heard(samples[first..].iter().map(|&sample| f64::from(sample)).collect());
        let loudest =
            (0..heard.0.len() * 50 / RATE).map(|at| heard.loudness(at * 20, 20)).fold(0.0, f64::max);
        Heard(heard.0.iter().map(|sample| sample / loudest).collect())
    }

    /// Times are in milliseconds.
    pub fn loudness(&self, at: usize, length: usize) -> f64 {
        let part = self.part(at, length);
        (part.iter().map(|sample| sample * sample).sum::<f64>() / part.len() as f64).sqrt()
    }

    /// In hertz, for a wave that rises through its upper half once in a period.
    pub fn pitch(&self, at: usize, length: usize) -> f64 {
        let (threshold, mut is_low, mut rises) = (self.loudness(at, length) / 2.0, false, Vec::new());
        for (index, sample) in self.part(at, length).into_iter().enumerate() {
            if is_low && sample > threshold {
                rises.push(index);
            }
            is_low = sample < -threshold || is_low && sample <= threshold;
        }
        assert!(rises.len() > 2, "there is no tone at {at} ms");
        (rises.len() - 1) as f64 * RATE as f64 / (rises[rises.len() - 1] - rises[0]) as f64
    }

    #[track_caller]
    pub fn assert_pitch(&self, at: usize, length: usize, hz: f64) {
        let found = self.pitch(at, length);
        assert!((found / hz - 1.0).abs() < 0.006, "{found:.1} Hz at {at} ms, not {hz}");
    }

    /// Checks that both are as loud as each other in every 20 ms of this time, give or take 4 ms.
    #[track_caller]
    pub fn assert_follows(&self, other: &Heard, length: usize, tolerance: f64) {
        for at in (20..length).step_by(20) {
            let (own, near) = (self.loudness(at, 20), (at - 4..=at + 4).map(|at| other.loudness(at, 20)));
            let off = near.map(|near| (near - own).abs()).fold(f64::MAX, f64::min);
            assert!(off < tolerance, "at {at} ms, {own:.3} against {:.3}", other.loudness(at, 20));
        }
    }

    /// Less its mean.
    fn part(&self, at: usize, length: usize) -> Vec<f64> {
        let part = &self.0[at * RATE / 1000..(at + length) * RATE / 1000];
        let mean = part.iter().sum::<f64>() / part.len() as f64;
        part.iter().map(|sample| sample - mean).collect()
    }
}
