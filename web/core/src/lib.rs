//! The playground's calls as WebAssembly. `web/site/worker.js` is the other side.

#![cfg(target_family = "wasm")]

use gridwit::Limits;
use gridwit::playground::{Call, MOST_MEMORY, json_line};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = reportProgress)]
    fn report_progress(line: &[u8]);
}

/// What the server would reply on that route. A refusal is thrown as a string.
#[wasm_bindgen]
pub fn call(route: &str, body: &[u8]) -> Result<Vec<u8>, String> {
    let call = Call::new(route, body).map_err(|error| error.to_string())?;
    let limits = Limits::default().memory(MOST_MEMORY).threads(1);
    call.reply(if call.has_progress() {
        limits.on_progress(|now| report_progress(&json_line(now)))
    } else {
        limits
    })
}
