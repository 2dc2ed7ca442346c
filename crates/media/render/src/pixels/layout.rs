//! Where the stage, and a machine's screen on it, lie in a buffer.

use typein_core::{CELL_HEIGHT, CELL_WIDTH, Picture, Rect, Screen};

/// A screen gives up a step of scale rather than show a border thinner than its height over this.
const BORDER_DIVISOR: i32 = 48;

/// A buffer's measures, in pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    pub width: u16,
    pub height: u16,
}

impl Size {
    pub const fn new(width: u16, height: u16) -> Self {
        Self { width, height }
    }

    pub const fn of_cells(columns: i32, rows: i32, scale: i32) -> Self {
        Self::new((columns * CELL_WIDTH * scale) as u16, (rows * CELL_HEIGHT * scale) as u16)
    }

    pub fn area(self) -> Rect {
        Rect::new(0, 0, self.width.into(), self.height.into())
    }

    pub fn pixel_count(self) -> usize {
        usize::from(self.width) * usize::from(self.height)
    }
}

impl std::str::FromStr for Size {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let side = |text: &str| text.trim().parse().ok().filter(|side| (64..=8192).contains(side));
        let sides = text.split_once(['x', 'X', '×']);
        sides
            .and_then(|(width, height)| Some(Self::new(side(width)?, side(height)?)))
            .ok_or("expected a width and a height from 64 to 8192, such as 1920x1080")
    }
}

/// A source (the stage or a screen), enlarged by a whole number and centred in some room.
#[derive(Clone, Copy, Debug)]
pub struct Placement {
    pub scale: i32,
    /// What the source covers.
    pub area: Rect,
    room: Rect,
}

impl Placement {
    fn new(width: i32, height: i32, scale: i32, room: Rect) -> Self {
        Self { scale, area: centred(width * scale, height * scale, room), room }
    }

    /// `None` if the picture does not fit.
    pub fn of_stage(picture: &Picture, size: Size) -> Option<Self> {
        let Rect { width, height, .. } = picture.area();
        let scale = largest_scale(width, height, size.area());
        (scale > 0).then(|| Self::new(width, height, scale, size.area()))
    }

    /// The part of the buffer that shows a part of the source.
    pub fn place(self, part: Rect) -> Rect {
        let Self { scale, area, .. } = self;
        let part = part.clipped(Rect::new(0, 0, area.width / scale, area.height / scale));
        if part.is_empty() {
            return Rect::default();
        }
        Rect::new(part.x * scale, part.y * scale, part.width * scale, part.height * scale)
            .moved(area.x, area.y)
    }

    /// As [`Self::place`], but what touches an edge of the source runs on to the edge of the room,
    /// so that a bar or a backdrop leaves no sliver bare.
    pub fn place_bleeding(self, part: Rect) -> Rect {
        let (Self { area, room, .. }, part) = (self, self.place(part));
        if part.width == 0 {
            return part;
        }
        let x = if part.x == area.x { room.x } else { part.x };
        let y = if part.y == area.y { room.y } else { part.y };
        let right = if part.right() == area.right() { room.right() } else { part.right() };
        let bottom = if part.bottom() == area.bottom() { room.bottom() } else { part.bottom() };
        Rect::new(x, y, right - x, bottom - y)
    }

    fn source_point(self, x: i32, y: i32) -> (i32, i32) {
        let back = |at: i32, start: i32| at.saturating_sub(start).div_euclid(self.scale);
        (back(x, self.area.x), back(y, self.area.y))
    }

    /// The part of the source that shows in a part of the buffer.
    pub fn source_area(self, part: Rect) -> Rect {
        let part = part.clipped(self.area);
        if part.is_empty() {
            return Rect::default();
        }
        let (x, y) = self.source_point(part.x, part.y);
        let (last_x, last_y) = self.source_point(part.right() - 1, part.bottom() - 1);
        Rect::new(x, y, last_x - x + 1, last_y - y + 1)
    }
}

impl Placement {
    pub fn of_screen(screen: &Screen, room: Rect) -> Self {
        let (width, height) = (screen.width as i32, screen.height as i32);
        let borders = 2 * (height / BORDER_DIVISOR);
        let with_border = largest_scale(width + borders, height + borders, room);
        // Halving the screen would be too high a price for a border.
        let scale = with_border.max(largest_scale(width, height, room).clamp(1, 2));
        Self::new(width, height, scale, room)
    }
}

fn largest_scale(width: i32, height: i32, room: Rect) -> i32 {
    (room.width / width.max(1)).min(room.height / height.max(1))
}

pub fn centred(width: i32, height: i32, room: Rect) -> Rect {
    Rect::new(room.x + (room.width - width) / 2, room.y + (room.height - height) / 2, width, height)
}
