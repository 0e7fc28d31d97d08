//! The part of the C interface that only games with tunes have.

use super::file::braces;
use super::names::Names;
use rockfall_rules::blueprint::Music;

/// The declarations, and the definitions that follow the runtime.
pub fn interface(music: &Music, names: &mut Names) -> (String, String) {
    let Some(wanted) = music.wanted else { return Default::default() };
    let tunes = Vec::from_iter(music.tunes.iter().map(|tune| names.fresh(&format!("RF_TUNE_{}", tune.name))));
    let tunes = braces(["RF_MUSIC_OFF".into()].into_iter().chain(tunes));
    let declared = format!(
        "\n/* The tunes, and the one that the rules last asked for. Start it when it changes. */\n\
         #define RF_HAS_MUSIC 1\nenum {tunes};\nunsigned rf_music(void);\n\n\
         /* Whether the last tick or start asked for a tune that plays once. Start it anew if it has ended. */\n\
         int rf_music_again(void);\n"
    );
    let get = |var: usize| format!("rf_get({})", names.var_ids[var]);
    let defined = format!(
        "\n#ifndef RF_INTERFACE_ONLY\nunsigned rf_music(void) {{ return (unsigned){}; }}\n\
         int rf_music_again(void) {{ return (int){}; }}\n#endif\n",
        get(wanted.0),
        music.asked.map_or("0".into(), |asked| get(asked.0)),
    );
    (declared, defined)
}
