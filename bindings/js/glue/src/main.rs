//! Writes the JavaScript for a module. Built from the module's own lock file, it always has the
//! version of wasm-bindgen that fits, which an installed command may not.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let [module, folder] = &arguments[..] else { return Err("give a module and a folder".into()) };
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen.input_path(module).out_name("tilehit").web(true)?.typescript(true).debug(true);
    Ok(bindgen.remove_name_section(true).generate(folder)?)
}
