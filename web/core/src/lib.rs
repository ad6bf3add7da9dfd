//! The playground's calls as WebAssembly, for the static site. `web/site/worker.js` calls this.

#![cfg(target_family = "wasm")]

use gridwit::Limits;
use gridwit::playground::{Call, MOST_MEMORY, json_line};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// Hands a line of progress to the worker, which posts it to the page.
    #[wasm_bindgen(js_name = reportProgress)]
    fn report_progress(line: &[u8]);
}

/// Gives what the server would reply on that route. An error is thrown as a string.
#[wasm_bindgen]
pub fn call(route: &str, body: &[u8]) -> Result<Vec<u8>, String> {
    let call = Call::new(route, body).map_err(|error| error.to_string())?;
    // This module cannot start threads.
    let mut limits = Limits::default().memory(MOST_MEMORY).threads(1);
    if call.has_progress() {
        limits = limits.on_progress(|progress| report_progress(&json_line(progress)));
    }
    call.reply(limits)
}
