//! Small programs with the results that the original machines give.

use typein_conformance::check_folder;
use typein_listing::{BootOptions, Platform, SourceFile};
use typein_spectrum::Model;

#[test]
fn every_case_agrees_with_the_original() {
    check_folder(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases"), &|case| {
        let model = if case.machine == "ts2068" { Model::Ts2068 } else { Model::Spectrum };
        let file = SourceFile::new("MAIN.bas", &*case.listing);
        model.boot(&[file], &BootOptions::default(), &mut Vec::new()).map_err(|it| it.to_string())
    });
}
