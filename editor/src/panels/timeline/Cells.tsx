import { type PointerEvent, type ReactNode, useEffect, useRef } from 'react';

import { clamp, drag } from '../../play/drag';
import { sheetImage } from '../../play/sheets';
import type { SourceImage } from '../../server/protocol';

export interface Grid {
  readonly width: number;
  readonly height: number;
  readonly columns: number;
  readonly margin: number;
  readonly spacing: number;
  readonly start: number;
  readonly count: number;
}

interface Props {
  readonly grid: Grid;
  /** With none, the cells stand for the game's own texture. */
  readonly image: SourceImage | undefined;
  readonly onPick: (start: number, count: number) => void;
}

const shownWidth = 560;
const blankRows = 8;

/** How many whole cells there are along a side of an image. */
export function cellsAlong(length: number, cell: number, { margin, spacing }: Grid): number {
  return Math.max(1, Math.floor((length - margin + spacing) / (cell + spacing)));
}

function Sheet({ image }: { image: SourceImage }): ReactNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    void sheetImage(image.sheet, 0).then((it) => it && canvas.current?.getContext('2d')?.drawImage(it, 0, 0));
  }, [image]);
  return <canvas key={image.sheet} ref={canvas} width={image.size[0]} height={image.size[1]} />;
}

/** A sheet under its grid. A drag picks a run of cells, row by row. */
export function Cells({ grid, image, onPick }: Props): ReactNode {
  const { width, height, columns, margin, spacing, start, count } = grid;
  const [across, down] = [width + spacing, height + spacing];
  const [firstRow, lastRow] = [Math.floor(start / columns), Math.floor((start + count - 1) / columns)];
  const rows = image ? cellsAlong(image.size[1], height, grid) : Math.max(blankRows, lastRow + 1);
  const size = image?.size ?? [margin + columns * across, margin + rows * down];
  const zoom = Math.min(Math.max(shownWidth / size[0], 16 / width), 40 / Math.min(width, height));
  const cellAt = ([x, y]: [number, number]): number =>
    clamp(Math.floor((y / zoom - margin) / down), 0, rows - 1) * columns +
    clamp(Math.floor((x / zoom - margin) / across), 0, columns - 1);
  const press = (event: PointerEvent): void => {
    const isExtending = event.shiftKey;
    drag(event, event.currentTarget, (at, from) => {
      const ends = [isExtending ? start : cellAt(from), cellAt(at)];
      onPick(Math.min(...ends), Math.max(...ends) - Math.min(...ends) + 1);
    });
  };
  const picked = Array.from(
    { length: Math.min(lastRow, rows) - firstRow + 1 },
    (_, index) => firstRow + index,
  );
  return (
    <div className="cells-area">
      <div
        className="cells"
        role="img"
        aria-label="Sheet"
        style={{ width: size[0] * zoom, height: size[1] * zoom }}
        onPointerDown={press}
      >
        {image && <Sheet image={image} />}
        <svg viewBox={`0 0 ${size[0]} ${size[1]}`} strokeWidth={1 / zoom}>
          <pattern id="cell" x={margin} y={margin} width={across} height={down} patternUnits="userSpaceOnUse">
            <rect className="cell" width={width} height={height} />
          </pattern>
          <rect x={margin} y={margin} width={columns * across} height={rows * down} fill="url(#cell)" />
          {picked.map((row) => {
            const from = Math.max(start - row * columns, 0);
            const to = Math.min(start + count - row * columns, columns);
            const place = { x: margin + from * across, y: margin + row * down };
            return (
              <rect
                key={row}
                className="picked"
                {...place}
                width={(to - from) * across - spacing}
                height={height}
              />
            );
          })}
        </svg>
      </div>
    </div>
  );
}
