//! The sound device on Linux: PulseAudio's socket, which PipeWire serves too. It needs no library of the system's.

use super::Queue;
use crate::commands::sound::RATE;
use pulseaudio::protocol::stream::{BufferAttr, StreamFlags};
use pulseaudio::protocol::{ChannelMap, DEFAULT_SINK, PlaybackStreamParams, SampleFormat, SampleSpec};
use pulseaudio::{AsPlaybackSource, Client, PlaybackStream};

/// What the server holds: 40 ms.
const BUFFER_BYTES: u32 = 2 * RATE / 25;

pub struct Device {
    pub rate: u32,
    _connection: (PlaybackStream, Client),
}

impl Device {
    pub fn open(queue: Queue) -> Result<Device, String> {
        let client = Client::from_env(c"rockfall")
            .map_err(|why| format!("no PulseAudio or PipeWire server answers ({why})"))?;
        let params = PlaybackStreamParams {
            sample_spec: SampleSpec { format: SampleFormat::S16Le, channels: 1, sample_rate: RATE },
            channel_map: ChannelMap::mono(),
            sink_name: Some(DEFAULT_SINK.to_owned()),
            buffer_attr: BufferAttr { target_length: BUFFER_BYTES, ..BufferAttr::default() },
            flags: StreamFlags { adjust_latency: true, ..StreamFlags::default() },
            ..PlaybackStreamParams::default()
        };
        let fill = move |bytes: &mut [u8]| {
            let mut samples = queue.lock();
            for pair in bytes.as_chunks_mut().0 {
                *pair = samples.pop_front().unwrap_or(0).to_le_bytes();
            }
            bytes.len()
        };
        let stream = pollster::block_on(client.create_playback_stream(params, fill.as_playback_source()));
        let stream = stream.map_err(|why| format!("the sound server refuses ({why})"))?;
        Ok(Device { rate: RATE, _connection: (stream, client) })
    }
}
