//! `bind MODULE FOLDER` writes `core.js` and `core_bg.wasm`. The binder has to be of the very version that the module
//! was built with, and as a dependency it is, with nothing to install. As an example it is hidden from `cargo install`.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [_, module, folder] = &std::env::args_os().collect::<Vec<_>>()[..] else {
        return Err("expected a module and a folder".into());
    };
    let mut binder = wasm_bindgen_cli_support::Bindgen::new();
    Ok(binder
        .input_path(module)
        .out_name("core")
        .no_modules(true)?
        .remove_name_section(true)
        .generate(folder)?)
}
