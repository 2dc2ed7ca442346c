//! How much is read before a file is refused. Each is far above any real program.

/// One file, on disk or unpacked.
pub const FILE_BYTES: usize = 16 << 20;

/// A text listing. The machines hold 64 KB, and escapes make that a few times longer.
pub const LISTING_BYTES: usize = 2 << 20;

/// Lines of text in a listing.
pub const LISTING_ROWS: usize = 100_000;

/// One line of a listing, once wrapped parts are joined.
pub const LINE_BYTES: usize = 512 << 10;

/// Brackets within brackets, for a parser that recurses.
pub const NESTING: usize = 200;

/// All that one zip unpacks to, zips within it included.
pub const ZIP_BYTES: usize = 64 << 20;

/// Files in one zip, zips within it included.
pub const ZIP_FILES: usize = 10_000;

/// Zips within zips, counting the outermost.
pub const ZIP_DEPTH: usize = 4;
