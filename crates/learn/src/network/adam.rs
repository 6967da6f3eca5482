//! Kingma and Ba's Adam, with an L2 penalty added to the gradient.

use super::Network;
use boardwright_strong::simd::vectorised;
use boardwright_work::sealed::{Damaged, Reader, Writer};

/// How much of each moment is kept at a step.
const BETAS: [f32; 2] = [0.9, 0.999];
const EPSILON: f32 = 1e-5;
/// Smaller weights and moments become zero. Left to decay they would become subnormal, which is slow.
const NEGLIGIBLE: f32 = 1e-15;

#[derive(Clone)]
pub struct Adam {
    steps: u32,
    /// The running means of the gradient and of its square.
    moments: [Network; 2],
}

/// What one step does to any run of parameters, such as a row or a whole layer.
#[derive(Clone, Copy)]
struct Update {
    /// These two allow for the moments having begun at zero.
    rate: f32,
    epsilon: f32,
    l2_penalty: f32,
}

impl Adam {
    pub fn new(network: &Network) -> Adam {
        Adam { steps: 0, moments: [network.zeroed(), network.zeroed()] }
    }

    /// Moves every parameter against its slope, and leaves the slopes at zero for the next batch.
    pub fn step(&mut self, network: &mut Network, slopes: &mut Network, learning_rate: f32, l2_penalty: f32) {
        self.steps = self.steps.saturating_add(1);
        // The last bits of `powf` differ between systems.
        let [first, second] = BETAS.map(|beta| 1.0 - libm::powf(beta, self.steps as f32));
        let update =
            Update { rate: learning_rate * second.sqrt() / first, epsilon: EPSILON * second.sqrt(), l2_penalty };
        let [means, squares] = self.moments.each_mut().map(Network::arrays_mut);
        for ((values, slopes), (means, squares)) in
            network.arrays_mut().zip(slopes.arrays_mut()).zip(means.zip(squares))
        {
            vectorised(
                #[inline(always)]
                || update.apply(values, slopes, means, squares),
            );
        }
    }

    pub fn write(&self, out: &mut Writer) {
        out.number(self.steps.into());
        self.moments.iter().for_each(|moment| moment.write(out));
    }

    pub fn read(from: &mut Reader, inputs: usize, hidden: &[usize]) -> Result<Adam, Damaged> {
        let steps = from.small()?;
        let moments = [Network::read_shaped(from, inputs, hidden)?, Network::read_shaped(from, inputs, hidden)?];
        let is_sound = moments[1].arrays().flatten().all(|&square| square >= 0.0);
        is_sound.then_some(Adam { steps, moments }).ok_or(Damaged)
    }
}

impl Update {
    #[inline(always)]
    fn apply(self, values: &mut [f32], slopes: &mut [f32], means: &mut [f32], squares: &mut [f32]) {
        let flushed = |value: f32| if value.abs() < NEGLIGIBLE { 0.0 } else { value };
        for ((value, slope), (mean, square)) in values.iter_mut().zip(slopes).zip(means.iter_mut().zip(squares)) {
            let slope = std::mem::take(slope) + self.l2_penalty * *value;
            let new_mean = BETAS[0] * *mean + (1.0 - BETAS[0]) * slope;
            let new_square = BETAS[1] * *square + (1.0 - BETAS[1]) * flushed(slope) * flushed(slope);
            *value = flushed(*value - self.rate * new_mean / (new_square.sqrt() + self.epsilon));
            (*mean, *square) = (flushed(new_mean), flushed(new_square));
        }
    }
}
