// Draws sprites as docs/sprites.md tells a game to.

import { themeColor } from '../../theme/theme';
import type { Quad, SpritePicture } from '../protocol';
import type { Camera } from './camera';

const scratch = new OffscreenCanvas(1, 1);

function css([red, green, blue]: Quad, alpha: number): string {
  return `rgb(${red * 255} ${green * 255} ${blue * 255} / ${alpha})`;
}

/** The sprite's own pixels, upright, tinted and flashed. */
function coloured(
  { source: [x, y, w, h], rotated, tint, flash }: SpritePicture,
  image: ImageBitmap,
): OffscreenCanvas {
  Object.assign(scratch, { width: w, height: h });
  const context = scratch.getContext('2d');
  if (!context) return scratch;
  const paste = (operation: GlobalCompositeOperation): void => {
    context.globalCompositeOperation = operation;
    if (rotated) context.setTransform(0, -1, 1, 0, 0, h);
    const [across, down] = rotated ? [h, w] : [w, h];
    context.drawImage(image, x, y, across, down, 0, 0, across, down);
    context.resetTransform();
  };
  const cover = (operation: GlobalCompositeOperation, color: string): void => {
    context.globalCompositeOperation = operation;
    context.fillStyle = color;
    context.fillRect(0, 0, w, h);
  };
  paste('source-over');
  if (tint.slice(0, 3).some((part) => part !== 1)) {
    cover('multiply', css(tint, 1));
    paste('destination-in');
  }
  cover('source-atop', css(flash, flash[3]));
  return scratch;
}

/** Stands for pixels that only the game has, and says where on its texture they are. */
function drawCell(context: CanvasRenderingContext2D, { source: [x, y, w, h] }: SpritePicture): void {
  context.fillStyle = themeColor('--selected');
  context.fillRect(-w / 2, -h / 2, w, h);
  context.fillStyle = themeColor('--muted');
  context.font = `${w / 7}px Inter`;
  context.textAlign = 'center';
  context.fillText(`${x}, ${y}`, 0, 0);
}

export function drawSprites(
  context: CanvasRenderingContext2D,
  camera: Camera,
  sprites: readonly (readonly [SpritePicture, ImageBitmap | null])[],
): void {
  context.reset();
  context.scale(devicePixelRatio, devicePixelRatio);
  context.translate(...camera.origin);
  context.scale(camera.zoom, camera.zoom);
  context.imageSmoothingEnabled = camera.zoom < 1;
  for (const [sprite, image] of sprites) {
    const { corner, scale, flip } = sprite;
    const [, , w, h] = sprite.source;
    if (w === 0 || h === 0) continue;
    context.save();
    context.translate(corner[0] + (w * scale[0]) / 2, corner[1] + (h * scale[1]) / 2);
    context.scale(...scale);
    if (image) {
      context.scale(flip[0] ? -1 : 1, flip[1] ? -1 : 1);
      context.globalAlpha = sprite.tint[3];
      context.globalCompositeOperation = sprite.additive ? 'lighter' : 'source-over';
      context.drawImage(coloured(sprite, image), -w / 2, -h / 2);
    } else {
      drawCell(context, sprite);
    }
    context.restore();
  }
}
