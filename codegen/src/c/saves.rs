//! The part of the C interface that only a game with `saves` has.

use super::names::Names;
use rockfall_rules::blueprint::Saves;

pub fn interface(saves: &Saves, names: &Names) -> String {
    let vars: Vec<&str> = saves.vars.iter().map(|var| names.var_ids[var.0].as_str()).collect();
    let outcomes = Saves::OUTCOMES.map(|word| format!("RF_DISK_{}", word.to_uppercase()));
    format!(
        "\n/* What the game saves. A rule sets RF_DISK_ORDER; follow it, clear it, and set RF_DISK_OUTCOME. */\n\
         #define RF_SAVE_NAME \"{}\"\n#define RF_SAVE_VERSION {}\n#define RF_SAVED_VARIABLES {{ {} }}\n\
         #define RF_DISK_ORDER {}\n#define RF_DISK_OUTCOME {}\n\
         enum {{ RF_LOAD = {}, RF_SAVE = {} }};\nenum {{ {} }};\n",
        saves.name,
        saves.version,
        vars.join(", "),
        names.var_ids[saves.order.0],
        names.var_ids[saves.outcome.0],
        Saves::LOAD,
        Saves::SAVE,
        outcomes.join(", "),
    )
}
