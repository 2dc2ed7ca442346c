// Paints a scene's marks with Canvas 2D. `crates/web/player/src/canvas.rs` lays out the numbers.

const Mark = { Figure: 0, Bitmap: 1, Clip: 2, EndClip: 3 } as const;
const Paint = { Solid: 0, Linear: 1, Radial: 2 } as const;
const Step = { End: -2, Close: -1, Move: 0, Line: 1, Quadratic: 2, Cubic: 3 } as const;

type Pen = CanvasRenderingContext2D;

function contextOf(canvas = document.createElement("canvas")): Pen {
  const context = canvas.getContext("2d", { alpha: false });
  if (!context) throw new Error("this browser cannot draw on a canvas");
  return context;
}

/** Setting a size clears a canvas, even if it is the same. */
function resize({ canvas }: Pen, width: number, height: number): void {
  if (canvas.width !== width) canvas.width = width;
  if (canvas.height !== height) canvas.height = height;
}

export class Surface {
  private readonly context: Pen;
  private readonly kept = contextOf();
  /** The frame that a new page fades from. */
  private readonly fading = contextOf();
  private readonly bitmap = contextOf();
  private scale = 1;
  private fade = 0;

  constructor(canvas?: HTMLCanvasElement) {
    this.context = contextOf(canvas);
  }

  begin(width: number, height: number, scale: number, fade: number): void {
    const { canvas } = this.context;
    if (fade > this.fade) {
      resize(this.fading, canvas.width, canvas.height);
      this.fading.drawImage(canvas, 0, 0);
    }
    for (const context of [this.context, this.kept]) resize(context, width, height);
    [this.scale, this.fade] = [scale, fade];
  }

  backdrop(background: number, marks: Float32Array, bitmaps: Uint8Array): void {
    const { kept } = this;
    kept.fillStyle = css(background, 1);
    kept.fillRect(0, 0, kept.canvas.width, kept.canvas.height);
    this.paint(kept, marks, bitmaps);
  }

  frame(marks: Float32Array, bitmaps: Uint8Array): void {
    const { context } = this;
    context.drawImage(this.kept.canvas, 0, 0);
    this.paint(context, marks, bitmaps);
    if (this.fade === 0) return;
    context.globalAlpha = this.fade;
    context.drawImage(this.fading.canvas, 0, 0, context.canvas.width, context.canvas.height);
    context.globalAlpha = 1;
  }

  rgba(): Uint8ClampedArray {
    const { width, height } = this.context.canvas;
    return this.context.getImageData(0, 0, width, height).data;
  }

  private paint(context: Pen, marks: Float32Array, bitmaps: Uint8Array): void {
    let at = 0;
    const next = (): number => marks[at++] ?? Step.End;
    context.lineCap = context.lineJoin = "round";
    while (at < marks.length) {
      const mark = next();
      if (mark === Mark.Figure) {
        trace(context, next, this.scale);
        const style = readPaint(context, next);
        const width = next();
        if (width > 0) {
          [context.strokeStyle, context.lineWidth] = [style, width];
          context.stroke();
        } else {
          context.fillStyle = style;
          context.fill();
        }
      } else if (mark === Mark.Bitmap) {
        bitmaps = this.paintBitmap(context, next, bitmaps);
      } else if (mark === Mark.Clip) {
        context.save();
        trace(context, next, this.scale);
        context.clip();
      } else {
        context.restore();
      }
    }
    context.resetTransform();
  }

  /** Returns the bytes of the bitmaps that follow. */
  private paintBitmap(context: Pen, next: () => number, bytes: Uint8Array): Uint8Array {
    const area = [next(), next(), next(), next()] as const;
    const [width, height, isSmooth] = [next(), next(), next() === 1];
    const image = new ImageData(width, height);
    image.data.set(bytes.subarray(0, image.data.length));
    resize(this.bitmap, width, height);
    this.bitmap.putImageData(image, 0, 0);
    context.setTransform(this.scale, 0, 0, this.scale, 0, 0);
    context.imageSmoothingEnabled = isSmooth;
    context.drawImage(this.bitmap.canvas, ...area);
    return bytes.subarray(image.data.length);
  }
}

function trace(context: Pen, next: () => number, scale: number): void {
  const scaled = (): number => next() * scale;
  context.setTransform(scaled(), scaled(), scaled(), scaled(), scaled(), scaled());
  context.beginPath();
  for (let step = next(); step !== Step.End; step = next()) {
    if (step === Step.Move) context.moveTo(next(), next());
    else if (step === Step.Line) context.lineTo(next(), next());
    else if (step === Step.Quadratic) context.quadraticCurveTo(next(), next(), next(), next());
    else if (step === Step.Close) context.closePath();
    else context.bezierCurveTo(next(), next(), next(), next(), next(), next());
  }
}

function readPaint(context: Pen, next: () => number): string | CanvasGradient {
  const paint = next();
  if (paint === Paint.Solid) return css(next(), next());
  const [x, y] = [next(), next()];
  const gradient =
    paint === Paint.Linear
      ? context.createLinearGradient(x, y, next(), next())
      : context.createRadialGradient(x, y, 0, x, y, Math.max(next(), 0));
  for (let stops = next(); stops > 0; stops--) {
    gradient.addColorStop(Math.min(Math.max(next(), 0), 1), css(next(), next()));
  }
  return gradient;
}

function css(rgb: number, opacity: number): string {
  return `#${(rgb * 256 + Math.round(opacity * 255)).toString(16).padStart(8, "0")}`;
}
