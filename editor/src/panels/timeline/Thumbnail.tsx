import { type ReactNode, useEffect, useRef } from 'react';

import { sheetImage } from '../../play/sheets';
import type { FramePicture } from '../../server/protocol';

/** The most pixels along a thumbnail's longer side. */
const mostPixels = 128;

/** A frame on its whole canvas, so that it keeps its place from one frame to the next. */
export function Thumbnail({ picture }: { picture: FramePicture }): ReactNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  const scale = Math.min(1, mostPixels / Math.max(...picture.canvas));
  useEffect(() => {
    let isWanted = true;
    void sheetImage(picture.sheet, picture.page).then((image) => {
      const context = canvas.current?.getContext('2d');
      if (!isWanted || !context || !image) return;
      const [x, y, width, height] = picture.rect;
      const [across, down] = picture.rotated ? [height, width] : [width, height];
      context.reset();
      context.scale(scale, scale);
      context.translate(...picture.offset);
      if (picture.rotated) context.transform(0, -1, 1, 0, 0, height);
      context.drawImage(image, x, y, across, down, 0, 0, across, down);
    });
    return () => void (isWanted = false);
  }, [picture, scale]);
  const [width, height] = picture.canvas.map((size) => Math.ceil(size * scale));
  return <canvas ref={canvas} width={width} height={height} />;
}
