use proptest::prelude::*;
use typein_listing::Diagnostic;
use typein_workbench::check;

use crate::{listing, machine};

#[test]
fn deep_brackets_overflow_no_stack() {
    for (name, start) in [("c64", "10 PRINT "), ("spectrum", "10 PRINT "), ("ti83", "Disp ")] {
        let file = listing(&format!("{start}{}1", "(".repeat(5_000)));
        assert!(check(machine(name), &file).iter().any(Diagnostic::is_error), "{name}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(64))]

    #[test]
    fn any_text_is_checked_with_spans_inside_it(
        text in "(\n[0-9]{1,2} |[ \"“(),:;=$lO01→é{}\\\\]|PRINT|IF|THEN|GOTO|FOR|TO|DATA|REM|LET|Lbl |Goto |[A-Z]){0,40}"
    ) {
        let file = listing(&text);
        for platform in typein_catalogue::PLATFORMS {
            for finding in check(*platform, &file) {
                prop_assert!(finding.span.is_none_or(|span| text.get(span.range()).is_some()));
                typein_workbench::report::Locator::new(&file).locate(&finding).render(false);
            }
            let _ = typein_workbench::renumber(*platform, &file, &Default::default(), &mut Vec::new());
        }
    }
}
