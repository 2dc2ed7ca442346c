//! Runs with no display, giving the command's `--json` report, so that the two can be compared.

use typein_runtime::{Report, Rig, Script, Span, headless};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::{Outcome, json, program};

#[wasm_bindgen(js_name = reportOfProgram)]
pub fn report_of_program(
    packed: &str,
    keys: &str,
    seconds: f64,
    peeks: Vec<String>,
) -> Outcome<String> {
    let script = keys.parse::<Script>().map_err(|cause| cause.to_string())?;
    let spans = peeks.iter().map(|span| span.parse()).collect::<Result<Vec<Span>, _>>()?;
    Ok(report(
        program::launch(&program::unpack(packed)?, &Default::default())?.rig,
        &script,
        seconds,
        &spans,
    ))
}

#[wasm_bindgen(js_name = reportOfReplay)]
pub fn report_of_replay(bytes: &[u8]) -> Outcome<String> {
    let playback = typein_games::playback(bytes).map_err(|cause| cause.to_string())?;
    Ok(report(Rig::new(Box::new(playback)), &Script::default(), f64::INFINITY, &[]))
}

fn report(mut rig: Rig, script: &Script, seconds: f64, spans: &[Span]) -> String {
    rig.queue(script);
    let status = headless::run(&mut rig, seconds, &mut ());
    let mut report = Report::new(&rig, status, spans);
    if rig.cartridge.facts().screen.is_none() {
        report.screen = typein_render::cells::text(&rig.cartridge.draw(&rig.view()));
    }
    json(&report)
}
