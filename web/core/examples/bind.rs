//! `bind MODULE FOLDER` writes `core.js` and `core_bg.wasm`, with which a worker loads the module.
//!
//! It does the job of the `wasm-bindgen` command. That must be of exactly the version that the
//! module was built with, which as a dependency it always is, with nothing to install. This is an
//! example and not a binary, so that `cargo install` does not see it.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let [module, folder] = &arguments[..] else {
        return Err("expected a module and a folder".into());
    };
    wasm_bindgen_cli_support::Bindgen::new()
        .input_path(module)
        .out_name("core")
        .no_modules(true)?
        .remove_name_section(true)
        .generate(folder)?;
    Ok(())
}
