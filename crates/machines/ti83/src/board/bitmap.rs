//! A monochrome image the size of the display, and lines and marks on it.

pub const WIDTH: usize = 96;
pub const HEIGHT: usize = 64;
/// A picture variable lacks the last row.
pub const PICTURE_ROWS: usize = HEIGHT - 1;
pub const ROW_BYTES: usize = WIDTH / 8;

/// It may lie off the screen, where drawing does nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pixel {
    pub row: i32,
    pub column: i32,
}

impl Pixel {
    pub fn moved(self, down: i32, right: i32) -> Self {
        Self { row: self.row + down, column: self.column + right }
    }

    /// Every pixel of the straight line from here to there.
    pub fn line_to(self, end: Self) -> impl Iterator<Item = Self> {
        let (down, right) = (end.row - self.row, end.column - self.column);
        let steps = down.abs().max(right.abs());
        let share =
            move |whole: i32, step: i32| (2 * whole * step + steps).div_euclid(2 * steps.max(1));
        (0..=steps).map(move |step| self.moved(share(down, step), share(right, step)))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ink {
    On,
    Off,
    Change,
}

/// The shape of a plotted point.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Mark {
    Dot,
    Box,
    Cross,
}

impl Mark {
    pub fn around(self, centre: Pixel) -> impl Iterator<Item = Pixel> {
        let offsets: &[(i32, i32)] = match self {
            Self::Dot => &[(0, 0)],
            Self::Box => &[(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)],
            Self::Cross => &[(-1, 0), (0, -1), (0, 0), (0, 1), (1, 0)],
        };
        offsets.iter().map(move |&(down, right)| centre.moved(down, right))
    }
}

/// Rows of bytes with the leftmost pixel in the high bit, as in a picture variable.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Bitmap([[u8; ROW_BYTES]; HEIGHT]);

impl Default for Bitmap {
    fn default() -> Self {
        Self([[0; ROW_BYTES]; HEIGHT])
    }
}

impl Bitmap {
    fn locate(pixel: Pixel) -> Option<(usize, usize, u8)> {
        let (row, column) = (usize::try_from(pixel.row).ok()?, usize::try_from(pixel.column).ok()?);
        (row < HEIGHT && column < WIDTH).then_some((row, column / 8, 0x80 >> (column % 8)))
    }

    pub fn get(&self, pixel: Pixel) -> bool {
        Self::locate(pixel).is_some_and(|(row, byte, bit)| self.0[row][byte] & bit != 0)
    }

    pub fn paint(&mut self, pixel: Pixel, ink: Ink) {
        let Some((row, byte, bit)) = Self::locate(pixel) else { return };
        let byte = &mut self.0[row][byte];
        match ink {
            Ink::On => *byte |= bit,
            Ink::Off => *byte &= !bit,
            Ink::Change => *byte ^= bit,
        }
    }

    pub fn picture(&self) -> &[u8] {
        self.0[..PICTURE_ROWS].as_flattened()
    }

    /// Turns on a picture's pixels, and turns none off.
    pub fn add_picture(&mut self, picture: &[u8]) {
        let bytes = self.0[..PICTURE_ROWS].as_flattened_mut();
        bytes.iter_mut().zip(picture).for_each(|(to, from)| *to |= from);
    }

    /// Its top left corner as rows of `#` and `.`.
    pub fn art(&self, rows: usize, columns: usize) -> Vec<String> {
        let cell = |row, column| if self.get(Pixel { row, column }) { '#' } else { '.' };
        (0..rows as i32)
            .map(|row| (0..columns as i32).map(|column| cell(row, column)).collect())
            .collect()
    }
}
