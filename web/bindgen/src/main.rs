//! `bindgen MODULE.wasm FOLDER` writes `wasm.js`, `wasm.d.ts` and `wasm_bg.wasm`.

fn main() -> anyhow::Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [module, folder] = &arguments[..] else { anyhow::bail!("usage: bindgen MODULE.wasm FOLDER") };
    wasm_bindgen_cli_support::Bindgen::new()
        .input_path(module)
        .out_name("wasm")
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate(folder)
}
