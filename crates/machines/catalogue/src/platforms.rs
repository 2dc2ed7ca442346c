//! The machines that typein has.

use typein_listing::Platform;
use typein_spectrum::Model;

/// A listing that suits several goes to the earliest.
pub static PLATFORMS: &[&dyn Platform] =
    &[&typein_c64::Commodore64, &Model::Spectrum, &Model::Ts2068, &typein_ti83::Ti83];

/// By the name that `--machine` takes.
pub fn platform(name: &str) -> Option<&'static dyn Platform> {
    PLATFORMS.iter().copied().find(|platform| platform.name().eq_ignore_ascii_case(name))
}
