//! A hash that is the same on every platform, for comparing two runs of a cartridge.

use std::hash::{Hash, Hasher};

/// Not for storing: it changes with the layout of the value. A slice of `usize` hashes by its
/// bytes, so state that is compared across platforms must hold none.
pub fn digest<T: Hash + ?Sized>(value: &T) -> u64 {
    let mut hasher = Fnv::NEW;
    value.hash(&mut hasher);
    hasher.finish()
}

/// Tells one version of a file from another. It is stored, so it may not change.
pub fn fingerprint(bytes: &[u8]) -> u64 {
    let mut hasher = Fnv::NEW;
    hasher.write(bytes);
    hasher.finish()
}

struct Fnv(u64);

impl Fnv {
    const NEW: Self = Self(0xcbf2_9ce4_8422_2325);
}

impl Hasher for Fnv {
    fn finish(&self) -> u64 {
        self.0
    }

    fn write(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            self.0 = (self.0 ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        }
    }

    // Lengths and enum tags are 32 bits wide in WebAssembly.
    fn write_usize(&mut self, value: usize) {
        self.write(&(value as u64).to_le_bytes());
    }

    fn write_isize(&mut self, value: isize) {
        self.write(&(value as i64).to_le_bytes());
    }
}
