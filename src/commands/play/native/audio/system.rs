//! The sound device on other systems than Linux.

use super::Queue;
use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};

pub struct Device {
    pub rate: u32,
    _stream: cpal::Stream,
}

impl Device {
    pub fn open(queue: Queue) -> Result<Device, String> {
        let device = cpal::default_host().default_output_device().ok_or("there is no sound device")?;
        let config = device.default_output_config().map_err(|why| why.to_string())?.config();
        let (rate, channels) = (config.sample_rate, usize::from(config.channels));
        let fill = move |output: &mut [f32], _: &cpal::OutputCallbackInfo| {
            let mut samples = queue.lock();
            for moment in output.chunks_mut(channels) {
                moment.fill(f32::from(samples.pop_front().unwrap_or(0)) / 32768.0);
            }
        };
        let stream = device.build_output_stream(config, fill, |_| (), None).map_err(|why| why.to_string())?;
        stream.play().map_err(|why| why.to_string())?;
        Ok(Device { rate, _stream: stream })
    }
}
