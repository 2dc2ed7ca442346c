//! A scene's marks in vello's terms.

use std::sync::Arc;

use typein_core::Colour;
use typein_core::scene::{Affine, Bitmap, Figure, Ink, Mark, Paint, Rect};
use vello_cpu::color::{AlphaColor, Srgb};
use vello_cpu::kurbo::Stroke;
use vello_cpu::peniko::{ColorStop, Gradient, ImageQuality, ImageSampler};
use vello_cpu::{Image, ImageSource, Pixmap, RenderContext};

pub fn record(context: &mut RenderContext, marks: &[Mark], scale: f64) {
    let display = Affine::scale(scale);
    for mark in marks {
        context.set_transform(display);
        match mark {
            Mark::Figure(figure) => record_figure(context, figure, display),
            Mark::Bitmap(area, bitmap) => record_bitmap(context, *area, bitmap, display),
            Mark::Clip(path) => context.push_clip_path(path),
            Mark::EndClip => context.pop_clip(),
        }
    }
}

pub fn colour(Ink { colour: Colour(red, green, blue), opacity }: Ink) -> AlphaColor<Srgb> {
    AlphaColor::from_rgb8(red, green, blue).with_alpha(opacity)
}

fn record_figure(context: &mut RenderContext, figure: &Figure, display: Affine) {
    let with_stops = |mut gradient: Gradient, stops: &[(f32, Ink)]| {
        gradient.stops.extend(stops.iter().map(|&(at, ink)| ColorStop::from((at, colour(ink)))));
        gradient
    };
    context.set_transform(display * figure.transform);
    match &figure.paint {
        Paint::Solid(ink) => context.set_paint(colour(*ink)),
        Paint::Linear { from, to, stops } => {
            context.set_paint(with_stops(Gradient::new_linear(*from, *to), stops));
        }
        Paint::Radial { centre, radius, stops } => {
            context.set_paint(with_stops(Gradient::new_radial(*centre, *radius as f32), stops));
        }
    }
    match figure.stroke {
        Some(width) => {
            context.set_stroke(Stroke::new(width));
            context.stroke_path(&figure.path);
        }
        None => context.fill_path(&figure.path),
    }
}

fn record_bitmap(context: &mut RenderContext, area: Rect, bitmap: &Bitmap, display: Affine) {
    let mut pixmap = Pixmap::new(bitmap.width, bitmap.height);
    for (rgba, pixel) in
        pixmap.data_as_u8_slice_mut().as_chunks_mut().0.iter_mut().zip(&bitmap.pixels)
    {
        *rgba = (pixel << 8 | 0xff).to_be_bytes();
    }
    pixmap.set_may_have_transparency(false);
    let quality = if bitmap.is_smooth { ImageQuality::Medium } else { ImageQuality::Low };
    let sampler = ImageSampler::new().with_quality(quality);
    context.set_paint(Image { image: ImageSource::Pixmap(Arc::new(pixmap)), sampler });

    let source = Rect::new(0.0, 0.0, bitmap.width.into(), bitmap.height.into());
    let placed = Affine::translate(area.origin().to_vec2())
        .pre_scale_non_uniform(area.width() / source.width(), area.height() / source.height());
    context.set_transform(display * placed);
    context.fill_rect(&source);
}
