import { type PointerEvent, type ReactNode, useEffect, useRef, useState } from 'react';

import { askName } from '../../widgets/Dialog';
import { clamp, drag, placeIn } from '../drag';
import type { CanvasPicture, Pair, Picture, Quad } from '../protocol';
import { sheetImage } from '../sheets';
import { play } from '../store';
import { addBox } from './boxes';
import { between, type Camera, fitting, pair, rectToScreen, toCanvas } from './camera';
import { drawSprites } from './drawSprites';
import { BoxMark, PivotMark, placed } from './Marks';
import { useShown } from './options';
import { useSize } from './useSize';

interface Props {
  readonly picture: Picture;
  readonly hiddenLayers: readonly string[];
  /** Whether a drag draws a box. */
  readonly isDrawing: boolean;
  readonly onDrawn: () => void;
}

export async function nameAndAddBox(canvas: CanvasPicture, rect: Quad): Promise<void> {
  const name = await askName({
    title: 'New box',
    description: `It goes on frame ${canvas.frame} of ${canvas.clip}. With the name of a window, it is active only while that is open.`,
    value: 'hitbox',
    confirm: 'Add',
  });
  if (name !== null) await addBox(canvas, { name, rect });
}

export function SpriteView({ picture, hiddenLayers, isDrawing, onDrawn }: Props): ReactNode {
  const { canvas, sprites, hitboxes } = picture;
  const stage = useRef<HTMLDivElement>(null);
  const surface = useRef<HTMLCanvasElement>(null);
  const size = useSize(stage);
  const shown = useShown();
  // The first frame decides, so that the view stands still while the character moves.
  const [framed, setFramed] = useState(canvas);
  if (framed === null && canvas !== null) setFramed(canvas);
  const [chosen, setChosen] = useState<Camera | null>(null);
  const [drawn, setDrawn] = useState<Quad | null>(null);
  const camera = chosen ?? fitting(framed ?? { size: [64, 64], pivot: [32, 64] }, size);
  const { zoom, origin } = camera;
  const [left, top] = origin;

  useEffect(() => {
    const visible = sprites.filter((sprite) => !hiddenLayers.includes(sprite.layer));
    const loaded = visible.map(async (it) => [it, await sheetImage(it.sheet, it.page)] as const);
    let isCurrent = true;
    void Promise.all(loaded).then((all) => {
      const context = surface.current?.getContext('2d');
      if (context && isCurrent) drawSprites(context, { zoom, origin: [left, top] }, all);
    });
    return () => {
      isCurrent = false;
    };
  }, [sprites, hiddenLayers, zoom, left, top, size]);

  const draw = (event: PointerEvent, canvas: CanvasPicture): void => {
    const snapped = (at: Pair): Pair => pair((axis) => Math.round(toCanvas(camera, canvas, at)[axis]));
    let rect: Quad = [0, 0, 0, 0];
    const finish = async (): Promise<void> => {
      onDrawn();
      if (rect[2] > 0 && rect[3] > 0) await nameAndAddBox(canvas, rect);
      setDrawn(null);
    };
    play.setPlaying(false);
    const move = (at: Pair, from: Pair): void => setDrawn((rect = between(snapped(from), snapped(at))));
    drag(event, event.currentTarget, move, () => void finish());
  };
  const pan = (event: PointerEvent): void =>
    drag(event, event.currentTarget, (at, from) => {
      if (at !== from) setChosen({ zoom, origin: pair((axis) => origin[axis] + at[axis] - from[axis]) });
    });

  return (
    <div
      ref={stage}
      className="viewport"
      data-drawing={isDrawing}
      onPointerDown={(event) => {
        if (isDrawing && canvas && event.button === 0) draw(event, canvas);
        else if (event.button !== 2) pan(event);
      }}
      onWheel={(event) => {
        const [at, next] = [
          placeIn(event.currentTarget, event),
          clamp(zoom * 1.002 ** -event.deltaY, 0.02, 64),
        ];
        setChosen({
          zoom: next,
          origin: pair((axis) => at[axis] + ((origin[axis] - at[axis]) * next) / zoom),
        });
      }}
    >
      {canvas && (
        <div
          className="viewport-canvas"
          style={placed(rectToScreen(camera, canvas, [0, 0, ...canvas.size]))}
        />
      )}
      <div className="viewport-ground" style={{ top }} />
      <canvas
        ref={surface}
        role="img"
        aria-label={canvas ? `${canvas.clip}, frame ${canvas.frame}` : 'Sprites'}
        width={size[0] * devicePixelRatio}
        height={size[1] * devicePixelRatio}
      />
      {shown.Hitboxes &&
        hitboxes.map(({ name, rect: [x, y, w, h] }, index) => (
          <div
            key={index}
            className="viewport-box fixed"
            style={placed([left + x * zoom, top + y * zoom, w * zoom, h * zoom], name)}
          />
        ))}
      {shown.Hitboxes &&
        canvas?.boxes.map((box, index) => {
          // Moving a slice changes its place in the list, and it must keep the focus.
          const namesakes = canvas.boxes.slice(0, index).filter((it) => it.name === box.name).length;
          return <BoxMark key={`${namesakes} ${box.name}`} camera={camera} canvas={canvas} box={box} />;
        })}
      {canvas && drawn && (
        <div className="viewport-box fixed" style={placed(rectToScreen(camera, canvas, drawn))} />
      )}
      {canvas && shown.Pivot && <PivotMark camera={camera} canvas={canvas} />}
    </div>
  );
}
