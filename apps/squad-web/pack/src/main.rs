//! Turns the built WebAssembly into a module that a page can import, and the manual into pages beside it.

mod manual;

use anyhow::bail;
use wasm_bindgen_cli_support::Bindgen;

fn main() -> anyhow::Result<()> {
    let [_, wasm, folder] = &std::env::args_os().collect::<Vec<_>>()[..] else {
        bail!("usage: squad-web-pack WASM FOLDER")
    };
    manual::write(&std::path::Path::new(folder).join("manual"))?;
    let mut bindgen = Bindgen::new();
    bindgen.input_path(wasm).web(true)?.typescript(true).omit_default_module_path(false);
    bindgen.remove_name_section(true).generate(folder)
}
